"""The ladder, hints, reviews and fair starts, over HTTP."""

import asyncio
import threading

import pytest
from web.serving import eventually

from pigpig import Game, Rules, solve
from pigpig.presenter import limits
from pigpig.record.format import read_claim
from pigpig.record.verify import verify
from pigpig.table import ladder
from pigpig.web import jobs


def perfect(now):
    game = Game.new(ladder.RULES, scores=now["scores"], turn=now["turn"])
    return solve(ladder.RULES).odds(game).best


def standing(server, name, browser="a browser"):
    rungs = server.post("/page/ladder", {"name": name}, browser)["rungs"]
    return [rung["stars"] for rung in rungs if rung["unlocked"]]


def test_the_ladder_is_kept_for_each_name_in_each_browser(server):
    server.post("/page/challenges", {"name": "Ann", "level": 2}, "a browser", 403)
    server.post("/page/challenges", {"name": "Ann"}, None, 401)
    room = server.private("/page/challenges", {"name": "Ann"})
    assert room.finish(perfect)["winner"] == 0
    result = room.get("result")
    assert result["stars"] == 3
    assert "Wibble's secret" in result["lines"][0]
    assert standing(server, "ANN") == [3, 0]
    assert standing(server, "Ben") == standing(server, "Ann", "another browser") == [0]
    assert room.get("review")["players"][0]["lost"] == 0
    assert server.private("/page/challenges", {"name": "Ann"}).get()["players"][1] == "Gobble"


def test_a_hint_is_the_solvers_move_and_leaves_one_star(server):
    room = server.private("/page/challenges", {"name": "Ann"})
    now = room.move("roll", room.persons_turn())
    now = room.persons_turn()
    hint = room.post("hint", {"seq": now["seq"]}, 0)
    assert (hint["best"], hint["exact"]) == (perfect(now), True)
    assert room.finish(perfect)["winner"] == 0
    assert room.get("result")["stars"] == 1


def test_dice_are_checked_and_swapped(server):
    room = server.room(goal=20)
    fingerprint = room.get()["fingerprint"]
    first = room.move("roll")["events"][-1]
    room.finish()
    dice = room.get("dice")
    assert dice["ok"]
    assert verify(read_claim(dice["record"]), fingerprint).dice_checked
    room.post("again", {"how": "swap"}, 0)
    swapped = room.move("roll")["events"][-1]
    assert (swapped["seat"], swapped["dice"]) == (1, first["dice"])


def test_head_starts_and_fair_starts_show_before_the_first_roll(server):
    players = [{"name": "Ann", "head_start": 30}, {"name": "Ben"}]
    assert server.private("/page/games", {"players": players}).get()["scores"] == [30, 0]
    server.post("/page/games", {"players": players, "goal": 30}, "a browser", 400)
    room = server.room(start=False)
    room.post("rules", {"fair": True}, 0)
    now = room.post("start", None, 0)
    assert now["events"][0]["scores"] == [0, 4]
    assert "estimate" not in now["page"]["note"]


def test_at_three_or_more_everything_is_labelled_an_estimate(server):
    players = [{"name": "Ann"}, {"bot": "level-5"}, {"bot": "optimal"}, {"bot": "hold-20"}]
    room = server.private("/page/games", {"players": players, "goal": 30, "fair": True})
    now = room.get()
    assert [seat["estimate"] for seat in now["page"]["seats"]] == [False, True, True, False]
    assert now["scores"] == sorted(now["scores"]) != [0] * 4
    assert "estimate" in now["page"]["note"]
    hint = room.post("hint", {"seq": now["seq"]}, 0)
    assert (hint["exact"], "estimate" in hint["text"]) == (False, True)
    room.finish()
    review = room.get("review")
    assert (review["exact"], "estimate" in review["summary"]) == (False, True)
    assert all(player["lost"] >= 0 for player in review["players"])
    assert all(sum(chances) == pytest.approx(1, abs=0.01) for chances in review["chart"])


def test_too_much_solving_is_refused_by_name(server):
    room = server.room(goal=limits.SOLVED_GOAL + 1, start=False)
    refusals = [
        room.post("seats", {"bot": "optimal"}, 0, 400),
        room.post("rules", {"goal": limits.SOLVED_GOAL + 1, "fair": True}, 0, 400),
        room.post("hint", {"seq": room.post("start", None, 0)["seq"]}, 0, 400),
    ]
    assert all(str(limits.SOLVED_GOAL) in refusal["message"] for refusal in refusals)


def test_a_table_being_solved_holds_up_nobody(server, monkeypatch):
    asked, release, run = threading.Event(), threading.Event(), jobs.to_process.run_sync

    async def endless(work, **options):
        asked.set()
        while work.args[0].goal == 77 and not release.is_set():
            await asyncio.sleep(0.01)
        return await run(work, **options)

    monkeypatch.setattr(jobs.to_process, "run_sync", endless)
    waiting = server.room("Ann", bots=["optimal"], goal=77)
    stuck = waiting.move("hold")
    eventually(asked.is_set)
    assert server.room("Ann", bots=["optimal"], goal=10).finish()["status"] == "over"
    assert waiting.get()["seq"] == stuck["seq"]
    release.set()
    assert waiting.persons_turn()["seq"] > stuck["seq"]


def test_the_solver_never_runs_on_the_event_loop(server, monkeypatch):
    solution, calls = type(solve(Rules.preset("piglet"))), []
    odds = solution.odds

    def spy(self, game):
        calls.append(asyncio._get_running_loop())
        return odds(self, game)

    monkeypatch.setattr(solution, "odds", spy)
    room = server.private("/page/challenges", {"name": "Ann"})
    room.finish()
    assert room.get("result")["stars"]
    room = server.room("Ann", bots=["hexa"], goal=10)
    room.move("hold", room.post("hint", {"seq": room.get()["seq"]}, 0) | {"seat": 0})
    room.finish()
    assert set(calls) == {None}
