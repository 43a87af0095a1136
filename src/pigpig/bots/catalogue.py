"""Bots by name."""

import re

from pigpig.bots.bot import Bot
from pigpig.bots.builtin import CoinFlip, Perfect, Target
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput, Rules
from pigpig.engine.house import did_you_mean, plain_name
from pigpig.engine.rules import MAX_GOAL, check_number
from pigpig.messages import _, paragraph
from pigpig.record.setup import IMPORTED


def _keep_pace(mine: int, leader: int, rules: Rules) -> int:
    """Neller and Presser, "Practical Play of the Dice Game Pig", 2010.

    Their end race starts at 71 of 100; at other goals it starts 29 short of the goal.
    """
    if max(mine, leader) >= rules.goal - 29:
        return rules.goal
    return 21 + (leader - mine + 4) // 8


_NAMED: dict[str, Bot] = {
    "keep-pace": Target("keep-pace", _keep_pace),
    "random": CoinFlip("random"),
    "optimal": Perfect("optimal"),
    **{monster.bot.spec: monster.bot for monster in MONSTERS},
    **{monster.name.lower(): monster.bot for monster in MONSTERS},
}


def builtin_bot(spec: str) -> Bot:
    """A built-in bot by name, in any letter case. It never reads a file. Raises `BadInput`."""
    if spec.endswith(IMPORTED):
        raise BadInput(
            _("That game was imported, and its bot's file is not run. Start a new game.")
        )
    name = plain_name(spec)
    if name in _NAMED:
        return _NAMED[name]
    if hold := re.fullmatch(r"hold-?(?:at-)?([0-9]{1,9})", name):
        points = int(hold[1])
        check_number(_("The N in hold-N"), points, 1, MAX_GOAL)
        return Target(f"hold-{points}", lambda mine, leader, rules: points, fixed=True)
    unknown = _("There is no bot {name}.", name=f"{spec!r:.40}")
    raise BadInput(paragraph(unknown, did_you_mean(name, ("hold-20", *_NAMED))))


def find_bot(spec: str, trust: bool = False) -> Bot:
    """A built-in bot, or the bot in a Python file, freshly loaded. Raises `BadInput`."""
    spec = spec.removeprefix("bot:")
    if not spec.lower().endswith(".py"):
        return builtin_bot(spec)
    from pigpig.bots.running.file_bot import FileBot

    bot = FileBot(spec, trust)
    bot.playing()
    return bot
