import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import json_values, play_out, table_at, table_for
from web.conftest import server
from web.serving import bearer

from pigpig import BadInput, Rules
from pigpig.files.records import BACKUP_BYTES
from pigpig.judging.backups import checked
from pigpig.record import Dice
from pigpig.record.backup import VERSION
from pigpig.record.format import export
from pigpig.record.run import Run
from pigpig.record.together import Event, Setup, TogetherRecord
from pigpig.store import Database, Store
from pigpig.store.runs import RunStore
from pigpig.store.together import TogetherStore
from pigpig.table import ladder
from pigpig.wardrobe import pig_in

__all__ = ["server"]

MOVED = {"after": 9999, "fingerprint": None}
CLASSIC = Rules.preset("classic")


def ladder_win(name="Zoë"):
    for seed in range(20):
        dice = Dice.seeded(seed)._replace(source="fair")
        record = play_out(table_at(ladder.challenge(name, 1, dice=dice)))
        if record.stars:
            return record
        Store().delete(record.id)
    raise AssertionError("Wibble won twenty times")


def class_game():
    setup = Setup(CLASSIC, 2, 1, True, Dice("real"))
    record = TogetherRecord.new("class1", "c1", ["Ann", "Ben"], setup)
    record = record.after(Event("roll", (5,)), Event("hold", seats=(0, 1)))
    TogetherStore().save(record, None)
    return record


@pytest.fixture
def backup(pigpig, tmp_path):
    """A win on the ladder, a family's game, a class's tie, a run, and a game that is not over."""
    ladder_win(), play_out(table_for("Ann", "Ben", goal=20)), class_game(), table_for()
    RunStore(Database(), "").save(Run.new("Zoë", CLASSIC, 7)._replace(solved=4, over=True))
    (path := tmp_path / "my backup.json").write_text(pigpig("export", "--all").stdout)
    return path


@pytest.fixture
def elsewhere(pigpig, tmp_path, home):
    """The command on another computer."""
    (other := tmp_path / "other").mkdir()
    (other / "cache").symlink_to(home / "cache")
    return lambda *args, **more: pigpig(*args, env={"PIGPIG_HOME": str(other)}, **more)


def answer(result):
    return json.loads(result.stdout)


def test_a_backup_moves_everything_once(pigpig, elsewhere, backup):
    assert answer(pigpig("import", backup, "--json")) == {"added": 0, "skipped": 4}
    backup.write_text(backup.read_text(), encoding="utf-16")  # As PowerShell's > saves it.
    assert answer(elsewhere("import", backup, "--json")) == {"added": 4, "skipped": 0}
    assert elsewhere("import", backup).stdout == "Added 0 games. 4 games were here already.\n"
    there, here = (answer(run("export", "--all", "--json")) for run in (elsewhere, pigpig))
    going = [game["events"] for game in here["games"]].index([])
    assert there["games"].pop(going)["events"] == here["games"].pop(going)["events"]
    assert there == here and here["runs"][0]["solved"] == 4
    assert Store().stars("Zoë")[1] in [game.get("stars") for game in there["games"]]


def test_a_game_is_known_by_its_content_and_its_stars_are_not_believed(elsewhere, tmp_path):
    won, other = export(ladder_win()), export(play_out(table_for(goal=20)))
    boast = won | {"stars": 99, "id": "../ X", "started": "2020-01-01T00:00:00Z"}
    games = [won | {"stars": 0}, boast, other, other | {"id": won["id"]}]
    backup = {"format": "pigpig-backup", "version": 1, "games": games}
    (tmp_path / "b.json").write_text(json.dumps(backup))
    assert answer(elsewhere("import", "b.json", "--json")) == {"added": 2, "skipped": 2}
    history = answer(elsewhere("history", "--json"))
    assert [game["stars"] for game in history] == [None, won["stars"]]
    assert len({game["id"] for game in history if game["id"].isalnum()}) == 2


def test_a_bad_file_changes_nothing_and_gets_the_reason(elsewhere, backup):
    data = json.loads(backup.read_text())
    won = next(game for game in data["games"] if game.get("level"))
    faults = {
        "that monster did not play": won | {"level": 5},
        "does not match the fingerprint": won | {"dice": won["dice"] | {"secret": "mine"}},
        "The result is wrong": won | {"winner": 1},
        "an event that is not there": won | {"dice": won["dice"] | {"moved": MOVED}},
        "daily game of 2027-01-01": won | {"daily": {"date": "2027-01-01", "counts": True}},
        '"started"': won | {"started": "yesterday"},
    }
    for reason, game in faults.items():
        with pytest.raises(BadInput, match=f"Game 5 of 5 .*{reason}"):
            checked(data | {"games": [*data["games"], game]})
    backup.write_text(json.dumps(data | {"games": [*data["games"], won | {"level": 5}]}))
    assert "Nothing was added" in elsewhere("import", backup, status=2).stderr
    with backup.open("wb") as file:
        file.truncate(100_000_001)
    assert "over the limit" in elsewhere("import", backup, status=2).stderr
    assert answer(elsewhere("history", "--json")) == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": "1"}, '^"version" must be a whole number, without quotes. Use the file'),
        ({"version": 0}, '^"version" must be a whole number from 1'),
        ({"version": VERSION + 1}, "Upgrade Pig Pig"),
        ({"games": {}}, '^"games" must be a list'),
        ({"runs": [{"name": " "}]}, r'^"runs\[0\].name": A name cannot be empty'),
        ({"pigs": {" ": 1}}, '^"pigs": A name cannot be empty'),
        ({"workshops": [{"name": "A", "code": "\ud800", "done": 0}]}, "whole characters"),
        ({"pigs": {"Ann": -1}}, '^"pigs.Ann" must be a whole number from 0'),
    ],
)
def test_a_damaged_backup_is_told_its_own_fault(change, reason):
    with pytest.raises(BadInput, match=reason):
        checked({"format": "pigpig-backup", "version": 1, "games": []} | change)


