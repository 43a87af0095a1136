"""Any kind of bot, made ready for the mathematics: as a table where possible."""

import os
from contextlib import closing
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from pigpig.analysis.evaluate import optimal_plans
from pigpig.analysis.limits import MAX_SOLVED_GOAL, check_solvable
from pigpig.analysis.progress import quietly
from pigpig.analysis.roll import roll_of
from pigpig.analysis.strategy import Coin, HoldAt, Optimal, Planner, Policy, Strategy
from pigpig.bots import Bot, CoinFlip, Perfect, Target, builtin_bot
from pigpig.bots.asking import RollAgain
from pigpig.bots.files import FileBot
from pigpig.bots.process import Progress
from pigpig.bots.tabulate import TOO_LARGE, Job, possible_turns
from pigpig.engine import BadInput, Rules
from pigpig.engine.rules import check_rules
from pigpig.lab.functions import FunctionBot

AnyBot = str | os.PathLike[str] | RollAgain | Bot
CLASSIC = Rules.preset("classic")


class Player(NamedTuple):
    """A bot with its `strategy`; or with none, and `why` it has to be asked move by move."""

    bot: Bot
    strategy: Strategy | None
    why: str = ""
    remembers: bool = False


def seed_for(*parts: object) -> int:
    """A seed of 63 bits that depends on these parts and nothing else."""
    return int.from_bytes(sha256(ascii(parts).encode()).digest()[:8]) >> 1


def as_bot(bot: AnyBot) -> Bot:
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
        return FileBot(spec)
    try:
        return builtin_bot(spec)
    except BadInput:
        if os.path.isfile(f"{spec}.py"):  # noqa: PTH113
            raise BadInput(f"There is no bot {spec!r}. Did you mean {spec}.py?") from None
        if os.path.exists(spec):  # noqa: PTH110
            raise BadInput(f"{spec} is not a bot. A bot's file ends in .py.") from None
        raise


def prepare(
    bot: Bot,
    rules: Rules,
    players: int = 2,
    *,
    seed: int = 0,
    alone: bool = False,
    progress: Progress = quietly,
) -> Player:
    """Tabulate the bot if it allows that. Raises `BotFailed` if it breaks down."""
    check_rules(rules)
    if isinstance(bot, Target):
        if bot.spec.startswith("hold-"):
            return Player(bot, HoldAt(bot.target(0, 0, rules)))
        if rules.goal > MAX_SOLVED_GOAL:
            return Player(bot, None, TOO_LARGE)
        scores = range(rules.goal)
        targets = [[bot.target(mine, leader, rules) for leader in scores] for mine in scores]
        return Player(bot, HoldAt(np.array(targets)))
    if isinstance(bot, CoinFlip):
        return Player(bot, Coin())
    if isinstance(bot, Perfect):
        check_solvable(rules)
        return Player(bot, Optimal())
    assert isinstance(bot, FileBot | FunctionBot)
    job = Job(rules.goal, players, roll_of(rules).points, alone)
    with closing(bot.start(seed_for(seed, "table"), progress)) as running:
        table = running.tabulate(job)
        if isinstance(table, str):
            return Player(bot, None, table, running.remembers(job))
    return Player(bot, _strategy(table, job))


def _strategy(table: bytes | bytearray, job: Job) -> Strategy:
    """The table; or, since most bots hold from some point on, only those points."""
    goal, rivals = job.goal, job.players - 1
    looks = len(table) > goal**2
    rolls = np.frombuffer(table, np.bool_).reshape(goal, *[goal if looks else 1] * rivals, goal)
    if rivals == 1 or not looks:
        turns = np.array([*(turn for turn in possible_turns(job) if turn < goal), goal])
        choices = rolls.reshape(goal, -1, goal)[..., turns[:-1]]
        if not (choices[..., 1:] > choices[..., :-1]).any():
            return HoldAt(turns[choices.sum(axis=-1)].astype(np.int16))
    return Policy(rolls)


def planner(player: Player, rules: Rules) -> Planner:
    """Looks up a turn's plan from the banked score and the rivals'. Not for a bot to be asked."""
    bot, goal = player.bot, rules.goal
    if isinstance(bot, Target):
        return lambda score, rivals: bot.target(score, max(rivals), rules).__gt__
    match player.strategy:
        case HoldAt(targets):
            table = np.broadcast_to(targets, (goal, goal))
            return lambda score, rivals: table.item(score, max(rivals)).__gt__
        case Policy(rolls):
            table = np.asarray(rolls)
            if table.size == goal**2:  # It never looks at its rivals.
                return lambda score, rivals: table[score].item
            return lambda score, rivals: table[score][rivals].item
        case Coin():
            return lambda score, rivals: lambda turn: 0.5
    return optimal_plans(rules)
