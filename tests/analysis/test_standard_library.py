"""What a browser needs runs where numpy and numba cannot be imported."""

import json
import os
import pickle
import subprocess
import sys

import pytest
from support.games import play_out, table_for

from pigpig import Rules, solve
from pigpig.analysis.review import review

BARE = """
import json, pickle, sys
sys.modules["numpy"] = sys.modules["numba"] = None
from pigpig import Game, PigError, Rules, solve
from pigpig.analysis import fair_start
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.review import review
from pigpig.analysis.strategy import HoldAt, Optimal, Policy

classic, wipes = Rules.preset("classic"), Rules.preset("two-dice", goal=30)
try:
    solve(Rules(goal=5), 3)
except PigError as error:
    refusal = str(error)
by_turn = Policy([turn < 20 for turn in range(100)])
print(json.dumps({
    "classic": [solve(classic).chances[0], solve(classic).residual],
    "odds": solve(classic).odds(Game.new(classic, scores=(22, 0))).win,
    "wipes": solve(wipes).chances,
    "match": evaluate(classic, [HoldAt([[20]] * 100), by_turn]).seated[0],
    "match with wipes": evaluate(wipes, [Optimal(), Optimal()]).seated,
    "fair": [fair_start(classic, 2).points, fair_start(classic, 3).points],
    "review": [player.lost for player in review(pickle.load(sys.stdin.buffer)).players],
    "refusal": refusal,
}))
"""


def test_the_figures_come_out_in_plain_python(tmp_path):
    environment = {**os.environ, "PIGPIG_HOME": str(tmp_path)}
    table = table_for("Ann", "Ben", rules="classic", seed=1)
    record = play_out(table, lambda game: "hold" if game.turn > 9 else "roll")
    command, given = [sys.executable, "-c", BARE], pickle.dumps(record)
    found = json.loads(subprocess.check_output(command, env=environment, input=given))
    assert found["review"] == pytest.approx([one.lost for one in review(record).players], abs=1e-12)
    assert found["classic"] == pytest.approx([0.530592725274, 0], abs=1e-12)
    assert found["odds"] == pytest.approx(0.6940987173942, abs=1e-12)
    assert found["match"] == pytest.approx(0.5346983261654, abs=1e-12)
    compiled = solve(Rules.preset("two-dice", goal=30)).chances
    assert found["wipes"] == pytest.approx(compiled, abs=1e-12)
    assert found["match with wipes"] == pytest.approx(compiled, abs=1e-11)
    assert found["fair"] == [[0, 4], [0, 3, 6]]
    assert "needs numba" in found["refusal"]
