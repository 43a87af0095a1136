"""Simulated games, with bots asked move by move if need be. The dice stay in this process."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import accumulate, chain, islice, repeat
from random import Random

from pigpig.analysis.progress import Progress
from pigpig.analysis.simulate import MAX_ROLLS, Simulation, simulate
from pigpig.analysis.strategy import Strategy
from pigpig.bots.bot import Prepared, Question
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import seed_for
from pigpig.engine import Game, Rules
from pigpig.engine.rules import Result, roll_table
from pigpig.lab.plans import planner

LANES = 250  # Games played side by side, so that one message to a bot carries many questions.

Lane = Generator[tuple[int, Question], float, None]
"""One game after another. It yields a seat with a question, and is sent the chance of rolling."""
Watcher = Callable[[Iterable[tuple[Question, float]]], None]


class _Stage(dict[Result, "_Stage | int"]):
    """A point in a turn. `stage[roll]` is the next one, or the banked score if the turn is over.

    It keeps the engine's answers, since a look-up is many times quicker than `Game.after`.
    """

    def __init__(self, game: Game, known: dict[Game, "_Stage"]) -> None:
        self._game, self._known, self.turn = game, known, game.turn
        self.held = game.hold().scores[0] if game.turn and game.can_hold else None

    def __missing__(self, roll: Result) -> "_Stage | int":
        game = self._game.after(roll)
        if game.turn and game not in self._known:
            self._known[game] = _Stage(game, self._known)
        self[roll] = self._known[game] if game.turn else game.scores[0]
        return self[roll]


@lru_cache(maxsize=2)
def _first_stages(rules: Rules) -> Callable[[int], _Stage]:
    return lru_cache(maxsize=500)(lambda score: _Stage(Game(rules, (score, 0)), {}))


class Live:
    """Bots at a table, with their dice."""

    def __init__(
        self, seats: Sequence[Prepared], rules: Rules, games: int, seed: int, progress: Progress
    ) -> None:
        self._seats, self._rules, self._seed = seats, rules, seed
        self._plans = [seat.strategy and planner(seat.strategy, rules) for seat in seats]
        self._first_stage = _first_stages(rules)
        self._coin = Random(seed_for(seed, "coin")).random
        rolls, weights = list(roll_table(rules)), list(accumulate(roll_table(rules).values()))
        draw = partial(Random(seed_for(seed, "dice")).choices, rolls, cum_weights=weights)
        self._dice = chain.from_iterable(draw(k=k) for k in repeat(999))
        self._games, self._begun, self._progress = games, 0, progress

    def run(self, game: Callable[[int], Lane], watch: Watcher | None = None) -> None:
        """Play `game(number)` for every number. Raises `BotFailed`, with the seat."""

        def lane() -> Lane:
            while self._begun < self._games:
                self._begun += 1
                yield from game(self._begun - 1)
                report()

        def report(_: float = 0) -> None:
            self._progress(self._begun / self._games)

        waiting: list[list[tuple[Lane, Question]]] = [[] for _ in self._seats]
        lanes = 1 if any(seat.remembers for seat in self._seats) else LANES
        for games in [lane() for _ in range(lanes)]:
            for seat, question in islice(games, 1):
                waiting[seat].append((games, question))
        with ExitStack() as stack:
            asks, last_game = {}, dict[int, int]()
            while any(waiting):
                report()
                seat = max(range(len(waiting)), key=lambda seat: len(waiting[seat]))
                queue, waiting[seat] = waiting[seat], []
                questions = [question for _, question in queue]
                afresh = self._seats[seat].remembers and last_game.get(seat) != self._begun
                last_game[seat] = self._begun
                try:
                    if seat not in asks:
                        bot, seed = self._seats[seat].bot, seed_for(self._seed, seat)
                        asks[seat] = stack.enter_context(bot.asked(self._rules, seed, report))
                    chances = asks[seat](questions, afresh)
                except BotFailed as failure:
                    failure.seat = seat
                    raise
                if watch:
                    watch(zip(questions, chances, strict=True))
                for (games, _), chance in zip(queue, chances, strict=True):
                    try:
                        following, question = games.send(chance)
                    except StopIteration:
                        continue
                    waiting[following].append((games, question))

    def turn(
        self, seat: int, score: int, rivals: tuple[int, ...]
    ) -> Generator[tuple[int, Question], float, tuple[int, int]]:
        """Play one turn. Returns the seat's score after it, and the number of rolls made."""
        goal, plans = self._rules.goal, self._plans[seat]
        plan = plans(score, rivals) if plans else None
        stage, dice, rolls = self._first_stage(score), self._dice, 0
        while True:
            after, rolls = stage[next(dice)], rolls + 1
            if isinstance(after, int):
                return after, rolls
            stage = after
            if stage.held is not None:
                turn = stage.turn
                chance = plan(turn) if plan else (yield seat, (score, turn, rivals, goal, rolls))
                if not chance or (chance < 1 and self._coin() >= chance):
                    return stage.held, rolls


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
) -> Simulation:
    """Simulate with the seat `first` to start, or each seat in turn if None.

    `watch` is told each answer of a bot that has to be asked.
    """
    if strategies := strategies_of(seats):
        return simulate(
            rules, strategies, games, seed=seed, first=first, threads=threads, progress=progress
        )
    live, count = Live(seats, rules, games, seed, progress), len(seats)
    wins = [0] * count

    def game(number: int) -> Lane:
        seat = number % count if first is None else first
        score, rivals, rolls = 0, (0,) * (count - 1), 0
        while rolls < MAX_ROLLS:
            score, made = yield from live.turn(seat, score, rivals)
            if score >= rules.goal:
                wins[seat] += 1
                return
            score, rivals = rivals[0], (*rivals[1:], score)
            seat, rolls = (seat + 1) % count, rolls + made

    live.run(game, watch)
    return Simulation(games, tuple(wins))
