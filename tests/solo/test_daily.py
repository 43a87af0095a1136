import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import events, next_move, play_out, table_at

from pigpig import BadInput, Rules
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.progress import quietly
from pigpig.analysis.strategy import Optimal
from pigpig.bots.bot import Task
from pigpig.judging.play import given_away
from pigpig.judging.results import hold_point
from pigpig.presenter.daily import share
from pigpig.record import Dice, Record
from pigpig.record.format import export, read_claim
from pigpig.store import Store
from pigpig.table import Table, daily

YEAR = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
ANSWERS = "r\nr\nh\n" * 400


def hold_at_11(game):
    return "hold" if game.turn >= 11 and game.can_hold else "roll"


def test_a_years_games_never_change():
    """The digest covers the rules, the monster, who starts, the dice and the monster's moves."""
    digest = sha256()
    for day in YEAR:
        table = Table.of(Record.replay("id", "", daily.game_of(day).setup("Ann", counts=True), ()))
        while not table.record.over:
            table = table.play(next_move(table, hold_at_11)).table
        assert any(event.seat == 0 for event in table.record.events)
        digest.update(json.dumps(export(table.record), sort_keys=True).encode())
    assert digest.hexdigest() == "6358a322332489b21f93809f25706a31ebaa4ecdb5302ed18046b488cfe87e21"
    game = daily.game_of(date(2026, 12, 25))
    assert game.rules == Rules(goal=75, special=(((6,), 12),))
    assert (game.monster.name, game.first, game.dice) == ("Frazzle", 1, Dice.seeded(20261225))


def test_no_twist_comes_two_days_running_in_ten_years_or_at_the_calendars_ends():
    days = [YEAR[0] + timedelta(n) for n in range(3653)]
    for one, other in (*pairwise(days), (date.min, date(1, 1, 2)), (date(9999, 12, 30), date.max)):
        assert daily.game_of(one).twist.rules != daily.game_of(other).twist.rules


def test_good_play_has_an_even_chance_or_better_for_a_fortnight():
    for game in map(daily.game_of, YEAR[:14]):
        monster = game.monster.bot.prepare(Task(game.rules), quietly).strategy
        assert evaluate(game.rules, [Optimal(), monster]).by_first[game.first][0] > 0.5


def test_the_point_to_hold_is_the_published_one_for_classic_pig():
    assert hold_point(Rules.preset("classic"), 0) == 21  # Neller and Presser, 2004.
    assert hold_point(Rules.preset("classic"), 90) is None


@given(st.sets(st.integers(0, 20)), st.integers(0, 22))
def test_a_streak_is_days_running_and_its_best_survives_a_gap(numbers, today):
    def running(last):
        return 1 + running(last - 1) if last in numbers else 0

    numbers = {n for n in numbers if n <= today}
    found = daily.streak({YEAR[n] for n in numbers}, YEAR[today])
    assert found == (running(today) or running(today - 1), max(map(running, range(21))))


def test_only_a_daily_games_record_says_so_and_a_false_one_is_caught():
    record = play_out(table_at(daily.game_of(YEAR[0]).setup("Gobble", counts=True)))
    data = export(record)
    assert data["daily"] == {"date": "2027-01-01", "counts": True}
    daily.check(read_claim(data).setup)
    for again in (record.setup.rematch(), record.setup.swapped()):
        assert "daily" not in export(Record.new("id", again))
    with pytest.raises(BadInput, match="another game"):
        daily.check(replace(record.setup, head_starts=(20, 0)))
    with pytest.raises(BadInput, match="not a date"):
        read_claim(data | {"daily": {"date": "2027-02-30", "counts": True}})
    line = str(share(record, given_away(record), {YEAR[0], YEAR[0] - timedelta(1)}))
    assert line.endswith("Streak: 2 days.")
    assert not {str(score) for score in record.game.scores} & set(line.split())


def zone_with_no_midnight_soon():
    """A time zone in which it is now about noon, and its date."""
    now = datetime.now(UTC)
    return {"TZ": f"PIG{now.hour - 12:+}"}, now.date()


def test_the_first_try_on_its_day_counts_even_if_left_and_any_other_is_practice(pigpig):
    env, today = zone_with_no_midnight_soon()
    yesterday = today - timedelta(1)
    play_out(table_at(daily.game_of(yesterday).setup("Ann", counts=True)))

    left = events(pigpig("daily", "--json", stdin="r\n", env=env))
    assert (left[0]["players"][0], left[0]["source"]) == ("Ann", "seeded")
    done = pigpig("daily", "--name", "ann", "--json", stdin=ANSWERS, env=env)
    assert (events(done)[0]["id"], events(done)[-1]["event"]) == (left[0]["id"], "win")
    assert "it is best to hold at" in done.stderr
    assert done.stderr.splitlines()[-1].startswith(f"Pig Pig {today}")
    assert done.stderr.endswith("Streak: 2 days.\n")
    assert pigpig("verify", left[0]["id"]).stdout.count("came from a seed") == 1

    assert pigpig("daily", stdin=ANSWERS, env=env).stdout.endswith("Practice.\n")
    older = pigpig("daily", "--date", yesterday - timedelta(1), stdin=ANSWERS, env=env).stdout
    assert "Streak" not in older and "This is practice" in older
    assert older.endswith("Practice.\n")
    for text in ("tomorrow", "20270101", "2027-13-01"):
        assert "YYYY-MM-DD" in pigpig("daily", "--date", text, status=2).stderr
    assert len(Store().history()) == 4
