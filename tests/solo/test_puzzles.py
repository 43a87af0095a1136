import re

import pytest

from pigpig import Game, Rules, solve
from pigpig.engine import PRESETS
from pigpig.judging.puzzles import CLEAR, puzzle
from pigpig.presenter.puzzles import why
from pigpig.record.run import Run
from pigpig.shapes import read, write
from pigpig.store import LOCAL, Database
from pigpig.store.runs import RunStore
from pigpig.table.puzzles import RULES


def check_reason(text, game, odds):
    """Every number and claim in the sentence, worked out afresh."""
    (banked, rival), turn, goal = game.scores, game.turn, game.rules.goal
    outcomes = game.rules.outcomes.items()
    gain = sum(outcome.points * chance for outcome, chance in outcomes)
    loss = sum(p * (turn + banked * (o.kind == "wipe")) for o, p in outcomes if o.kind != "gain")
    facts = {
        r"[Tt]hey need (?:only )?(\d+)": goal - rival,
        r"(?:You need only|you only|leave you) (\d+) (?:more|short)": goal - banked - turn,
        r"(\d+) behind": rival - banked - turn,
        r"(\d+) ahead": banked + turn - rival,
        r"(\d+) (?:this turn|is too much|leaves)": turn,
        r"adds ([\d.]+)": round(gain, 1),
        r"loses (\d+\.\d)": round(loss, 1),
    }
    checked = [(float(m[1]), fact) for key, fact in facts.items() if (m := re.search(key, text))]
    assert len(checked) == len(re.findall(r"\d[\d.]*", text)) > 0, text
    assert all(said == pytest.approx(fact, abs=0.11) for said, fact in checked), text
    assert "probably loses" not in text or odds.hold < 1 / 3
    assert "even bet" not in text or loss == pytest.approx(gain, rel=0.11, abs=0.11)
    assert "too much to risk" not in text or (loss > gain and odds.best == "hold")


@pytest.mark.parametrize(
    "rules", [RULES, PRESETS["two-dice"], PRESETS["piglet"]], ids=lambda r: r.name
)
def test_a_run_is_clear_balanced_ever_harder_and_explained_truly(rules):
    run = [puzzle(rules, 7, number) for number in range(20)]
    for asked in run:
        game = Game.new(rules, scores=asked.game.scores, turn=asked.game.turn)
        assert game.can_hold
        assert asked.odds == solve(rules).odds(game)
        assert asked.gap >= CLEAR
        check_reason(str(why(asked)), *asked)
    assert len({asked.game for asked in run}) == 20
    assert sum(asked.odds.best == "roll" for asked in run) == 10
    assert sum(asked.gap for asked in run[:5]) > sum(asked.gap for asked in run[-5:])
    if rules is RULES:
        fooled = [(asked.game.turn < 20) != (asked.odds.best == "roll") for asked in run]
        assert not any(fooled[:5])
        assert sum(fooled[10:]) >= 5
        assert not any(1 in (*asked.game.scores, asked.game.turn) for asked in run)


def answers(seed, right):
    best = [puzzle(RULES, seed, number).odds.best for number in range(right + 1)]
    return "\n".join([*best[:-1], "what", {"roll": "h", "hold": "r"}[best[-1]], ""])


def test_a_run_ends_at_the_first_miss_and_the_best_is_kept(pigpig):
    first = pigpig("puzzles", "--name", "Ann", "--seed", 1, stdin=answers(1, 3)).stdout
    assert (first.count("Right,"), first.count("Not quite"), first.count("Please type")) == (
        3,
        1,
        1,
    )
    assert first.endswith("3 in a row: your best run yet!\n")
    assert pigpig("puzzles", "--seed", 2, stdin=answers(2, 1)).stdout.endswith("Your best is 3.\n")
    assert "practice" in pigpig("puzzles", "--seed", 1, stdin=answers(1, 5)).stdout
    pigpig("puzzles", "--seed", 3, stdin=puzzle(RULES, 3, 0).odds.best + "\nq\n")
    resumed = pigpig("puzzles").stdout
    assert "Your best run is 3." in resumed
    assert "Puzzle 2." in resumed
    assert "make no puzzles" in pigpig("puzzles", "--goal", 5, status=2).stderr
    assert "The seed" in pigpig("puzzles", "--seed", 10**30, status=2).stderr


def test_a_run_is_stored_once_and_only_ever_gets_further():
    runs = RunStore(Database(), LOCAL)
    run = Run.new("Zoë", Rules(goal=50, sides=4), -5).after(True)
    ended = read(write(run.after(True).after(False)), Run)
    retry = ended._replace(name="ZOË", started="2030-01-01T00:00:00Z", solved=9)
    assert [runs.save(each) for each in (run, run, ended, run, retry)] == [1, 0, 1, 0, 0]
    assert runs.all() == [ended]
    assert (runs.best("zoë", run.rules), runs.best("Zoë", RULES)) == (2, 0)
