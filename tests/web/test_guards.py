"""What visitors cannot see, and the limits that they cannot pass."""

import json
import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from support.games import table_at
from web.serving import PATIENCE, Room, bearer, close_code, eventually, hear
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pigpig import Rules
from pigpig.record import Dice, Seat, Setup
from pigpig.room import limits as game_limits
from pigpig.room.turns import Turns
from pigpig.service import limits
from pigpig.service.routes import ROUTES
from pigpig.store import Store
from pigpig.web.addresses import Addresses
from pigpig.web.http.files import STATIC

READS = ("how", "invitation", "result", "review", "dice")


def test_tokens_are_stored_hashed_and_no_reply_holds_a_secret(server, home):
    room = server.room()
    with room.feed() as feed:
        now = room.move("hold")
        replies = [json.dumps([now, hear(feed), hear(feed), room.get()])]
    replies += [server.http.get(f"/page/rooms/{room.code}/{route}").text for route in READS]
    replies.append(json.dumps(room.post("hint", {"seq": now["seq"]}, 1)))
    stored = b"".join(path.read_bytes() for path in home.glob("games.sqlite3*"))
    secret = Store().load(now["page"]["game"]).setup.dice.secret
    assert secret.encode() in stored
    assert not any(token.encode() in stored for token in room.tokens)
    assert not any(token in "".join(replies) for token in room.tokens)
    assert not re.search("[0-9a-f]{64}", "".join(replies))  # Neither the secret nor a token's hash.
    room.finish()
    assert room.get("dice")["record"]["dice"]["secret"] == secret


def test_visitors_see_nothing_of_the_owners_games(server):
    setup = Setup(Rules.preset("pig-pig"), (Seat("Owner"), Seat("Rival")), Dice.fair(), level=1)
    id = table_at(setup).record.id
    for path in (f"/api/rooms/{id}", f"/page/rooms/{id}/dice", "/api/rooms", "/docs", "/static/"):
        assert server.http.get(path).status_code in (404, 405)
    assert server.http.get("/static/%2e%2e/limits.py").status_code == 404
    private = server.private("/page/games", {"players": [{"name": "Ann"}, {"name": "Ben"}]})
    assert len(private.code) == 24
    private.post("seats", {"name": "Visitor"}, status=409)
    server.room()
    assert Store().unfinished() == id  # Nor does the terminal offer to resume theirs.


def test_other_sites_are_refused(server):
    def status(**headers):
        return server.http.post("/api/rooms", json={"name": "A"}, headers=headers).status_code

    assert status(Origin=server.url) == status(Host="pig.local") == status(Host="[::1]:80") == 201
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{server.url}.example"):
        assert status(Origin=origin) == 403
    assert status(Host="other.example", Origin="http://other.example") == 403
    room = server.room()
    with pytest.raises(InvalidStatus, match="403"):
        room.feed(origin="https://other.example")
    room.feed(origin=server.url).close()
    server.restart(Addresses(url="https://pig.example"))
    assert status(Host="pig.example", Origin="https://pig.example") == 201
    assert status(Origin="https://pig.example") == 201
    assert room.get("invitation")["link"] == f"https://pig.example/#{room.code}"


def test_the_page_has_a_strict_policy_and_is_cached(server):
    for address in ["/", *(f"/static/{p.relative_to(STATIC)}" for p in STATIC.rglob("*.*"))]:
        response = server.http.get(address)
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|\*|data:|http", policy)
        again = server.http.get(address, headers={"If-None-Match": response.headers["etag"]})
        assert again.status_code == 304


