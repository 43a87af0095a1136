"""The exact means, the lesson, its CSV, and forgetting a class."""

import csv
import io
from functools import cache
from itertools import product

import pytest
from together.rooms import Together, classes
from web.serving import bearer

import pigpig
from pigpig import Rules
from pigpig.analysis.together import best_mean, break_even, mean_holding_at
from pigpig.service import limits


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


def lesson(server, listed, **body):
    return server.post(f"/page/classes/{listed['id']}/lesson", body, "a browser")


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

    faces, holds, plans = lesson(server, ours)["charts"]
    assert [bar["value"] for bar in faces["bars"]] == [2, 0, 0, 2, 2, 2]
    assert faces["bars"][0]["mark"] == 8 / 6
    assert "counts 2 rolls that safe starts made again" in faces["lines"][-1]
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
    (ours,) = classes(server)["classes"]
    assert lesson(server, ours)["charts"][2]["bars"] == []
    room.act("tap", seat=0, move="hold")
    room.act("go")
    scores = [bar["value"] for bar in lesson(server, ours)["charts"][2]["bars"]]
    assert turn < 10
    assert all(score == 0 or 0 <= score - 5 * n < 6 for n, score in enumerate(scores, 1))
    assert scores[1] >= 10


def test_the_csv_has_every_game_and_the_lesson_says_what_it_leaves_out(server, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_LESSON", 2)
    for _game in range(3):
        room = play(server, ["Ann", "Ben"])
    room.act("again")  # It has no roll, so it is no game yet.
    (ours,) = classes(server)["classes"]
    assert ours["about"] == "3 games"
    said = "One die: 2 games, 8 rolls. Not counted: 1 older game, which the CSV has."
    assert lesson(server, ours)["about"] == said
    rows = classes(server, f"/{ours['id']}/csv")["text"].splitlines()[1:]
    assert {row.split(",")[0] for row in rows} == {"1", "2", "3"}


def test_a_roll_under_other_rules_does_not_hide_the_finished_game(server):
    play(server, ["Ann", "Ben"])
    other = Together.on_one_screen(
        server, "Ann", "Ben", rules="two-dice", safe_start=False, rounds=3
    )
    other.act("go")
    (ours,) = classes(server)["classes"]
    usual = lesson(server, ours)
    assert usual["about"].startswith("One die: 1 game, 4 rolls. Not counted: 1 game with other")
    assert usual["pools"] == ["One die: 1 game", "Double 1 wipes all, no safe start: 1 game"]
    assert "1 game, 1 roll." in lesson(server, ours, pool=1)["about"]
    assert lesson(server, ours, pool=7) == usual
    assert ours["game"] == {"rules": "two-dice", "rounds": 3, "safe_start": False}


def test_a_class_is_known_with_many_absent_and_with_no_names_when_it_plays_again(server):
    names = [f"Pupil {number}" for number in range(30)]
    for present in (names, names[:12], names[15:], ["Pupil 1", "Pupil 2"], ["Ann"], []):
        Together.on_one_screen(server, *present)
    nameless, ann, pair, whole = classes(server)["classes"]
    assert (ann["related"], pair["related"], whole["related"]) == ([], [whole["id"]], [pair["id"]])
    for again in (nameless, ann):  # A class with names takes no game without them.
        Together.on_one_screen(server, again=again["id"], real_dice=True).act("go", dice=[2])
    _new, same, *others = classes(server)["classes"]
    assert (same["id"], same["real_dice"], others) == (nameless["id"], True, [ann, pair, whole])


def test_the_csv_is_in_the_form_that_the_teachers_spreadsheet_expects(server, home):
    (home / "languages").mkdir()
    marks = 'msgctxt "decimal mark"\nmsgid "."\nmsgstr ","\n'
    (home / "languages/qab.po").write_text(marks, encoding="utf-8")
    play(server, ["Lee, Zoë", "A;B"])
    path = f"/page/classes/{classes(server)['classes'][0]['id']}/csv"
    plain, english, comma = (
        server.http.get(path + query, headers=bearer("a browser")).json()["text"]
        for query in ("", "?lang=en", "?lang=qab")
    )
    assert plain == english
    assert comma.startswith("\ufeffgame;rules;round;roll;event;die_1;turn;seat;player;banked\r\n")
    assert ';11;1;"Lee, Zoë";11\r\n' in comma
    assert [*csv.reader(io.StringIO(comma), delimiter=";")] == [*csv.reader(io.StringIO(plain))]
