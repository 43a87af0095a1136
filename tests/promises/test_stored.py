"""Files as each release wrote them. A folder here is never changed: a new format adds one."""

import json
import shutil
from pathlib import Path

import pytest
from support.games import events
from web.serving import Server

from pigpig.record.format import export, read_claim
from pigpig.record.verify import verify
from pigpig.store import Store


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name)
def release(request, home):
    shutil.copy(request.param / "games.sqlite3", home)
    return request.param


def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def test_every_game_opens_whole_and_verifies(release):
    store, records = Store(), expected(release)["records"]
    assert [game.id for game in store.history()] == [record["id"] for record in records]
    for record in records:
        now = export(store.load(record["id"]))
        assert read_claim(now) == read_claim(record)
        assert verify(read_claim(now)).ok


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


def test_a_room_goes_on_with_its_tokens(release, monkeypatch):
    monkeypatch.setattr("pigpig.service.limits.IDLE_SHARED", 1e12)
    room, server = expected(release)["room"], Server()
    try:
        move = {"move": "hold", "seq": room["seq"]}
        bearer = {"Authorization": f"Bearer {room['token']}"}
        answer = server.http.post(f"/api/rooms/{room['code']}/moves", json=move, headers=bearer)
    finally:
        server.http.close()
        server.stop()
    assert answer.json()["scores"] == room["scores_after_holding"]
