"""Who wins how often: exactly where that fits, and otherwise by simulation."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigpig.analysis.evaluate import TooLong, can_evaluate, evaluate
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.bots.bot import Prepared, Task
from pigpig.bots.code.bots import seed_for
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, OwnDice, Rules
from pigpig.engine.faces import AnyDice, read_dice
from pigpig.lab.arguments import CLASSIC, AnyBot, as_bot, check_games, prepare
from pigpig.lab.simulation import Watcher, sample, strategies_of

Interval = tuple[float, float]

ENDLESS_GAMES = 100  # Where games are all but endless, most of these run to the cap.


@dataclass(frozen=True)
class Match:
    """Each bot's chance: `seated` when the first starts, and `mean` over who starts.

    Unless they are `exact`, `why` says why not, and each of the two comes from `games` games of
    its own, with 95% intervals. The `unfinished` among those were stopped, and won by nobody.
    """

    names: tuple[str, ...]
    seated: tuple[float, ...]
    mean: tuple[float, ...]
    exact: bool = True
    why: str | None = None
    games: int | None = None
    unfinished: int = 0
    seated_intervals: tuple[Interval, ...] | None = None
    mean_intervals: tuple[Interval, ...] | None = None


def match(
    *bots: AnyBot,
    rules: Rules = CLASSIC,
    dice: AnyDice = None,
    games: int | None = None,
    seed: int = 0,
    trust: bool = False,
    progress: Progress = quietly,
) -> Match:
    """Seat 2 to 10 bots in this order. Giving `games` asks for a simulation.

    `dice` is each bot's own die, or None for the table's dice. Files run confined unless you
    `trust` them. Raises `BadInput` if a bot cannot be found, or breaks down.
    """
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise BadInput(f"A match takes {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}.")
    check_games(games)
    found, own = [as_bot(bot, trust) for bot in bots], read_dice(dice, len(bots))
    ready: dict[tuple[str, Task], Prepared] = {}
    seats = []
    for seat, bot in enumerate(found):
        task = Task(rules, len(bots), seed, dice=own[seat:] + own[:seat])
        if (bot.spec, task) not in ready:
            report = part(progress, 0.3 * seat / len(bots), 0.3 / len(bots))
            ready[bot.spec, task] = prepare(bot, task, report)
        seats.append(ready[bot.spec, task])
    return play(seats, rules, games, seed, part(progress, 0.3, 0.7), dice=own)


def play(
    seats: Sequence[Prepared],
    rules: Rules,
    games: int | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    watch: Watcher | None = None,
    dice: OwnDice = (),
) -> Match:
    """The match between bots that are ready. `watch` sees the games behind `mean`."""
    names, strategies = tuple(seat.bot.name for seat in seats), strategies_of(seats)
    why = "a number of games was given"
    if strategies is None:
        why = "; ".join(dict.fromkeys(f"{p.bot.name}: {p.why}" for p in seats if p.why))
    elif games is None and not can_evaluate(rules, len(seats), dice=dice):
        why = f"{len(seats)} players to {rules.goal:,} is too large to work out exactly"
        if dice and len(seats) > 2 and len(set(dice)) > 1:
            why = "with different dice, only two players are worked out exactly"
    elif games is None:
        try:
            exact = evaluate(rules, strategies, progress=progress, dice=dice)
            return Match(names, exact.seated, exact.mean)
        except TooLong:
            why, games = "these games are all but endless", ENDLESS_GAMES
    games = games or usual_games(seats, rules)
    seated = sample(seats, rules, games, seed_for(seed, 0), 0, part(progress, 0, 0.5), dice=dice)
    mean = sample(
        seats, rules, games, seed_for(seed, 1), None, part(progress, 0.5, 0.5), watch, dice=dice
    )
    stopped = seated.unfinished + mean.unfinished
    intervals = seated.intervals, mean.intervals
    return Match(names, seated.chances, mean.chances, False, why, games, stopped, *intervals)


def usual_games(seats: Sequence[Prepared], rules: Rules) -> int:
    """As many games as take a few seconds: fewer for bots that must be asked, or a long game."""
    games = 200_000
    if strategies_of(seats) is None:
        games = 2_000 if any(seat.remembers for seat in seats) else 10_000
    return max(100, games * 100 // max(100, rules.goal))
