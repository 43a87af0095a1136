"""A player's new name, and a slip on the winning roll."""

import pytest

from pigpig.record import Dice
from pigpig.service.keys import key_of, owner_of
from pigpig.store import Database
from pigpig.store.dice import DiceStore, Kept
from pigpig.store.workshops import Work, WorkshopStore

BROWSER = "a browser"


def test_a_renamed_player_keeps_everything(server, monkeypatch):
    def post(path, status=None, **body):
        return server.post(f"/page/{path}", body, BROWSER, status)

    def standing(name):
        (player,) = (each for each in server.players() if each["name"] == name)
        return player | {"name": ""}, post("progress", name=name)["games"]

    today = {"name": "Piggy", "date": "2027-03-04"}
    server.private("/page/daily/start", today).finish()
    winning = Dice.seeded(1).scripted((6, 1, *[6, 5] * 10))._replace(source="fair")
    monkeypatch.setattr(Dice, "fair", lambda: winning)
    server.private("/page/challenges", {"name": "Piggy"}).finish(lambda now: "roll")
    going = server.private("/page/challenges", {"name": "Piggy"})
    server.private("/page/games", {"players": [{"name": "Mum"}, {"name": "piggy"}]})
    server.private("/page/challenges", {"name": "Piggy"}, "another browser")
    post("players", name="Ben")
    post("players", name="Piggy", pig=4)
    database, owner = Database(), owner_of(key_of(BROWSER))
    WorkshopStore(database, owner).save(Work("Piggy", "# Mine", 2))
    DiceStore(database, owner).add(Kept("Piggy", ("bust", 9)))
    before = standing("Piggy")
    assert before[0]["rungs"][0]["stars"] and before[0]["daily"] and len(before[1]) == 2

    for taken in ("ben", "Mum", "Wibble", " "):
        post("players/rename", 400, name="Piggy", to=taken)
    assert standing("Piggy") == before
    answer = post("players/rename", name="Piggy", to="Zoë")
    assert [each["name"] for each in answer["players"]] == ["Zoë", "Ben"]
    assert standing("Zoë") == before
    assert WorkshopStore(database, owner).all() == [Work("Zoë", "# Mine", 2)]
    assert DiceStore(database, owner).of("Zoë") == [("bust", 9)]
    database.close()
    assert "Streak: 1 day" in post("daily/result", **today | {"name": "Zoë"})["share"]
    assert post("challenges", name="Zoë")["code"] == going.code
    assert going.finish()["players"] == ["Zoë", "Gobble"]
    assert all("Zoë" in (each["name"] for each in game["players"]) for game in server.games())
    assert server.players("another browser")[0]["name"] == "Piggy"


@pytest.mark.parametrize("rematch", [False, True])
def test_the_winning_roll_is_taken_back_from_the_list_of_games(server, rematch):
    family = {"players": [{"name": "Ann"}, {"name": "Ben"}], "goal": 10}
    room = server.private("/page/games", family | {"real": True})
    for face in (5, 6):
        now = room.post("enter", {"seq": room.get()["seq"], "dice": [face]}, 0)
    path = f"/page/games/{now['page']['game']}/undo"
    if rematch:
        room.post("again", {"how": "rematch"}, 0)
    server.post(path, {}, "another browser", 404)
    opened = server.post(path, {}, BROWSER)
    assert (opened["code"] == room.code) != rematch
    server.restart()
    room.code, room.tokens = opened["code"], [opened["token"]]
    assert (room.get()["status"], room.get()["turn"]) == ("playing", 5)
    assert room.post("enter", {"seq": room.get()["seq"], "dice": [5]}, 0)["scores"] == [10, 0]
    assert [game["status"] for game in server.games()] == ["playing"] * rematch + ["over"]

    fair = server.private("/page/games", family).finish()
    server.post(f"/page/games/{fair['page']['game']}/undo", {}, BROWSER, 400)
