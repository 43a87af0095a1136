"""The ladder, hints, reviews and fair starts, over HTTP."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from web.serving import eventually

from pigpig import Game, Rules, solve
from pigpig.judging import results
from pigpig.record.format import read_claim
from pigpig.record.verify import verify
from pigpig.room import limits
from pigpig.table import ladder
from pigpig.web import jobs


def perfect(now):
    game = Game.new(ladder.RULES, scores=now["scores"], turn=now["turn"])
    return solve(ladder.RULES).odds(game).best


def standing(server, name, browser="a browser"):
    rungs = server.post("/page/players", {"name": name}, browser)["players"][0]["rungs"]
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
    now = room.persons_turn()
    assert not now["page"]["hint_costs"]
    assert room.post("hint", {"seq": now["seq"]}, 0)["seq"] == now["seq"]  # Only Roll is legal.
    while not now["page"]["hint_costs"]:
        room.move("roll", now)
        now = room.persons_turn()
    hint = room.post("hint", {"seq": now["seq"]}, 0)
    assert (hint["best"], hint["exact"]) == (perfect(now), True)
    assert room.finish(perfect)["winner"] == 0
    assert room.get("result")["stars"] == 1


def test_a_hint_asked_for_again_while_it_is_worked_out_comes_to_both(server, monkeypatch):
    room = server.room(rules="piglet", goal=4)
    both, short = asyncio.Barrier(2), jobs.ProcessJobs.short

    async def once_both_have_asked(*given):
        await both.wait()
        return await short(*given)

    monkeypatch.setattr(jobs.ProcessJobs, "short", once_both_have_asked)
    seq = room.get()["seq"]
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: room.post("hint", {"seq": seq}, 0), range(2))
    assert first == second
    assert first["text"].startswith("Flip:")
    assert room.get()["seq"] == first["seq"] == seq + 1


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
    refusal = server.post("/page/games", {"players": players, "goal": 30}, "a browser", 400)
    assert refusal["message"].startswith("Ann's head start")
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


def test_a_table_being_solved_holds_up_nobody(server, dice, monkeypatch):
    dice(3)
    asked, release, run = threading.Event(), threading.Event(), jobs.to_process.run_sync

    async def endless(run_it, server, work, **options):
        asked.set()
        while work.args[0].goal == 77 and not release.is_set():
            await asyncio.sleep(0.01)
        return await run(run_it, server, work, **options)

    monkeypatch.setattr(jobs.to_process, "run_sync", endless)
    waiting = server.room("Ann", bots=["optimal"], goal=77)
    waiting.move("hold")
    stuck = waiting.until(lambda now: now["turn"])  # A turn's first roll needs no table.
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


def test_reviews_hold_up_no_bot(server, monkeypatch):
    reviewing, release, run = [], threading.Event(), jobs.to_process.run_sync

    async def endless(run_it, server, work, **options):
        if work.func is results.reviewed:
            reviewing.append(work)
            while not release.is_set():
                await asyncio.sleep(0.01)
        return await run(run_it, server, work, **options)

    monkeypatch.setattr(jobs.to_process, "run_sync", endless)
    rooms = [server.room(goal=5) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        try:
            reviews = [pool.submit(room.get, "review") for room in rooms if room.finish()]
            eventually(lambda: len(reviewing) == 2)
            assert server.room("Ann", bots=["hexa"], goal=11).finish()["status"] == "over"
        finally:
            release.set()
    assert all(review.result()["exact"] for review in reviews)


def test_fair_starts_say_when_the_game_is_too_short(server):
    def note(goal):
        body = {"players": [{"name": name} for name in "ABCD"], "goal": goal, "fair": True}
        return server.private("/page/games", body).get()["page"]["note"]

    assert ("too short" in note(30), "too short" in note(100)) == (True, False)
