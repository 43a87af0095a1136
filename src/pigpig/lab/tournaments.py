"""A round robin for a class. A bot that breaks down forfeits, and the rest finish."""

import os
from collections import defaultdict
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from math import fsum, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from pigpig.analysis import solve
from pigpig.analysis.evaluate import TooLong, can_evaluate, evaluate
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.strategy import HoldAt, Policy, Strategy
from pigpig.bots import Perfect
from pigpig.bots.process import BotFailed
from pigpig.engine import Rules
from pigpig.engine.rules import check_number
from pigpig.lab.entrants import gather
from pigpig.lab.functions import FunctionBot
from pigpig.lab.matches import ENDLESS_GAMES, Interval, check_games, sample, strategies_of
from pigpig.lab.players import CLASSIC, AnyBot, Player, prepare, seed_for
from pigpig.lab.threads import each

GAMES = 2_000
WAVE = 32  # Simulated pairs between forfeits. A fixed number, so that --jobs changes nothing.

_Pair = tuple[str, str]


@dataclass(frozen=True)
class Standing:
    """A bot's `mean` chance over all its rivals; None if every other bot forfeited.

    If any of its pairs was simulated it is not `exact`, and has a 95% `interval`. `why` is set
    for a bot that is itself the cause. Bots with the same mean share a `rank`.
    """

    rank: int
    name: str
    mean: float | None
    exact: bool
    interval: Interval | None
    why: str | None


@dataclass(frozen=True)
class Forfeit:
    """A bot that broke down. The `reason` is a whole message, with the file and the line."""

    name: str
    file: str
    line: int | None
    reason: str


@dataclass(frozen=True)
class Tournament:
    """`pairs[a][b]` is a's chance against b, averaged over who starts, in the ranking's order.

    The `estimated` pairs were simulated, with `games` games each. `skipped` is whatever else
    the folders held.
    """

    rules: Rules
    ranking: tuple[Standing, ...]
    pairs: dict[str, dict[str, float]]
    estimated: tuple[_Pair, ...]
    forfeits: tuple[Forfeit, ...]
    skipped: tuple[str, ...]
    games: int
    seed: int

    def html(self) -> str:
        """The report: one page that needs no other file."""
        from pigpig.lab.report import report

        return report(self)


class _Result(NamedTuple):
    chances: tuple[float, ...]
    games: int = 0  # None were played for an exact result.
    source: _Pair = ("", "")  # The pair that met, if this one plays just like it.


