"""What the server keeps for a browser: its token, its players and its games."""

from support.games import play_out, table_at
from web.serving import Room, bearer

from pigpig.record import Dice, Record
from pigpig.service.keys import key_of, owner_of
from pigpig.service.routes import games
from pigpig.store import Store
from pigpig.table import ladder

FAMILY = {"players": [{"name": "Ann", "pig": 1}, {"name": "Ben"}], "goal": 10}


def test_a_cookie_gives_the_token_back(server):
    given = server.http.post("/page/browser", headers=bearer("a browser"))
    assert "HttpOnly" in given.headers["set-cookie"]
    assert server.post("/page/browser") == given.json() == {"token": "a browser"}
    server.http.cookies.clear()
    assert len(server.post("/page/browser")["token"]) > 20


def test_players_are_added_chosen_dressed_and_removed(server):
    def choose(name, route="", status=None, **more):
        answer = server.post(f"/page/players{route}", {"name": name, **more}, "a browser", status)
        return [(player["name"], player["pig"]) for player in answer.get("players", [])]

    assert [player["name"] for player in server.players()] == ["Piggy"]
    choose("Ann", pig=7)
    assert choose("Ben") == [("Ben", 0), ("Ann", 7)]
    assert choose("ANN\ufe0f") == [("Ann", 7), ("Ben", 0)]
    choose("\u2800", status=400)
    choose("Cy", status=400, pig=10)
    game = server.private("/page/challenges", {"name": "ann"}).get()
    assert (game["players"][0], game["page"]["seats"][0]["pig"]) == ("Ann", 7)
    choose("Ann", "/remove", 400)
    assert choose("Ben", "/remove") == [("Ann", 7)]
    assert server.players("another")[0]["name"] == "Piggy"


def test_a_ladder_under_a_name_now_refused_still_opens(server):
    setup = ladder.challenge("\u3164", 1, dice=Dice.seeded(1)._replace(source="fair"))
    won = play_out(table_at(setup))
    Store().save(Record(*("old", *won[1:])), None, owner_of(key_of("a browser")))
    assert server.players()[0]["next"] == 2
    assert server.private("/page/challenges", {"name": "\u3164"}).get()["page"]["level"] == 2


def test_no_game_buries_another(server):
    family = server.private("/page/games", FAMILY)
    anns, bens, again = (server.private("/page/challenges", {"name": name}) for name in "ABA")
    room = server.room(start=False)
    room.post("claim", {"browser": "a browser"}, 1)
    assert again.code == anns.code
    listed = server.games()
    assert {game["code"] for game in listed} == {family.code, anns.code, bens.code, room.code}
    assert server.games("another") == []
    Room(server, family.code, ["a browser"] * 2).move("roll")  # The seat's own token is lost.
    server.post(f"/api/rooms/{family.code}/moves", {"move": "roll", "seq": 0}, "another", 403)
    first, *_ = server.games()
    assert (first["code"], [player["pig"] for player in first["players"]]) == (family.code, [1, 0])
    server.post(f"/page/games/{first['id']}/delete", {}, "another")
    assert len(server.games()) == 4
    server.post(f"/page/games/{first['id']}/delete", {}, "a browser")
    assert len(server.games()) == 3


def test_finished_games_outlive_their_rooms(server, monkeypatch):
    monkeypatch.setattr(games, "LISTED", 1)
    family, room = server.private("/page/games", FAMILY), server.room(goal=10)
    room.post("claim", {"browser": "a browser"}, 1)
    ends = [family.finish(), room.finish()]
    family.post("again", {"how": "rematch"}, 0)
    room.post("again", {"how": "lobby"}, 0)
    *going, newer = server.games()
    (older,) = server.games(before=newer["touched"])
    assert [game["status"] for game in going] == ["waiting", "playing"]
    for game, end in zip((older, newer), ends, strict=True):
        assert (game["scores"], game["code"]) == (end["scores"], None)
        for route, field in {"": "winner", "/result": "stars", "/dice": "ok"}.items():
            path = f"/page/games/{game['id']}{route}"
            assert field in server.http.get(path, headers=bearer("a browser")).json()
            assert server.http.get(path, headers=bearer("another")).status_code == 404
    swapped = server.private(f"/page/games/{older['id']}/again", {"how": "swap"})
    assert swapped.finish()["scores"] == older["scores"][::-1]


def test_the_next_monster_is_the_one_after_this_if_it_is_open(server, monkeypatch):
    def win(level):
        while True:
            room = server.private("/page/challenges", {"name": "Ann", "level": level})
            if room.finish()["winner"] == 0:
                return room.get("result")["next_level"]

    assert [win(1), win(2), win(1)] == [2, 3, 2]
    monkeypatch.setattr(ladder, "counts", lambda setup: False)
    assert win(3) is None
