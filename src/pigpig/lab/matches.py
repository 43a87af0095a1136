"""Who wins how often: exactly where that fits, and otherwise by simulation."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigpig.analysis.evaluate import TooLong, can_evaluate, evaluate
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.simulate import MAX_GAMES, Simulation, simulate
from pigpig.analysis.strategy import Strategy
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Rules
from pigpig.engine.rules import check_number
from pigpig.lab.live import Watcher, play_live
from pigpig.lab.players import CLASSIC, AnyBot, Player, as_bot, prepare, seed_for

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
    games: int | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Match:
    """Seat 2 to 10 bots in this order. Giving `games` asks for a simulation.

    Raises `BadInput` if a bot cannot be found, or breaks down.
    """
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise BadInput(f"A match takes {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}.")
    check_games(games)
    found = [as_bot(bot) for bot in bots]
    ready: dict[int, Player] = {}
    firsts = [bots.index(bot) for bot in bots]  # A bot in several seats is tabulated once.
    for seat in sorted(set(firsts)):
        report = part(progress, 0.3 * seat / len(bots), 0.3 / len(bots))
        ready[seat] = prepare(found[seat], rules, len(bots), seed=seed, progress=report)
    return play([ready[seat] for seat in firsts], rules, games, seed, part(progress, 0.3, 0.7))


def play(
    players: Sequence[Player],
    rules: Rules,
    games: int | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    watch: Watcher | None = None,
) -> Match:
    """The match between bots that are ready. `watch` sees the games behind `mean`."""
    names, strategies = tuple(player.bot.name for player in players), strategies_of(players)
    why = "a number of games was given"
    if strategies is None:
        why = "; ".join(dict.fromkeys(f"{p.bot.name}: {p.why}" for p in players if p.why))
    elif games is None and not can_evaluate(rules, len(players)):
        why = f"{len(players)} players to {rules.goal:,} is too large to work out exactly"
    elif games is None:
        try:
            exact = evaluate(rules, strategies, progress=progress)
            return Match(names, exact.seated, exact.mean)
        except TooLong:
            why, games = "these games are all but endless", ENDLESS_GAMES
    games = games or usual_games(players, rules)
    seated = sample(players, rules, games, seed_for(seed, 0), 0, part(progress, 0, 0.5))
    mean = sample(players, rules, games, seed_for(seed, 1), None, part(progress, 0.5, 0.5), watch)
    stopped = seated.unfinished + mean.unfinished
    intervals = seated.intervals, mean.intervals
    return Match(names, seated.chances, mean.chances, False, why, games, stopped, *intervals)


def sample(
    players: Sequence[Player],
    rules: Rules,
    games: int,
    seed: int,
    first: int | None,
    progress: Progress,
    watch: Watcher | None = None,
    threads: int | None = None,
) -> Simulation:
    """Simulate with the seat `first` to start, or each seat in turn if None."""
    if strategies := strategies_of(players):
        return simulate(
            rules, strategies, games, seed=seed, first=first, threads=threads, progress=progress
        )
    return play_live(players, rules, games, seed=seed, first=first, progress=progress, watch=watch)


def strategies_of(players: Sequence[Player]) -> list[Strategy] | None:
    """Everyone's strategy, unless some bot has none."""
    strategies = [player.strategy for player in players if player.strategy is not None]
    return strategies if len(strategies) == len(players) else None


def usual_games(players: Sequence[Player], rules: Rules) -> int:
    """As many games as take a few seconds: fewer for bots that must be asked, or a long game."""
    games = 200_000
    if strategies_of(players) is None:
        games = 2_000 if any(player.remembers for player in players) else 10_000
    return max(100, games * 100 // max(100, rules.goal))


def check_games(games: int | None) -> None:
    """Raise `BadInput` for a number of games that makes no sense."""
    if games is not None:
        check_number("The number of games", games, 1, MAX_GAMES)