def tournament(
    *bots: AnyBot,
    rules: Rules = CLASSIC,
    games: int = GAMES,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Tournament:
    """Every bot against every other. A folder stands for the Python files in it.

    The result depends on the seed, and not on `jobs` or the order of the bots.
    """
    check_games(games)
    jobs = min(os.cpu_count() or 1, 256) if jobs is None else jobs
    check_number("The number of jobs", jobs, 1, 256)
    entrants, skipped = gather(bots)
    if any(isinstance(bot, Perfect) for bot in entrants.values()):
        solve(rules, progress=part(progress, 0, 0))
    # Functions share this process's `random`, so they take turns.
    askers = 1 if any(isinstance(bot, FunctionBot) for bot in entrants.values()) else jobs
    players: dict[str, Player] = {}
    results: dict[_Pair, _Result] = {}
    failures: dict[tuple[str, ...], tuple[str, BotFailed]] = {}

    def enter(name: str, alive: Progress) -> None:
        try:
            players[name] = prepare(entrants[name], rules, seed=seed, progress=alive)
        except BotFailed as failure:
            failures[name,] = name, failure

    def meet(pair: _Pair, alive: Progress) -> None:
        seats = [players[name] for name in pair]
        try:
            results[pair] = _meet(seats, rules, games, seed_for(seed, *pair), alive)
        except BotFailed as failure:
            failures[pair] = pair[failure.bot is seats[1].bot], failure

    each(enter, list(entrants), askers, part(progress, 0, 0.4))
    pairs = list(combinations(sorted(players), 2))
    stand_ins = _stand_ins(players, pairs, can_evaluate(rules, 2))
    needed = [pair for pair, (other, _) in stand_ins.items() if other == pair]
    live = [pair for pair in needed if any(players[name].strategy is None for name in pair)]
    live.sort(key=lambda pair: seed_for(*pair))
    share = 0.6 * 50 * len(live) / (50 * len(live) + len(needed) + 1)
    for start in range(0, len(live), WAVE):
        out = {name for name, _ in failures.values()}
        wave = [pair for pair in live[start : start + WAVE] if out.isdisjoint(pair)]
        size = share * min(WAVE, len(live) - start) / len(live)
        each(meet, wave, askers, part(progress, 0.4 + share * start / len(live), size))
    each(meet, sorted(set(needed) - set(live)), jobs, part(progress, 0.4 + share, 0.6 - share))
    for pair, (other, step) in stand_ins.items():
        if other in results:
            results[pair] = _Result(results[other].chances[::step], results[other].games, other)

    broken = dict(failures[key] for key in sorted(failures, reverse=True))
    forfeits = [Forfeit(name, f.file, f.line, str(f)) for name, f in sorted(broken.items())]
    results = {pair: results[pair] for pair in pairs if broken.keys().isdisjoint(pair)}
    ranking = _rank({name: p for name, p in players.items() if name not in broken}, results)
    names = [standing.name for standing in ranking]
    table = {a: {b: _side(results, a, b)[0] for b in names if b != a} for a in names}
    estimated = tuple(pair for pair, result in results.items() if result.games)
    return Tournament(rules, ranking, table, estimated, tuple(forfeits), (*skipped,), games, seed)


def _meet(seats: list[Player], rules: Rules, games: int, seed: int, alive: Progress) -> _Result:
    if (strategies := strategies_of(seats)) and can_evaluate(rules, 2):
        try:
            return _Result(evaluate(rules, strategies, progress=alive).mean)
        except TooLong:
            games = min(games, ENDLESS_GAMES)
    return _Result(sample(seats, rules, games, seed, None, alive, threads=1).chances, games)


def _stand_ins(
    players: dict[str, Player], pairs: list[_Pair], exact: bool
) -> dict[_Pair, tuple[_Pair, int]]:
    """For each pair, the first one that plays just like it, and -1 if that is the other way round.

    Half a class may hand in hold-20. Those bots must share a rank, and one answer does for all.
    """
    plays = {
        name: _fingerprint(player.strategy) if exact and player.strategy is not None else name
        for name, player in players.items()
    }
    firsts: dict[tuple[str, str], tuple[_Pair, int]] = {}
    for one, other in pairs:
        firsts.setdefault((plays[one], plays[other]), ((one, other), 1))
        firsts.setdefault((plays[other], plays[one]), ((one, other), -1))
    return {(one, other): firsts[plays[one], plays[other]] for one, other in pairs}


def _fingerprint(strategy: Strategy) -> str:
    match strategy:
        case HoldAt(table) | Policy(table):
            array = np.asarray(table)
            return f"{array.dtype} {array.shape} {sha256(array.tobytes()).hexdigest()}"
    return repr(strategy)


def _side(results: dict[_Pair, _Result], name: str, rival: str) -> tuple[float, float]:
    """One bot's chance against another, and that figure's variance."""
    chances, games, _ = results[min(name, rival), max(name, rival)]
    chance = chances[name > rival]
    # Two wins and two losses more (Agresti and Coull), or a clean sweep would look certain.
    hedged = (chance * games + 2) / (games + 4)
    return chance, hedged * (1 - hedged) / (games + 4) if games else 0.0


def _rank(players: dict[str, Player], results: dict[_Pair, _Result]) -> tuple[Standing, ...]:
    figures = {}
    for name in players:
        sides = {rival: _side(results, name, rival) for rival in players if rival != name}
        if not sides:
            return (Standing(1, name, None, True, None, None),)
        errors: dict[_Pair, float] = defaultdict(float)  # Pairs that share games err together.
        for rival, (_, variance) in sides.items():
            errors[results[min(name, rival), max(name, rival)].source] += sqrt(variance)
        total = fsum(chance for chance, _ in sides.values())
        figures[name] = (
            total / len(sides),
            NormalDist().inv_cdf(0.975) * hypot(*errors.values()) / len(sides),
        )
    ranks = {
        name: 1 + sum(other > mean + 1e-12 for other, _ in figures.values())
        for name, (mean, _) in figures.items()
    }
    ranking = []
    for name in sorted(players, key=lambda name: (ranks[name], name)):
        mean, margin = figures[name]
        interval = (max(0.0, mean - margin), min(1.0, mean + margin)) if margin else None
        why = players[name].why or None
        ranking.append(Standing(ranks[name], name, mean, not margin, interval, why))
    return tuple(ranking)
