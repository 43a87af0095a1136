"""Unfinished games, later states of a game, and imports that are cut short or made at once."""

import json
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
from support.games import next_move, play_out, played, table_at, table_for
from web.conftest import server
from web.serving import Room, bearer

from pigpig import BadInput
from pigpig.bots import builtin_bot
from pigpig.judging.backups import checked
from pigpig.record import Dice, Record
from pigpig.record.backup import Backup, line_of, write_backup
from pigpig.record.format import claim_of, export
from pigpig.record.verify import verify
from pigpig.store import CannotWrite, Database, Store
from pigpig.store.backups import BATCH, Export
from pigpig.store.imports import Import, leftovers
from pigpig.store.workshops import Work, WorkshopStore
from pigpig.table import Table, daily

__all__ = ["server"]

FAMILY = {"players": [{"name": "Ann", "pig": 7}, {"name": "Ben", "pig": 2}], "goal": 30}


def saved_by(server, browser):
    return server.http.get("/page/backup", headers=bearer(browser)).json()["text"]


def add(server, text, browser, status=None):
    return server.post("/page/backup", {"text": text}, browser, status)


def only_room(server, browser):
    (game,) = server.games(browser)
    return Room(server, game["code"], [browser] * 2)


def finish(room):
    while (now := room.get())["status"] != "over":
        room.move("roll" if now["turn"] < 10 else "hold", now)


def imported(path, *records):
    """The database at this path, once it has these games."""
    database, done = Database(path), Import("")
    backup = checked({"format": "pigpig-backup", "version": 2, "games": [*map(export, records)]})
    done.begin(database)
    done.stage(done.wanted(backup.games, database), database)
    done.finish(backup, None, database)
    return Store(database)


def many(count, pigs=None):
    """A backup of so many short games."""
    setup = table_for(goal=10).record.setup
    Store().delete(Store().latest())
    lines = []
    for number in range(count):
        table = Table.of(Record.new(f"{number:06}", setup.rematch()))
        while not table.record.over:
            table = table.play(next_move(table)).table
        lines.append(line_of(table.record))
    return write_backup(Backup(lines, pigs or {}))[0]


def test_an_unfinished_game_goes_on_with_fresh_dice_and_comes_back_once(server, pigpig, tmp_path):
    room = server.private("/page/games", FAMILY, "old")
    was = room.move("roll")
    server.room("Cy", "Di").claim(0, browser="old")
    text, id = saved_by(server, "old"), was["page"]["game"]
    assert Store().load(id).setup.dice.secret not in text and "Cy" not in text

    assert add(server, text, "new")["added"] == 1
    now = (copy := only_room(server, "new")).get()
    assert all(now[key] == was[key] for key in ("scores", "turn", "seat"))
    assert [seat["pig"] for seat in now["page"]["seats"]] == [7, 2]
    assert now["fingerprint"] != was["fingerprint"]
    finish(copy)
    check = copy.get("dice")
    assert check["ok"] and "fresh dice" in check["verdict"] and not check["can_swap"]
    (tmp_path / "game.json").write_text(json.dumps(check["record"]))
    assert not json.loads(pigpig("verify", "game.json", "--json").stdout)["dice_checked"]
    example = Path(__file__).parents[2] / "examples" / "check_dice.py"
    subprocess.run([sys.executable, example, tmp_path / "game.json"], check=True)

    assert add(server, text, "new")["message"] == "Added 0 games. 1 game was here already."
    back = add(server, saved_by(server, "new"), "old")
    assert (back["ids"], back["message"]) == ([id], "Added 0 games. 1 game was brought up to date.")
    (game,) = [game for game in server.games("old") if not game["shared"]]
    assert (game["status"], [player["pig"] for player in game["players"]]) == ("over", [7, 2])
    assert server.http.get(f"/api/rooms/{room.code}").status_code == 404


def test_a_wrong_die_after_the_move_is_still_caught(tmp_path):
    first = played(table_for(dice=Dice.fair()), "roll", "roll", "roll").record
    table = Table.of(imported(tmp_path / "b", first).load(first.id))
    right = table.play("roll").table.record.events[-1]
    while not table.record.over:
        table = table.play(next_move(table)).table
    claim = claim_of(table.record)
    assert verify(claim).ok
    events = (*first.events, right._replace(dice=(right.dice[0] % 6 + 1,)))
    assert verify(claim._replace(events=events)).event == len(events)


@pytest.mark.parametrize("order", [1, -1])
def test_a_corrected_slip_is_one_game(tmp_path, order):
    table = table_for(goal=6, dice=Dice("real"))
    while table.position.roll_off:
        table = table.play("roll", (6 - table.position.seat,)).table
    slip = table.play("roll", (6,)).table
    corrected = slip.undo().table.play("roll", (1,)).table.play("roll", (6,)).table
    for each in [slip, corrected][::order]:
        store = imported(tmp_path / "b", each.record)
    assert [game.winner for game in store.history()] == [corrected.record.game.winner]


def test_a_game_played_on_both_devices_loses_neither_and_a_new_name_adds_none(tmp_path):
    table = table_for(dice=Dice("real"))
    ours, theirs = (table.play("roll", (face,)).table.record for face in (2, 3))
    imported(tmp_path / "b", ours)
    assert len(imported(tmp_path / "b", theirs).history()) == 2
    renamed = export(ours) | {"seats": [{"name": "Annie"}, {"name": "Ben"}]}
    assert len(imported(tmp_path / "b", checked(renamed).games[0].record).history()) == 2


