"""The Windows console, against a stand-in for msvcrt that keeps a key's second half as it does."""

import runpy
import sys
from types import SimpleNamespace

from pigpig.terminal.tty import console


def test_half_an_arrow_key_is_never_a_hold(monkeypatch):
    keys, second_half = ["\xe0H", "r", "\0;", "\xe0P", "à", " "], []

    def getwch():
        if not second_half:
            second_half.extend(keys.pop(0))
        return second_half.pop(0)

    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "ctypes", SimpleNamespace())
        windows.setitem(sys.modules, "msvcrt", SimpleNamespace(kbhit=keys.__len__, getwch=getwch))
        windows.setattr(sys, "platform", "win32")
        keyboard = runpy.run_path(console.__file__)["Console"]()
    assert [keyboard.take() for _ in range(5) if keyboard.waiting(0)] == [
        "up",
        "r",
        "down",
        "à",
        " ",
    ]
