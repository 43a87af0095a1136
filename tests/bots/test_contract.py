"""What every kind of bot must do."""

import subprocess
import sys
from itertools import product

import pytest

from pigpig import Game, Rules
from pigpig.analysis.progress import quietly
from pigpig.bots.bot import Task
from pigpig.bots.monsters import MONSTERS
from pigpig.bots.totals import choice_totals
from pigpig.lab.arguments import as_bot
from pigpig.lab.plans import planner

RULES = [Rules(goal=14), Rules.preset("two-dice", goal=14)]
BUILT_IN = ["hold-7", "keep-pace", "random", "optimal", *(m.bot.spec for m in MONSTERS)]
ANSWERS = ["view.turn < 6", "view.turn < view.rivals[0]", "(view.turn + view.rivals[-1]) % 3 > 0"]


@pytest.fixture(params=[*BUILT_IN, *product(["file", "function"], ANSWERS)], ids=str)
def bot(request, tmp_path):
    if request.param in BUILT_IN:
        return as_bot(request.param)
    kind, answer = request.param
    (tmp_path / "mine.py").write_text(f"def roll_again(view):\n    return {answer}")
    return as_bot(tmp_path / "mine.py" if kind == "file" else eval(f"lambda view: {answer}"))


def test_it_has_a_name_and_opens_a_turn_with_a_roll(bot):
    assert bot.name and bot.spec
    assert bot.needs_solver == (bot.spec in ("optimal", "level-5"))
    assert [bot.roll_chance(Game.new(rules, scores=(9, 0))) for rules in RULES] == [1, 1]


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)
@pytest.mark.parametrize("rivals", [(0,), (9,), (3, 8)], ids=str)
def test_it_plays_alike_in_a_game_as_a_strategy_and_in_a_simulation(bot, rules, rivals):
    plans = planner(bot.prepare(Task(rules, 1 + len(rivals)), quietly).strategy, rules)
    with bot.asked(rules, 0, quietly) as ask:
        for score in (0, 5):
            for turn in (turn for turn in choice_totals(rules) if score + turn < rules.goal):
                chance = bot.roll_chance(Game(rules, (score, *rivals), turn))
                assert plans(score, rivals)(turn) == chance
                assert ask([(score, turn, rivals, rules.goal, 1)], True) == [chance]


def test_built_in_bots_and_a_students_code_need_only_what_a_browser_has():
    script = """
import sys, threading
sys.modules.update(dict.fromkeys(["numpy", "numba", "subprocess", "mmap"]))
del threading.Thread.start
from pigpig import Game, Rules
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Task
from pigpig.bots.code import asking, loading, tabulate

asker = asking.Asker(bool, "mine.py")
loading.load(asker, "def roll_again(view): return view.turn < 9")
from pigpig.bots.code import bots
for bot in (builtin_bot("hold-9"), builtin_bot("frazzle"), bots.FunctionBot(asker.function)):
    assert bot.roll_chance(Game.new(Rules(), turn=20)) == 0
    assert bot.prepare(Task(Rules()), print).strategy
"""
    subprocess.run([sys.executable, "-c", script], check=True)
