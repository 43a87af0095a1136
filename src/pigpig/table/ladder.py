"""The monster ladder: which games count, what they earn, and what is unlocked."""

from collections.abc import Mapping
from typing import NamedTuple

from pigpig.bots.monsters import MONSTERS, Monster
from pigpig.engine import PRESETS, PigError, Rules
from pigpig.messages import _
from pigpig.record import Dice, Record, Setup
from pigpig.table.seating import seat_players
from pigpig.table.table import Played, Table

RULES = PRESETS["pig-pig"]
MAX_STARS = 3
USUAL_NAME = "Piggy"

# A win earns one star, and one more for giving away less than each of these chances of winning.
STAR_LIMITS = (0.05, 0.01)


class Locked(PigError):
    """The monster before this one is not beaten yet."""


class Rung(NamedTuple):
    """One player's standing against one monster."""

    monster: Monster
    unlocked: bool
    stars: int

    def json(self) -> dict[str, object]:
        """The rung as JSON data."""
        level, name = self.monster.level, self.monster.name
        return {"level": level, "name": name, "unlocked": self.unlocked, "stars": self.stars}


def rungs(stars: Mapping[int, int]) -> list[Rung]:
    """A player's ladder, from the most stars that they have earned at each level."""
    reached = max((level for level, earned in stars.items() if earned), default=0) + 1
    return [Rung(m, m.level <= reached, stars.get(m.level, 0)) for m in MONSTERS]


def next_level(ladder: list[Rung]) -> int:
    """The highest level that is open."""
    return max(rung.monster.level for rung in ladder if rung.unlocked)


def check_unlocked(ladder: list[Rung], level: int) -> None:
    """Raise `Locked` unless this level is open."""
    if not ladder[level - 1].unlocked:
        gate = MONSTERS[next_level(ladder) - 1]
        name = MONSTERS[level - 1].name
        raise Locked(
            _(
                "{name} is locked. Beat {other} (level {level}) first.",
                name=name,
                other=gate.name,
                level=gate.level,
            )
        )


def challenge(
    name: str, level: int, rules: Rules = RULES, dice: Dice | None = None, *, coach: bool = False
) -> Setup:
    """A game against the monster at this level. The person has seat 0."""
    seats = seat_players([name, MONSTERS[level - 1].bot])
    return Setup(rules, seats, dice or Dice.fair(), level=level, coach=coach)


def counts(setup: Setup) -> bool:
    """Whether a game can win stars: on the ladder, with its rules, fair dice and no head start."""
    even = not any(setup.head_starts + setup.fair_starts) and not setup.own_dice
    return setup.level is not None and setup.rules == RULES and setup.dice.source == "fair" and even


def hint_costs(table: Table) -> bool:
    """Whether a hint now would limit the game to one star."""
    return counts(table.record.setup) and table.record.game.can_hold and not table.record.helped


def take_hint(table: Table) -> Played:
    """Note a hint in the record; but not in a game for stars where only Roll is legal."""
    free = counts(table.record.setup) and not table.record.game.can_hold
    return Played(table, ()) if free else table.take_hint()


def awaits_stars(record: Record) -> bool:
    """Whether the game has just ended and counts, so that it is judged before it is saved."""
    return record.over and record.stars is None and counts(record.setup)


def crowned(record: Record) -> bool:
    """Whether this game earned the ending: a win that counts, over the last monster."""
    return bool(record.stars) and record.setup.level == len(MONSTERS)
