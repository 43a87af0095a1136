"""How a bot does against the five monsters: an estimate at once, and then exactly if possible."""

from functools import cache, partial
from itertools import islice
from random import getrandbits
from time import monotonic

from pigpig.analysis.evaluate import evaluating
from pigpig.analysis.progress import quietly
from pigpig.analysis.simulate import Simulation
from pigpig.analysis.strategy import Optimal, Strategy
from pigpig.bots.bot import Task
from pigpig.bots.code.tabulate import CHANGES, LONG, Table
from pigpig.bots.monsters import MONSTERS
from pigpig.lab.advice.choices import Choices, perfect_plans
from pigpig.lab.advice.habits import costliest_habit
from pigpig.lab.advice.picture import picture
from pigpig.lab.live import Live, answer_all, reply
from pigpig.lab.plans import planner
from pigpig.lab.workshop import RULES, Json
from pigpig.lab.workshop.orders import Orders, of_bot
from pigpig.lab.workshop.steps import STEPS, goal_of
from pigpig.presenter.coach import percent

ROUNDS = (200, 300, *[500] * 19)  # Games against each monster, where the bot must be asked.
MEMORY_ROUNDS = (10, 20, 20, *[50] * 19)  # With a memory it plays one game at a time.
STEP_GAMES = 2_000  # The most that are played for one step while a long table waits.
HABIT_GAMES = 1_000
SLICE = 0.1  # Seconds of work between chances for the page to stop it.
PERFECT = len(MONSTERS)
COUNTING = " To count rolls, use view.rolls: a counter of your own is not told of a bust."


