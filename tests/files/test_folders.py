"""Saved games are for their owner's eyes, whichever command made the folder."""

import os
import sys

import pytest

from pigpig.store.database import Database

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


def open_to_others(*paths):
    return [path.name for path in paths if path.stat().st_mode & 0o077]


def test_a_home_that_was_left_open_is_closed(home):
    earlier = Database()
    with earlier.writing():
        pass
    files = [*home.glob("games.*")]
    for path in home, *files:
        path.chmod(0o755)
    later = Database()
    later.read("SELECT * FROM games")
    assert len(files) == 3 and open_to_others(home, *files) == []
    earlier.close(), later.close()


def test_a_folder_that_holds_other_things_is_left_open_but_the_games_are_not(home):
    (home / "notes.txt").touch()
    home.chmod(0o755)
    before = os.umask(0o022)
    try:
        with (database := Database()).writing():
            pass
    finally:
        os.umask(before)
    assert open_to_others(home, *home.glob("games.*")) == [home.name]
    assert database.read("PRAGMA fullfsync")[0][0] == 1
    database.close()
