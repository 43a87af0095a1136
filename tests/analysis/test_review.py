import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import house_rules, play_out, table_for

from pigpig import Game, Rules, solve
from pigpig.analysis.review import review
from pigpig.bots import find_bot
from pigpig.engine import PRESETS
from pigpig.presenter.coach import advice, percent, verdict
from pigpig.record import Dice


def check_the_books(record):
    players = review(record).players
    for seat, (me, rival) in enumerate([players, players[::-1]]):
        result = int(record.game.winner == seat)
        assert me.start + me.luck - me.lost + rival.lost == pytest.approx(result, abs=1e-9)
    return players


def carelessly(seed):
    chance = random.Random(seed)
    return lambda game: "hold" if game.can_hold and chance.random() < 0.3 else "roll"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("preset", PRESETS)
def test_luck_and_mistakes_add_up_and_optimal_loses_nothing(preset, seed):
    table = table_for("Ann", find_bot("optimal"), rules=preset, seed=seed, head_starts=(seed, 0))
    ann, optimal = check_the_books(play_out(table, carelessly(seed)))
    assert (optimal.lost, optimal.mistakes) == (0, [])
    assert ann.lost == pytest.approx(sum(mistake.cost for mistake in ann.mistakes))


@settings(max_examples=20)
@given(house_rules(st.integers(1, 15)), st.integers())
def test_they_add_up_under_any_rules(rules, seed):
    check_the_books(play_out(table_for(rules=rules, seed=seed), carelessly(seed)))


def test_a_known_mistake_has_its_known_cost():
    # Neller and Presser's piglet to 2: rolling on 1 is worth 5/7; holding leaves the rival 2/5.
    table = table_for(rules="piglet", goal=2, dice=Dice.fair().scripted((2, 2, 2)))
    for move in ("roll", "hold", "undo", "hold", "roll", "roll"):
        table = (table.undo() if move == "undo" else table.play(move)).table
    judged = review(table.record)
    (mistake,) = judged.puzzles()
    assert (mistake.move, mistake.odds.best) == ("hold", "roll")
    assert mistake.cost == pytest.approx(5 / 7 - 3 / 5)
    assert [chances[0] for chances in judged.chart] == pytest.approx(
        [4 / 7, 5 / 7, 3 / 5, 2 / 5, 0]
    )


def test_the_start_is_after_the_roll_off():
    record = play_out(table_for(rules="pig-pig", dice=Dice.seeded(1).scripted((1, 6))))
    assert review(record).players[1].start == pytest.approx(0.529894578975)


@pytest.mark.parametrize("players", [3, 10])
def test_a_big_table_is_an_estimate_whose_costs_are_never_negative(players):
    judged = review(play_out(table_for(*"ABCDEFGHIJ"[:players], goal=40), carelessly(1)))
    assert not judged.exact
    assert min(moment.cost for moment in judged.moments) == 0 < judged.puzzles()[0].cost


def test_the_coach_in_words():
    rules = Rules.preset("piglet", goal=2)
    odds = solve(rules).odds(Game.new(rules, turn=1))
    assert (
        str(advice(odds))
        == "Roll: you win 71.4% if you roll, 60.0% if you hold, against perfect play."
    )
    assert verdict(odds, "roll") is None
    assert (
        str(verdict(odds, "hold"))
        == "That hold was costly: 60.0% to win, against 71.4% for a roll."
    )
    assert "estimate" in str(advice(solve(rules).odds(Game.new(rules, 3, turn=1))))
    assert [percent(p, 0) for p in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
