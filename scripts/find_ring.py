"""Searches for three dice that beat each other in a ring, for the lesson in docs/teaching.md.

From random dice it changes a face or two at a time, and keeps a change that widens the ring's
narrowest win (or, early on, narrows it only a little). Every chance is exact.
"""

import sys
from functools import cache
from random import Random

from pigpig import BadInput, Game, Rules, solve
from pigpig.engine.faces import Die, Face, read_die, written

RULES = Rules(goal=30)
FACES: list[Face] = [*range(1, 13), 15, 20, 30, "bust", "bust", "bust", "half", "bank", "double"]
STEPS = 4_000


@cache
def wins(one: Die, other: Die) -> float:
    """The first die's chance with perfect play, averaged over who starts."""
    solution = solve(RULES, dice=[one, other], cache=False)
    games = (Game.new(RULES, dice=[one, other], seat=seat) for seat in range(2))
    return sum(solution.odds(game).chances[0] for game in games) / 2


def chances(ring: list[Die]) -> list[float]:
    """How often each die beats the next."""
    return [wins(ring[place - 1], ring[place]) for place in (1, 2, 0)]


def changed(die: Die, faces: int, random: Random) -> Die:
    """A legal die with this many faces drawn anew."""
    while True:
        kept = random.sample(die, len(die) - faces)
        try:
            return read_die(sorted(kept + random.choices(FACES, k=faces), key=FACES.index))
        except BadInput:
            continue


def search(seed: int) -> list[Die]:
    """The best ring that this seed comes upon."""
    random = Random(seed)
    best = ring = [changed((1,) * 6, 6, random) for _ in range(3)]
    for step in range(STEPS):
        tried = ring.copy()
        tried[step % 3] = changed(ring[step % 3], random.choice((1, 2)), random)
        if min(chances(tried)) > min(chances(ring)) - 0.02 * (1 - step / STEPS) ** 2:
            ring = tried
            best = max(best, ring, key=lambda dice: min(chances(dice)))
    return best


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or "0"):
        found = search(seed)
        for die, chance in zip(found, chances(found), strict=True):
            print(f"seed {seed}: {written(die)} beats the next {chance:.2%} of the time")
