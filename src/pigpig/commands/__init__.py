"""The `pigpig` command. Each public module in this package is the subcommand of that name."""

import gc

from pigpig.commands._main import main

__all__ = ["main"]

gc.set_threshold(20_000)  # Starting makes little garbage, and looking for it delays a game.
