import pytest
from support.games import next_move, play_out, table_at

from pigpig import Rules, solve
from pigpig.judging.play import given_away
from pigpig.judging.results import lines
from pigpig.record import Dice
from pigpig.store import Store
from pigpig.table import ladder


def perfect(game):
    return solve(game.rules).odds(game).best


def climb(name="Ann", level=1, choose=perfect, *, hint=False, win=True, source="fair", **more):
    """Play seeded games, as if their dice were `source`, until one has the wanted result."""
    for seed in range(200):
        dice = Dice.seeded(seed)._replace(source=source)
        table = table_at(ladder.challenge(name, level, dice=dice, **more))
        while table.position.roll_off or table.bot_to_move:
            table = table.play(next_move(table)).table
        record = play_out(table.take_hint().table if hint else table, choose)
        if (record.game.winner == 0) == win:
            return record
        Store().delete(table.record.id)
    raise AssertionError("no such game")


def standing(name="Ann", **owner):
    return [(rung.unlocked, rung.stars) for rung in ladder.rungs(Store().stars(name, **owner))]


FRESH = [(True, 0), *[(False, 0)] * 4]


def test_a_win_unlocks_the_next_level_for_that_name_alone():
    record = climb()
    assert Store().load(record.id).stars == 3
    assert standing("ANN") == [(True, 3), (True, 0), *FRESH[2:]]
    assert standing("Ben") == standing(owner="a browser") == FRESH
    assert "only dare count to 5" in str(lines(record)[0])
    Store().delete(record.id)
    assert standing() == FRESH


def test_a_loss_unlocks_nothing():
    assert lines(climb(level=5, win=False)) == []
    assert standing() == FRESH


def test_stars_follow_what_was_given_away_and_the_best_game_counts():
    earned = set()
    for target in (20, 26, 14, 8, 45):
        record = climb(choose=lambda game, n=target: "roll" if game.turn < n else "hold")
        lost = given_away(record)
        assert record.stars == (3 if lost < 0.01 else 2 if lost < 0.05 else 1)
        earned.add(record.stars)
    assert {1, 2} <= earned
    assert standing()[0] == (True, max(earned))


@pytest.mark.parametrize("help", [{"hint": True}, {"coach": True}])
def test_help_earns_one_star_at_most(help):
    assert climb(**help).stars == 1


@pytest.mark.parametrize(
    "practice",
    [
        {"source": "seeded"},
        {"source": "swapped"},
        {"source": "scripted"},
        {"rules": Rules.preset("classic")},
        {"rules": Rules.preset("pig-pig", goal=20)},
    ],
)
def test_practice_wins_nothing(practice):
    assert climb(**practice).stars is None
    assert standing() == FRESH
