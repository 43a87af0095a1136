"""Simulated games between bots that are ready. The dice stay in this process."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack

from pigpig.analysis.progress import Progress
from pigpig.analysis.simulate import Simulation, simulate
from pigpig.analysis.strategy import Strategy
from pigpig.bots.bot import Ask, Prepared, Question
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import seed_for
from pigpig.engine import OwnDice, Rules
from pigpig.lab.live import Batch, Lane, Live, answer_all
from pigpig.lab.plans import planner

Watcher = Callable[[Iterable[tuple[Question, float]]], None]


def seated(seats: Sequence[Prepared], rules: Rules, seed: int, dice: OwnDice = ()) -> Live:
    """A table for these bots."""
    plans = [
        planner(seat.strategy, rules, dice[n:] + dice[:n]) if seat.strategy else None
        for n, seat in enumerate(seats)
    ]
    return Live(plans, rules, seed, dice)


def run(
    live: Live,
    seats: Sequence[Prepared],
    game: Callable[[int], Lane],
    games: int,
    progress: Progress,
    watch: Watcher | None = None,
) -> None:
    """Play `game(number)` for every number. Raises `BotFailed`, with the seat."""
    asks: dict[int, Ask] = {}
    done = 0.0

    def report(fraction: float) -> None:
        nonlocal done
        progress(done := fraction)

    def ask(batch: Batch) -> Sequence[float]:
        seat, questions, afresh = batch
        try:
            if seat not in asks:
                seed = seed_for(live.seed, seat)
                asked = seats[seat].bot.asked(live.rules, seed, lambda _: progress(done))
                asks[seat] = stack.enter_context(asked)
            chances = asks[seat](questions, afresh)
        except BotFailed as failure:
            failure.seat = seat
            raise
        if watch:
            watch(zip(questions, chances, strict=True))
        return chances

    with ExitStack() as stack:
        answer_all(live.batches(game, games, [seat.remembers for seat in seats], report), ask)


def strategies_of(seats: Sequence[Prepared]) -> list[Strategy] | None:
    """Everyone's strategy, unless some bot has none."""
    strategies = [seat.strategy for seat in seats if seat.strategy]
    return strategies if len(strategies) == len(seats) else None


def sample(
    seats: Sequence[Prepared],
    rules: Rules,
    games: int,
    seed: int,
    first: int | None,
    progress: Progress,
    watch: Watcher | None = None,
    threads: int | None = None,
    dice: OwnDice = (),
) -> Simulation:
    """Simulate with the seat `first` to start, or each seat in turn if None.

    `watch` is told each answer of a bot that has to be asked.
    """
    if strategies := strategies_of(seats):
        return simulate(
            rules,
            strategies,
            games,
            seed=seed,
            first=first,
            threads=threads,
            progress=progress,
            dice=dice,
        )
    live = seated(seats, rules, seed, dice)
    run(live, seats, lambda n: live.game(n if first is None else first), games, progress, watch)
    return Simulation(games, tuple(live.wins))
