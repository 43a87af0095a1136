import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_the_wheel_carries_everything_and_runs_outside_the_checkout(tmp_path, pigpig):
    site = tmp_path / "site"
    install = [
        "install",
        "-qq",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "-t",
        site,
        ROOT,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)

    def files(folder):
        paths = (path for path in (folder / "pigpig").rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in paths if "__pycache__" not in path.parts}

    assert files(site) == files(ROOT / "src")
    installed = {"PYTHONPATH": str(site), "PYTHONVERBOSE": "1"}
    result = pigpig("play", "bot:wibble", "bot:gobble", env=installed)
    assert " wins with " in result.stdout
    assert str(site / "pigpig" / "engine") in result.stderr
    assert str(ROOT / "src" / "pigpig") not in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="./play is a shell script")
@pytest.mark.parametrize("other", ["python3.12", "uv", None])
def test_set_up_looks_past_an_old_python3(tmp_path, other):
    def program(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    shutil.copy(ROOT / "scripts" / "set-up", tmp_path)
    (tmp_path / "set_up.py").write_text("import sys; print('set up', *sys.argv[1:])")
    program("python3", "exit 1")  # What the version check gives on an old one.
    if other:
        program(other, f'echo "{sys.executable}"' if other == "uv" else f'"{sys.executable}" "$@"')
    done = subprocess.run(
        [tmp_path / "set-up", "dev"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == ((0, "set up dev\n") if other else (1, ""))
    assert other or "Python 3.11 or later" in done.stderr
