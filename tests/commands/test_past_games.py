import csv
import io
import json

import pytest
from support.games import play_out, table_for

from pigpig.store import Store


def test_history_is_newest_first_with_each_players_record(pigpig):
    done = play_out(table_for("Ann", "Ben"))
    again = play_out(table_for("ANN", "Cy"))
    begun = table_for("Ann", "Dee").record
    listed = json.loads(pigpig("history", "--json").stdout)
    assert [game["id"] for game in listed] == [begun.id, again.id, done.id]
    assert [game["winner"] for game in listed] == [None, done.game.winner, done.game.winner]
    wins = 2 * (done.game.winner == 0)
    rows = [line.split() for line in pigpig("history").stdout.splitlines()]
    assert ["ANN", "2", str(wins), f"{50 * wins}%"] in rows
    pigpig("history", "--delete", done.id.upper())
    assert len(json.loads(pigpig("history", "--json").stdout)) == 2
    assert "no saved game" in pigpig("history", "--delete", done.id, status=2).stderr


def test_names_stay_text(pigpig):
    names = ["=1+1", "[bold]", 'a,"b"', "\x1b[2Jx\x07", "'; DROP TABLE games; --", "小明"]
    shown = pigpig("play", *names, stdin="r\n").stdout + pigpig("history").stdout
    assert "[bold]" in shown
    assert not {"\x1b", "\x07"} & set(shown)
    text = pigpig("history", "--csv", env={"PYTHONIOENCODING": "ascii"}).stdout
    players = [row["player"] for row in csv.DictReader(io.StringIO(text))]
    assert players == ["'=1+1", "[bold]", 'a,"b"', "[2Jx", names[4], "小明"]


def test_with_no_games_nothing_is_created(pigpig, home):
    assert json.loads(pigpig("history", "--json").stdout) == []
    for command in ("resume", "export", "verify", "review"):
        assert "Start one" in pigpig(command, status=1).stderr
    assert [path.name for path in home.iterdir()] == ["cache"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_record_verifies_and_reviews_elsewhere(pigpig, tmp_path, encoding):
    play_out(table_for("Zoë", "小明", rules="big-pig"))
    (tmp_path / "a game.json").write_text(pigpig("export").stdout, encoding, newline="\r\n")
    elsewhere = {"PIGPIG_HOME": str(tmp_path / "elsewhere")} if encoding == "utf-8" else {}
    assert "verifies" in pigpig("verify", "a game.json", env=elsewhere).stdout
    assert pigpig("review", "a game.json", "--json").stdout == pigpig("review", "--json").stdout


def test_a_tampered_record_fails_and_a_broken_one_is_bad_input(pigpig, tmp_path):
    play_out(table_for())
    data = json.loads(pigpig("export", "--json").stdout)
    data["events"][0]["seat"] = 1
    (tmp_path / "game.json").write_text(json.dumps(data))
    result = pigpig("verify", "game.json", "--json", status=1)
    assert json.loads(result.stdout)["ok"] is False
    assert "Event 1" in result.stderr
    assert "pigpig verify game.json" in pigpig("review", "game.json", status=2).stderr
    for text in ("", "[]", '{"format"', "[" * 100_000, " " * 16_000_001):
        (tmp_path / "game.json").write_text(text)
        assert "game.json" in pigpig("verify", "game.json", status=2).stderr


def test_a_review_tells_the_story_and_offers_puzzles(pigpig):
    play_out(table_for(), lambda game: "roll" if game.turn < 4 else "hold")
    unfinished = table_for().record
    out = " ".join(pigpig("review").stdout.split())
    for part in (
        "Ann's chance of winning",
        "Turning points",
        "a roll was better by",
        "mattered most",
    ):
        assert part in out
    out = pigpig("review", "--puzzles", stdin="x\nr\nh\n").stdout
    assert out.index("Right! Roll") < out.index("Not quite. Roll") < out.index("Puzzle 3 of 3")
    assert "not over" in pigpig("review", unfinished.id, status=2).stderr


def test_an_unfinished_browser_game_is_finished_in_its_browser(pigpig):
    Store().save(table_for().record._replace(id="abc"), None, "browser:1")
    refusal = pigpig("review", "abc", status=2).stderr
    assert ("pigpig serve" in refusal, "resume" in refusal) == (True, False)
