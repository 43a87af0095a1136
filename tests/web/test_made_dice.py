"""Dice with faces of their own, through the server."""

import pytest
from web.serving import bearer

from pigpig import Game, Rules, solve
from pigpig.presenter.maker import READY_MADE
from pigpig.service.routes import dice as routes

PLAIN, KIND = ["bust", 2, 3, 4, 5, 6], ["half", "bank", 3, 4, 5, 6]
WILD = ["wipe", "double", 7, 20]


def game(server, *dice, **options):
    players = [{"name": f"P{n}", "die": die} for n, die in enumerate(dice)]
    return server.private("/page/games", {"players": players, "goal": 20, **options})


def dice_in(now):
    return [seat.get("die") for seat in now["page"]["seats"]]


def test_the_hint_the_help_and_the_review_follow_the_die_in_hand(server, dice):
    dice(4, 2, 1)
    room = game(server, KIND, WILD, rules="piglet")
    assert not room.get()["page"]["can_hold"]
    assert "dare: half, bank, 3, 4, 5, 6." in room.get("how")["how"][0]
    assert "Wipe ends your turn" in " ".join(room.get("how")["how"])
    hint = room.post("hint", {"seq": room.move("roll")["seq"]}, 0)
    rules, own = Rules.preset("piglet", goal=20), [KIND, WILD]
    odds = solve(rules, dice=own).odds(Game.new(rules, turn=4, dice=own))
    assert hint["exact"]
    assert f"{odds.roll:.1%}" in hint["text"]
    assert "flip" not in (hint["text"] + hint["simple"]).lower()
    banked, halved = room.move("roll")["events"][-1], room.move("roll")["events"][-1]
    assert (banked["face"], banked["scores"], banked["next"]) == ("bank", [5, 0], 0)
    assert (halved["spoken"], halved["next"]) == ("Half!", 1)
    assert "dare: wipe, double, 7, 20." in room.get("how")["how"][0]
    room.finish()
    assert room.get("review")["exact"]
    checked = room.get("dice")
    assert checked["ok"]
    assert [len(tally["faces"]) for tally in checked["tallies"]] == [6, 4]
    assert dice_in(room.post("again", {"how": "rematch"}, 0)) == own


def test_fair_starts_even_two_dice_whoever_starts_and_refuse_more(server):
    room = game(server, KIND, None, fair=True)
    first = room.get()
    room.finish()
    second = room.post("again", {"how": "rematch"}, 0)
    for now in first, second:
        rules, own = Rules(goal=20), [KIND, None]
        opening = Game.new(rules, seat=now["seat"], scores=now["scores"], dice=own)
        assert solve(rules, dice=own).odds(opening).win == pytest.approx(0.5, abs=0.03)
    assert (first["seat"], second["seat"]) == (0, 1)
    three = {"players": [{"name": "A", "die": KIND}, {"name": "B"}, {"name": "C"}], "fair": True}
    assert "for two players" in server.post("/page/games", three, "a browser", 400)["message"]


def test_a_crowd_with_different_dice_gets_an_estimate(server):
    room = game(server, KIND, WILD, None)
    assert not room.post("hint", {"seq": room.get()["seq"]}, 0)["exact"]
    room.finish()
    assert not room.get("review")["exact"]


def test_a_perfect_monster_plays_against_a_made_die_for_no_stars(server):
    players = [{"name": "Ann", "die": [100] * 19 + ["half"]}, {"bot": "hexa", "die": WILD}]
    room = server.private("/page/games", {"players": players, "rules": "pig-pig", "goal": 30})
    room.finish()
    assert room.get("result")["stars"] is None


def test_in_a_room_each_chooses_their_own_die_and_the_host_anyones(server):
    room = server.room(bots=["wibble"], start=False, goal=20, house={"faces": "Bust; 2; 9"})
    ann, ben, bot = (seat["id"] for seat in room.get()["page"]["seats"])
    room.post("die", {"id": ben, "die": KIND}, 1)
    room.post("die", {"id": ann, "die": KIND}, 1, status=403)
    room.post("die", {"id": bot, "die": WILD}, 0)
    room.post("die", {"id": 999, "die": WILD}, 0, status=409)
    assert "cannot end a turn" in room.post("die", {"id": ann, "die": [1, 2]}, 0, 400)["message"]
    server.restart()
    chosen = [["bust", 2, 9], KIND, WILD]
    assert dice_in(room.get()) == dice_in(room.post("start", None, 0)) == chosen
    room.post("die", {"id": ben, "die": None}, 1, status=409)
    assert dice_in(room.post("abandon", {}, 0)) == chosen
    assert dice_in(room.post("die", {"id": ben, "die": None}, 1))[1] == chosen[0]


def test_all_together_refuses_such_a_die(server):
    body = {"name": "Ann", "together": {}, "house": {"faces": KIND}}
    assert "usual dice" in server.post("/api/rooms", body, status=400)["message"]


def test_a_dies_risk_and_worth(server):
    def worth(faces):
        return server.post("/page/dice/worth", {"faces": faces})

    assert server.post("/page/dice/read", {"faces": "Bust half 3"}) == {
        "faces": ["bust", "half", 3],
        "risk": "2 rolls in 3 go wrong.",
    }
    assert worth(PLAIN)["chance"] == pytest.approx(0.5)
    assert worth(PLAIN)["text"] == "It beats the plain die in 50 games in 100."
    assert "fewer than 1" in worth(["bust"] * 19 + [1])["text"]
    rules, chances = Rules(goal=40), [worth(die)["chance"] for die in READY_MADE]
    starts = solve(rules, dice=[KIND, None]).chances[0], solve(rules, dice=[None, KIND]).chances[1]
    assert chances[1] == pytest.approx(sum(starts) / 2)
    assert chances[1] > 0.6  # The kind one.
    assert "'fly'" in server.post("/page/dice/worth", {"faces": ["fly", 1]}, status=400)["message"]


def test_kept_dice_are_a_players_and_travel_in_a_backup(server, monkeypatch):
    def ask(route, browser="a browser", name="Ann", status=None, **body):
        return server.post(f"/page/dice{route}", {"name": name, **body}, browser, status)

    for faces in KIND, WILD, KIND, PLAIN:
        ask("/keep", faces=faces)
    assert ask("/remove", name="ANN", faces=PLAIN)["kept"] == [WILD, KIND]
    assert ask("", name="Ben")["kept"] == ask("", "another")["kept"] == []
    text = server.http.get("/page/backup", headers=bearer("a browser")).json()["text"]
    ask("/keep", "another", faces=WILD)
    for _ in range(2):
        server.post("/page/backup", {"text": text}, "another")
    assert ask("", "another")["kept"] == [KIND, WILD]
    broken = {"text": text.replace('"half"', '"fly"')}
    assert "'fly'" in server.post("/page/backup", broken, "a third", 400)["message"]
    monkeypatch.setattr(routes, "KEPT_PER_BROWSER", 2)
    assert "Remove one" in ask("/keep", faces=PLAIN, status=400)["message"]
