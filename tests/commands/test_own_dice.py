import json
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx
from support.games import events

ANN, BEN = "Ann=Bust; 7; double; bank; half", "2=wipe,1,9"
CHECK = Path(__file__).parents[2] / "examples/check_dice.py"


def test_each_face_over_a_pipe_then_resumed_with_the_same_dice(pigpig):
    dice = "--die", ANN, "--die", BEN
    out = pigpig("play", "Ann", "Ben", *dice, "--rolls", "2,3,4,2,5,2,3", "--json", stdin="r\n" * 6)
    start, *rolls = events(out)
    assert start["faces"] == [["bust", 7, "double", "bank", "half"], ["wipe", 1, 9]]
    assert [(e["dice"], e["face"], e["outcome"], e["turn"], e["scores"]) for e in rolls] == [
        ([2], 7, "gain", 7, [0, 0]),
        ([3], "double", "gain", 14, [0, 0]),
        ([4], "bank", "bank", 0, [15, 0]),
        ([2], 7, "gain", 7, [15, 0]),
        ([5], "half", "half", 0, [18, 0]),
        ([2], 1, "gain", 1, [18, 0]),
    ]
    said = pigpig("resume", stdin="r\nh\nu\n?\ni\n").stdout
    assert "Ben rolls 9. This turn: 10." in said
    assert "Ben takes back the hold. This turn: 10." in said
    assert "roll this die as often as you dare: wipe, 1, 9." in said
    assert "against perfect play" in said


def test_a_record_carries_each_die_and_is_checked_by_it(pigpig, tmp_path):
    dice = "--die", "bust,bank,bank,2,half", "--die", "2=bust,bank,double,1,2,3,4,wipe"
    said = pigpig(
        "play", "bot:cobble", "bot:optimal", *dice, "--goal", 40, "--fair", "--seed", 3
    ).stdout
    assert "rolls bank. Bank! Banked:" in said
    text = pigpig("export").stdout
    record = json.loads(text)
    assert (record["version"], record["own_dice"][0]) == (2, None)
    (tmp_path / "game.json").write_text(text)
    assert "double" in pigpig("verify", "game.json").stdout
    subprocess.run([sys.executable, CHECK, tmp_path / "game.json"], check=True)
    review = json.loads(pigpig("review", "--json").stdout)
    assert (review["exact"], review["players"][1]["lost"]) == (True, 0)
    assert review["chart"][0] == approx([0.5, 0.5], abs=0.02)
    (tmp_path / "backup.json").write_text(pigpig("export", "--all").stdout)
    elsewhere = {"PIGPIG_HOME": str(tmp_path / "elsewhere")}
    pigpig("import", "backup.json", env=elsewhere)
    assert json.loads(pigpig("export", env=elsewhere).stdout)["own_dice"] == record["own_dice"]
    swapped = events(pigpig("play", "--swap", record["id"], "--json"))[0]
    assert swapped["faces"][0] == record["own_dice"][1]
    assert swapped["scores"] == record["fair_starts"][1::-1]
    record["own_dice"][1].append(5)
    (tmp_path / "game.json").write_text(json.dumps(record))
    pigpig("verify", "game.json", status=1)


def test_the_mathematics_take_each_players_die(pigpig):
    def answer(*args):
        return json.loads(pigpig(*args, "--json").stdout)

    dice = "--goal", 50, "--die", "1=half,2,3,4,5,bust", "--die", "2=bust,bank,3,4,5,6"
    assert answer("solve", *dice)["chances"][0] == approx(0.072973259725, abs=1e-9)
    assert answer("odds", 10, 20, "--turn", 7, *dice)["roll"] == approx(0.091268413808, abs=1e-9)
    assert answer("match", "hold-12", "hold-9", *dice)["seated"][0] == approx(
        0.110779757061, abs=1e-9
    )


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--die", "Cy=bust,2"], "the players are Ann, Ben, 1, 2"),
        (["--die", "ann=bust,2", "--die", "1=bust,3"], "given twice"),
        (["--die", "1=bust,2", "--rolls", "5"], "from 1 to 2, not 5"),
    ],
)
def test_a_slip_is_named(pigpig, args, said):
    assert said in pigpig("play", "Ann", "Ben", *args, stdin="r\n", status=2).stderr
