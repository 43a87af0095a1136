"""The workshop's judge and runner, with the test passing their messages as the page does."""

import builtins
import json
import re
import sys
from array import array
from base64 import b64encode
from random import Random

import pytest
from pytest import approx

from pigpig import exploit, match
from pigpig.lab.workshop import trial
from pigpig.lab.workshop.judge import Judge
from pigpig.lab.workshop.runner import Runner
from pigpig.lab.workshop.steps import STARTER, STEPS, answer_to

DEF = "def roll_again(view):\n    "


@pytest.fixture
def work(monkeypatch):
    """Every order that a job gives, by kind. Loading a bot changes these three."""
    monkeypatch.setattr(builtins, "input", input)
    monkeypatch.setattr(sys, "argv", [*sys.argv])
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(trial, "ROUNDS", (40, 160))
    monkeypatch.setattr(trial, "MEMORY_ROUNDS", (20,))
    monkeypatch.setattr(trial, "HABIT_GAMES", 400)
    monkeypatch.setattr(trial, "getrandbits", Random(0).getrandbits)
    judge, runner = Judge(), Runner(lambda: None)

    def work(*message, until=None):
        orders = {}
        while (order := json.loads(judge.call(json.dumps(message)))) is not None:
            for kind, content in order.items():
                orders.setdefault(kind, []).append(content)
            asked = order.get("bot")
            if until and asked == until:
                break
            message = ("answered", runner.call(json.dumps(asked))) if asked else ("reply", "roll")
        return orders

    return work


def test_each_answer_does_its_own_step_and_no_later_one(work):
    assert "done" not in work("trial", STARTER, 0)
    for done, step in enumerate(STEPS):
        orders = work("trial", answer_to(step), done)
        assert orders["done"] == [done + 1]
    exact = {each["level"]: each["low"] for each in orders["result"] if each["note"] == "exact"}
    assert exact[5] == approx(0.4953, abs=1e-4)
    estimates = orders["result"][:5]  # One 95% interval in twenty misses.
    assert sum(each["low"] < exact[each["level"]] < each["high"] for each in estimates) >= 4


def test_no_plain_number_does_the_step_about_if():
    best = max(match(f"hold-{n}", f"level-{STEPS[2].level}").mean[0] for n in range(10, 52))
    assert best < STEPS[2].chance - 0.001


def test_a_step_is_done_by_play_and_not_by_its_text(work):
    orders = work("trial", DEF + "return view.rolls < 5  # view.turn < 10", 0)
    exact = {each["level"]: each["low"] for each in orders["result"]}
    assert exact[4] == approx(match(lambda view: view.rolls < 5, "cobble").mean[0], abs=1e-12)
    assert orders["done"] == [1]
    assert "done" not in work("trial", DEF + "return True  # view.turn < 10", 0)


def test_estimates_do_steps_while_a_long_table_waits(work):
    source = DEF + "return view.rivals[0] >= 70 or (view.turn < 20 and view.rolls < 9)"
    orders = work("trial", source, 0, until=["table", False])
    assert orders["bot"][-1] == ["table", False] and "take longer" in orders["status"][-1]
    assert orders["done"][0] == 1 and orders["advice"][-1]["panels"]
    weak = work("trial", DEF + "return view.rolls < view.rivals[0] / 50", 0, until=["table", False])
    assert "done" not in weak and len(weak["result"]) == 5


@pytest.mark.parametrize(
    ("answer", "habit"),
    [
        ("view.turn < 20", "It holds too soon when the rival is close to winning."),
        ("view.turn < 45", "It rolls for too long."),
        ("view.turn > 20", "It never rolls twice."),
    ],
)
def test_the_costliest_habit(work, answer, habit):
    advice = work("trial", DEF + f"return {answer}", 5)["advice"][-1]
    assert advice["name"] == habit
    exact = exploit(eval(f"lambda view: {answer}"))
    cost = float(re.search(r"about ([\d.]+) wins", advice["cost"])[1]) / 100
    assert 0.3 < cost / max(exact.held_early, exact.rolled_on) < 1.15


def test_a_bot_that_varies_gets_estimates_and_a_memory_lasts_one_game(work):
    orders = work("trial", "import random\n" + DEF + "return random.random() < 0.8", 0)
    assert "200 games each, with 95% intervals, as it uses random" in orders["status"][-1]
    assert all(each["low"] < each["high"] for each in orders["result"])

    counting = "seen = []\n" + DEF + "seen.append(view.score)\n    "
    orders = work("trial", counting + "return len(seen) % 5 > 0", 0)
    assert "20 games each" in orders["status"][-1] and "use view.rolls" in orders["status"][-1]
    asked = [call for call in orders["bot"] if call[0] == "ask"]
    assert sum(afresh for _, _, afresh in asked) == approx(100, abs=2)


def test_a_fault_at_rare_scores_is_found_and_print_is_cut_short(work):
    source = DEF + "print('x' * 30)\n    return view.turn < 20 / (view.score != 3)"
    orders = work("trial", source, 0)
    assert orders["fault"][0]["line"] == 3 and "score=3" in orders["fault"][0]["text"]
    assert "done" not in orders
    assert orders["printed"][0].endswith("x\n…\n") and len(orders["printed"][0]) < 2_100


@pytest.mark.parametrize("level", [5, None])
def test_in_a_game_the_bot_is_sent_its_code_and_views_and_nothing_else(work, level):
    source = DEF + "return view.turn < 9"
    orders = work("game", source, level, 0)
    assert orders["room"][-1]["status"] == "over"
    assert orders["bot"][0] == ["load", source]
    for name, [(score, turn, [rival], goal, rolls)], _ in orders["bot"][1:]:
        assert name == "ask" and 0 < rolls < turn < 15 and max(score, rival) < goal
    assert ("choose" in orders) == (level is None)


def forged(answer):
    return json.dumps({"printed": "", "answer": answer})


def cells(kind, value, count):
    return {"kind": kind, "cells": b64encode(array(kind, [value] * count)).decode()}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("load", "not JSON"),
        ("load", "[" * 100_000),
        ("load", '{"printed": 1, "answer": null}'),
        ("load", '{"printed": "", "fault": ["2", "no"]}'),
        ("try", forged("yes")),
        ("ask", forged([True])),
        ("table", forged(cells("h", 20, 99))),
        ("table", forged(cells("h", -1, 100))),
        ("table", forged(cells("d", float("nan"), 10_000))),
        ("table", forged({"kind": "h", "cells": "?é"})),
    ],
    ids=lambda value: value[:30],
)
def test_a_reply_that_the_bot_has_forged_is_its_fault(work, monkeypatch, call, said):
    honest = Runner.call
    monkeypatch.setattr(
        Runner,
        "call",
        lambda self, sent: said if call in sent[:8] else honest(self, sent),
    )
    orders = work("trial", DEF + "return view.turn < 20", 0)
    assert orders["bot"][-1][0] == call
    assert "meddles" in orders["fault"][0]["text"]


def test_a_function_with_other_arguments_is_told_of_no_flag(work):
    (fault,) = work("trial", "def roll_again(score, turn):\n    return turn < 20", 0)["fault"]
    assert fault["text"].endswith("score, turn = view.score, view.turn")
