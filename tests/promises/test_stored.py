"""Files as each release wrote them. A folder here is never changed: a new format adds one."""

import json
import shutil
from pathlib import Path

import pytest
from support.games import events
from web.serving import Room, Server, bearer

from pigpig.record.format import export, read_claim
from pigpig.store import Store
from pigpig.store.lookup import find_claim

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
SINCE_2 = pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda p: p.name)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, home):
    shutil.copy(request.param / "games.sqlite3", home)
    return request.param


@pytest.fixture
def server(release, monkeypatch):
    for limit in ("IDLE_SHARED", "IDLE_PRIVATE", "IDLE_OVER"):
        monkeypatch.setattr(f"pigpig.service.limits.{limit}", 1e12)
    server = Server()
    yield server
    server.http.close()
    server.stop()


def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def test_every_game_opens_whole_and_verifies(release, pigpig):
    store, records = Store(), expected(release)["records"]
    assert [game.id for game in store.history()] == [record["id"] for record in records]
    for record in records:
        assert find_claim(record["id"]) == read_claim(record)
        assert json.loads(pigpig("verify", record["id"], "--json").stdout)["ok"]


def test_a_record_is_written_as_it_was(release):
    for record in expected(release)["records"]:
        assert export(read_claim(record).replay()) == record


def test_an_exported_record_verifies_and_reviews(release, pigpig):
    assert json.loads(pigpig("verify", release / "record.json", "--json").stdout)["dice_checked"]
    assert "Zoë's chance" in pigpig("review", release / "record.json").stdout


def test_the_unfinished_game_resumes_with_the_same_dice_to_come(release, pigpig):
    start, *rest = events(pigpig("resume", "--json", stdin="r\nr\nr\n"))
    then, *to_come = expected(release)["resumed"]
    assert start | then == start
    assert [now | was for now, was in zip(rest, to_come, strict=True)] == rest


def test_stars_are_kept(release, pigpig):
    ladder = json.loads(pigpig("monsters", "--list", "--json", "--name", "zoë").stdout)
    assert [rung["stars"] for rung in ladder] == expected(release)["stars"]


def test_a_room_goes_on_with_its_tokens(release, server):
    was = expected(release)["room"]
    room = Room(server, was["code"], [was["token"]])
    now = room.post("moves", {"move": "hold", "seq": was["seq"]}, 0)
    assert now["scores"] == was["scores_after_holding"]


@SINCE_2
def test_an_all_together_room_goes_on_with_its_choices(release, server):
    was = expected(release)["together"]
    room = Room(server, was["code"], [was["token"]])
    now = room.post("moves", {"move": "roll", "roll": was["roll"]}, 0)
    assert now["scores"] == was["scores_after_rolling"]


def contents(backup):
    return [read_claim(game) for game in backup["games"]], backup["runs"], backup["pigs"]


@SINCE_2
def test_a_browser_keeps_its_games_runs_pigs_and_streak(release, server):
    was = expected(release)["browser"]
    now = server.http.get("/page/backup", headers=bearer(was["token"])).json()["text"]
    assert contents(json.loads(now)) == contents(was["backup"])
    name, date, days = was["streak"]
    assert server.post("/page/daily", {"name": name, "date": date}, was["token"])["streak"] == days


@SINCE_2
def test_a_backup_imports_whole(release, pigpig, home):
    (home / "games.sqlite3").unlink()
    pigpig("import", release / "backup.json")
    was = json.loads((release / "backup.json").read_text("utf-8"))
    assert contents(json.loads(pigpig("export", "--all").stdout)) == contents(was)
