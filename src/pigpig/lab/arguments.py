"""What the lab's functions take: bots in any form, rules, and a number of games."""

import os

from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.simulate import MAX_GAMES
from pigpig.bots import Bot, builtin_bot
from pigpig.bots.bot import Prepared, Task
from pigpig.bots.code.asking import RollAgain
from pigpig.bots.code.bots import FunctionBot
from pigpig.bots.running.file_bot import FileBot
from pigpig.engine import BadInput, Rules
from pigpig.engine.rules import check_number, check_rules

AnyBot = str | os.PathLike[str] | RollAgain | Bot
CLASSIC = Rules.preset("classic")


def as_bot(bot: AnyBot, trust: bool = False) -> Bot:
    """The bot for a name, a file or a function. A file is not read yet. Raises `BadInput`."""
    if isinstance(bot, Bot):
        return bot
    if callable(bot):
        return FunctionBot(bot)
    if isinstance(bot, list | tuple):
        raise BadInput("Give the bots one by one, not in a list: put * in front of the list.")
    if not isinstance(bot, str | os.PathLike):
        raise BadInput(f"A bot is a name, a Python file or a function, not {bot!r:.40}.")
    spec = os.fspath(bot).removeprefix("bot:")
    if spec.lower().endswith(".py"):
        return FileBot(spec, trust)
    try:
        return builtin_bot(spec)
    except BadInput:
        if os.path.isfile(f"{spec}.py"):  # noqa: PTH113
            raise BadInput(f"There is no bot {spec!r}. Did you mean {spec}.py?") from None
        if os.path.exists(spec):  # noqa: PTH110
            raise BadInput(f"{spec} is not a bot. A bot's file ends in .py.") from None
        raise


def prepare(bot: AnyBot, task: Task, progress: Progress = quietly) -> Prepared:
    """The bot with its strategy, if it has one. Raises `BadInput`."""
    check_rules(task.rules)
    return as_bot(bot).prepare(task, progress)


def check_games(games: int | None) -> None:
    """Raise `BadInput` for a number of games that makes no sense."""
    if games is not None:
        check_number("The number of games", games, 1, MAX_GAMES)
