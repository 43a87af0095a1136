"""A bot's choices in games against perfect play."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pigpig.analysis.margins import margins_of
from pigpig.analysis.strategy import Plan, Planner
from pigpig.bots.bot import Question
from pigpig.bots.totals import choice_totals
from pigpig.engine import Rules
from pigpig.lab.live import Batch

Place = tuple[int, int, int]
"""The bot's banked points, the rival's, and this turn's."""


class Choices:
    """How many times the bot has `rolled` and `held` at each place, in this many `games`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.games = rules, 0
        self.rolled = defaultdict[Place, float](float)
        self.held = defaultdict[Place, float](float)

    def note(self, answers: Iterable[tuple[Question, float]]) -> None:
        """Count each question, with the chance that the bot rolled."""
        for (score, turn, rivals, *_), chance in answers:
            if chance:
                self.rolled[score, rivals[0], turn] += chance
            if chance < 1:
                self.held[score, rivals[0], turn] += 1 - chance

    def look_up(self, plans: Planner, batch: Batch) -> Sequence[float]:
        """Answer for a bot that has been tabulated, and count the answers."""
        chances = [plans(score, rivals)(turn) for score, turn, rivals, *_ in batch.questions]
        self.note(zip(batch.questions, chances, strict=True))
        return chances


def perfect_plans(rules: Rules) -> Planner:
    """Perfect play against one rival. It shares its work with whoever judges the choices."""
    margins = margins_of(rules)

    def plans(score: int, rivals: tuple[int, ...]) -> Plan:
        row = margins(score, rivals[0])
        return lambda turn: row[turn] >= 0

    return plans


def first_hold(plans: Planner, rules: Rules, score: int, rival: int) -> int:
    """The fewest points on which a turn is held; or if it never is, those that win."""
    plan, needed = plans(score, (rival,)), rules.goal - score
    return next((n for n in choice_totals(rules) if n < needed and not plan(n)), needed)