def test_wrong_codes_are_limited_but_players_play_on(server, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_HOUR", 5)
    server.restart()
    room = server.room()
    now = room.get()
    assert [server.http.get("/api/rooms/AAAA").status_code for _ in range(6)] == [404] * 5 + [429]
    assert server.http.get(f"/api/rooms/{room.code}").status_code == 429
    with room.feed(1) as feed:
        assert room.move("roll", now) == hear(feed)
    elsewhere = {"X-Forwarded-For": "192.0.2.1"}  # Believed from a proxy on this machine only.
    assert server.http.get(f"/api/rooms/{room.code}", headers=elsewhere).status_code == 200


def test_a_join_earns_a_wrong_code_back_but_not_without_end(server, monkeypatch):
    monkeypatch.setattr(limits, "EARNED_CODES_AN_HOUR", 2)
    server.restart()
    room = server.room(start=False)  # A join with no wrong code behind it earns nothing.
    assert {server.http.get("/api/rooms/AAAA").status_code for _ in range(99)} == {404}
    for name in "ABCDE":
        room.post("seats", {"name": name})
    assert [server.http.get("/api/rooms/AAAA").status_code for _ in range(4)] == [404] * 3 + [429]


def test_past_the_limit_no_route_tells_a_right_code_from_a_wrong_one(server, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_HOUR", 2)
    monkeypatch.setattr(limits, "AWAY_AFTER", 0.05)
    server.restart()
    room, wrong = server.room(), Room(server, "AAAA", [])
    for _ in range(2):
        with wrong.feed() as feed:
            assert close_code(feed) == 4404
    routes = [(each.method, each.path) for each in ROUTES if "{code}" in each.path]
    for method, path in [*routes, ("GET", "/page/rooms/{code}/invitation")]:
        for headers in ({}, bearer("a guess")):
            one, other = (
                server.http.request(method, path.format(code=each.code), json={}, headers=headers)
                for each in (room, wrong)
            )
            assert one.status_code in (400, 401, 429)
            assert one.text == other.text
    for each in (room, wrong):
        with each.feed() as feed:
            assert close_code(feed) == 4429


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("2001:db8:1:1::1", "2001:db8:1:ffff::2", "2001:db8:2::1"),
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("made up, 192.0.2.1", "192.0.2.9, 192.0.2.1:4000", "192.0.2.1, 192.0.2.2"),
        ("no address", "nor this", "192.0.2.1"),
    ],
)
def test_a_guesser_cannot_pass_for_many(server, monkeypatch, first, same, other):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_HOUR", 2)
    server.restart()
    assert [
        server.http.get("/api/rooms/AAAA", headers={"X-Forwarded-For": address}).status_code
        for address in (first, first, same, other)
    ] == [404, 404, 429, 404]


@pytest.mark.parametrize(
    ("limit", "status"), [("SHARED_ROOMS", 503), ("SHARED_ROOMS_AN_HOUR", 429)]
)
def test_rooms_are_limited(server, monkeypatch, limit, status):
    monkeypatch.setattr(limits, limit, 2)
    server.restart()
    rooms = [server.room(), server.room()]
    server.post("/api/rooms", {"name": "Ann"}, status=status)
    rooms[0].move("roll")


@pytest.mark.parametrize("limit", ["SOCKETS", "SOCKETS_PER_ADDRESS", "WATCHERS_PER_ROOM"])
def test_sockets_are_limited(server, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    room = server.room()
    with ExitStack() as sockets:
        for _ in range(2):
            hear(sockets.enter_context(room.feed()))
        with room.feed() as third:
            with suppress(ConnectionClosed):
                third.send("{}")
            assert close_code(third) == 4429
        if limit == "WATCHERS_PER_ROOM":
            room.feed(0).close()


def test_messages_and_a_games_length_are_limited(server, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_MINUTE", 3)
    monkeypatch.setattr(Turns, "EVENTS", 1)
    room = server.room()
    with room.feed() as feed:
        for _ in range(4):
            feed.send("{}")
        assert close_code(feed) == 4429
    seq = room.move("hold")["seq"]
    assert room.post("moves", {"move": "hold", "seq": seq}, 1, 409)["error"] == "too_long"


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost:",
        b"POST /api/rooms HTTP/1.1\r\nContent-Length: 9\r\n\r\n{",
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * 100_000,
    ],
    ids=["nothing", "half a head", "half a body", "an endless head"],
)
def test_a_request_that_never_ends_is_cut(server, monkeypatch, sent):
    monkeypatch.setattr(limits, "REQUEST_TIME", 0.1 if len(sent) < 100 else 10 * PATIENCE)
    client = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    with client, suppress(ConnectionError):
        client.sendall(sent)
        assert client.recv(100) == b""


def test_a_client_that_stops_reading_slows_nobody_and_is_cut(server, monkeypatch):
    room = server.room(*(f"{'🐷' * 29}{n}" for n in range(2)), goal=10_000)
    monkeypatch.setattr(limits, "STALL_TIME", 1)
    monkeypatch.setattr(limits, "AWAY_AFTER", 0)
    connections = server._server.server_state.connections
    others = set(connections)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", server.port))
    with room.feed(0, sock=deaf, max_queue=1, close_timeout=0, ping_interval=None):
        (stuck,) = connections - others
        sending = stuck.transport.get_extra_info("socket")
        sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        with room.feed(1) as rival:
            for _ in range(60):
                seq = room.move("hold")["seq"]
                while hear(rival)["seq"] < seq:
                    pass
            eventually(lambda: stuck not in connections)
            room.until(lambda now: now["page"]["away"] == [0])


def test_the_docs_state_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    for name, value in (vars(limits) | vars(game_limits)).items():
        if name.isupper() and name != "HOUR" and isinstance(value, int):
            size = f"{value >> 20} MiB" if value >> 20 else f"{value >> 10} KiB"
            assert (
                f" {size}" in page if name.endswith(("BYTES", "STEP")) else f" {value:,}" in page
            ), name
