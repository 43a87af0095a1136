import json
import os
import re
import signal
import sys
import termios
import time

import pytest
from support.games import play_out, played, table_at, table_for
from support.terminal import Terminal

from pigpig import solve
from pigpig.engine.dice import roll, secret_from_seed
from pigpig.record import Dice
from pigpig.store import Store
from pigpig.table import ladder

FINGERPRINT = r"\w{4}(-\w{4}){5}"
TEN = ["小明", "🐷Oink", "[bold]", "=1+1", "Bartholomew the Third", *"FGHIJ"]


def kinds():
    store = Store()
    return [event.kind for event in store.load(store.latest()).events]


def test_a_game_from_first_roll_to_rematch():
    with Terminal("play", "Ann", "Ben", "--goal", 10, "--rolls", "3,1,5,6") as term:
        assert not re.search(FINGERPRINT, term.see("► Ann's turn"))
        noted = re.search(FINGERPRINT, term.press("?", "How to play", "fingerprint"))[0]
        term.press("\r", "► Ann's turn")
        assert re.search(r"Ann │▒+·+│ +0 +\+3", term.press("r", "This turn: 3"))
        assert "lost 3" in term.press("r", "Bust!", "► Ben's turn")
        term.see("[r] Roll")
        assert b"[ ] Roll" in term.raw
        term.press("rrrrr", "Ben wins with 11 points!", "Play again")  # Three too many.
        term.press("rr d", "The dice that each side got", "Ann bust on 1 of 2 rolls", noted)
        assert len(Store().history()) == 1
        term.press("\r", "Play again")
        text = term.press("\r", "Ben starts")
        assert "first to 10" in text
        assert len(re.findall(r"│·+│ +0", text)) == 2
        term.press("q")
        assert term.finish() == 0
        assert b"pigpig resume" in term.raw


def test_an_eager_key_never_rolls_for_the_next_player_but_undo_works():
    with Terminal("play", "Ann", "Ben", "--rolls", "3,4,5") as term:
        term.see("Ann's turn")
        term.press("rhrh?", "as often as you dare")
        assert kinds() == ["roll", "hold"]
        term.press("\rur", "This turn: 7")
        assert kinds() == ["roll", "hold", "undo", "roll"]


def test_steady_tapping_never_rolls_for_the_next_player():
    slowly = "import pigpig.terminal.screen.game as game; game.HANDOVER, game.DRUMMING = 0, 999"
    run = f"{slowly}; import runpy; runpy.run_module('pigpig', run_name='__main__')"
    with Terminal("-c", run, "play", "Ann", "Ben", "--rolls", 1, program=sys.executable) as term:
        term.see("Ann's turn")
        term.press("rr", "Ben's turn")
        time.sleep(0.5)  # The handover alone would be over by now.
        term.press("r?", "as often as you dare")
        assert kinds() == ["roll"]


def test_undo_works_before_a_bot_and_then_the_bot_plays_by_itself():
    with Terminal("play", "Ann", "bot:wibble", "--rolls", "3,2,4") as term:
        term.see("Ann's turn", "Wibble: ")
        term.press("rhru", "takes back the hold")
        term.press("h", "Wibble holds with 6 points", "Ann's turn")
        assert kinds() == ["roll", "hold", "undo", "hold", "roll", "roll", "hold"]


def test_arrow_and_home_keys_are_no_moves():
    with Terminal("play", "Ann", "Ben") as term:
        term.see("Ann's turn")
        term.press("\x1b[H\x1bOH\x1b[A\x1b[1;2R?", "How to play", "Roll 1 and you bust")
        assert kinds() == []


