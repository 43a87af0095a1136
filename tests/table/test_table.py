import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import house_rules, next_move, play_out, played, saved, table_at, table_for

from pigpig import BadInput, IllegalMove
from pigpig.bots import find_bot
from pigpig.presenter import words
from pigpig.record import Dice
from pigpig.record.format import export, read_claim
from pigpig.record.verify import verify
from pigpig.store import MovedOn, Store
from pigpig.table import Table


def scripted(*faces):
    return Dice.fair().scripted(faces)


def first_rolls(record, seat):
    """The dice that opened each of a seat's turns."""
    line = record.position.line()
    return [event.dice for game, event, _ in line if event.seat == seat and game.turn == 0]


def agree(one, other):
    shared = min(len(one), len(other))
    return shared > 3 and one[:shared] == other[:shared]


def test_your_dice_are_the_same_whoever_you_face():
    timid = play_out(table_for("Ann", find_bot("hold-3"), rules="pig-pig"))
    wild = play_out(table_for("Ann", find_bot("random"), "Cy", rules="pig-pig"))
    assert agree(first_rolls(timid, 0), first_rolls(wild, 0))


@pytest.mark.parametrize("rules", ["classic", "pig-pig"])
def test_swapped_dice_give_each_side_the_others_luck(rules):
    record = play_out(table_for(rules=rules))
    swapped = play_out(table_at(record.setup.swapped()))
    assert swapped.setup.dice.source == "swapped"
    assert swapped.game.scores == record.game.scores[::-1]
    assert agree(first_rolls(swapped, 0), first_rolls(record, 1))


def test_resuming_at_every_move_changes_nothing():
    players = ("Ann", find_bot("random"))
    whole = play_out(table_for(*players, rules="pig-pig", goal=40))
    table = table_for(*players, rules="pig-pig", goal=40)
    for _ in whole.events:
        table = Table.of(Store().load(table.record.id))
        table = played(table, next_move(table))
    assert table.record.events == whole.events


def test_a_move_leaves_the_table_and_the_store_as_they_were():
    table = table_for(dice=scripted(4))
    after, (step,) = table.play("roll")
    assert (table.record.events, after.record.events) == ((), (step.event,))
    assert table.play("roll") == (after, (step,))
    assert after.hand_over(0, "hold-20").table.bot_at(0) == "hold-20"
    assert after.bot_at(0) is None
    assert Store().load(table.record.id).events == ()


def test_undo_takes_back_a_hold_until_the_next_roll():
    table = played(table_for(dice=scripted(4, 5, 3)), "roll")
    assert played(table, "hold").undo().table.position is table.position
    for too_late in (table, table.play("hold").table.play("roll").table):
        with pytest.raises(IllegalMove):
            too_late.undo()


def test_a_bots_hold_cannot_be_taken_back():
    table = played(table_for(find_bot("hold-2"), "Ann", dice=scripted(4)), "roll", "hold")
    with pytest.raises(IllegalMove):
        table.undo()


def test_a_mistyped_real_die_is_corrected_even_past_a_bots_hold_or_the_win():
    table = table_for(find_bot("hold-4"), "Ann", goal=6, dice=Dice("real"))
    table, steps = played(table.play("roll", (5,)).table, "hold").undo()
    assert [step.event.kind for step in steps] == ["undo", "correct"]
    won = saved(table.play("roll", (6,)).table)
    assert won.record.over
    assert saved(won.undo().table).record.game.scores == (0, 0)
    assert Store().history()[0].winner is None


def test_nobody_chooses_the_computers_dice():
    with pytest.raises(BadInput):
        table_for().play("roll", (6,))


def test_a_rematch_keeps_the_goal_resets_the_scores_and_passes_the_first_move():
    record = play_out(table_for("Ann", "Ben", "Cy", goal=30))
    again = table_at(record.setup.rematch()).record
    assert (again.game.scores, again.game.rules.goal, again.game.seat) == ((0, 0, 0), 30, 1)
    assert again.setup.names == ["Ann", "Ben", "Cy"]
    assert again.setup.dice.source == "fair"
    assert again.setup.dice.secret != record.setup.dice.secret


def test_fair_starts_follow_the_roll_off():
    dice = scripted(2, 6, 3)
    table = table_for("A", "B", "C", rules="pig-pig", dice=dice, fair_starts=(0, 4, 8))
    table, (step,) = played(table, "roll", "roll").play("roll")
    assert table.record.step_json(step)[-1]["scores"] == [8, 0, 4]


def test_a_game_resumed_twice_cannot_fork():
    table = table_for(dice=scripted(4, 4))
    one = played(table, "roll")
    with pytest.raises(MovedOn):
        Store().save(table.play("hold").table.record, 0)
    assert Store().load(one.record.id).events == one.record.events


@given(house_rules(), st.integers(2, 10), st.integers())
def test_any_game_saves_verifies_and_can_be_told(rules, players, seed):
    chance = random.Random(seed)
    table = table_for(*"ABCDEFGHIJ"[:players], rules=rules, seed=seed)
    assert str(words.explain(rules)[-1]) == f"The first to reach {rules.goal} wins!"
    while not table.record.over and len(table.record.events) < 40:
        if table.undoable() and chance.random() < 0.3:
            table = table.undo().table
        hold = not table.position.roll_off and table.record.game.can_hold and chance.random() < 0.4
        table, (step,) = table.play("hold" if hold else "roll")
        assert "{" not in str(words.narrate(step)[0])
    loaded = Store().load(saved(table).record.id)
    assert (loaded.setup, loaded.game) == (table.record.setup, table.record.game)
    assert verify(read_claim(export(loaded))).ok