def test_a_daily_try_keeps_the_dice_of_its_day(server):
    table = played(table_at(daily.game_of(date(2027, 1, 1)).setup("Ann", counts=True)), "roll")
    add(server, json.dumps(export(table.record)), "new")
    asked = {"name": "Ann", "date": "2027-01-01"}
    game = server.private("/page/daily/start", asked, "new").get()["page"]["game"]
    assert Store().load(game).setup == table.record.setup
    assert len(server.games("new")) == 1


def test_a_game_left_in_its_roll_off_goes_on_in_a_browser(server):
    add(server, json.dumps(export(table_for(builtin_bot("hold-20"), "Ann").record)), "new")
    room = only_room(server, "new")
    game = room.get()["page"]["game"]
    room.until(lambda now: not Store().load(game).position.roll_off)


def test_a_file_cannot_be_smuggled_in_as_a_stand_in():
    with pytest.raises(BadInput, match=r"mine\.py"):
        checked(export(table_for().hand_over(0, "mine.py").table.record))


@pytest.mark.parametrize("names", [["Ann", "Ben"], []])
def test_a_class_on_one_screen_goes_on(server, names):
    def go(code, browser):
        roll = server.http.get(f"/api/rooms/{code}", headers=bearer(browser)).json()["roll"]
        return server.post(f"/page/together/{code}/go", {"roll": roll}, browser)

    was = go(server.post("/page/together/screen", {"names": names}, "old")["code"], "old")
    add(server, text := saved_by(server, "old"), "new")
    (listed,) = server.http.get("/page/classes", headers=bearer("new")).json()["classes"]
    now = server.http.get(f"/api/rooms/{listed['code']}", headers=bearer("new")).json()
    assert (now["players"], now["scores"]) == (was["players"], was["scores"])
    go(listed["code"], "new")
    assert add(server, text, "new")["ids"] == []
    assert "brought up to date" in add(server, saved_by(server, "new"), "old")["message"]
    assert len(server.games("old")) == len(server.games("new")) == 1


def test_players_with_no_game_and_their_bots_pass_through_and_overwrite_nothing(server):
    work = Work("Zoë", "def roll_again(view):\n    return '🐷'\n", 3)
    WorkshopStore(Database(), "").save(work)
    server.post("/page/players", {"name": "Leo", "pig": 5}, "old")
    (text,) = write_backup(Export(Database(), "").backup([]))
    assert add(server, text, "new")["message"] == "Added 0 games, 1 bot and 2 players."
    assert {p["name"]: p["pig"] for p in server.players("new")} == {"Leo": 5, "Zoë": 0}
    server.post("/page/players", {"name": "Leo", "pig": 6}, "new")
    assert "Zoë is different" in add(server, text.replace("return", "yield"), "new")["message"]
    again = json.loads(saved_by(server, "new"))
    assert (again["workshops"], again["pigs"]["Leo"]) == ([work._asdict()], 6)


def test_a_backup_too_large_for_one_file_is_several_that_import_alone(server, monkeypatch):
    add(server, many(9), "old")
    monkeypatch.setattr("pigpig.record.backup.FILE_BYTES", 4000)
    monkeypatch.setattr("pigpig.service.routes.backups._PER_JOB", 2)
    answer = server.http.get("/page/backup", headers=bearer("old")).json()
    files = [answer["text"], *answer["more"]]
    assert f"{len(files)} files" in answer["message"] and max(map(len, files)) <= 4000
    assert sum(add(server, text, "new")["added"] for text in files) == 9


def test_two_imports_at_once_add_each_game_once(pigpig, tmp_path):
    (tmp_path / "b.json").write_text(many(300))
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: pigpig("import", "b.json", "--json"), range(2)))
    assert sorted(json.loads(run.stdout)["added"] for run in runs) == [0, 300]
    assert len(Store().history()) == 300


KILLED = """
import os, sys
from pigpig.store.players import PlayerStore
PlayerStore.dress = lambda *_: os.kill(os.getpid(), 9)
sys.argv[1:] = ["import", sys.argv[1]]
import runpy; runpy.run_module("pigpig", run_name="__main__")
"""


def test_an_import_that_is_killed_or_fills_the_disk_adds_nothing(pigpig, tmp_path):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    (file := tmp_path / "b.json").write_text(many(600, {"Ann": 4}))
    assert subprocess.run([sys.executable, "-c", KILLED, file]).returncode == -9
    command = [sys.executable, "-m", "pigpig", "import", file]
    full = subprocess.run(command, preexec_fn=small_disk, capture_output=True, text=True)
    assert "Nothing was added" in full.stderr and not Store().history()
    pigpig("import", file)
    after = json.loads(pigpig("export", "--all").stdout)
    assert (len(after["games"]), after["pigs"]) == (600, {"Ann": 4})


def test_a_browsers_import_shows_nothing_until_it_ends(server, monkeypatch):
    data = json.loads(many(2 * BATCH))
    data["games"].append(export(table_for().record))
    Store().delete(Store().latest())
    seen, text = [], json.dumps(data)

    def fail(*args):
        everything = Export(Database(), "").ids()
        seen.append((len(leftovers(Database())), Store().history(), Store().latest(), everything))
        raise CannotWrite("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Import, "finish", fail)
        add(server, text, "new", 503)
        assert seen == [(BATCH, [], None, [])] and not leftovers(Database())
        patch.setattr("pigpig.service.routes.backups.leftovers", lambda *_: [])  # As if killed.
        add(server, text, "new", 503)
    assert leftovers(Database()) and not server.games("new")
    server.restart()
    assert not leftovers(Database())
    assert add(server, text, "new")["added"] == len(data["games"])


def test_a_finished_game_is_not_undone_by_its_earlier_self(tmp_path):
    table = played(table_for(goal=20, dice=Dice.fair()), "roll")
    imported(tmp_path / "b", over := play_out(table))
    assert imported(tmp_path / "b", table.record).load(over.id).events == over.events
