"""Rooms of every kind speak the reader's language, and store none."""

import json
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from support import made_up
from together.rooms import Together
from web.conftest import dice, server
from web.serving import bearer, hear
from websockets.sync.client import connect

from pigpig import messages

__all__ = ["dice", "server"]

NAMES = "Host", "Ann", "Ben", "Cy", "Di"
SENTENCES = {
    *("title", "label", "verb", "note", "prompt", "text", "spoken", "message", "how", "about"),
    *("banner", "reveal", "news", "result", "tied", "place"),
    *("tab", "question", "axis", "legend", "lines", "pools", "problem"),
}


@pytest.fixture
def ask(server, home):
    made_up.install(home)

    def ask(path, token=None, body=None):
        method, url = "GET" if body is None else "POST", f"{path}?lang={made_up.TAG}"
        return server.http.request(method, url, json=body, headers=bearer(token)).json()

    return ask


def sentences(data, said=False):
    if isinstance(data, dict):
        return [text for key, item in data.items() for text in sentences(item, key in SENTENCES)]
    if isinstance(data, list):
        return [text for item in data for text in sentences(item, said)]
    return [data] if said and isinstance(data, str) else []


def check(*answers):
    for answer in answers:
        assert sentences(answer), answer
        assert not made_up.english_in(" ".join(sentences(answer)), *NAMES)


def test_an_all_together_game_and_its_lesson(server, dice, ask):
    dice(1, 6, 4, 1, 5, 1)
    room = Together.open(server, *NAMES[1:], rounds=2).claim(0, 1)
    path = f"/api/rooms/{room.code}"
    while (now := room.roll())["status"] != "over":
        for seat in now["still_in"] if now["turn"] else ():
            room.choose(seat, "hold" if seat == now["roll"] else "stay")
            check(ask(path, room.tokens[1]))
    class_id = ask(path, room.host)["page"]["you"]["class"]
    check(
        ask(path, room.host),
        ask(f"/page/together/{room.code}/how"),
        ask("/page/classes", "browser 0"),
        ask(f"/page/classes/{class_id}/lesson", "browser 0", {}),
        ask("/page/together/names", body={"text": "1\t2"}),
        ask(f"{path}/seats", body={"name": "Ann"}),
        ask(f"{path}/moves", room.host, {"move": "roll", "roll": 0}),
    )


def test_fair_starts_are_stored_as_numbers_and_a_released_note_still_shows(server, home, ask):
    game = {"players": [{"name": "Ann"}, {"name": "Ben"}], "fair": True, "real": True, "goal": 20}
    room = server.private("/page/games", game)
    path, note = f"/api/rooms/{room.code}", room.get()["page"]["note"]
    server.restart()
    assert room.get()["page"]["note"] == note
    check(ask(path), ask(f"{path}/moves", room.tokens[0], {"move": "hold", "seq": 99}))

    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        (stored,) = database.execute("SELECT body FROM rooms").fetchone()
        assert "good players" in note and "good players" not in stored
        today = json.loads(stored)["turns"]
        kept = "code", "shared", "owner", "rules", "members", "fair", "game", "changes"
        released = {field: today[field] for field in kept} | {"note": "As it was said."}
        database.execute("UPDATE rooms SET body = ?", [json.dumps(released)])
    server.restart()
    assert room.get()["page"]["note"] == "As it was said."


def test_a_sentence_is_rendered_once_for_each_language_not_for_each_phone(server, ask, monkeypatch):
    room = Together.open(server, *NAMES[1:], host_plays=False).claim(0, 1, 2, 3)
    url, rendered = f"ws://127.0.0.1:{server.port}/api/rooms/{room.code}/feed", Counter()
    translation = messages._translation

    def counted(message, language):
        rendered[message.text] += 1
        return translation(message, language)

    with ExitStack() as stack:
        phones = []
        for token, tag in zip(room.tokens, ["en", made_up.TAG] * 2, strict=True):
            phones.append(stack.enter_context(connect(f"{url}?lang={tag}", proxy=None)))
            phones[-1].send(json.dumps({"token": token, "ping": True}))
            while "pong" not in hear(phones[-1]):
                pass
        monkeypatch.setattr(messages, "_translation", counted)
        room.roll(roll=0)
        banners = [hear(phone)["page"]["game"]["banner"] for phone in phones]
    assert banners == ["Round 1 of 5", made_up.made_up("Round 1 of 5")] * 2
    assert rendered["Round {round} of {rounds}"] == 2
    assert rendered["Choose before the roll, or you hold."] == 2
