import re
import runpy
from pathlib import Path

import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pytest import approx

from pigpig import BadInput, IllegalMove, Rules, match
from pigpig.engine import PRESETS
from pigpig.rl import HOLD, ROLL, env

# PettingZoo warns about every observation with an action mask, unless the game is its own.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("players", [2, 10])
@pytest.mark.parametrize("preset", PRESETS)
def test_pettingzoos_own_checks(preset, players):
    rules = Rules.preset(preset, goal=20)
    api_test(env(rules, players), num_cycles=100)
    seed_test(lambda: env(rules, players), num_cycles=100)


def test_rendering():
    render_test(env)


def test_rewards_agree_with_the_exact_match():
    rules, limits = Rules.preset("pig-pig", goal=20), {"player_0": 5, "player_1": 20}
    table, total = env(rules), dict.fromkeys(limits, 0.0)
    for seed in range(1_500):
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            total[agent] += reward
            table.step(None if over else int(seen["observation"][1] < limits[agent]))
    assert sum(total.values()) == 0
    exact = match("hold-5", "hold-20", rules=rules).mean[0]
    assert (total["player_0"] / 1_500 + 1) / 2 == approx(exact, abs=0.045)


def test_bad_actions_change_nothing_and_long_games_are_cut_off():
    table = env(max_moves=1)
    table.reset(seed=0)
    assert table.observe("player_0")["action_mask"].tolist() == [0, 1]
    with pytest.raises(IllegalMove):
        table.step(HOLD)
    with pytest.raises(BadInput):
        table.step(2)
    assert not any(table.truncations.values())
    table.step(ROLL)
    assert all(table.truncations.values())


@pytest.mark.slow
def test_the_example_learns(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "learn.py"), run_name="__main__")
    scores = [float(score) for score in re.findall(r"(\d+\.\d+)%", capsys.readouterr().out)]
    assert scores[0] < 45 and 49 < scores[-1] <= 50
