"""Solved tables on disk and in memory."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numba
import numpy as np
import pytest

import pigpig
from pigpig import BadInput, Game, Rules, solve
from pigpig.analysis import cache, is_solved, solver
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.kernels import native
from pigpig.analysis.simulate import simulate
from pigpig.analysis.strategy import HoldAt

RULES = Rules(goal=10)
FIRST = pytest.approx(0.709424322598, abs=1e-12)


@pytest.fixture(autouse=True)
def folder(tmp_path, home, monkeypatch):
    monkeypatch.setenv("PIGPIG_HOME", str(tmp_path / "own"))
    return tmp_path / "own" / "cache"


def computes(rules=RULES):
    """Whether a new process would have to work the table out."""
    solver._remembered.clear()
    seen = []
    assert solve(rules, progress=seen.append).residual <= 1e-12
    return bool(seen)


def python(code, **env):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, text=True, env={**os.environ, **env}, timeout=120)


def test_a_table_is_solved_once():
    assert not is_solved(RULES)
    assert computes()
    assert is_solved(RULES)
    assert not computes()
    assert not computes(Rules(goal=10, roll_off=True, must_roll=True))
    assert computes(Rules(goal=11))
    assert computes(Rules(goal=10, bust=(2,)))


def test_a_rule_that_is_not_modelled_never_gets_the_old_odds():
    @dataclass(frozen=True, kw_only=True)
    class NewRules(Rules):
        exact_finish: bool = True

    solve(RULES)
    rules = NewRules(goal=10)
    for refuse in (
        solve,
        is_solved,
        lambda rules: solve(RULES).odds(Game.new(rules)),
        lambda rules: evaluate(rules, [HoldAt(5)] * 2),
        lambda rules: simulate(rules, [HoldAt(5)] * 2, 1),
    ):
        with pytest.raises(BadInput, match="does not model the rule exact_finish"):
            refuse(rules)


def test_a_new_method_ignores_old_tables(monkeypatch):
    solve(RULES)
    monkeypatch.setattr(cache, "METHOD", cache.METHOD + 1)
    assert computes()


def test_no_cache_reads_and_writes_nothing(folder):
    assert solve(RULES, cache=False).chances[0] == FIRST
    assert not folder.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-9],
        lambda content: content + b"x",
        lambda content: bytes(len(content)),
        lambda content: content[:5] + bytes([content[5] ^ 1]) + content[6:],
    ],
)
def test_a_damaged_table_is_rebuilt(folder, damage):
    solve(RULES)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert computes()
    assert not computes()
    assert solve(RULES).chances[0] == FIRST


def test_another_games_table_is_not_believed(folder):
    solve(RULES)
    (path,) = folder.iterdir()
    solve(Rules(goal=10, bust=(2,)))
    (other,) = set(folder.iterdir()) - {path}
    other.replace(path)
    assert computes()


def test_an_unwritable_cache_is_no_failure(folder):
    folder.parent.write_text("a file where the folder should be")
    assert solve(RULES).chances[0] == FIRST


def test_stopping_leaves_nothing_behind(folder):
    def stop(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(RULES, progress=stop)
    assert not folder.exists()
    assert solve(RULES).chances[0] == FIRST


def test_threads_share_one_solve(folder):
    with ThreadPoolExecutor(8) as pool:
        solutions = list(pool.map(solve, [Rules(goal=200)] * 8))
    assert len({(solution.seconds, solution.chances) for solution in solutions}) == 1
    assert len(list(folder.iterdir())) == 1


def test_the_cache_and_the_memory_are_bounded(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 30_000)
    monkeypatch.setattr(solver, "MAX_REMEMBERED", 32)
    for goal in range(1, 41):
        solve(Rules(goal=goal))
    assert 0 < sum(path.stat().st_size for path in folder.iterdir()) <= 30_000
    assert len(solver._remembered) == solver.MAX_REMEMBERED
    assert not computes(Rules(goal=40))


def test_a_cached_table_needs_no_heavy_import():
    solve(RULES)
    code = """
import sys
from pigpig import Game, Rules, solve
from pigpig.analysis import fair_start
rules = Rules(goal=10)
solve(rules).odds(Game.new(rules, 10)), fair_start(rules, 4)
print(solve(rules).odds(Game.new(rules)).win, *{"numba", "numpy"} & set(sys.modules))
"""
    assert float(python(code)) == FIRST


@pytest.mark.slow
def test_an_install_where_numba_cannot_write(tmp_path):
    """Files stand where every cache folder would go, which stops even an administrator."""
    copy = tmp_path / "site" / "pigpig"
    shutil.copytree(
        Path(pigpig.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    blocked = copy / "analysis" / "kernels" / "__pycache__"
    blocked.touch()
    homes = ("HOME", "LOCALAPPDATA", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "PIGPIG_HOME")
    code = "import pigpig; print(pigpig.__file__, pigpig.solve(pigpig.Rules(goal=10)).chances[0])"
    printed = python(code, PYTHONPATH=str(copy.parent), **dict.fromkeys(homes, str(blocked)))
    file, chance = printed.rsplit(maxsplit=1)
    assert (Path(file).parent, float(chance)) == (copy, FIRST)


@pytest.mark.slow
def test_damaged_machine_code_is_compiled_again(tmp_path):
    code = "import pigpig; print(pigpig.solve(pigpig.Rules(goal=10), cache=False).chances[0])"
    assert float(python(code, NUMBA_CACHE_DIR=str(tmp_path / "code"))) == FIRST
    (index,) = (tmp_path / "code").rglob("rounds*.nbi")
    whole = index.read_bytes()
    index.write_bytes(whole[:50])
    assert float(python(code, NUMBA_CACHE_DIR=str(tmp_path / "code"))) == FIRST
    assert len(index.read_bytes()) == len(whole)


def test_numba_still_honours_its_private_switch_for_reference_counting():
    """With the switch off, compiled code cannot allocate."""
    assert numba.njit(lambda: np.zeros(2).size)() == 2
    with pytest.raises(Exception, match="NRT"):
        numba.njit(**native.OPTIONS)(lambda: np.zeros(2).size)()
