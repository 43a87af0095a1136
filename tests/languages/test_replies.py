"""Replies and feeds come in the language that their reader asks for."""

import json

from support import made_up
from web.conftest import server
from web.serving import bearer, hear
from websockets.sync.client import connect

from pigpig.languages import language
from pigpig.messages import listing
from pigpig.service import limits
from pigpig.service.encoding import Broadcast, encode
from pigpig.service.routes import ROUTES

__all__ = ["server"]


def test_every_route_refuses_in_the_language_asked_for_or_in_english(server, home, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_HOUR", 10_000)
    server.restart()
    made_up.install(home)
    for route in ROUTES:
        path, body = route.path.format(code="BBBB", id="none"), b"{" * (route.method == "POST")
        for token in (None, "a browser"):
            plain, asked = (
                server.http.request(route.method, path + query, content=body, headers=bearer(token))
                for query in ("?lang=none", f"?lang={made_up.TAG}")
            )
            assert plain.status_code == asked.status_code
            if plain.is_error:
                assert plain.json()["error"] == asked.json()["error"]
                assert made_up.english_in(plain.json()["message"])
                assert not made_up.english_in(asked.json()["message"], "Authorization Bearer TOKEN")


def test_each_feed_of_a_room_has_its_own_language(server, home):
    made_up.install(home)
    room = server.room()
    address = f"{server.url.replace('http', 'ws')}/api/rooms/{room.code}/feed?lang={made_up.TAG}"
    with room.feed() as plain, connect(address) as asked:
        hear(plain), hear(asked)
        room.move("roll")
        english, greek = (hear(feed)["events"][-1] for feed in (plain, asked))
    assert english["event"] == greek["event"]
    assert made_up.english_in(english["text"], "Ann Ben")
    assert not made_up.english_in(greek["text"], "Ann Ben")


def test_a_broadcast_is_encoded_once_for_each_language(home):
    made_up.install(home)
    greek, room = language(made_up.TAG), Broadcast({"who": [listing(["Ann", "Zoë"])]})
    assert json.loads(encode(room)) == {"who": ["Ann and Zoë"]}
    assert json.loads(encode(room, greek)) == {"who": [f"Ann {made_up.made_up('and')} Zoë"]}
    assert encode(room, greek) is encode(room, language(made_up.TAG))


def test_events_that_were_encoded_before_take_their_place_in_a_broadcast():
    room = {"seq": 2, "events": [{"text": listing(["Ann", "Ben"])}, {"text": '"}]'}], "page": {}}
    events = [Broadcast(event) for event in room["events"]]
    encode(events[0])
    assert json.loads(encode(Broadcast(room, events))) == json.loads(encode(room))
