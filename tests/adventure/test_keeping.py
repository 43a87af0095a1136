"""A run at the command line: played, stopped, checked and moved."""

import json

from adventure.runs import begun, finished, steps

from pigpig.record.format import export
from pigpig.store import Database
from pigpig.store.adventures import AdventureStore


def stored(id):
    return AdventureStore(Database()).find(id)


def test_a_run_resumes_from_every_step_and_its_link_deals_it_again(pigpig):
    store, before = AdventureStore(Database()), None
    for run in steps(begun(seed=3)):
        store.save(run, before and len(before.events))
        before = store.find(run.id)
        assert (before.events, before.next_dice()) == (run.events, run.next_dice())
    link = pigpig("review", "--plain").stdout.split()[-1]
    first = json.loads(pigpig("adventure", "--link", link, "--json").stdout)
    assert first["offers"] == [list(die) for die in run.fights[0].offer.offers]
    assert json.loads(pigpig("resume", "--json").stdout) == first
    pigpig("resume", stdin="2\nr\n")
    events = [json.loads(line) for line in pigpig("resume", "--json").stdout.splitlines()]
    assert events[0]["faces"][0] == first["offers"][1]
    assert "another version" in pigpig("adventure", "--link", "v9" + link[2:], status=2).stderr
    trades = json.loads(pigpig("review", run.id, "--json").stdout)["trades"]
    assert [(each["choice"], len(each["offers"])) for each in trades] == [(0, 3)] * len(run.fights)


def test_a_won_run_opens_a_die_unless_it_was_seeded(pigpig):
    store = AdventureStore(Database())
    for source, status in (("seeded", 2), ("fair", 0)):
        run = finished(begun(seed=3, source=source, id=source))
        assert run.winner == 0
        store.save(run, None)
        pigpig("adventure", "--name", "Ann", "--start", "saver", status=status)


def test_a_backup_moves_runs_once_and_without_an_unfinished_secret(pigpig, tmp_path):
    done, going = finished(begun()), list(steps(begun(seed=2, id="going1")))[5]
    for run in (done, going):
        AdventureStore(Database()).save(run, None)
    (tmp_path / "all.json").write_text(backup := pigpig("export", "--all").stdout)
    assert going.setup.dice.secret not in backup
    for run in (done, going):
        pigpig("history", "--delete", run.id)
    assert "2 adventures" in pigpig("import", "all.json").stdout
    assert "adventure" not in pigpig("import", "all.json").stdout
    assert stored(done.id) == done
    moved = finished(stored(going.id))
    AdventureStore(Database()).save(moved, len(going.events))
    assert "fresh dice" in pigpig("verify", going.id).stdout


def test_a_changed_run_neither_verifies_nor_imports(pigpig, tmp_path):
    def verified(record, status):
        (tmp_path / "run.json").write_text(json.dumps(record))
        result = pigpig("verify", "run.json", status=status)
        return result.stdout + result.stderr

    dealt, rolled = (json.loads(json.dumps(export(finished(begun())))) for _ in range(2))
    assert "offers are those promised" in verified(dealt, 0)
    rolled["events"][2]["dice"] = [rolled["events"][2]["dice"][0] % 6 + 1]
    assert "Event 3 has a wrong die" in verified(rolled, 1)
    dealt["events"][0]["offers"][2] = ["bust", 50]
    assert "fight 1 are not those promised" in verified(dealt, 1)
    assert "cannot be added" in pigpig("import", "run.json", status=2).stderr
