"""The lab, when the players' dice have faces of their own."""

import pytest
from pytest import approx

from pigpig import BadInput, Rules, View, exploit, match, plot, solve, turn
from pigpig.rl import ROLL, env

RULES = Rules(goal=20)
ODD, BANK = ("wipe", "half", "bank", "double", 3, 4), ("bust", "bank", 3, 4, 5, 6)
RING = ["bust,half,half,bank,7,8", "bust,bust,bust,double,3,11", "bust,bust,2,2,5,5"]


def test_three_dice_beat_each_other_in_a_ring():
    pairs = zip(RING, RING[1:] + RING[:1], strict=True)
    chances = [match("optimal", "optimal", rules=RULES, dice=pair).mean[0] for pair in pairs]
    assert chances == approx([0.503528, 0.504192, 0.503549], abs=1e-6)


def test_a_bot_sees_both_dice_from_its_own_seat():
    seen = set()

    def roll_again(view):
        seen.add((view.die, view.rival_dice))
        return view.turn < (6 if view.die else 9)

    result = match(roll_again, roll_again, rules=RULES, dice=[ODD, None])
    assert seen == {(ODD, (None,)), (None, (ODD,))}
    assert result.exact
    assert result.mean == approx(match("hold-6", "hold-9", rules=RULES, dice=[ODD, None]).mean)
    assert (
        View(0, 2, (0,), 20, die=list(ODD)) == View(0, 2, (0,), 20, die=ODD) != View(0, 2, (0,), 20)
    )


def test_rolls_keep_counting_after_a_bank_so_such_a_bot_is_simulated():
    counts = set()

    def roll_again(view):
        counts.add((view.turn, view.rolls))
        return view.rolls > 0 and view.turn < 7

    result = match(roll_again, "optimal", rules=RULES, dice=[BANK, ODD], games=4_000)
    assert not result.exact
    assert "after its die banks" in result.why
    assert (3, 3) in counts
    assert result.mean == approx(
        match("hold-7", "optimal", rules=RULES, dice=[BANK, ODD]).mean, abs=0.025
    )


def test_counting_rolls_is_exact_with_a_double():
    dice = [("half", "double", 2, 3), None]
    exact = turn(lambda view: view.rolls < 2, rules=RULES, dice=dice)
    # Two rolls, by hand: a half (4 in 16), or 2, 2 or 3 and then each face.
    assert exact.exact
    assert exact.distribution == approx({0: 4 / 16, 1: 3 / 16, 4: 4 / 16, 5: 3 / 16, 6: 2 / 16})


@pytest.mark.parametrize("dice", [(ODD, BANK), (BANK, ODD)])
def test_what_a_bot_gives_away_adds_up(dice):
    result = exploit("hold-5", rules=RULES, dice=dice)
    perfect, timid = (
        match("optimal", bot, rules=RULES, dice=dice) for bot in ("optimal", "hold-5")
    )
    assert result.held_early + result.rolled_on == approx(perfect.mean[1] - timid.mean[1], abs=1e-9)
    assert result.mean[0] >= timid.mean[0]


@pytest.mark.parametrize("bot", ["hold-6", "optimal", "cobble"])
def test_a_turn_goes_on_through_its_banks(bot):
    exact, played = (turn(bot, rules=RULES, dice=[ODD, None], games=n) for n in (None, 5_000))
    assert sum(exact.distribution.values()) == approx(1)
    assert exact.mean == approx(played.mean, rel=0.06)
    assert exact.turns_to_goal == approx(played.turns_to_goal, rel=0.05)


def test_three_different_dice_are_simulated_but_not_played_perfectly():
    dice = [ODD, None, BANK]
    assert "different dice" in match(*["hold-8"] * 3, rules=RULES, dice=dice).why
    with pytest.raises(BadInput, match="two players only"):
        match("optimal", "hold-8", "hold-8", rules=RULES, dice=dice)


def test_an_agent_rolls_its_own_die():
    table = env(Rules(goal=200), dice=[["bust", 100], ["bust", "bust", 1]])
    table.reset(seed=1)
    while table.game.winner is None:
        table.step(ROLL)
    assert table.game.scores == (200, 0)


def test_a_plot_takes_any_slice_and_names_its_rules():
    figure = plot("boundary", "hold-5", rules=Rules(goal=20, faces=ODD), rival=7, banked=[3])
    assert [axes.get_title() for axes in figure.axes] == [
        "The rival has 7 banked",
        "You have 3 banked",
    ]
    assert "the die wipe,half,bank,double,3,4, first to 20" in figure.get_suptitle()
    rules = Rules(goal=20, special={(6,): "wipe"})
    figure = plot("map", rules=rules, turn=5)
    assert "bust on 1; 6 = wipe" in figure.get_suptitle()
    drawn = figure.axes[0].images[0].get_array().data
    assert drawn == approx(solve(rules).values()[:15, :, 5].T)
    with pytest.raises(BadInput, match="only map a turn"):
        plot("boundary", turn=5)
