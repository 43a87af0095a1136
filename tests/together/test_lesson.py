"""The exact means, the lesson, its CSV, pasted lists, and forgetting a class."""

import csv
import io
from functools import cache
from itertools import product

import pytest
from together.rooms import Together, classes

import pigpig
from pigpig import Rules
from pigpig.analysis.together import best_mean, break_even, mean_holding_at
from pigpig.room.classes import pasted_names


@pytest.mark.parametrize(
    ("rules", "safe", "target", "mean"),
    [
        ("classic", False, 20, 40.708974469),
        ("classic", True, 20, 48.850769362),
        ("pig-pig", True, None, 58.298352004),
        ("two-dice", False, 20, 35.857257438),
        ("two-dice", False, None, 36.291533140),
    ],
)
def test_the_known_means(rules, safe, target, mean):
    game = Rules.preset(rules), 5, safe
    found = mean_holding_at(*game, target) if target else best_mean(*game)
    assert found == pytest.approx(mean, abs=1e-9)


@pytest.mark.parametrize("safe", [True, False])
def test_the_means_agree_with_the_engine_under_wipes_and_forced_rolls(safe):
    special = ((1, 1), "wipe"), ((3, 3), "bust")
    rules = Rules(dice=2, sides=3, special=special, doubles_force_roll=True)

    @cache
    def value(game, target):
        if game.over or game.turn > 40:
            return game.scores[0]
        after = [game.roll(faces) for faces in product((1, 2, 3), repeat=2)]
        after = [each for each in after if each != game]
        rolled = sum(value(each, target) for each in after) / len(after)
        if not game.can_hold or game.turn < (target or 0):
            return rolled
        return max(value(game.hold(0), target), 0 if target else rolled)

    opening = pigpig.Together.new(rules, 1, 2, safe)
    assert mean_holding_at(rules, 2, safe, 8) == pytest.approx(value(opening, 8), abs=1e-6)
    assert best_mean(rules, 2, safe) == pytest.approx(value(opening, None), abs=1e-6)
    # One way in nine adds 4 and forces a roll. Of the other 8, 2 add 5 points and 6 lose.
    assert break_even(rules) == pytest.approx((10 + 4 * 2 / 8) / 6)
    assert [break_even(Rules.preset(name)) for name in ("classic", "pig-pig")] == [20, 200 / 11]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\ufeffAnn\r\n\r\n Ben  Ray \rann\n", ["Ann", "Ben Ray", "ann 2"]),
        ("Ann, Ben, Cy", ["Ann", "Ben", "Cy"]),
        ("Ann\tBen\tCy\n", ["Ann", "Ben", "Cy"]),
        ("Ann\nLast", ["Ann", "Last"]),
        ("1. Ann\n2) Ben", ["Ann", "Ben"]),
        ("7B\n\nID\tSurname\tFirst name\n1\tLee\tAnn\n2\t\tBen", ["Ann Lee", "Ben"]),
        ("Legal Surname\tPreferred Forename\tReg\nLee\tAnn\t8B", ["Ann Lee"]),
        ("Name of pupil\tParent first name\nAnn\tSue", ["Ann"]),
        ("Ann Lee\tneeds help\nBen Ray\t\nCy\tOak", ["Ann Lee", "Ben Ray", "Cy"]),
        ('Student Name,Mark\n"Lee, Ann",7\nZoë,8', ["Lee, Ann", "Zoë"]),
        ("1\tAnn\tLee\ta@x.org\tF\n2\tBen\tRay\tb@x.org\tM", ["Ann Lee", "Ben Ray"]),
        ("Ann;F;Oak\nBen;M;Oak\nCy;M;Oak\nDi;F;Oak", ["Ann", "Ben", "Cy", "Di"]),
        ('"Ann\nLee"\t3\n李明\t4', ["Ann Lee", "李明"]),
        ('"Big Al\nBen', ['"Big Al', "Ben"]),
        ("P1\nP2\n\u200b\n" + "x" * 40, ["P1", "P2", "x" * 30]),
        (" \n", []),
    ],
)
def test_a_class_list_as_it_comes(text, names):
    assert pasted_names(text) == names


def play(server, names, **body):
    """One round of real dice: 6, 5, the first holds, 4, the rest hold."""
    room = Together.on_one_screen(server, *names, rounds=1, real_dice=True, **body)
    for face in (1, 6, 5):
        room.act("go", dice=[face])
    room.act("tap", seat=0, move="hold")
    room.act("go", dice=[4])
    for seat in range(1, len(names)):
        room.act("tap", seat=seat, move="hold")
    room.act("go")
    return room


def test_a_class_is_pooled_taught_saved_as_csv_and_forgotten(server, home):
    names = ["=Zebedee", "Zoë, Jr", "Quentin", "Xanthe"]
    play(server, ["Other", "People"])
    play(server, names)
    room = play(server, names[:3])  # One is absent.
    ours, others = classes(server)["classes"]
    assert (ours["about"], ours["code"]) == ("2 games", room.code)
    path = f"/{ours['id']}"

    faces, holds, plans = classes(server, f"{path}/lesson")["charts"]
    assert [bar["value"] for bar in faces["bars"]] == [2, 0, 0, 2, 2, 2]
    assert faces["bars"][0]["mark"] == 8 / 6
    assert {bar["label"]: bar["value"] for bar in holds["bars"] if bar["value"]} == {
        "10–14": 2,
        "15–19": 5,
    }
    assert "20 ÷ 1 = 20" in holds["lines"][0]
    assert holds["lines"][1] == "Of our 7 holds, 7 came under 20."
    assert "holding at 15 did best of those we know: 15 a game" in plans["lines"][0]
    assert [bar["shown"] for bar in plans["bars"]] == ["6", "11", "15", *"?????"]
    assert plans["bars"][3]["mark"] == pytest.approx(48.850769362 / 5)

    text = classes(server, f"{path}/csv")["text"]
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    first = [(r["roll"], r["event"], r["turn"]) for r in rows if r["player"] == "'=Zebedee"]
    assert first[:2] == [("2", "stay", "6"), ("3", "hold", "11")]
    assert [row["die_1"] for row in rows if row["die_1"]] == [*"16541654"]
    assert {row["player"] for row in rows} == {"", "'=Zebedee", *names[1:]}

    classes(server, f"{path}/csv", browser="another", status=404)
    server.post(f"/page/classes{path}/forget", {}, "another")
    assert len(classes(server)["classes"]) == 2
    server.post(f"/page/classes{path}/forget", {}, "a browser")
    assert classes(server)["classes"] == [others]
    assert server.http.get(f"/api/rooms/{room.code}").status_code == 404
    stored = b"".join(file.read_bytes() for file in home.glob("games.sqlite3*"))
    assert (b"Other" in stored, b"Zebedee" in stored, b"Xanthe" in stored) == (True, False, False)


def test_the_lesson_tells_no_die_of_an_unfinished_round_and_knows_those_never_rolled(server):
    room = Together.on_one_screen(server, "Ann", rounds=2)
    turn = room.act("go")["turn"]
    path = f"/{classes(server)['classes'][0]['id']}/lesson"
    assert classes(server, path)["charts"][2]["bars"] == []
    room.act("tap", seat=0, move="hold")
    room.act("go")
    scores = [bar["value"] for bar in classes(server, path)["charts"][2]["bars"]]
    assert turn < 10
    assert all(score == 0 or 0 <= score - 5 * n < 6 for n, score in enumerate(scores, 1))
    assert scores[1] >= 10
