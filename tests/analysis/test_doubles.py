"""The house rule `doubles_force_roll`, from the engine up."""

import random
from dataclasses import replace

import pytest
from analysis.referee import exact_chances, house_rules
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from support.games import play_out, table_for

from pigpig import BadInput, Game, IllegalMove, Rules, exploit, match, rl, solve, tournament, turn
from pigpig.analysis import fair_start
from pigpig.analysis.review import review
from pigpig.bots import builtin_bot
from pigpig.bots.bot import View
from pigpig.engine import PRESETS
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.lab.plot import plot

PLAIN = Rules.preset("pig-pig")
DOUBLES = replace(PLAIN, doubles_force_roll=True)
SMALL = Rules(goal=9, dice=2, sides=3, bust=(3,), doubles_force_roll=True)


def with_doubles(goals):
    def switched_on(rules):
        assume(rules.dice > 1)
        return replace(rules, doubles_force_roll=True)

    return house_rules(goals).map(switched_on)


def test_doubles_that_score_forbid_a_hold_until_the_next_roll():
    game = Game.new(DOUBLES).roll((4, 4))
    assert game == Game.new(DOUBLES, turn=8, forced=True) != Game.new(DOUBLES).roll((3, 5))
    assert not game.can_hold
    with pytest.raises(IllegalMove, match="may not hold after doubles"):
        game.hold()
    assert game.roll((2, 3)).hold().scores == (13, 0)
    assert game.roll((1, 1)) == Game.new(DOUBLES, seat=1)
    assert Game.new(DOUBLES, scores=(92, 0)).roll((4, 4)).winner == 0
    three = Game.new(replace(DOUBLES, dice=3))
    assert [three.roll(faces).can_hold for faces in ((2, 2, 3), (2, 2, 2))] == [True, False]


def test_what_makes_no_sense_is_refused():
    with pytest.raises(BadInput, match="two or more dice"):
        rules_from_data({"doubles_force_roll": True})
    for rules, points in ((PLAIN, 8), (DOUBLES, 0)):
        with pytest.raises(BadInput, match="forced roll"):
            Game.new(rules, turn=points, forced=True)


def test_other_games_look_as_they_did():
    assert not any(rules.doubles_force_roll for rules in PRESETS.values())
    assert "doubles" not in str(rules_to_data(PLAIN))
    assert (DOUBLES.outcomes, DOUBLES.outcome((4, 4))) == (PLAIN.outcomes, ("gain", 8))
    assert rules_from_data(rules_to_data(DOUBLES)) == DOUBLES != PLAIN


def test_at_the_terminal(pigpig, tmp_path):
    (tmp_path / "ours.toml").write_text("base = two-dice\ngoal = 20\nDoubles force roll = yes")
    game = "play", "Ann", "Ben", "--rules", "ours.toml", "--real-dice"
    result = pigpig(*game, stdin="?\n4 4\nh\ni\n6 6\n")
    said = " ".join((result.stdout + result.stderr).split())
    assert "If you score with doubles, you must roll again" in said
    assert "you may not hold after doubles" in said
    assert "Roll: doubles force another roll, and you win" in said
    assert "Ann wins" in said
    pigpig("verify")


@pytest.mark.parametrize(
    ("base", "first", "rolling"),
    [("pig-pig", 0.529004562257, 0.499789998462), ("two-dice", 0.518968937074, 0.501408083961)],
)
def test_the_figures_of_plain_value_iteration(base, first, rolling):
    solve(Rules.preset(base))  # Its cached table must not answer for the new rule.
    rules = replace(Rules.preset(base), doubles_force_roll=True)
    assert solve(rules).chances[0] == approx(first, abs=1e-12)
    for forced in (False, True):
        odds = solve(rules).odds(Game.new(rules, scores=(10, 20), turn=12, forced=forced))
        assert (odds.roll, odds.hold is None) == (approx(rolling, abs=1e-12), forced)


