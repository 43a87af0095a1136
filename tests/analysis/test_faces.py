"""Dice with faces of their own, against reference figures, value iteration and the engine."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis import cache as disk
from pigpig.analysis import fair_start, is_solved, solve_for
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.simulate import simulate
from pigpig.analysis.strategy import HoldAt, Optimal
from pigpig.engine.faces import PLAIN, read_dice

HALF, BANK = "half,2,3,4,5,bust", "bust,bank,3,4,5,6"
WIPE, DOUBLE = "wipe,4,5,6,7,20", "bust,1,1,double,double,bank"
BIG = "bust,bust,2,5,double,12"

# From an independent value iteration to 1e-14: the goal, each die's chance when it starts, the
# first's chance on rolling at 10 against 20 with 7 this turn, and its hold-12 against hold-9.
FIGURES = [
    ("bust,3,4,5,6,8", PLAIN, 100, 0.700652698995, 0.358518613098, 0.641604688879, 0.844906416455),
    (BIG, BIG, 50, 0.525261623665, 0.525261623665, 0.489070627953, None),
    (HALF, BANK, 50, 0.072973259725, 0.948530638483, 0.091268413808, 0.110779757061),
    (WIPE, DOUBLE, 40, 0.864398901125, 0.220935591090, 0.825529123134, 0.829149431611),
]

going = st.integers(1, 14) | st.sampled_from(["double", "bank"])
ending = st.sampled_from(["half", "bust", "wipe"])
any_die = st.builds(
    lambda *faces: [*faces[:2], *faces[2]], going, ending, st.lists(going | ending, max_size=6)
)


@pytest.mark.parametrize(("a", "b", "goal", "first", "second", "rolling", "held"), FIGURES)
def test_reference_figures(a, b, goal, first, second, rolling, held):
    rules, dice = Rules(goal=goal), read_dice([a, b], 2)
    assert solve(rules, dice=dice).chances[0] == approx(first, abs=1e-9)
    assert solve(rules, dice=[b, a]).chances[0] == approx(second, abs=1e-9)
    game = Game.new(rules, scores=(10, 20), turn=7, dice=dice)
    assert solve(rules, dice=dice).odds(game).roll == approx(rolling, abs=1e-9)
    perfect = evaluate(rules, [Optimal(), Optimal()], dice=dice).by_first
    assert [perfect[0][0], perfect[1][1]] == approx([first, second], abs=1e-9)
    if held:
        found = evaluate(rules, [HoldAt(12), HoldAt(9)], dice=dice)
        assert found.seated[0] == approx(held, abs=1e-9)


def value_iteration(opening):
    """Seat 0's chance in every position, from the engine alone."""
    goal = opening.rules.goal
    games = [
        replace(opening, scores=scores, seat=seat, turn=turn)
        for *scores, seat in product(range(goal), range(goal), range(2))
        for scores in [tuple(scores)]
        for turn in range(goal - scores[seat])
    ]
    index = {game: number for number, game in enumerate(games)}
    rolls, holds = np.zeros((len(games), len(games) + 2)), np.full(len(games), -1)
    for game, number in index.items():
        faces = game.rules_of(game.seat).highest
        for then in (game.roll([place]) for place in range(1, faces + 1)):
            rolls[number, index[then] if then.winner is None else then.winner - 2] += 1 / faces
        if game.turn:
            holds[number] = index[game.hold()]
    values, mine = np.array([0.5] * len(games) + [1, 0]), [game.seat == 0 for game in games]
    for _ in range(20_000):
        rolled = rolls @ values
        held = np.where(holds < 0, rolled, values[holds])
        before, values[:-2] = (
            values.copy(),
            np.where(mine, np.fmax(rolled, held), np.fmin(rolled, held)),
        )
        if abs(values - before).max() < 1e-14:
            return dict(zip(games, values, strict=False))
    raise AssertionError("Value iteration did not settle.")


@settings(max_examples=30)
@given(any_die, any_die | st.none(), st.integers(1, 7), st.booleans())
def test_random_dice_against_value_iteration(one, other, goal, shared):
    rules, dice = Rules(goal=goal, faces=one if shared else None), [None if shared else one, other]
    solution = solve(rules, dice=dice, cache=False)
    arrays = [solution.values(seat) for seat in range(2)]
    for game, chance in value_iteration(Game.new(rules, dice=dice)).items():
        odds = solution.odds(game)
        assert odds.exact
        assert odds.chances[0] == approx(chance, abs=1e-9)
        assert arrays[game.seat][game.scores[game.seat], *game.rivals, game.turn] == approx(
            odds.win
        )


