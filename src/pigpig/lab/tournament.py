"""A round robin for a class. A bot that breaks down forfeits, and the rest finish."""

import os
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from pigpig.analysis import check_solvable
from pigpig.analysis.evaluate import TooLong, can_evaluate, evaluate
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.bots.bot import Prepared, Task
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import seed_for
from pigpig.bots.code.signature import USUAL, Signature
from pigpig.bots.running.process import NeedsTrust
from pigpig.bots.running.scratch import Scratch
from pigpig.bots.running.stopped import YOURS
from pigpig.engine import Rules
from pigpig.engine.rules import check_number
from pigpig.files.output import make_folder
from pigpig.lab.arguments import CLASSIC, AnyBot, check_games, prepare
from pigpig.lab.entrants import Entrants, gather
from pigpig.lab.feedback import write_feedback
from pigpig.lab.match import ENDLESS_GAMES
from pigpig.lab.pages.report import report
from pigpig.lab.simulation import sample, strategies_of
from pigpig.lab.standings import Forfeit, Meeting, Pair, Results, rank, side
from pigpig.lab.threads import each
from pigpig.lab.twins import twins_of

GAMES = 2_000
WAVE = 32  # Simulated pairs between forfeits. A fixed number, so that --jobs changes nothing.


@dataclass(frozen=True)
class Tournament(Results):
    """What `tournament` returns."""

    def html(self) -> str:
        """The report: one page that needs no other file."""
        return report(self)


def tournament(
    *bots: AnyBot,
    rules: Rules = CLASSIC,
    games: int = GAMES,
    seed: int = 0,
    jobs: int | None = None,
    hand_ins: bool = False,
    function: str | None = None,
    feedback: str | os.PathLike[str] | None = None,
    trust: bool = False,
    progress: Progress = quietly,
) -> Tournament:
    """Every bot against every other. A folder stands for the Python files in it.

    A zip holds a class's hand-ins, and with `hand_ins` so does a folder. `function` is what the
    files may define in place of `roll_again(view)`. `feedback` is a folder to write pages in.
    The result depends on the seed, and not on `jobs` or the order of the bots. Files run
    confined, or not at all, unless you `trust` them.
    """
    check_games(games)
    jobs = min(os.cpu_count() or 1, 256) if jobs is None else jobs
    check_number("The number of jobs", jobs, 1, 256)
    wanted = USUAL if function is None else Signature.parse(function)
    with closing(Scratch()) as scratch:
        field = gather(bots, scratch.path, hand_ins, wanted, trust)
        if feedback is None:
            return _play(field, rules, games, seed, jobs, progress)[0]
        check_solvable(rules)
        make_folder(Path(feedback))
        result, ready = _play(field, rules, games, seed, jobs, part(progress, 0, 0.7))
        marked = {name: bot for name, bot in field.bots.items() if name not in result.needs_trust}
        write_feedback(
            Path(feedback), result, field._replace(bots=marked), ready, part(progress, 0.7, 0.3)
        )
        return result


def _play(
    field: Entrants, rules: Rules, games: int, seed: int, jobs: int, progress: Progress
) -> tuple[Tournament, dict[str, Prepared]]:
    entrants = field.bots
    askers = 1 if any(bot.shares_random for bot in entrants.values()) else jobs
    ready: dict[str, Prepared] = {}
    results: dict[Pair, Meeting] = {}
    failures: dict[tuple[str, ...], tuple[str, BotFailed]] = {}

    def enter(name: str, progress: Progress) -> None:
        try:
            ready[name] = prepare(entrants[name], Task(rules, seed=seed), progress)
        except BotFailed as failure:
            failures[name,] = name, failure

    def meet(pair: Pair, progress: Progress) -> None:
        seats = [ready[name] for name in pair]
        try:
            results[pair] = _meet(seats, rules, games, seed_for(seed, *pair), progress)
        except BotFailed as failure:
            failures[pair] = pair[failure.seat], failure

    each(enter, list(entrants), askers, part(progress, 0, 0.4))
    pairs = list(combinations(sorted(ready), 2))
    twins = twins_of(ready, rules)
    needed = [pair for pair, (other, _) in twins.items() if other == pair]
    live = [pair for pair in needed if any(ready[name].strategy is None for name in pair)]
    live.sort(key=lambda pair: seed_for(*pair))
    step = 0.6 / (len(live) + len(needed) / 50 + 1)  # A simulated pair takes 50 times as long.
    for start in range(0, len(live), WAVE):
        out = {name for name, _ in failures.values()}
        wave = [pair for pair in live[start : start + WAVE] if out.isdisjoint(pair)]
        each(meet, wave, askers, part(progress, 0.4 + step * start, step * len(wave)))
    rest, done = sorted(set(needed) - set(live)), 0.4 + step * len(live)
    each(meet, rest, jobs, part(progress, done, 1 - done))
    for pair, (other, way) in twins.items():
        if other in results:
            chances, played, _ = results[other]
            results[pair] = Meeting(chances[::way] if way else (fmean(chances),) * 2, played, other)

    broken = dict(failures[key] for key in sorted(failures, reverse=True))
    unmarked = {name: str(f) for name, f in sorted(broken.items()) if isinstance(f, NeedsTrust)}
    forfeits = [
        Forfeit(name, f.file, f.line, str(f).replace(YOURS, ""))
        for name, f in sorted(broken.items())
        if name not in unmarked
    ]
    results = {pair: results[pair] for pair in pairs if broken.keys().isdisjoint(pair)}
    ranking = rank({name: p.why for name, p in ready.items() if name not in broken}, results)
    names = [standing.name for standing in ranking]
    table = {a: {b: side(results, a, b)[0] for b in names if b != a} for a in names}
    estimated = tuple(pair for pair, result in results.items() if result.games)
    figures = rules, ranking, table, estimated, tuple(forfeits)
    absent = field.missing, field.notes | unmarked, (*unmarked,)
    return Tournament(*figures, field.skipped, games, seed, *absent), ready


def _meet(
    seats: list[Prepared], rules: Rules, games: int, seed: int, progress: Progress
) -> Meeting:
    if (strategies := strategies_of(seats)) and can_evaluate(rules, 2):
        try:
            return Meeting(evaluate(rules, strategies, progress=progress).mean)
        except TooLong:
            games = min(games, ENDLESS_GAMES)
    return Meeting(sample(seats, rules, games, seed, None, progress, threads=1).chances, games)