def test_a_bot_file_that_a_record_names_is_never_run(pigpig, elsewhere, tmp_path):
    ran = tmp_path / "ran"
    code = f"open({str(ran)!r}, 'w').close()\ndef roll_again(view): return view.turn < 9\n"
    (tmp_path / "mine.py").write_text(code)
    pigpig("play", "bot:mine.py", "bot:wibble", "--goal", 10, "--trust")
    (tmp_path / "game.json").write_text(pigpig("export").stdout)
    ran.unlink()
    elsewhere("import", "game.json")
    (game,) = answer(elsewhere("history", "--json"))
    assert "is not run" in elsewhere("play", "--swap", game["id"], status=2).stderr
    assert not ran.exists()
    (tmp_path / "back.json").write_text(elsewhere("export", "--all").stdout)
    assert answer(pigpig("import", "back.json", "--json")) == {"added": 0, "skipped": 1}


def test_stars_move_between_the_terminal_and_browsers_of_one_server(server, pigpig, backup):
    stars, body = Store().stars("Zoë")[1], {"text": backup.read_text()}
    assert server.post("/page/backup", body, "a phone")["added"] == 4
    assert server.post("/page/backup", body, "a phone")["added"] == 0
    (player,) = server.players("a phone")
    assert (player["name"], player["rungs"][0]["stars"]) == ("Zoë", stars)
    assert len(server.games("a phone")) == 3 and not server.games("another phone")
    assert len(Store().history()) == 4  # Each game once.

    for game in Store().history():
        Store().delete(game.id)
    assert not Store().stars("Zoë") and len(Store().history()) == 4  # The phone's are left.
    backup.write_text(server.http.get("/page/backup", headers=bearer("a phone")).json()["text"])
    assert answer(pigpig("import", backup, "--json")) == {"added": 0, "skipped": 4}
    assert Store().stars("Zoë") == {1: stars} and len(Store().history()) == 4


def test_a_pig_travels_in_what_it_wears_if_that_is_earned(server, elsewhere, backup):
    def add(token, text):
        return server.post("/page/backup", {"text": text}, token)

    def pigs(token):
        return {player["name"]: player["pig"] for player in server.players(token)}

    chef, unicorn = pig_in(0, 10), pig_in(0, 18)
    first = add("old", backup.read_text())
    assert (first["message"], first["player"]) == ("Added 4 games and 1 run of puzzles.", "Zoë")
    server.post("/page/players", {"name": "Zoë", "pig": chef}, "old")
    server.post("/page/players", {"name": "Leo"}, "old")
    assert pigs("old") == {"Zoë": chef, "Leo": 1}  # Pink is taken, whatever the hat.
    backup.write_text(server.http.get("/page/backup", headers=bearer("old")).json()["text"])
    elsewhere("import", backup)
    text = elsewhere("export", "--all").stdout

    server.post("/page/players", {"name": "Sam"}, "new")
    assert add("new", text)["player"] is None
    assert pigs("new") == {"Sam": 0, "Zoë": chef, "Leo": 1}
    listed = server.post("/page/games/list", {}, "new")["games"]
    assert {p["pig"] for game in listed for p in game["players"] if p["name"] == "Zoë"} == {chef}
    server.post("/page/players", {"name": "Zoë", "pig": 4}, "new")
    add("new", text)
    assert pigs("new")["Zoë"] == 4
    add("third", json.dumps(json.loads(text) | {"pigs": {"Zoë": unicorn}}))
    assert pigs("third") == {"Zoë": 0}
    for broken in (text[:-9], json.dumps(json.loads(text) | {"pigs": {"Zoë": 10**30}})):
        backup.write_text(broken)
        assert "Nothing was added" in elsewhere("import", backup, status=2).stderr


def test_the_server_refuses_what_is_no_backup_or_too_large(server):
    def refusal(text, status=400):
        return server.post("/page/backup", {"text": text}, "a phone", status)["message"]

    assert "cut short" in refusal('{"format": "pigpig-backup", "games": [' + " " * 100_000)
    assert "not a Pig Pig backup" in refusal("[]")
    assert "100,000,000 bytes" in refusal(" " * BACKUP_BYTES, 413)


def test_any_changed_field_is_refused_or_imports_soundly():
    games = [export(play_out(table_for(goal=10))), export(class_game())]

    @given(st.sampled_from(games), st.data(), json_values)
    def check(game, data, value):
        changed = game | {data.draw(st.sampled_from(sorted(game))): value}
        try:
            (kept,), *_ = checked(changed)
        except BadInput:
            return
        assert checked(export(kept.record)).games[0].record.events == kept.record.events

    check()
