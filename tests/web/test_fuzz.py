"""Seeded nonsense at every route and socket: always a tidy answer, never a changed game."""

import json
import os
import random
from contextlib import suppress

from together.rooms import Together
from web.serving import bearer, close_code
from websockets.exceptions import ConnectionClosed

from pigpig.service.routes import ROUTES
from pigpig.store import Store
from pigpig.store.together import TogetherStore

ROUNDS = 15 * int(os.environ.get("PIGPIG_EXAMPLES", "60"))

ODD = [
    *(None, True, 0, 1, -1, 2, 11, 10**6, 10**40, 1.5, 1e308, float("nan"), [], {}, [[]], [{}, {}]),
    *("", " ", "Ann", "roll", "hold", "swap", "piglet", "hold-0", "hold-7", "x" * 400, "\x00"),
    *("\ud800", "\u202eevil", "<b>", "'; DROP TABLE games;--", "../x.py", "{0}", "%s", "🐷" * 30),
]
BODIES = [
    {},
    {"name": "Cy"},
    {"name": "Cy", "rules": "piglet", "goal": 600},
    {"name": "Cy", "level": 1},
    {"bot": "random"},
    {"move": "roll", "seq": 3},
    {"seq": 3},
    {"id": 2},
    {"seat": 1},
    {"name": "Cy", "together": {"rounds": 2, "seconds": 9, "host_plays": False}},
    {"move": "hold", "roll": 1},
    {"roll": 1, "dice": [2]},
    {"names": ["Ann", "Ben"], "rounds": 2, "real_dice": True},
    {"text": "Ann,Ben"},
    {"id": 2, "name": "Di"},
    {"seconds": 9, "paused": True},
    {"how": "rematch"},
    {"rules": "two-dice", "goal": 600, "fair": False},
    {"players": [{"name": "Ann", "head_start": 1}, {"bot": "gobble"}], "goal": 600},
]
RAW = [b"", b"{", b"\xff\xfe{\x00}\x00", b"[" * 9000, b'{"seq":' + b"9" * 9000 + b"}", b"\x00"]


def mutated(chance, value):
    if isinstance(value, dict) and chance.random() < 0.95:
        return {key: mutated(chance, item) for key, item in value.items() if chance.random() < 0.95}
    if isinstance(value, list) and chance.random() < 0.8:
        return [mutated(chance, item) for item in value]
    return chance.choice(ODD) if chance.random() < 0.3 else value


def nonsense(chance, body):
    raw = json.dumps(mutated(chance, body)).encode()
    at = chance.randrange(len(raw))
    flipped = raw[:at] + chance.randbytes(1) + raw[at + 1 :]
    return chance.choice([raw] * 9 + [raw[:at], flipped, chance.choice(RAW)])


def test_request_bodies(server):
    chance, bystander = random.Random(4), server.room()
    before, seen = bystander.get(), set()
    paths = [route.path for route in ROUTES if route.method == "POST"]
    fitting = {}  # The bodies that have got past each route's parser.
    for number in range(ROUNDS):
        if number % 100 == 0:
            rooms = [server.room(goal=600, start=start) for start in (False, True)]
            rooms.append(Together.open(server, "Ben"))
            rooms[-1].roll()
        room, path = chance.choice(rooms), chance.choice(paths)
        body = chance.choice(fitting.get(path, []) * 4 + BODIES)
        code = chance.choice([room.code] * 20 + ["%00", "%F0%9F%90%B7", "%ff", "a" * 999])
        response = server.http.post(
            path.format(code=code, id=code),
            content=nonsense(chance, body),
            headers=bearer(chance.choice([*room.tokens * 4, None, "guess"])),
        )
        seen.add(response.status_code)
        if response.is_error:
            assert set(response.json()) == {"error", "message"}
            assert len(response.json()["message"]) < 300
        else:
            fitting.setdefault(path, []).append(body)
    assert seen == {200, 201, 400, 401, 403, 404, 409}
    assert bystander.get() == before
    for game in Store().history():
        assert TogetherStore().find(game.id) or Store().load(game.id)


def test_socket_messages(server):
    chance, room = random.Random(5), server.room()
    before, seen = room.get(), set()
    for _ in range(ROUNDS // 10):
        body = chance.choice([{"token": room.tokens[0]}, {"token": "x", "ping": True}, BODIES[5]])
        raw = nonsense(chance, body)
        with room.feed() as feed:
            with suppress(ConnectionClosed):
                feed.send(raw if chance.random() < 0.3 else raw.decode(errors="replace"))
                feed.send("the end")
            seen.add(close_code(feed))
    assert {4400, 4403} <= seen <= {4400, 4403, 1009, None}
    assert room.get() == before
