"""The little of a review that is worth keeping, to follow a player from game to game."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from pigpig.analysis.review import Moment, review
from pigpig.record import Record

LATE = 0.8  # The share of the goal from which a game is near its end.


class Finding(NamedTuple):
    """One seat's game. `habits` shares `lost` out by the kind of mistake, such as `hold behind`."""

    lost: float
    luck: float
    habits: dict[str, float]


class Finished(NamedTuple):
    """A finished game as the player in `seat` saw it. It has no `finding` until it is reviewed."""

    id: str
    started: str
    seat: int
    rivals: list[str]
    won: bool
    goal: int
    events: int
    finding: Finding | None


def findings(record: Record, progress: Callable[[float], None] | None = None) -> list[Finding]:
    """Each seat's finding. Raises as `review` does."""
    found = []
    for player in review(record, progress).players:
        habits: defaultdict[str, float] = defaultdict(float)
        for moment in player.mistakes:
            habits[_habit(moment)] += moment.cost
        found.append(Finding(player.lost, player.luck, dict(habits)))
    return found


def _habit(moment: Moment) -> str:
    game = moment.game
    mine, leader, late = game.scores[game.seat], max(game.rivals), LATE * game.rules.goal
    if leader >= late:
        return f"{moment.move} threatened"
    if mine + game.turn >= late:
        return f"{moment.move} close"
    return f"{moment.move} {'behind' if mine < leader else 'ahead'}"
