import re

from support.terminal import Terminal

from pigpig import Game, solve
from pigpig.table.puzzles import RULES


def best_key(text):
    banked, turn, rival = map(int, re.search(r"(\d+) +\+(\d+)\D+(\d+)", text).groups())
    return solve(RULES).odds(Game.new(RULES, scores=(banked, rival), turn=turn)).best[0]


def test_the_menu_leads_to_puzzles_progress_and_todays_game():
    with Terminal() as term:
        term.see("Today's game", "serve --lan")
        key = best_key(term.press("5", "Puzzle 1."))
        term.press(key * 3, "Right,")  # Two too many.
        term.press("c", "against perfect play")
        key = best_key(term.press("\r", "Puzzle 2."))
        term.press({"r": "h", "h": "r"}[key], "Not quite", "1 in a row", "New run")
        term.press("\x1b", "Pass and play")
        term.press("6", "no finished games")
        term.press("\r4", "The daily game of", "start a streak")
        term.press("\r", ", first to ", "Save and leave")
        term.press("q")
        assert term.finish() == 0
