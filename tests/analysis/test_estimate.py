"""The estimate for 3 to 10 players, its bot, and the fair starts that rest on it."""

import random

import numpy as np
import pytest
from analysis.referee import house_rules
from hypothesis import given
from hypothesis import strategies as st

from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis import fair_start
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.simulate import simulate
from pigpig.analysis.strategy import Equilibrium, HoldAt, Optimal
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Task

CLASSIC = Rules.preset("classic")
BOTH = pytest.mark.parametrize("rules", [CLASSIC, Rules.preset("pig-pig")], ids=lambda r: r.name)


def table_of(name, rules):
    return builtin_bot(name).prepare(Task(rules), print).strategy


@BOTH
def test_the_odds_are_close_to_the_equilibrium(rules):
    draw, off = random.Random(1).randrange, []
    for _ in range(600):
        scores, seat = [draw(100) for _ in range(3)], draw(3)
        game = Game.new(rules, 3, seat=seat, scores=scores, turn=draw(100 - scores[seat]) // 3)
        off.append(abs(solve(rules).odds(game).win - solve(rules, 3).odds(game).win))
    assert np.mean(off) <= 0.0025
    assert max(off) <= 0.03


@BOTH
@pytest.mark.slow
def test_the_bot_all_but_holds_its_own_against_the_equilibrium(rules):
    rivals = [Equilibrium(solve(rules, 3))] * 2
    assert 0.3326 <= evaluate(rules, [Optimal(), *rivals]).mean[0] < 1 / 3


def test_a_sprint_is_estimated_exactly():
    game = Game.new(CLASSIC, 10, seat=3, scores=[99] * 10)
    wins = [5 / 6 * (1 / 6) ** ((seat - 3) % 10) / (1 - 6**-10) for seat in range(10)]
    assert solve(CLASSIC).odds(game).chances == pytest.approx(wins, abs=1e-12)


@given(house_rules(goals=st.integers(1, 60)), st.integers(3, 10), st.data())
def test_estimates_are_chances_and_say_that_they_are_estimates(rules, players, data):
    scores = data.draw(st.tuples(*[st.integers(0, rules.goal - 1)] * players))
    seat = data.draw(st.integers(0, players - 1))
    turn = data.draw(st.integers(0, rules.goal - 1 - scores[seat]))
    odds = solve(rules).odds(Game.new(rules, players, seat=seat, scores=scores, turn=turn))
    assert not odds.exact
    assert all(0 <= chance <= 1 for chance in odds.chances)
    assert sum(odds.chances) == pytest.approx(1, abs=1e-9)
    assert odds.win == odds.chances[seat] == (max(odds.roll, odds.hold) if turn else odds.roll)


@pytest.mark.parametrize(("players", "games"), [(5, 30_000), (10, 8_000)])
@pytest.mark.parametrize("rival", ["hold-20", "keep-pace"])
def test_the_bot_beats_large_tables(rival, players, games):
    seats = [Optimal(), *[table_of(rival, CLASSIC)] * (players - 1)]
    assert simulate(CLASSIC, seats, games, first=None).intervals[0][0] > 1 / players


@BOTH
@pytest.mark.parametrize("players", [3, 5, 10])
def test_the_monsters_keep_their_order(rules, players):
    def interval(level):
        seats = [table_of(f"level-{level}", rules), *[HoldAt(20)] * (players - 1)]
        return simulate(rules, seats, 80_000, first=None).intervals[0]

    bounds = [bound for level in range(1, 5) for bound in interval(level)]
    assert bounds == sorted(bounds)


def test_the_second_of_two_players_gets_4():
    fair = fair_start(CLASSIC, 2)
    assert (fair.points, fair.exact) == ((0, 4), True)
    assert fair.chances[0] == pytest.approx(0.50159, abs=5e-6)


@BOTH
def test_a_fair_start_evens_three_equilibrium_players(rules):
    fair = fair_start(rules, 3)
    chances = solve(rules, 3).odds(Game.new(rules, 3, scores=fair.points)).chances
    assert chances == pytest.approx([1 / 3] * 3, abs=0.003)
    assert fair.chances == pytest.approx(chances, abs=0.002)
    assert not fair.exact


@BOTH
@pytest.mark.parametrize("players", [4, 7, 10])
def test_a_fair_start_evens_other_good_players_too(rules, players):
    seats = [table_of("keep-pace", rules)] * players
    played = simulate(rules, seats, 100_000, scores=fair_start(rules, players).points)
    assert played.chances == pytest.approx([1 / players] * players, abs=0.0075)


@given(house_rules(goals=st.integers(1, 25)), st.integers(2, 5))
def test_a_fair_start_is_legal_and_no_worse_than_none(rules, players):
    fair = fair_start(rules, players)
    odds = [solve(rules).odds(Game.new(rules, players, scores=s)) for s in (fair.points, None)]
    assert (fair.points[0], fair.chances) == (0, odds[0].chances)
    with_it, without = (max(abs(p - 1 / players) for p in one.chances) for one in odds)
    assert with_it <= without + 1e-9
    assert min(odds[0].chances) >= min(odds[1].chances)


@pytest.mark.parametrize(("players", "goal"), [(3, 10), (6, 20), (10, 30)])
def test_a_fair_start_in_a_short_game_never_hurts_the_worst_place(players, goal):
    rules = Rules(goal=goal)
    without = solve(rules).odds(Game.new(rules, players)).chances
    assert min(fair_start(rules, players).chances) >= min(without)


def test_a_fair_start_refuses_what_cannot_be_solved():
    with pytest.raises(BadInput, match="1,000 or less"):
        fair_start(Rules(goal=1001), 3)
    with pytest.raises(BadInput, match="from 2 to 10"):
        fair_start(CLASSIC, 11)