class Trial:
    """One run of the pupil's code, who has done `done` steps so far."""

    def __init__(self, done: int) -> None:
        self._done, self._remembers = done, False
        self._forget()

    def run(self, source: str) -> Orders[None]:
        """Raises `Broke`."""
        yield from of_bot("load", source, show_print=True)
        self._remembers = yield from of_bot("try", show_print=True)
        yield {"status": "Playing… Estimates come first, with 95% intervals."}
        table: Table | str = CHANGES  # Or why there is none.
        if not self._remembers:
            yield from self._round(ROUNDS[0])
            yield {"status": "These are estimates, with 95% intervals. Working out the rest…"}
            # The picture waits for the table, which can take a while.
            yield {"advice": costliest_habit(self._choices)._asdict() | {"panels": [], "key": ""}}
            table = yield from of_bot("table", True)
            if table == LONG:
                yield from self._estimate_steps()
                yield self._status(f"These are estimates. Exact figures take longer, as {LONG}…")
                table = yield from of_bot("table", False)
        if isinstance(table, Table):
            yield from self._exactly(table.strategy())
            return
        if table == CHANGES:
            self._remembers = True
            self._forget()
        for games in MEMORY_ROUNDS if self._remembers else ROUNDS[1:]:
            yield from self._round(games)
            yield from self._check_steps()
            yield from self._advise(None)
            played = f"{min(tally.games for tally in self._tallies.values()):,} games each"
            said = f"Estimates from {played}, with 95% intervals, as {table}."
            yield self._status(said + COUNTING * (self._remembers and ".rolls" not in source))

    def _estimate_steps(self) -> Orders[None]:
        """Play each step's monster until the interval is clear of the mark, if that is soon."""
        yield from self._advise(None)
        yield from self._check_steps()
        while self._done < len(STEPS):
            step = STEPS[self._done]
            tally = self._tallies[step.level]
            if tally.games >= STEP_GAMES or tally.intervals[0][1] < step.chance:
                break
            yield from self._round(ROUNDS[-1], step.level)
            yield from self._check_steps()

    def _status(self, text: str) -> Json:
        if self._done < len(STEPS):
            text += f" Step {self._done + 1} needs {goal_of(STEPS[self._done])}."
        return {"status": text}

    def _forget(self) -> None:
        self._choices = Choices(RULES)
        self._tallies = {monster.level: Simulation(0, (0,)) for monster in MONSTERS}
        self._at_least = dict.fromkeys(self._tallies, 0.0)

    def _round(self, games: int, only: int | None = None) -> Orders[None]:
        """Play the monsters: all at once, which saves messages, unless the bot has a memory."""
        levels = [only] if only else [*self._tallies]
        for group in [[level] for level in levels] if self._remembers else [levels]:
            tables = {level: _against(level) for level in group}
            seats = self._remembers, False
            playing = {n: live.batches(live.game, games, seats) for n, live in tables.items()}
            waiting = {level: next(batches, None) for level, batches in playing.items()}
            while asking := {level: batch for level, batch in waiting.items() if batch}:
                questions = [each for batch in asking.values() for each in batch.questions]
                afresh = any(batch.afresh for batch in asking.values())
                answers = iter((yield from of_bot("ask", questions, afresh)))
                for level, batch in asking.items():
                    own = [*islice(answers, len(batch.questions))]
                    if level == PERFECT:
                        self._choices.note(zip(batch.questions, own, strict=True))
                    waiting[level] = reply(playing[level], own)
            for level, live in tables.items():
                yield self._count(level, games, live.wins[0])
        self._choices.games += games * (PERFECT in levels)

    def _count(self, level: int, games: int, wins: int) -> Json:
        before = self._tallies[level]
        tally = self._tallies[level] = Simulation(before.games + games, (before.wins[0] + wins,))
        low, high = tally.intervals[0]
        self._at_least[level], digits = low, int(tally.games >= 1_000)
        shown = f"~{percent(tally.chances[0], digits)}"
        spread = f"{100 * low:.{digits}f} to {100 * high:.{digits}f}"
        return {"result": {"level": level, "low": low, "high": high, "text": shown, "note": spread}}

    def _exactly(self, strategy: Strategy) -> Orders[None]:
        self._at_least = dict.fromkeys(self._tallies, 0.0)
        yield from self._advise(strategy)
        wanted = [step.level for step in STEPS[self._done :]]
        for level in dict.fromkeys([*wanted[:1], PERFECT, *wanted, *self._tallies]):
            work, until = evaluating(RULES, strategy, _strategy_of(level)), monotonic() + SLICE
            try:
                while next(work) is None:
                    if monotonic() > until:
                        yield {}
                        until = monotonic() + SLICE
            except StopIteration as end:
                chance = self._at_least[level] = end.value.mean[0]
            shown = {"text": percent(chance), "note": "exact"}
            yield {"result": {"level": level, "low": chance, "high": chance, **shown}}
            yield from self._check_steps()
        yield self._status("How often it wins, starting half the games. These are exact.")
        while self._choices.games < HABIT_GAMES:
            live, games = _against(PERFECT), ROUNDS[0]
            look_up = partial(self._choices.look_up, planner(strategy, RULES))
            answer_all(live.batches(live.game, games, (False, False)), look_up)
            self._choices.games += games
            yield {}
        yield from self._advise(strategy)

    def _check_steps(self) -> Orders[None]:
        """An estimate does a step only if the whole of its interval does."""
        for step in STEPS[self._done :]:
            # What shows as the goal, to one decimal, must count.
            if round(self._at_least[step.level], 3) < step.chance:
                break
            self._done += 1
            yield {"done": self._done}

    def _advise(self, strategy: Strategy | None) -> Orders[None]:
        habit, drawn = costliest_habit(self._choices), picture(strategy, self._choices)
        yield {"advice": habit._asdict() | drawn._asdict()}


@cache
def _strategy_of(level: int) -> Strategy:
    strategy = MONSTERS[level - 1].bot.prepare(Task(RULES), quietly).strategy
    assert strategy
    return strategy


def _against(level: int) -> Live:
    strategy = _strategy_of(level)
    plans = perfect_plans(RULES) if strategy == Optimal() else planner(strategy, RULES)
    return Live([None, plans], RULES, getrandbits(63))