def test_ten_players_fit_and_survive_a_resize():
    with Terminal("play", *TEN, "--rules", "big-pig", "--rolls", "5,6") as term:
        term.see("小明's turn")
        text = term.press("r", "This turn: 11", "╰───────╯", "[q]")
        assert all(name[:14] in text for name in TEN)
        rows = term.screen.buffer.values()
        ends = [
            max(x for x, char in row.items() if char.data == "│")
            for row in rows
            if "·" in {c.data for c in row.values()}
        ]
        assert ends == [ends[0]] * 10
        term.resize(40, 24)
        term.see("小明's turn", "  J ", "+11", "●", "[q]", "banked")
        term.resize(5, 2)
        term.wait_until(lambda: term.text.strip())
        term.resize(120, 40)
        term.see("Bartholomew the Thi", "[q]")


def test_no_colour_and_no_unicode():
    env = {"NO_COLOR": "1", "LC_ALL": "C"}
    with Terminal("play", "小明", "小红", "--rolls", "5", env=env) as term:
        term.see("> 1 ??'s turn", "2 ??")
        term.press("r", "| o   o |", "+5")
        assert term.raw.isascii()
        assert not re.search(rb"\x1b\[[0-9;]*m", term.raw)


def test_a_dumb_terminal_gets_lines():
    with Terminal(env={"TERM": "dumb"}) as term:
        term.see("[1] Battle the monsters", "(Enter for 1)")
        term.press("2\n", "Enter the number of players")
        term.press("2\n", "Roll or Hold?")
        term.press("q\n")
        assert term.finish() == 0
        assert b"\x1b" not in term.raw


