"""A tournament's results, and how its pairs add up to a ranking."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import fsum, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

from pigpig.engine import Rules
from pigpig.lab.match import Interval

Pair = tuple[str, str]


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
class Results:
    """`pairs[a][b]` is a's chance against b, averaged over who starts, in the ranking's order.

    The `estimated` pairs were simulated, with `games` games each. `skipped` is whatever else
    the folders held. Among hand-ins, `missing` is who has no bot, and `notes` says what each of
    those handed in, and which file was taken from anyone with several. A bot in `needs_trust` could
    not be run confined, as its note says, and is neither ranked nor forfeited.
    """

    rules: Rules
    ranking: tuple[Standing, ...]
    pairs: dict[str, dict[str, float]]
    estimated: tuple[Pair, ...]
    forfeits: tuple[Forfeit, ...]
    skipped: tuple[str, ...]
    games: int
    seed: int
    missing: tuple[str, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)
    needs_trust: tuple[str, ...] = ()


def noted(result: Results) -> dict[str, list[str]]:
    """The names that have notes, under their headings."""
    others = [name for name in result.notes if name not in result.missing + result.needs_trust]
    groups = {
        "No bot found": [*result.missing],
        "Not marked: these need --trust": [*result.needs_trust],
        "Notes": others,
    }
    return {title: names for title, names in groups.items() if names}


class Meeting(NamedTuple):
    """Each side's chance when a pair meets."""

    chances: tuple[float, ...]
    games: int = 0  # None were played for an exact result.
    source: Pair = ("", "")  # The pair that met, if this one plays just like it.


def side(results: dict[Pair, Meeting], name: str, rival: str) -> tuple[float, float]:
    """One bot's chance against another, and that figure's variance."""
    chances, games, _ = results[min(name, rival), max(name, rival)]
    chance = chances[name > rival]
    # Two wins and two losses more (Agresti and Coull), or a clean sweep would look certain.
    hedged = (chance * games + 2) / (games + 4)
    return chance, hedged * (1 - hedged) / (games + 4) if games else 0.0


def rank(whys: dict[str, str], results: dict[Pair, Meeting]) -> tuple[Standing, ...]:
    """The standings of these bots. `whys` says why each had to be simulated, if it did."""
    figures = {}
    for name in whys:
        sides = {rival: side(results, name, rival) for rival in whys if rival != name}
        if not sides:
            return (Standing(1, name, None, True, None, None),)
        errors: dict[Pair, float] = defaultdict(float)  # Pairs that share games err together.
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
    for name in sorted(whys, key=lambda name: (ranks[name], name)):
        mean, margin = figures[name]
        interval = (max(0.0, mean - margin), min(1.0, mean + margin)) if margin else None
        why = whys[name] or None
        ranking.append(Standing(ranks[name], name, mean, not margin, interval, why))
    return tuple(ranking)
