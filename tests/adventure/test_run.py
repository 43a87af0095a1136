"""The rules of a run, and its tables."""

from hashlib import sha256

import pytest
from adventure.runs import begun, finished, steps
from hypothesis import given
from hypothesis import strategies as st

from pigpig import Game, Rules
from pigpig.engine import BadInput, IllegalMove
from pigpig.engine.faces import PLAIN, read_die
from pigpig.judging.adventure import worth
from pigpig.record import Event
from pigpig.record.adventure import Habit, Traded
from pigpig.table.adventure import content, dealing, link


def test_a_won_run_is_five_fights_in_the_ladder_s_order():
    run = finished(begun())
    rivals = [fight.offer.rival.name for fight in run.fights]
    assert rivals == ["Wibble", "Gobble", "Frazzle", "Cobble", "Hexa"]
    assert (run.winner, run.going, run.awaits_offer) == (0, None, False)
    assert all(game.events[0].seat == 0 for game in run.tries)
    assert [fight.had for fight in run.fights[1:]] == [fight.die for fight in run.fights[:-1]]


def test_a_lost_fight_costs_a_heart_and_is_fought_again_with_new_rolls_and_no_offer():
    run = finished(begun(level=2), "hold-1", choice=None)
    assert (run.winner, run.hearts, run.scores[1], run.die) == (1, 0, 3, PLAIN)
    assert sum(event.kind == "offer" for event in run.events) == len(run.fights) < len(run.tries)
    assert len({game.setup.dice.secret for game in run.tries}) == len(run.tries)
    assert run.setup.dice.secret not in {game.setup.dice.secret for game in run.tries}


def test_nothing_can_be_done_out_of_its_order():
    offered, fighting, *_, over = steps(begun())
    roll, trade = Event("roll", 0, (2,)), Traded("trade", 1)
    wrong = [(begun(), roll), (begun(), trade), (offered, roll), (offered, offered.offer)]
    wrong += [(fighting, trade), (fighting, offered.offer), (over, roll), (over, offered.offer)]
    for run, event in wrong:
        with pytest.raises(IllegalMove):
            run.after(event)


@given(
    st.integers(0, 10**6),
    st.sampled_from(list(content.STARTERS)),
    st.lists(st.integers(0, 2), min_size=5, max_size=5),
)
def test_every_offer_is_three_different_legal_dice(seed, starter, choices):
    setup = begun(seed, starter=starter).setup
    die = setup.die
    for fight, choice in enumerate(choices):
        offers = dealing.offer_for(setup, fight, die).offers
        assert len({tuple(sorted(map(str, read_die(each)))) for each in (die, *offers)}) == 4
        die = offers[choice]


@pytest.mark.parametrize(
    ("changes", "die"),
    [
        ("lowest +3", "bust 5 3 4 5 6"),
        ("lowest bust, lowest 30", "bust bust 30 4 5 6"),
        ("every x2, new bust", "bust 4 6 8 10 12 bust"),
        ("bust half, highest -9", "half 2 3 4 5 1"),
        ("bust 2", None),
        ("wipe half", None),
    ],
)
def test_a_trade_changes_the_faces_that_it_names(changes, die):
    assert dealing.traded(PLAIN, content.Trade("", changes)) == (die and read_die(die))


def test_a_monster_follows_its_habit():
    def rolls(mine, yours, turn):
        game = Game.new(Rules(goal=50), scores=(yours, mine), seat=1, turn=turn)
        return dealing.bot_with(Habit(12, 40)).roll_chance(game)

    assert [rolls(5, 5, 11), rolls(5, 5, 12), rolls(4, 5, 12), rolls(4, 5, 40)] == [1, 0, 1, 0]


def test_a_worth_is_the_starter_s_chance_with_perfect_play():
    dice = read_die("wipe 4 5 6 7 20"), read_die("bust 1 1 double double bank")
    assert worth(Rules(goal=40), dice) == pytest.approx(0.864398901125, abs=1e-9)


def test_a_link_gives_a_friend_the_same_run_marked_as_seeded():
    mine = finished(begun(starter="snowball", source="fair"))
    setup = link.follow(f"Try https://pig.example/#adventure/{link.code_of(mine)}.", "Ben")
    assert (setup.name, setup.dice.source) == ("Ben", "seeded")
    assert finished(begun()._replace(setup=setup)).events == mine.events
    with pytest.raises(BadInput, match="another version"):
        link.follow(link.code_of(mine).replace("v1-", "v2-"), "Ben")
    with pytest.raises(BadInput, match="not a whole"):
        link.follow(link.code_of(mine)[:-1], "Ben")


def test_a_player_may_be_called_as_a_monster_is():
    assert finished(begun(name="wibble")).tries[0].setup.names == ["wibble", "Wibble 1"]


def test_changed_tables_have_a_new_version():
    tables = (
        content.GOALS,
        [(name, trade.changes) for name, trade in content.TRADES.items()],
        [(name, starter.die) for name, starter in content.STARTERS.items()],
        [(level.hearts, level.lairs) for level in content.LEVELS.values()],
        finished(begun()).events,
    )
    assert (content.VERSION, sha256(repr(tables).encode()).hexdigest()[:12]) == (1, "90491c6a3933")
