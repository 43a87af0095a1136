import random

import pytest
from pytest import approx

from pigpig import Rules, turn


@pytest.mark.parametrize("bot", ["hold-20", lambda view: view.turn < 20 + view.rivals[0]])
def test_the_reference_turn(bot):
    result = turn(bot)
    chances = [0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert result.exact
    assert result.distribution == approx({0: 0.624541, **dict(enumerate(chances, 20))}, abs=1e-6)
    assert result.distribution[0] == approx(0.6245408342, abs=1e-10)
    assert result.mean == approx(8.141794893727, abs=1e-11)
    assert result.turns_to_goal == approx(12.636769490454, abs=1e-11)


def test_a_turn_ends_at_the_goal():
    result = turn("hold-50", rules=Rules.preset("piglet", goal=3))
    assert (result.distribution, result.turns_to_goal) == ({0: 7 / 8, 3: 1 / 8}, 8)


def test_wipes_start_the_count_again():
    # Two heads in a row take six flips on average.
    rules = Rules(goal=2, sides=2, special=(((1,), "wipe"), ((2,), 1)))
    assert turn("hold-1", rules=rules).turns_to_goal == approx(6)


@pytest.mark.parametrize("bot", ["optimal", "random", "level-3"])
@pytest.mark.parametrize("preset", ["two-dice", "big-pig"])
def test_simulation_agrees(bot, preset):
    rules = Rules.preset(preset, goal=60)
    exact, guess = turn(bot, rules=rules), turn(bot, rules=rules, games=3_000)
    assert sum(exact.distribution.values()) == approx(1)
    assert guess.mean == approx(exact.mean, abs=guess.mean_interval[1] - guess.mean_interval[0])
    low, high = guess.turns_interval
    assert guess.turns_to_goal == approx(exact.turns_to_goal, abs=high - low)


def test_a_bot_that_uses_random_is_an_estimate():
    result = turn(lambda view: random.random() < 0.5, games=2_000)
    assert not result.exact
    assert result.mean == approx(turn("random").mean, abs=0.4)


def test_the_largest_goal():
    rules = Rules(goal=10_000)
    assert turn("hold-20", rules=rules).turns_to_goal == approx(10_000 / 8.1418, rel=1e-3)
    assert turn(lambda view: view.turn < 2, rules=rules).mean == approx(20 / 6)
    assert turn("hold-10000", rules=Rules.preset("piglet", goal=10_000)).turns_to_goal is None


def test_a_bot_that_counts_its_rolls_is_exact():
    result = turn(lambda view: view.rolls < 5)
    assert result.exact
    assert (result.distribution[0], result.mean) == approx((1 - (5 / 6) ** 5, 20 * (5 / 6) ** 5))
