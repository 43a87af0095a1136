"""The daily game: what each date fixes, and the streak.

A date's game must never change. So nothing here may be edited but the words, and every choice
comes from SHA-256, as the dice do. Hexa never plays, since her moves come from the solver.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pigpig.bots.monsters import MONSTERS, Monster
from pigpig.engine import BadInput, Faces, Game, Rules, dice
from pigpig.messages import Message, _
from pigpig.record import Dice, Setup
from pigpig.record.setup import Daily
from pigpig.table.seating import seat_players


class Twist(NamedTuple):
    """House rules in a phrase, with the rolls that show them best.

    Where turns are long, Wibble is too easy to teach anything, and the `weakest` level is 2.
    """

    name: Message
    phrase: Message
    shown: tuple[Faces, ...]
    goals: tuple[int, ...]
    rules: Rules
    weakest: int = 1


TWISTS = (
    Twist(
        _("Double trouble"), _("A 1 or a 2 busts."), ((1,), (2,)), (50, 55, 60), Rules(bust=(1, 2))
    ),
    Twist(
        _("Sour six"),
        _("A 6 busts, just like a 1."),
        ((1,), (6,)),
        (40, 45, 50),
        Rules(bust=(1, 6)),
    ),
    Twist(
        _("Little die"), _("The die only goes up to 4."), ((1,), (4,)), (45, 50, 55), Rules(sides=4)
    ),
    Twist(
        _("Tiny die"), _("The die only goes up to 3."), ((1,), (3,)), (30, 35, 40), Rules(sides=3)
    ),
    Twist(_("Giant die"), _("The die goes up to 8."), ((1,), (8,)), (70, 75), Rules(sides=8), 2),
    Twist(
        _("Odd ones out"),
        _("Every odd number busts."),
        ((1,), (3,), (5,)),
        (35, 40, 45),
        Rules(bust=(1, 3, 5)),
    ),
    Twist(
        _("Super six"),
        _("A 6 is worth 12 points."),
        ((1,), (6,)),
        (70, 75),
        Rules(special=(((6,), 12),)),
        2,
    ),
    Twist(
        _("Small change"),
        _("Every roll but a 1 is worth just 2 points."),
        ((1,), (3,), (6,)),
        (36, 40, 44),
        Rules(special=tuple(((face,), 2) for face in range(2, 7))),
    ),
    Twist(
        _("All or nothing"),
        _("A 1, 2 or 3 busts, but a 6 is worth 12."),
        ((1,), (2,), (3,), (6,)),
        (55, 60, 65),
        Rules(bust=(1, 2, 3), special=(((6,), 12),)),
    ),
    Twist(
        _("Nine lives"),
        _("The die goes up to 9, but a 1, 2 or 3 busts."),
        ((1,), (2,), (3,), (9,)),
        (60, 65, 70),
        Rules(sides=9, bust=(1, 2, 3)),
    ),
    Twist(
        _("No brakes"),
        _("Two dice that go up to 4. After doubles, you must roll again."),
        ((1, 3), (4, 4)),
        (50, 55, 60),
        Rules(dice=2, sides=4, doubles_force_roll=True),
    ),
    Twist(
        _("Terrible twins"),
        _("Two dice. Doubles bust, and so does a 1."),
        ((1, 4), (5, 5)),
        (60, 65),
        Rules(dice=2, special=tuple(((face, face), "bust") for face in range(2, 7))),
    ),
    Twist(
        _("Unlucky seven"),
        _("Two dice. Making 7 busts, and so does a 1."),
        ((1, 5), (3, 4)),
        (60, 65),
        Rules(dice=2, special=(((2, 5), "bust"), ((3, 4), "bust"))),
    ),
    Twist(
        _("Trapdoor"),
        _("Two dice that go up to 4. Double 1 wipes your banked points."),
        ((1, 3), (1, 1)),
        (30, 35),
        Rules(dice=2, sides=4, special=(((1, 1), "wipe"),)),
    ),
)
_MAY_START = (2, 3)  # Against the others, a player who went second could be the underdog.


class Day(NamedTuple):
    """One date's game. The person has seat 0, and the seat `first` starts."""

    day: date
    twist: Twist
    rules: Rules
    monster: Monster
    first: int
    dice: Dice

    def setup(self, name: str, *, counts: bool) -> Setup:
        """The game for this player."""
        seats, mark = seat_players([name, self.monster.bot]), Daily(self.day, counts)
        return Setup(self.rules, seats, self.dice, first=self.first, daily=mark)

    def next_try(self, name: str, earlier: int, today: date) -> Setup:
        """The game after so many earlier tries. Only a first one, on its own day, counts."""
        return self.setup(name, counts=not earlier and today == self.day)


def game_of(day: date) -> Day:
    """The game of this date. Its dice are those of the seed YYYYMMDD."""
    cycle, place = divmod(day.toordinal(), len(TWISTS))
    order = _shuffled(cycle)
    if order[0] == _shuffled(cycle - 1)[-1]:
        order[:2] = order[1], order[0]
    twist = TWISTS[order[place]]

    def pick(what: str, choices: tuple[int, ...]) -> int:
        return choices[dice.face("daily", len(choices), day.isoformat(), what) - 1]

    rules = replace(twist.rules, goal=pick("goal", twist.goals))
    level = pick("monster", tuple(range(twist.weakest, 5)))
    seed = 10_000 * day.year + 100 * day.month + day.day
    may_start = level in _MAY_START and not _wins_at_once(rules, dice.secret_from_seed(seed))
    first = pick("first", (0, 1)) if may_start else 0
    return Day(day, twist, rules, MONSTERS[level - 1], first, Dice.seeded(seed))


def check(setup: Setup) -> None:
    """Raise `BadInput` if a game is marked as a date's, and is not that date's game."""
    if mark := setup.daily:
        real = game_of(mark.day).setup(setup.names[0], counts=mark.counts)
        if setup != real:
            raise BadInput(
                _("It is marked as the daily game of {day}, but is another game.", day=mark.day)
            )


class Streak(NamedTuple):
    """Days running: `now`, and the most there have ever been."""

    now: int
    best: int


def streak(days: Collection[date], today: date | None = None) -> Streak:
    """The streak that these counted dates make. One that reached yesterday can still go on."""
    numbers = sorted({day.toordinal() for day in days})
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0])]
    alive = (run for run in runs if today and run[0] <= today.toordinal() <= run[-1] + 1)
    return Streak(len(next(alive, ())), max(map(len, runs), default=0))


def _wins_at_once(rules: Rules, secret: str) -> bool:
    """Whether the monster's first turn could reach the goal, and leave the player no move."""
    game, rolls = Game.new(rules, seat=1), 0
    while game.seat == 1 and game.winner is None:
        game, rolls = game.roll(dice.roll(secret, rules.sides, rules.dice, 1, 0, rolls)), rolls + 1
    return game.winner is not None


def _shuffled(cycle: int) -> list[int]:
    """Every twist comes once in each fortnight."""
    return sorted(range(len(TWISTS)), key=lambda n: dice.fingerprint(f"daily:{cycle}:{n}"))
