"""Two players: the published figures, and a referee that knows only the engine."""

from itertools import product

import pytest
from analysis.referee import house_rules, positions, roll_worth
from hypothesis import given
from hypothesis import strategies as st

from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis import check_solvable

CLASSIC = Rules.preset("classic")


def odds(rules, mine, theirs, turn=0):
    return solve(rules).odds(Game.new(rules, scores=(mine, theirs), turn=turn))


@pytest.mark.parametrize(
    ("name", "goal", "first"),
    [
        ("classic", 100, 0.530592725274),
        ("classic", 10, 0.709424322598),
        ("classic", 1000, 0.509637418487),
        ("pig-pig", 100, 0.529894578975),
        ("two-dice", 100, 0.519558893861),
        ("piglet", 2, 4 / 7),
    ],
)
def test_the_first_players_chance(name, goal, first):
    solution = solve(Rules.preset(name, goal=goal), cache=False)
    assert solution.chances == pytest.approx((first, 1 - first), abs=1e-12)
    assert solution.residual <= 1e-12
    assert solution.seconds > 0
    assert solution.gap is None


def test_a_slim_chance_is_not_lost_in_rounding():
    assert odds(Rules(goal=800), 0, 799).win == pytest.approx(2.428107554e-16, rel=1e-6, abs=0)


def test_piglet_to_2_matches_neller_and_presser():
    published = {
        (0, 0, 1): 5 / 7,
        (0, 1, 0): 2 / 5,
        (0, 1, 1): 3 / 5,
        (1, 0, 0): 4 / 5,
        (1, 1, 0): 2 / 3,
    }
    for position, win in published.items():
        assert odds(Rules.preset("piglet", goal=2), *position).win == pytest.approx(win, abs=1e-14)


def test_perfect_play_is_no_threshold():
    moves = [odds(CLASSIC, 41, 49, turn).best for turn in range(21, 29)]
    assert moves == ["roll", *["hold"] * 5, "roll", "hold"]
    assert odds(CLASSIC, 78, 99, 20).best == "roll"
    assert {odds(CLASSIC, 0, *rest).best for rest in product(range(100), range(21))} == {"roll"}


def test_published_positions():
    assert odds(CLASSIC, 22, 0).win == pytest.approx(0.6940987173942, abs=1e-12)
    wins = [odds(CLASSIC, 0, start).win for start in (3, 4, 5)]
    assert wins == pytest.approx([0.50890, 0.50159, 0.49423], abs=5e-6)


def test_passing_is_never_better_in_classic():
    for scores in product(range(0, 100, 3), repeat=2):
        advice = odds(CLASSIC, *scores)
        assert advice.hold < advice.roll == advice.win


@given(house_rules(goals=st.integers(1, 7)))
def test_every_position_obeys_the_engine(rules):
    solution = solve(rules, cache=False)
    known = {game: solution.odds(game) for game in positions(rules, 2)}
    for game, advice in known.items():
        rolled = roll_worth(game, lambda then: known[then].chances)[game.seat]
        assert advice.roll == pytest.approx(rolled, abs=1e-12)
        if game.can_hold:
            assert advice.hold == pytest.approx(known[game.hold()].chances[game.seat], abs=1e-12)
        else:
            assert advice.hold is None
        assert advice.win == getattr(advice, advice.best) == advice.chances[game.seat]
        assert advice.win == (max(advice.roll, advice.hold or 0) if game.turn else advice.roll)
        assert advice.exact


@given(house_rules(goals=st.integers(8, 60)))
def test_any_house_rules_settle(rules):
    assert solve(rules, cache=False).residual <= 1e-12


ALL_BUT_20 = tuple(range(1, 20))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(goal=100, sides=2, special=(((1,), "wipe"), ((2,), 1))),
        Rules(goal=150, special=(((1,), "wipe"),)),
        Rules(goal=100, special=tuple(((face,), "wipe") for face in range(1, 6))),
        Rules(goal=150, dice=5, sides=20, bust=ALL_BUT_20),
        Rules(goal=150, dice=5, sides=20, bust=ALL_BUT_20, special=(((1,) * 5, "wipe"),)),
        Rules(goal=100, dice=5, sides=20, bust=(), special=(((1,) * 5, "wipe"),)),
        Rules(goal=100, special=(((6,), 10_000),)),
        Rules(goal=1),
    ],
)
def test_extreme_rules(rules):
    solution = solve(rules, cache=False)
    assert solution.residual <= 1e-12
    for scores in product({0, rules.goal // 2, rules.goal - 1}, repeat=2):
        game = Game.new(rules, scores=scores)
        rolled = roll_worth(game, lambda then: solution.odds(then).chances)
        assert solution.odds(game).chances == pytest.approx(rolled, abs=1e-12)


@pytest.mark.parametrize("players", [2, 3, 10])
def test_a_finished_game(players):
    game = Game.new(CLASSIC, players, seat=1, scores=[99] * players).roll([2])
    advice = solve(CLASSIC).odds(game)
    assert advice.chances == (0, 1, *[0] * (players - 2))
    assert (advice.win, advice.hold, advice.exact) == (1, None, True)


def test_a_solution_refuses_another_game():
    with pytest.raises(BadInput, match="another game"):
        solve(CLASSIC).odds(Game.new(Rules.preset("classic", goal=50)))


@pytest.mark.parametrize(
    ("goal", "players", "words"),
    [
        (1001, 2, "1,000 or less"),
        (100, 4, "6.49 GB of memory, and the limit is 2 GB. Choose a goal of 74 or less"),
        (1000, 10, "limit is 2 GB"),
        (100, 11, "from 2 to 10"),
        (100, 1, "from 2 to 10"),
    ],
)
def test_games_too_large_are_refused(goal, players, words):
    for refuse in (solve, check_solvable):
        with pytest.raises(BadInput, match=words):
            refuse(Rules(goal=goal), players)


@pytest.mark.parametrize(("name", "players"), [("classic", 2), ("two-dice", 2), ("two-dice", 3)])
def test_progress_only_goes_forward(name, players):
    seen = []
    solve(Rules.preset(name, goal=25), players, cache=False, progress=seen.append)
    assert seen == pytest.approx(sorted(seen), abs=1e-9)
    assert (seen[0], seen[-1]) == (0, 1)
    assert len(set(seen)) > 20
