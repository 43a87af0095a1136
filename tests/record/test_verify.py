import copy
import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import made_up
from support.games import json_values, play_out, table_at, table_for

from pigpig import BadInput
from pigpig.languages import language
from pigpig.messages import render
from pigpig.record import Dice, Record
from pigpig.record.format import export, read_claim
from pigpig.record.verify import verify


@pytest.fixture
def data():
    return export(play_out(table_for(rules="pig-pig")))


def check(data, seen=None):
    return verify(read_claim(data), seen)


def test_an_honest_record_verifies(data):
    assert check(data, data["dice"]["fingerprint"].upper())[::2] == (True, True)


def test_another_fingerprint_than_the_one_seen_fails(data):
    assert not check(data, "0000-1111").ok


def test_the_first_wrong_die_is_named(data):
    rolls = [n for n, event in enumerate(data["events"]) if event["event"] == "roll"]
    for n in rolls[3:5]:
        data["events"][n]["dice"][0] = data["events"][n]["dice"][0] % 6 + 1
    verdict = check(data)
    assert (verdict.ok, verdict.event) == (False, rolls[3] + 1)
    assert "wrong die" in str(verdict.message)


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda d: d["events"].append({"event": "hold", "seat": d["winner"]}), "game is over"),
        (lambda d: d["events"].insert(0, {"event": "hold", "seat": 0}), "Event 1, a hold"),
        (lambda d: d["events"].append({"event": "correct", "seat": d["winner"]}), "illegal"),
        (lambda d: d["events"][0].update(seat=1), "Ann's turn"),
        (lambda d: d["events"][0].update(dice=[7]), "Event 1"),
        (lambda d: d["events"].pop(), "result is wrong"),
        (lambda d: d.update(winner=1 - d["winner"]), "result is wrong"),
        (lambda d: d["dice"].update(secret="0" * 64), "does not match"),
        (lambda d: d["dice"].update(secret=None), "secret is missing"),
        (lambda d: d["dice"].update(script=[6, 1]), "marked seeded"),
    ],
)
def test_tampering_is_found(data, tamper, message):
    tamper(data)
    verdict = check(data)
    assert not verdict.ok
    assert message in str(verdict.message)


def test_findings_are_told_in_the_readers_language(data, home):
    made_up.install(home)
    honest = check(data)
    data["events"][0]["dice"] = [data["events"][0]["dice"][0] % 6 + 1]
    for verdict in (honest, check(data), check(data | {"events": []})):
        text = render(verdict.message, language(made_up.TAG))
        assert not made_up.english_in(text, "Ann", data["dice"]["fingerprint"])


def test_an_unfinished_record_keeps_its_secret():
    table = table_for(dice=Dice.fair()).play("roll").table
    data = export(table.record)
    assert table.record.setup.dice.secret not in json.dumps(data)
    verdict = check(data)
    assert (verdict.ok, verdict.dice_checked) == (True, False)
    assert "cannot be checked" in str(verdict.message)


def test_only_a_record_with_dice_of_its_own_has_the_second_version(data):
    setup = replace(read_claim(data).setup, own_dice=(("bust", 9, "double"), None))
    own = export(Record.new("abc", setup))
    assert (own["version"], own["own_dice"]) == (2, [["bust", 9, "double"], None])
    assert read_claim(own).setup.own_dice == setup.own_dice
    assert data["version"] == 1 and "own_dice" not in data


def test_a_newer_record_asks_for_an_upgrade(data):
    with pytest.raises(BadInput, match="Upgrade"):
        read_claim(data | {"version": 3})


@given(st.data(), json_values | st.integers(-1, 11))
def test_any_damaged_record_gives_a_verdict_or_a_message(data, choose, value):
    node = damaged = copy.deepcopy(data)
    while True:
        key = choose.draw(
            st.sampled_from(list(node if isinstance(node, dict) else range(len(node))))
        )
        if not (
            node[key] and isinstance(node[key], dict | list) and choose.draw(st.integers(0, 4))
        ):
            break
        node = node[key]
    node[key] = value
    with suppress(BadInput):
        assert check(damaged).message


@pytest.mark.parametrize("rules", ["classic", "pig-pig", "piglet"])
def test_the_independent_checker_agrees_and_can_fail(tmp_path, rules):
    checker = Path(__file__).parents[2] / "examples" / "check_dice.py"

    def passes(data):
        (tmp_path / "game.json").write_text(json.dumps(data))
        command = [sys.executable, checker, tmp_path / "game.json"]
        return subprocess.run(command, capture_output=True).returncode == 0

    first = play_out(table_for(rules=rules), lambda game: "roll" if game.turn < 3 else "hold")
    data = export(play_out(table_at(first.setup.swapped())))
    assert passes(export(first))
    assert passes(data)
    data["events"][-1]["dice"][0] += 1
    assert not passes(data)
