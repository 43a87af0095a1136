"""How much is at stake, for a screen to act out. It follows from the position, never the dice."""

from functools import lru_cache

from pigpig.engine import Game, Rules
from pigpig.engine.faces import ENDING
from pigpig.record.record import Step

BIG, HUGE = 2, 3  # The top two sizes.


def size(points: float, rules: Rules) -> int:
    """How much these points matter, from 0 to `HUGE`."""
    return min(HUGE, int(points / _step(rules))) if points else 0


@lru_cache(maxsize=32)
def _step(rules: Rules) -> float:
    """A tenth of the goal; but more than a usual roll, or in a short game each would be huge."""
    gains = [(each.points, chance) for each, chance in rules.outcomes.items() if each.points]
    roll = sum(gain * chance for gain, chance in gains) / (sum(c for _gain, c in gains) or 1)
    return max(rules.goal / 10, 1.25 * roll)


@lru_cache(maxsize=32)
def _wipe_share(rules: Rules) -> float:
    """The share of bad rolls that take the banked points too, and so how much those count."""
    if not rules.wipes:
        return 0
    bad = [(each.kind, chance) for each, chance in rules.outcomes.items() if each.kind in ENDING]
    return sum(chance for kind, chance in bad if kind == "wipe") / sum(c for _kind, c in bad)


def tension(game: Game) -> int:
    """The size of what the player to move stands to lose."""
    if game.winner is not None:
        return 0
    banked = game.scores[game.seat] * _wipe_share(game.rules_of(game.seat))
    return size(game.turn + banked, game.rules)


def banked_by(step: Step) -> int:
    """The points that a step made safe."""
    seat = step.event.seat
    gained = step.after.game.scores[seat] - step.before.game.scores[seat]
    return gained if step.event.kind in ("roll", "hold") and not step.lost else 0


def swing(step: Step) -> int:
    """The size of what a step banked or lost."""
    return size(step.lost or banked_by(step), step.before.game.rules)