@pytest.mark.parametrize("dice", [(HALF, DOUBLE), (WIPE, BANK), ("wipe,half,bank,double,3", None)])
def test_simulation_through_the_engine_and_the_kernel(dice):
    rules, random, games = Rules(goal=15), Random(1), 2_000
    solution, opening = solve(rules, dice=dice), Game.new(rules, dice=dice)
    best, wins = cache(lambda game: solution.odds(game).best), 0
    for _ in range(games):
        game = opening
        while game.winner is None:
            place = random.randint(1, game.rules_of(game.seat).highest)
            game = game.roll([place]) if best(game) == "roll" else game.hold()
        wins += game.winner == 0
    assert wins / games == approx(solution.chances[0], abs=0.035)
    for bots in ([Optimal(), Optimal()], [HoldAt(6), Optimal()]):
        exact = evaluate(rules, bots, dice=opening.dice).seated
        assert simulate(rules, bots, 200_000, dice=opening.dice).chances == approx(exact, abs=0.004)


def test_three_with_one_die_are_evaluated_exactly():
    rules, bots = Rules(goal=12, faces="wipe,half,bank,double,3,2"), [HoldAt(n) for n in (3, 6, 9)]
    assert simulate(rules, bots, 200_000).chances == approx(evaluate(rules, bots).seated, abs=0.004)


def test_no_table_answers_for_other_dice():
    rules = Rules(goal=9)
    solution = solve(rules, dice=[HALF, BANK])
    assert is_solved(rules, read_dice([BANK, HALF], 2))
    for dice in ([HALF, HALF], [HALF, None], [None, None], [HALF, "bust,double,3,4,5,6"]):
        assert not is_solved(rules, read_dice(dice, 2))
        with pytest.raises(BadInput, match="another game"):
            solution.odds(Game.new(rules, dice=dice))
    with pytest.raises(BadInput, match="another game"):
        solve(rules).odds(Game.new(rules, dice=[HALF, None]))


def test_the_cache_keeps_only_so_many_tables(home, monkeypatch):
    (home / "cache").unlink()  # It is the other tests' too.
    monkeypatch.setattr(disk, "MAX_TABLES", 3)
    for points in range(1, 7):
        solve(Rules(goal=8), dice=[["bust", points], None])
    assert len(list(disk.cache_folder().glob("*.table"))) == 3


@pytest.mark.parametrize("dice", [(BANK, None, HALF), (DOUBLE,) * 3, ("bust,5,6,7", None, None)])
def test_a_bigger_table_gets_an_estimate_and_no_equilibrium(dice):
    rules = Rules(goal=30)
    game = Game.new(rules, 3, dice=dice, seat=1)
    odds = solve_for(rules, game.dice).odds(game)
    assert not odds.exact
    assert sum(odds.chances) == approx(1)
    played = simulate(rules, [HoldAt(18)] * 3, 50_000, dice=game.dice, first=1)
    assert odds.chances == approx(played.chances, abs=0.08)
    with pytest.raises(BadInput, match="only two players"):
        solve(rules, 3, dice=dice)


def test_a_fair_start_helps_the_weaker_die_whoever_starts():
    dice = read_dice(["bust,3,4,5,6,8", None], 2)
    strong, weak = (fair_start(Rules(goal=50), 2, dice=dice, first=seat) for seat in range(2))
    assert strong.points[1] > weak.points[0] > 0 == strong.points[0] == weak.points[1]
    assert [*strong.chances, *weak.chances] == approx([0.5] * 4, abs=0.01)


def test_a_policy_is_the_advice_in_every_position():
    rules = Rules(goal=30)
    policy = solve(rules).policy()
    assert (policy.shape, policy.dtype) == ((30, 30, 30), bool)
    assert not policy[20, :, 10:].any()
    for banked, rival, turn in product((0, 3), (0, 20), range(27)):
        game = Game.new(rules, scores=(banked, rival), turn=turn)
        assert policy[banked, rival, turn] == (solve(rules).odds(game).best == "roll")


def test_where_dice_wipe_no_pass_is_offered():
    rules = Rules(goal=50, special={(5,): "wipe", (6,): "wipe"})
    odds = solve(rules).odds(Game.new(rules, scores=(41, 42)))
    assert (odds.best, odds.hold) == ("roll", None)
    assert odds.win == approx(0.48012, abs=1e-5)
