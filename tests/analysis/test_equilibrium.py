"""Three or more players, solved exactly."""

import numpy as np
import pytest
from analysis.referee import exact_chances, positions

from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis.kernels.equilibrium import Mix, certify, find
from pigpig.analysis.progress import quietly
from pigpig.analysis.roll import roll_of


@pytest.mark.parametrize(
    ("name", "goal", "chances"),
    [
        ("classic", 20, (0.49638, 0.31001, 0.19361)),
        ("classic", 100, (0.36559, 0.33186, 0.30255)),
        ("pig-pig", 100, (0.36499, 0.33192, 0.30309)),
    ],
)
def test_three_players_match_an_independent_solver(name, goal, chances):
    rules = Rules.preset(name, goal=goal)
    solution = solve(rules, 3)
    assert solution.chances == pytest.approx(chances, abs=1e-5)
    assert solution.odds(Game.new(rules, 3)).chances == pytest.approx(solution.chances, abs=1e-12)
    assert max(solution.gap, solution.residual) <= 1e-12


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (Rules.preset("piglet", goal=5), 3),
        (Rules.preset("piglet", goal=3), 4),
        (Rules(goal=5, sides=4, special=(((2,), "wipe"), ((3,), 1), ((4,), 2))), 3),
    ],
)
def test_the_advice_earns_what_it_says_and_no_move_is_better(rules, players):
    solution = solve(rules, players)
    truth = exact_chances(rules, players, lambda game: solution.odds(game).best == "roll")
    for game, chances in truth.items():
        advice = solution.odds(game)
        assert advice.chances == pytest.approx(chances, abs=1e-11)
        assert advice.exact
        if game.turn:
            assert advice.hold == pytest.approx(truth[game.hold()][game.seat], abs=1e-11)
            assert advice.win == max(advice.roll, advice.hold)


def found(rules, players):
    after = np.zeros(players * rules.goal**players)
    return roll_of(rules), after, find(roll_of(rules), players, after, quietly)


def test_where_pure_play_cycles_the_players_mix():
    roll, after, mixes = found(Rules(goal=65), 3)
    assert any(0 < mix.weight < 1 and mix.first != mix.second for mix in mixes.values())
    assert max(certify(roll, 3, after, mixes, quietly)) <= 1e-12
    assert certify(roll, 3, after, {}, quietly)[0] > 1e-7


def test_the_certificate_measures_a_poor_opening():
    """Nobody holds while all are on 0. The best reply to that is found by trying every target."""
    rules = Rules.preset("piglet", goal=4)
    roll, after, mixes = found(rules, 3)
    solution = solve(rules, 3)
    advised = {game: solution.odds(game).best == "roll" for game in positions(rules, 3)}

    def chance(seat, target):
        def rolls(game):
            return advised[game] if any(game.scores) else game.seat != seat or game.turn < target

        return exact_chances(rules, 3, rolls)[Game.new(rules, 3)][seat]

    gains = [chance(seat, target) - chance(seat, 4) for seat in range(3) for target in (1, 2, 3)]
    # A player who takes a bust for a win never holds.
    gap = certify(roll, 3, after, {**mixes, 0: Mix(1.0, 1.0, 0.0)}, quietly)[1]
    assert gap == pytest.approx(max(gains), abs=1e-12)
    assert gap > 0.01


@pytest.mark.parametrize(("name", "goal", "players"), [("two-dice", 30, 3), ("piglet", 2, 10)])
def test_wipes_and_the_largest_table(name, goal, players):
    solution = solve(Rules.preset(name, goal=goal), players)
    assert solution.gap <= 1e-9
    assert sum(solution.chances) == pytest.approx(1, abs=1e-12)
    assert list(solution.chances) == sorted(solution.chances, reverse=True)


def test_an_equilibrium_is_for_its_own_table_only():
    with pytest.raises(BadInput, match="another game"):
        solve(Rules(goal=5), 3).odds(Game.new(Rules(goal=5), 4))
