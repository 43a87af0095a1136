"""Every test gets a home of its own; solved tables are shared, since they never differ."""

import os
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PIGPIG_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

if sys.platform == "win32":  # These need a pty, POSIX signals or resource limits.
    collect_ignore_glob = [
        *("*/test_screen.py", "*/test_durability.py", "web/test_serve.py", "bots/test_files.py"),
        *("commands/test_solve.py", "commands/test_tournament.py"),
    ]

# A shell's background job ignores Ctrl-C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """A folder that all of this run's processes share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory, run_folder):
    """The home of fixtures that outlive one test."""
    folder = tmp_path_factory.mktemp("session-home")
    (run_folder / "cache").mkdir(exist_ok=True)
    (folder / "cache").symlink_to(run_folder / "cache", target_is_directory=True)
    os.environ["PIGPIG_HOME"] = str(folder)
    os.environ["PIGPIG_COMMAND"] = "pigpig"  # Whether or not it is on the path.
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, session_home, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(session_home / "cache", target_is_directory=True)
    monkeypatch.setenv("PIGPIG_HOME", str(folder))
    return folder


@pytest.fixture
def pigpig(tmp_path):
    """Run the command in a scratch folder, and check its exit status."""

    def run(*args, stdin="", status=0, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "pigpig", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            timeout=300,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stdout[-2000:] + result.stderr[-2000:]
        return result

    return run
