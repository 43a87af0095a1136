"""The engine, through the public API."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigpig import BadInput, IllegalMove, Rules, Together

CLASSIC, SKUNK = Rules.preset("classic"), Rules.preset("two-dice")


def test_holders_bank_and_a_bust_ends_the_round():
    opening = Together.new(CLASSIC, players=3, rounds=2, safe_start=True)
    game = opening.roll([6]).hold(0).roll([4]).hold(1).roll([1])
    assert (game.scores, game.round, game.turn) == ((6, 10, 0), 1, 0)
    assert (game.still_in, game.winners, opening.scores) == ((0, 1, 2), (), (0, 0, 0))
    game = game.roll([4]).hold(0).roll([1])
    assert (game.over, game.winners, game.places) == (True, (0, 1), {0: 1, 1: 1, 2: 3})


def test_a_safe_start_sets_aside_only_a_first_roll_and_a_wipe_spares_holders():
    safe = Together.new(SKUNK, 2).roll([3, 4]).hold(0, 1)
    assert safe.roll([1, 1]) == safe.roll([1, 5]) == safe
    assert safe.roll([2, 2]).hold(1).roll([1, 1]).scores == (0, 11)
    unsafe = Together.new(SKUNK, 2, safe_start=False).roll([3, 4]).hold(0, 1).roll([1, 1])
    assert (unsafe.scores, unsafe.round) == ((0, 0), 2)


def test_the_goal_plays_no_part_and_doubles_can_force_a_roll():
    game = Together.new(Rules(goal=5, dice=2, doubles_force_roll=True), 1).roll([6, 6])
    with pytest.raises(IllegalMove, match="doubles"):
        game.hold(0)
    assert game.roll([2, 3]).hold(0).scores == (17,)


def test_latecomers_wait_for_a_round_to_open_and_empty_seats_win_nothing():
    game = Together.new(CLASSIC, 1, rounds=2).join().roll([6]).join()
    assert game.still_in == (0, 1)
    game = game.hold(0).remove(1)
    assert (game.round, game.still_in) == (1, (0, 2))
    game = game.remove(0)
    with pytest.raises(IllegalMove, match="last one"):
        game.remove(2)
    assert game.roll([2]).hold(2).winners == (2,)


def test_what_is_refused():
    game = Together.new(CLASSIC, 2, rounds=1)
    for bad in ({"players": 0}, {"players": 101}, {"rounds": 0}, {"rounds": 21}):
        with pytest.raises(BadInput):
            Together.new(CLASSIC, **bad)
    for seats in ((), (2,), (-1,), ("0",)):
        with pytest.raises(BadInput):
            game.roll([2]).hold(*seats)
    for illegal in (
        lambda: game.hold(0),
        lambda: game.roll([2]).hold(0).hold(0),
        lambda: game.roll([2]).hold(0, 1).roll([2]),
        Together.new(CLASSIC, 100).join,
    ):
        with pytest.raises(IllegalMove):
            illegal()


@given(st.lists(st.integers(2, 30), min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_nobodys_score_depends_on_anyone_elses_choices(targets, random):
    dice = [[[random.randint(1, 6) for _ in "ab"] for _ in range(8)] + [[1, 2]] for _ in "abc"]

    def play(targets):
        game = Together.new(SKUNK, len(targets), rounds=3, safe_start=False)
        for round, rolls in enumerate(dice):
            for faces in rolls:
                game = game.roll(faces) if game.round == round else game
                if seats := [seat for seat in game.still_in if game.turn >= targets[seat]]:
                    game = game.hold(*seats)
        return game.scores

    assert play(targets) == tuple(play([target])[0] for target in targets)
