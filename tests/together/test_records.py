"""All-together games at the command line."""

import json

from pigpig import Rules
from pigpig.record import Dice
from pigpig.record.format import export, read_claim
from pigpig.record.together import Event, Setup, TogetherRecord
from pigpig.record.verify import verify
from pigpig.store.together import TogetherStore


def tie(id="tied22", rounds=2):
    """Ann and Ben hold at the first chance in two rounds. Cy comes late, and is removed."""
    setup = Setup(Rules.preset("classic"), 2, rounds, True, Dice.seeded(3))
    record = TogetherRecord.new(id, "abc", ["Ann", "=Ben", ""], setup)
    record = record.after(Event("join"), Event("remove", seats=(2,)))
    for _ in range(2):
        while not record.game.turn:
            record = record.after(Event("roll", record.position.next_dice()))
        record = record.after(Event("hold", seats=(0, 1), silent=(1,)))
    return record


def test_the_commands_know_a_tie_and_released_scripts_do_not_meet_it(pigpig, tmp_path):
    TogetherStore().save(tie("going2", rounds=3), None)
    assert "only all-together" in pigpig("export", status=1).stderr
    pigpig("play", "bot:hold-20", "bot:hold-10", "--goal", 10, "--json")
    TogetherStore().save(tie(), None)
    tied, ordinary, going = json.loads(pigpig("history", "--json").stdout)
    assert (tied["kind"], tied["winner"], tied["winners"]) == ("together", None, [0, 1])
    assert (ordinary["winners"], going["winners"]) == ([ordinary["winner"]], [])
    games, players = pigpig("history").stdout.split("Won %")
    assert (games.count("(unfinished)"), players.count("%")) == (1, 2)
    assert pigpig("history", "--csv").stdout.count(",won") == 3
    assert json.loads(pigpig("export").stdout)["id"] == ordinary["id"]
    assert "no unfinished game" in pigpig("resume", status=1).stderr
    assert json.loads(pigpig("export", "going2").stdout)["dice"]["secret"] is None
    (tmp_path / "tie.json").write_text(pigpig("export", "tied22").stdout, encoding="utf-8")
    assert "every die is the one" in pigpig("verify", "tie.json").stdout
    for command in (("resume", "going2"), ("review", "tied22"), ("review", "tie.json")):
        assert "is an all-together game" in pigpig(*command, status=2).stderr
    pigpig("history", "--delete", "tied22")
    assert TogetherStore().find("tied22") is None


def test_verify_finds_a_changed_die_choice_or_result():
    def verdict(change):
        data = export(tie())
        change(data)
        return verify(read_claim(data))

    assert verdict(lambda data: None).dice_checked
    assert read_claim(export(tie())).replay().game == tie().game
    die = verdict(
        lambda data: data["events"][2].update(dice=[data["events"][2]["dice"][0] % 6 + 1])
    )
    assert (die.ok, die.event) == (False, 3)
    assert not verdict(lambda data: data["events"][-1].update(seats=[1])).ok
    assert not verdict(lambda data: data["events"].insert(0, {"event": "undo"})).ok
    assert not verdict(lambda data: data.update(winners=[0], winner=0)).ok
    assert not verdict(lambda data: data["dice"].update(secret=None)).ok
