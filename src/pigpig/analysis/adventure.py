"""A run of the adventure, judged."""

from typing import Any, NamedTuple

from pigpig.analysis.review import Moment, Review
from pigpig.record.adventure import Adventure


class Worths(NamedTuple):
    """The chance in the next fight, with perfect play, after keeping and after each trade."""

    choice: int | None
    keep: float
    offers: tuple[float, ...]

    @property
    def best(self) -> float:
        """The most that could be had."""
        return max(self.keep, *self.offers)

    @property
    def lost(self) -> float:
        """What the choice gave away."""
        return self.best - (self.keep if self.choice is None else self.offers[self.choice])


class Truth(NamedTuple):
    """`reviews` has one for each try. The sums are over those, so they are counted in fights."""

    run: Adventure
    trades: list[Worths]
    reviews: list[Review]

    @property
    def luck(self) -> float:
        """What the dice did for the player."""
        return sum(review.players[0].luck for review in self.reviews)

    @property
    def mistakes(self) -> list[Moment]:
        """The player's, in every try."""
        return [moment for review in self.reviews for moment in review.players[0].mistakes]

    def lost(self) -> float:
        """What the player's moves gave away."""
        return sum(moment.cost for moment in self.mistakes)

    def json(self) -> dict[str, Any]:
        """The review as JSON data."""
        return {
            "id": self.run.id,
            "kind": "adventure",
            "winner": self.run.winner,
            "exact": True,
            "luck": self.luck,
            "lost": self.lost(),
            "trades": [worths._asdict() for worths in self.trades],
            "fights": [review.json() for review in self.reviews],
        }