@settings(max_examples=12)
@given(with_doubles(st.integers(4, 6)), st.integers(2, 3))
def test_the_advice_earns_what_it_says_and_no_move_is_better(rules, players):
    solution = solve(rules, players, cache=False)
    truth = exact_chances(rules, players, lambda game: solution.odds(game).best == "roll")
    for game, chances in truth.items():
        assert solution.odds(game).chances == approx(chances, abs=1e-9)
        if game.turn and game.can_hold:
            assert truth[game.hold()][game.seat] <= chances[game.seat] + 1e-9


def wavering(view):
    """It rolls on some totals past its first hold, which only forced rolls reach."""
    return (view.turn + view.score + view.rivals[0]) % 3 == 0 or view.turn == 7


@settings(max_examples=8)
@given(with_doubles(st.integers(5, 10)), st.sampled_from(["hold-2", "random", "optimal"]))
def test_the_labs_matches_agree_with_the_engine(rules, name):
    def rolls(game):
        if game.seat:
            return builtin_bot(name).roll_chance(game)
        return wavering(View(game.scores[0], game.turn, game.rivals, rules.goal))

    truth = exact_chances(rules, 2, rolls)[Game.new(rules)]
    assert match(wavering, name, rules=rules).seated == approx(truth, abs=1e-9)
    assert match(wavering, name, rules=rules, games=20_000).seated == approx(truth, abs=0.015)


def test_a_bot_that_is_asked_move_by_move_is_not_asked_after_doubles():
    def timid(view):
        return random.random() > 1

    asked = match(timid, "hold-6", rules=SMALL, games=10_000)
    assert asked.mean == approx(match("hold-1", "hold-6", rules=SMALL).mean, abs=0.02)
    plain = replace(SMALL, doubles_force_roll=False)
    assert asked.mean != approx(match("hold-1", "hold-6", rules=plain).mean, abs=0.02)


def test_one_turn():
    """Holding at once, 3 is the only total short of the goal that needs no doubles."""
    found = turn("hold-1", rules=SMALL).distribution
    assert (found[3], found[5], found.keys() & {2, 4}) == (approx(2 / 9), approx(2 / 81), set())


def test_exploits_tournaments_and_plots():
    rules = replace(DOUBLES, goal=30)
    found, perfect = exploit("hold-6", rules=rules), match("hold-6", "optimal", rules=rules)
    assert found.held_early + found.rolled_on == approx(0.5 - perfect.mean[0], abs=1e-9)
    assert found.mean[0] >= perfect.mean[1]
    assert exploit("optimal", rules=rules).mean[0] == approx(0.5, abs=1e-9)
    assert tournament("hold-6", "optimal", rules=rules).ranking[0].name == "optimal"
    assert plot("boundary", "hold-6", rules=rules).axes


def test_the_action_mask():
    env = rl.env(DOUBLES)
    env.reset(seed=1)
    env.game = Game.new(DOUBLES, turn=8, forced=True)
    assert env.observe("player_0")["action_mask"].tolist() == [0, 1]
    with pytest.raises(IllegalMove, match="after doubles"):
        env.step(rl.HOLD)


def test_bots_play_whole_games_and_a_forced_roll_is_no_mistake():
    moments = []
    for seed in range(4):
        bots = builtin_bot("hold-1"), builtin_bot("optimal")
        moments += review(play_out(table_for(*bots, rules=DOUBLES, seed=seed))).moments
    assert {(one.move, one.cost) for one in moments if one.game.forced} == {("roll", 0)}


def test_the_estimate_and_fair_starts():
    rules = replace(DOUBLES, goal=50)
    exact, fair = solve(rules, 3), fair_start(rules, 3)
    assert exact.gap <= 1e-9
    game = Game.new(rules, 3, scores=(0, 5, 10), turn=40, forced=True)
    assert solve(rules).odds(game).chances == approx(exact.odds(game).chances, abs=0.02)
    assert exact.odds(Game.new(rules, 3, scores=fair.points)).chances == approx(
        [1 / 3] * 3, abs=0.01
    )
