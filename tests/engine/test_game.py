import dataclasses
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import after, house_rules

from pigpig import BadInput, Game, IllegalMove, Rules
from pigpig.engine import PRESETS, RollOff


@pytest.mark.parametrize(
    ("rules", "moves", "scores", "turn", "seat"),
    [
        ("classic", "3 4", (0, 0), 7, 0),
        ("classic", "3 4 h", (7, 0), 0, 1),
        ("classic", "3 h 2 h 6 1", (3, 2), 0, 1),
        ("classic", "h", (0, 0), 0, 1),
        ("pig-pig", "34 66", (0, 0), 19, 0),
        ("pig-pig", "34 h 22 h 55 16", (7, 4), 0, 1),
        ("pig-pig", "34 h 22 h 55 11", (7, 4), 0, 1),
        ("two-dice", "34 h 22 h 55 61", (7, 4), 0, 1),
        ("two-dice", "34 h 22 h 55 11", (0, 4), 0, 1),
        ("big-pig", "11", (0, 0), 25, 0),
        ("big-pig", "22 66 23", (0, 0), 8 + 24 + 5, 0),
        ("big-pig", "11 12", (0, 0), 0, 1),
        ("piglet", "2 2 h 2 1", (2, 0), 0, 0),
    ],
)
def test_moves(rules, moves, scores, turn, seat):
    game = after(moves, rules)
    assert (game.scores, game.turn, game.seat, game.winner) == (scores, turn, seat, None)


def test_the_goal_wins_at_once_and_the_score_includes_the_last_turn():
    game = after("5 h 2 h 3 6", goal=10)
    assert (game.scores, game.turn, game.winner) == ((14, 2), 0, 0)
    assert after("5 4", goal=10).winner is None
    assert after("5 5", goal=10).winner == 0


def test_rivals_are_in_playing_order():
    assert after("2 h 3 h 4 h 5 h 1", players=4).rivals == (4, 5, 2)


@pytest.mark.parametrize("dice", [(), (0,), (7,), (3, 4), (True,), (3.0,), ("3",)])
def test_impossible_dice_are_bad_input(dice):
    with pytest.raises(BadInput):
        after("").roll(dice)


@pytest.mark.parametrize(
    "position",
    [{"players": 1}, {"players": 11}, {"seat": 2}, {"scores": (100, 0)}, {"scores": (0,)}],
)
def test_impossible_positions_are_bad_input(position):
    with pytest.raises(BadInput):
        Game.new(Rules.preset("classic"), **position)


def test_a_game_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        after("3").turn = 99


def test_those_tied_for_highest_roll_again():
    roll_off, asked = RollOff((0, 1, 2, 3)), []
    for face in (3, 6, 2, 6, 4, 4, 1, 2):
        assert roll_off.winner is None
        asked.append(roll_off.seat)
        roll_off = roll_off.roll(face)
    assert (asked, roll_off.winner) == ([0, 1, 2, 3, 1, 3, 1, 3], 3)


def conform(rules, players, seed):
    """What every variant must do, checked on each move of one random game."""
    assert sum(rules.outcomes.values()) == pytest.approx(1)
    chance = random.Random(seed)
    game = Game.new(rules, players)
    for _ in range(600):
        seat, banked = game.seat, game.scores[game.seat]
        if rules.must_roll and game.turn == 0:
            with pytest.raises(IllegalMove):
                game.hold()
        if game.can_hold and chance.random() < 0.3:
            now, expected = game.hold(), (banked + game.turn, 0, (seat + 1) % players)
        else:
            faces = [chance.randint(1, rules.sides) for _ in range(rules.dice)]
            now, outcome = game.roll(faces), rules.outcome(faces)
            assert outcome in rules.outcomes
            assert now == game.roll(faces[::-1])
            turn = game.turn + outcome.points
            expected = {
                "gain": (banked + turn, 0, seat)
                if banked + turn >= rules.goal
                else (banked, turn, seat),
                "bust": (banked, 0, (seat + 1) % players),
                "wipe": (0, 0, (seat + 1) % players),
            }[outcome.kind]
        assert (now.scores[seat], now.turn, now.seat) == expected
        assert dataclasses.replace(now, seat=seat).rivals == game.rivals
        assert now.winner == (seat if now.scores[seat] >= rules.goal else None)
        game = now
        if game.winner is not None:
            for move in (game.hold, lambda won=game: won.roll([2] * rules.dice)):
                with pytest.raises(IllegalMove, match="over"):
                    move()
            break
    return game


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_conforms(preset, players):
    assert all(conform(PRESETS[preset], players, seed).winner is not None for seed in range(3))


@given(house_rules(), st.integers(2, 10), st.integers())
def test_any_house_rules_conform(rules, players, seed):
    conform(rules, players, seed)


def test_openspiel_referees_classic():
    pyspiel = pytest.importorskip("pyspiel")
    chance = random.Random(1)
    for number in range(600):
        players = 2 + number % 3
        state = pyspiel.load_game("pig", {"players": players, "horizon": 10**6}).new_initial_state()
        game = Game.new(PRESETS["classic"], players)
        while game.winner is None:
            assert state.current_player() == game.seat
            assert state.legal_actions() == [0, 1]
            if chance.random() < 0.2:
                state.apply_action(1)
                game = game.hold()
            else:
                face = chance.randint(1, 6)
                state.apply_action(0)
                state.apply_action(face - 1)
                game = game.roll((face,))
            if game.winner is not None:  # There, the winner must still hold, and may only hold.
                assert state.legal_actions() == [1]
                state.apply_action(1)
            scores = " ".join(map(str, game.scores))
            assert str(state).startswith(f"Scores: {scores}, Turn total: {game.turn}\n")
        assert state.is_terminal()
        assert state.returns()[game.winner] == 1
