"""Stakes, the monsters' acts, the verdict, and days that cannot be won."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from support.games import play_out, table_at
from support.terminal import Terminal

from pigpig import Game, Rules
from pigpig.bots.monsters import MONSTERS
from pigpig.bots.monsters.voice import Voice
from pigpig.judging.results import lines
from pigpig.presenter.daily import HOPELESS
from pigpig.presenter.verdict import verdict
from pigpig.record import Dice, Record, Setup, stakes
from pigpig.table import Table, daily, seat_players
from pigpig.table.winnable import winnable


@pytest.mark.parametrize(
    ("rules", "goal", "banked", "turn", "tension"),
    [
        ("classic", 100, 60, 9, 0),
        ("classic", 100, 0, 20, 2),
        ("classic", 100, 0, 70, 3),
        ("classic", 12, 0, 4, 0),
        ("two-dice", 100, 0, 15, 1),
        ("two-dice", 100, 66, 15, 2),  # A wipe would take the bank too.
    ],
)
def test_tension_follows_what_could_be_lost(rules, goal, banked, turn, tension):
    game = Game.new(Rules.preset(rules, goal=goal), scores=(banked, 0), turn=turn)
    assert stakes.tension(game) == tension


@pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)
def test_a_monster_sweats_sulks_and_gloats_but_only_on_stage(monster):
    dice = Dice.seeded(1).scripted((6, 6, 6, 6, 1, 1, 6, 6, 6, 6))
    setup = Setup(Rules(), seat_players([monster.bot, "Ann"]), dice)
    table = Table.of(Record.new("abcdef", setup))
    staged, plain, acts = Voice(table.record, on_stage=True), Voice(table.record), []
    for move in ["roll"] * 10 + ["hold"]:
        table, (step,) = table.play(move)
        acts += [each.act for each in [staged.hear(step)] if each and each.text]
        assert getattr(plain.hear(step), "act", None) is None
    assert acts == ["sweat", "sulk", "sweat", "gloat"]


@pytest.mark.parametrize(
    ("luck", "mistakes", "games", "said"),
    [
        (0.5, [("roll", 0.01)], 1, "You chose well, and luck was on your side."),
        (-0.3, [("roll", 0.1), ("hold", 0.02)], 1, "You were brave, and a bit unlucky. Try hold"),
        (-0.6, [("hold", 0.1)], 1, "You were careful, and very unlucky. Try daring"),
        (-0.6, [("hold", 0.1)], 5, "You chose well, and your luck was about even."),
    ],
)
def test_the_verdict(luck, mistakes, games, said):
    assert str(verdict(luck, mistakes, games)).startswith(said)


def test_a_day_that_no_choices_could_win_says_so():
    days = (daily.game_of(date(2027, 1, 1) + timedelta(n)) for n in range(12))
    records = [play_out(table_at(day.setup("Ann", counts=True))) for day in days]
    hopeless = [record for record in records if not winnable(record)]
    assert hopeless and all(record.game.winner == 1 for record in hopeless)
    assert HOPELESS in lines(hopeless[0])
    lost = next(each for each in records if each.game.winner == 1 and each not in hopeless)
    assert HOPELESS not in lines(lost)
    ahead = replace(hopeless[0].setup, head_starts=(hopeless[0].setup.rules.goal - 1, 0))
    assert winnable(Record.new("abcdef", ahead))


def test_the_terminal_feels_it_too():
    with Terminal("play", "Ann", "bot:wibble", "--goal", 30, "--rolls", "6,6,1,6,6,6") as term:
        term.see("[r] Roll")
        term.press("r", "This turn: 6")
        term.press("r", "This turn: 12")
        term.press("h", "Big bank!")
        term.see("Wibble rolls 1", "[r] Roll")
        term.press("rrr", "Ann wins", "luck was on your side")
