"""Fixed strategies, worked out exactly and simulated."""

from functools import cache

import numpy as np
import pytest
from analysis.referee import exact_chances, house_rules
from hypothesis import given, settings
from hypothesis import strategies as st

from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis.evaluate import TooLong, best_reply, can_evaluate, evaluate, optimal_plans
from pigpig.analysis.simulate import simulate
from pigpig.analysis.strategy import Coin, HoldAt, Optimal, Policy

CLASSIC = Rules.preset("classic")
ENDLESS = Rules(goal=60, sides=2, special=(((1,), "wipe"), ((2,), 1)))
MINE, THEIRS = np.indices((100, 100))
KEEP_PACE = HoldAt(np.where(np.maximum(MINE, THEIRS) >= 71, 100, 21 + (THEIRS - MINE + 4) // 8))


def starting_and_not(evaluation):
    return evaluation.by_first[0][0], evaluation.by_first[1][0]


@pytest.mark.parametrize(
    ("seats", "chances", "within"),
    [
        ([HoldAt(20), HoldAt(20)], (0.5346983261654, 0.4653016738346), 1e-12),
        ([Optimal(), HoldAt(20)], (0.571498, 0.508342), 1e-6),
        ([Optimal(), KEEP_PACE], (0.535053, 0.474167), 1e-6),
    ],
)
def test_reference_matches(seats, chances, within):
    assert starting_and_not(evaluate(CLASSIC, seats)) == pytest.approx(chances, abs=within)


@pytest.mark.parametrize(
    ("name", "means"),
    [
        ("classic", [0.938, 0.783, 0.696, 0.629, 0.558, 0.571, 0.658, 0.884, 0.904, 0.454, 0.460]),
        ("pig-pig", [0.826, 0.706, 0.605, 0.556, 0.524, 0.587, 0.664, 0.890, 0.674, 0.472, 0.460]),
    ],
)
def test_hold_20_against_the_field(name, means):
    field = [*map(HoldAt, (5, 8, 10, 12, 15, 40, 50, 100)), Coin(), KEEP_PACE, Optimal()]
    found = [evaluate(Rules.preset(name), [HoldAt(20), rival]).mean[0] for rival in field]
    assert found == pytest.approx(means, abs=6e-4)


def test_the_best_reply_to_hold_20_matches_neller_and_presser():
    evaluation = best_reply(CLASSIC, HoldAt(20))
    assert starting_and_not(evaluation) == pytest.approx((0.5874, 0.5224), abs=5e-5)


def test_perfect_play_cannot_be_exploited():
    rules = Rules.preset("two-dice", goal=40)
    assert best_reply(rules, Optimal()).seated == pytest.approx(solve(rules).chances, abs=1e-11)


def test_perfect_play_one_turn_at_a_time():
    plan = optimal_plans(CLASSIC)(41, (49,))
    assert [plan(turn) for turn in (0, *range(21, 29))] == [1, 1, 0, 0, 0, 0, 0, 1, 0]


def mixed_table(rules, kinds, seed):
    """Random strategies of these kinds, and the same again as one function of the position."""
    random, goal = np.random.default_rng(seed), rules.goal
    targets = random.integers(0, goal + 2, (len(kinds), goal, goal))
    chances = random.random((len(kinds), *[goal] * (len(kinds) + 1)))
    rolls = chances < 0.6

    def roll_chance(game):
        mine, kind = game.scores[game.seat], kinds[game.seat]
        if kind == "target":
            return game.turn < targets[game.seat, mine, max(game.rivals)]
        if kind in ("policy", "mixed"):
            return (rolls if kind == "policy" else chances)[
                game.seat, mine, *game.rivals, game.turn
            ]
        return 0.5 if kind == "coin" else solve(rules).odds(game).best == "roll"

    made = [
        {"target": HoldAt(target), "policy": Policy(policy), "mixed": Policy(mixed.tolist())}
        | {"coin": Coin(), "optimal": Optimal()}
        for target, policy, mixed in zip(targets, rolls, chances, strict=True)
    ]
    return [choices[kind] for choices, kind in zip(made, kinds, strict=True)], roll_chance


@settings(max_examples=25)
@given(
    house_rules(goals=st.integers(2, 5)),
    st.lists(st.sampled_from(["target", "policy", "mixed", "coin"]), min_size=2, max_size=3),
    st.integers(0, 99),
)
def test_evaluation_agrees_with_the_engine(rules, kinds, seed):
    seats, roll_chance = mixed_table(rules, kinds, seed)
    truth = exact_chances(rules, len(kinds), roll_chance)
    scores = tuple((seed >> seat) % rules.goal for seat in range(len(kinds)))
    for first, chances in enumerate(evaluate(rules, seats, scores=scores).by_first):
        assert chances == pytest.approx(truth[Game(rules, scores, 0, first)], abs=1e-9)


@pytest.mark.parametrize(
    ("goal", "kinds"),
    [
        (9, ["optimal", "policy"]),
        (7, ["mixed", "target"]),
        (6, ["coin", "optimal", "target"]),
        (3, ["policy", "target", "optimal", "coin"]),
    ],
)
def test_engine_evaluation_and_simulation_agree(goal, kinds):
    rules = Rules(
        goal=goal, special=(((2,), "wipe"), ((3,), "bust"), ((4,), 1), ((5,), 1), ((6,), 2))
    )
    seats, roll_chance = mixed_table(rules, kinds, 7)
    scores = (1, 0, 2, 0)[: len(kinds)]
    truth = exact_chances(rules, len(kinds), roll_chance)[Game(rules, scores, 0, 1)]
    evaluation = evaluate(rules, seats, scores=scores)
    assert evaluation.by_first[1] == pytest.approx(truth, abs=1e-9)
    for first, exact in ((1, truth), (None, evaluation.mean)):
        played = simulate(rules, seats, 40_000, first=first, scores=scores)
        assert played.chances == pytest.approx(exact, abs=0.009)


def test_a_table_may_leave_out_axes():
    by_turn, by_mine = np.arange(100) < 20, np.arange(100)[:, None] // 4 + 5
    spelled_out = [HoldAt(np.full((100, 100), 20)), HoldAt(MINE // 4 + 5)]
    for short in (by_mine, np.broadcast_to(by_mine, (100, 100))):
        assert evaluate(CLASSIC, [Policy(by_turn), HoldAt(short)]) == evaluate(CLASSIC, spelled_out)
    with pytest.raises(BadInput, match="shape"):
        evaluate(CLASSIC, [HoldAt(np.ones((50, 50))), Coin()])


def test_what_cannot_be_evaluated_is_refused():
    assert can_evaluate(CLASSIC, 3)
    assert not can_evaluate(Rules(goal=1001), 2)
    with pytest.raises(BadInput, match="2 GB"):
        evaluate(CLASSIC, [Coin()] * 4)
    with pytest.raises(TooLong):
        evaluate(ENDLESS, [HoldAt(1), HoldAt(3)])


@cache
def hold_20_finishes(turns, banked=0, turn=0):
    """The chance of reaching 100 within this many turns of `classic`."""
    if banked + turn >= 100 or turns == 0:
        return float(banked + turn >= 100)
    if turn >= 20:
        return hold_20_finishes(turns - 1, banked + turn, 0)
    gains = sum(hold_20_finishes(turns, banked, turn + face) for face in range(2, 7))
    return (hold_20_finishes(turns - 1, banked, 0) + gains) / 6


@pytest.mark.parametrize("players", [5, 10])
def test_large_tables_of_hold_20_match_a_race_of_independent_players(players):
    playing = 1 - np.array([hold_20_finishes(turns) for turns in range(60)])
    before, after = playing[:-1], playing[1:]
    wins = [(before - after) @ (after**n * before ** (players - 1 - n)) for n in range(players)]
    assert simulate(CLASSIC, [HoldAt(20)] * players, 300_000).chances == pytest.approx(
        wins, abs=0.003
    )


def test_the_seed_alone_decides_a_simulation():
    def wins(seed, threads):
        return simulate(CLASSIC, [Coin(), HoldAt(9)], 5_001, seed=seed, threads=threads).wins

    assert wins(1, 1) == wins(1, 3) != wins(-1, 3)
    assert sum(wins(2**70, 2)) == 5_001


def test_intervals_cover_the_truth_as_often_as_they_claim():
    runs = [simulate(CLASSIC, [HoldAt(20)] * 2, 500, seed=seed, threads=1) for seed in range(400)]
    covered = sum(low < 0.5346983 < high for low, high in (run.intervals[0] for run in runs))
    assert 365 <= covered <= 394


def test_a_game_that_never_ends_is_stopped():
    assert simulate(ENDLESS, [HoldAt(1)] * 2, 3).unfinished == 3


def test_simulation_takes_the_largest_goal():
    assert simulate(Rules(goal=10_000), [HoldAt(20), HoldAt(2)], 20).wins == (20, 0)
