"""Checks a record's dice without trusting Pig Pig: python check_dice.py game.json

It suits a finished game with the computer's own dice, in which no hold was taken back.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

if len(sys.argv) != 2:
    sys.exit("Name a record: python check_dice.py game.json. Make one with: pigpig export")
game = json.loads(Path(sys.argv[1]).read_bytes())
secret, rules = game["dice"]["secret"], game["rules"]


def face(sides, *place):
    digest = sha256(":".join(map(str, (secret, *place, 0))).encode()).digest()
    return next(byte % sides + 1 for byte in digest if byte < 256 - 256 % sides)


turns, rounds, mover, roll = [-1] * 10, [0] * 10, None, 0
unchecked = game["dice"].get("moved", {}).get("after", 0)  # Events from before a backup.
for number, event in enumerate(game["events"]):
    seat, skip = event["seat"], number < unchecked
    stream = 1 - seat if game["dice"]["crossed"] else seat
    if event["event"] == "roll_off":
        promised = face(rules.get("sides", 6), "roll-off", stream, rounds[seat])
        assert skip or event["dice"] == [promised], event
        rounds[seat] += 1
    if event["event"] in ("roll", "hold") and seat != mover:
        mover, turns[seat], roll = seat, turns[seat] + 1, 0
    if event["event"] == "roll":
        die = game.get("own_dice", [None] * 10)[seat] or rules.get("faces")
        sides, dice = (len(die), 1) if die else (rules["sides"], rules["dice"])
        place = "roll", stream, turns[seat], roll
        assert skip or event["dice"] == [face(sides, *place, n) for n in range(dice)], event
        roll += 1
if unchecked:
    print(f"The first {unchecked} events were on another device, and are not checked.")
print("The dice are those of fingerprint", sha256(secret.encode()).hexdigest()[:24])
