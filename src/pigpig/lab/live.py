"""Games in plain Python, with bots asked move by move if need be. No bot is shown the dice."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, islice, repeat
from random import Random
from typing import NamedTuple

from pigpig.analysis.progress import Progress, quietly
from pigpig.analysis.simulate import MAX_ROLLS
from pigpig.analysis.strategy import Planner
from pigpig.bots.bot import Question, shown_to
from pigpig.bots.code.bots import seed_for
from pigpig.engine import Game, OwnDice, Rules
from pigpig.engine.rules import Result, roll_table, rules_of

LANES = 250  # Games played side by side, so that one message to a bot carries many questions.

Lane = Generator[tuple[int, Question], float, None]
"""One game after another. It yields a seat with a question, and is sent the chance of rolling."""


class Batch(NamedTuple):
    """Questions for one seat. If they come `afresh`, its bot must first forget the last game."""

    seat: int
    questions: list[Question]
    afresh: bool


Batches = Generator[Batch, Sequence[float], None]
"""Yields each batch, and is sent the chance of rolling for each of its questions."""


class _Stage(dict[Result, "_Stage | int"]):
    """A point in a turn. `stage[roll]` is the next one, or the banked score if the turn is over.

    It keeps the engine's answers, since a look-up is many times quicker than `Game.after`.
    """

    def __init__(self, game: Game, known: dict[Game, "_Stage"]) -> None:
        self._game, self._known, self.turn = game, known, game.turn
        self.score = game.scores[0]
        self.held = game.hold().scores[0] if game.turn and game.can_hold else None

    def __missing__(self, roll: Result) -> "_Stage | int":
        game = self._game.after(roll)
        goes_on = game.seat == 0 and game.winner is None
        if goes_on and game not in self._known:
            self._known[game] = _Stage(game, self._known)
        self[roll] = self._known[game] if goes_on else game.scores[0]
        return self[roll]


@lru_cache(maxsize=2)
def _first_stages(rules: Rules) -> Callable[[int], _Stage]:
    return lru_cache(maxsize=500)(lambda score: _Stage(Game(rules, (score, 0)), {}))


def _rolls(rules: Rules, random: Random) -> Iterator[Result]:
    table = roll_table(rules)
    draw = partial(random.choices, list(table), cum_weights=list(accumulate(table.values())))
    return chain.from_iterable(draw(k=k) for k in repeat(999))


class Live:
    """Seats at a table, with their dice. A seat with no planner is asked about every move."""

    def __init__(
        self, plans: Sequence[Planner | None], rules: Rules, seed: int, dice: OwnDice = ()
    ) -> None:
        self._plans, self.rules, self.seed = plans, rules, seed
        self.wins = [0] * len(plans)
        self._coin = Random(seed_for(seed, "coin")).random
        own, random = (
            [rules_of(rules, dice, n) for n in range(len(plans))],
            Random(seed_for(seed, "dice")),
        )
        rolls = {each: _rolls(each, random) for each in own}
        self._seats = [
            (_first_stages(each), rolls[each], shown_to(seat, rules, dice, max(2, len(plans))))
            for seat, each in enumerate(own)
        ]

    def batches(
        self,
        game: Callable[[int], Lane],
        games: int,
        remembers: Sequence[bool],
        progress: Progress = quietly,
    ) -> Batches:
        """Play `game(number)` for every number. `remembers` is which seats have a memory."""
        begun = 0

        def lane() -> Lane:
            nonlocal begun
            while begun < games:
                begun += 1
                yield from game(begun - 1)
                progress(begun / games)

        waiting: list[list[tuple[Lane, Question]]] = [[] for _ in self._plans]
        for each in [lane() for _ in range(1 if any(remembers) else LANES)]:
            for seat, question in islice(each, 1):
                waiting[seat].append((each, question))
        last_game: dict[int, int] = {}
        while any(waiting):
            progress(begun / games)
            seat = max(range(len(waiting)), key=lambda seat: len(waiting[seat]))
            queue, waiting[seat] = waiting[seat], []
            afresh, last_game[seat] = remembers[seat] and last_game.get(seat) != begun, begun
            chances = yield Batch(seat, [question for _, question in queue], afresh)
            for (each, _), chance in zip(queue, chances, strict=True):
                try:
                    following, question = each.send(chance)
                except StopIteration:
                    continue
                waiting[following].append((each, question))

    def game(self, first: int) -> Lane:
        """Play one game, and add it to `wins`. The first mover is counted round the table."""
        count = len(self._plans)
        seat, score, rivals, rolls = first % count, 0, (0,) * (count - 1), 0
        while rolls < MAX_ROLLS:
            score, made = yield from self.turn(seat, score, rivals)
            if score >= self.rules.goal:
                self.wins[seat] += 1
                return
            score, rivals = rivals[0], (*rivals[1:], score)
            seat, rolls = (seat + 1) % count, rolls + made

    def turn(
        self, seat: int, score: int, rivals: tuple[int, ...]
    ) -> Generator[tuple[int, Question], float, tuple[int, int]]:
        """Play one turn. Returns the seat's score after it, and the number of rolls made."""
        goal, plans = self.rules.goal, self._plans[seat]
        plan = plans(score, rivals) if plans else None
        first_stage, dice, shown = self._seats[seat]
        stage, rolls = first_stage(score), 0
        while True:
            after, rolls = stage[next(dice)], rolls + 1
            if isinstance(after, int):
                return after, rolls
            stage = after
            if stage.held is not None:
                turn = stage.turn
                chance = (
                    plan(turn) if plan else (yield seat, (score, turn, rivals, goal, rolls, *shown))
                )
                if not chance or (chance < 1 and self._coin() >= chance):
                    return stage.held, rolls
            elif not stage.turn:  # It has banked, and starts anew.
                score = stage.score
                plan, stage = plans(score, rivals) if plans else None, first_stage(score)


def answer_all(batches: Batches, ask: Callable[[Batch], Sequence[float]]) -> None:
    """Play the games to their end, putting each batch to `ask`."""
    batch = next(batches, None)
    while batch:
        batch = reply(batches, ask(batch))


def reply(batches: Batches, chances: Sequence[float]) -> Batch | None:
    """Answer a batch, and get the next one, if any."""
    try:
        return batches.send(chances)
    except StopIteration:
        return None