@pytest.mark.parametrize(
    ("way", "status"),
    [("q", 0), ("\x04", 0), ("\x03", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
def test_every_way_out_restores_the_terminal_and_keeps_the_game(way, status):
    with Terminal("play", "Ann", "Ben", "--rolls", "3,4") as term:
        term.see("Ann's turn")
        term.press("r", "This turn: 3")
        assert not termios.tcgetattr(term.child.child_fd)[3] & termios.ECHO
        term.press(way) if isinstance(way, str) else os.kill(term.child.pid, way)
        term.wait_until(lambda: b"Game saved" in term.raw)
        assert termios.tcgetattr(term.child.child_fd)[3] & termios.ECHO
        assert term.finish() == status
        assert b"\x1b[?25h\x1b[?1049l" in term.raw
    with Terminal() as term:
        term.see("► [g] Play on: Ann (0), Ben (0)")
        term.press("\r", "Welcome back", "+3")
        term.press("r", "This turn: 7")


def test_ctrl_z_hands_the_terminal_back_and_fg_redraws():
    with Terminal("--norc", "-i", program="bash", env={"HISTFILE": os.devnull}) as term:
        term.press(f"{sys.executable} -m pigpig play Ann Ben --rolls 3\n", "Ann's turn")
        term.press("\x1a", "Stopped")
        assert b"\x1b[?25h\x1b[?1049l" in term.raw
        term.screen.reset()
        term.press("fg\n", "Ann's turn")
        term.press("r", "This turn: 3")


def test_enter_alone_starts_a_game():
    with Terminal() as term:
        term.see("► [1] Battle the monsters")
        term.press("\r", "pig-pig, first to 100", "Roll-off: Piggy rolls", "Wibble")


def test_the_ladder_is_kept_by_name():
    with Terminal() as term:
        term.see("Your name: Piggy")
        term.press("nAnn\r3", "Ann's monster ladder", "locked")
        term.press("2", "Beat Wibble")
        term.press("n小明\r", "小明's monster ladder")
        term.press("\r", "pig-pig, first to 100", "Roll-off: 小明 rolls")


def test_friends_set_up_their_table():
    with Terminal() as term:
        term.see("Pass and play")
        term.press("23nQuinn\rQUINN\r", "Two players are called")
        term.press("Ben\r\r", "1. Quinn", "2. Ben", "3. Player 3")
        term.press("b2rrg0\r", "goal must")
        term.press("30\r", "4. Gobble (bot)", "two-dice", "First to 30")
        term.press("h230\r", "from 0 to 29")
        term.press("12\rd", "2. Ben, head start 12", "Real dice:")
        term.press("\r", "two-dice, first to 30, real dice", "Quinn's turn", "Head starts: Ben 12")


def test_the_set_up_remembers_answers_wrong_keys_and_offers_no_unplayed_game():
    played(table_for("Old", "Timer", dice=Dice.fair().scripted((3,))), "roll")
    played(table_for("Ann", "Ben", "Cy", rules="pig-pig"), "roll")  # Only the roll-off.
    with Terminal() as term:
        term.see("► [g] Play on: Old (0), Timer (0)")
        term.press("z", "That key does nothing here")
        assert "does nothing" not in term.press("2", "1. Ann", "2. Ben", "3. Cy")
        term.press("z", "That key does nothing here", "3. Cy")
        term.press("bz", "That key does nothing here", "Which bot?")
        term.press("\x1b", "Who is playing?")
        term.press("rrrr", "piglet", "First to 10.")
        term.press("g30\rrr", "pig-pig", "First to 30.")
    with Terminal("resume") as term:
        term.see("Old's turn")


def test_a_coin_is_flipped_on_every_screen():
    with Terminal("play", "Ann", "Ben", "--rules", "piglet", "--goal", 2, "--rolls", "2,2") as term:
        term.see("[f] Flip")
        seen = term.press("fi", "This turn: 1", "if you flip")
        seen += term.press("r", "Ann wins", "Review")
        term.resize(80, 40)
        seen += term.press("v", "Turning points")
        assert not re.findall(r"(?i)roll|(?<!scripted )(?<!check )dice", seen)


def test_real_dice_on_the_screen():
    with Terminal("play", "Ann", "Ben", "--real-dice", "--rules", "two-dice", "--goal", 12) as term:
        term.see("Type the roll")
        term.press("39", "Type the roll: _", "from 1 to 6")
        term.press("35", "This turn: 8")
        term.press("u34", "This turn: 7")
        term.press("66", "That roll was a slip")
        term.press("u22", "This turn: 11")
        assert Store().history()[0].winner is None


def test_hints_review_puzzles_and_swapped_dice():
    seed = next(s for s in range(99) if wins_in_two_turns(s))
    with Terminal("play", "Ann", "Ben", "--goal", 7, "--seed", seed, "--coach") as term:
        term.see("chance", "%")
        term.press("ri", "Roll: you win")
        term.press("h", "That hold was costly", "► Ben's turn", "[r] Roll")
        term.press("r", "Bust!", "► Ann's turn", "[r] Roll")
        term.press("r", "Ann wins", "Review")
        term.press("v", "Ann's chance of winning")
        term.press("p", "Puzzle 1 of 1")
        term.press("r", "Right!")
        term.press("\rd", "every die is the one")
        term.press("s", "swapped dice", "Ben starts")
    with Terminal("review") as term:
        term.see("Ann's chance of winning", "[p] Retry")


def wins_in_two_turns(seed):
    ann, ben, again = (
        roll(secret_from_seed(seed), 6, 1, *at, 0)[0] for at in ((0, 0), (1, 0), (0, 1))
    )
    return ben == 1 and min(ann, again) > 1 and ann + again >= 7


@pytest.mark.parametrize(("level", "reward"), [(1, "On to Gobble"), (5, "Champion of Pig Pig")])
def test_beating_a_monster(pigpig, level, reward):
    def perfect(game):
        return solve(game.rules).odds(game).best

    def start(seed):
        dice = Dice.seeded(seed)._replace(source="fair")
        return table_at(ladder.challenge("Ann", level, dice=dice))

    seed, won = next((s, r) for s in range(99) if (r := play_out(start(s), perfect)).stars)
    played(start(seed), *("hold" if e.kind == "hold" else "roll" for e in won.events[:-1]))
    with Terminal("resume") as term:
        term.see("Ann's turn")
        term.press("r", reward)
        if level == 5:
            term.press("\r")
        term.see("'s secret", "★★★ 3 of 3 stars")
    assert json.loads(pigpig("monsters", "--list", "--json").stdout)[level - 1]["stars"] == 3
