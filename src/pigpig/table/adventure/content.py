"""The adventure's trades, starting dice, monsters and levels.

After any change but to the words, raise `VERSION` and run benchmarks/adventure.py.
"""

from typing import NamedTuple

from pigpig.engine.faces import PLAIN, Die, read_die
from pigpig.messages import Message, _, pgettext
from pigpig.record.adventure import Habit

VERSION = 1
GOALS = (40, 42, 45, 48, 50)
USUAL_LEVEL = 2


class Trade(NamedTuple):
    """Each of the `changes` is a face and what it becomes. No face is changed twice.

    The face is the `lowest` or `highest` number, `every` number, a word such as `bust`, or a `new`
    one. It becomes another face; or a number is changed, as by `+2`, `-1` or `x2`.
    """

    name: Message
    changes: str


TRADES = {
    "polish": Trade(pgettext("a trade", "Spit and polish"), "lowest +3"),
    "sprout": Trade(pgettext("a trade", "Growth spurt"), "lowest +1, lowest +1, highest +1"),
    "pebbles": Trade(pgettext("a trade", "Lucky pebbles"), "new 1, new 2"),
    "giant": Trade(pgettext("a trade", "Giant's boot"), "highest x4, highest x2, new bust"),
    "mirror": Trade(pgettext("a trade", "Magic mirror"), "highest double"),
    "piggy-bank": Trade(pgettext("a trade", "Piggy bank"), "lowest bank, lowest +1"),
    "cushion": Trade(pgettext("a trade", "Soft landing"), "bust half, highest -3"),
    "jackpot": Trade(pgettext("a trade", "Jackpot"), "lowest bust, lowest 30"),
    "bargain": Trade(pgettext("a trade", "Dragon's bargain"), "bust wipe, lowest +5"),
    "seesaw": Trade(pgettext("a trade", "Seesaw"), "lowest half, highest +20"),
    "fireworks": Trade(pgettext("a trade", "Fireworks"), "new double, highest 1"),
    "feast": Trade(pgettext("a trade", "Second helpings"), "every x2, new bust"),
    "pocket": Trade(pgettext("a trade", "Secret pocket"), "new bank, new bank, highest -3"),
    "plaster": Trade(pgettext("a trade", "Sticking plaster"), "bust 2, highest 6"),
    "robin": Trade(pgettext("a trade", "Fair shares"), "highest -3, lowest +6"),
}


class Starter(NamedTuple):
    """A die to set out with."""

    name: Message
    about: Message
    die: Die


# The first is open to everyone, and each won run opens the next.
STARTERS = {
    "plain": Starter(pgettext("a die", "Old Faithful"), _("The die that you know."), PLAIN),
    "saver": Starter(
        pgettext("a die", "Penny Pincher"),
        _("It banks by itself, and lets you roll on."),
        read_die("bust bank bank 3 4 6"),
    ),
    "daredevil": Starter(
        pgettext("a die", "Daredevil"),
        _("Huge numbers, if they ever come up."),
        read_die("bust bust bust 14 18 22"),
    ),
    "snowball": Starter(
        pgettext("a die", "Snowball"),
        _("It starts small, then doubles and doubles."),
        read_die("bust bust 3 6 double double double"),
    ),
}


class Lair(NamedTuple):
    """A monster's habit, and the dice of which it brings one."""

    habit: Habit
    dice: tuple[Die, ...]


class Level(NamedTuple):
    """`lairs` are in the ladder's order."""

    name: Message
    hearts: int
    lairs: tuple[Lair, ...]


def _lair(habit: Habit, *dice: str) -> Lair:
    return Lair(habit, tuple(map(read_die, dice)))


# Wibble's dice are small and safe, Gobble's huge and full of holes. Frazzle's explode, Cobble's
# chip rather than break, and Hexa's have a hoard.
LEVELS = {
    1: Level(
        pgettext("a level", "Picnic"),
        4,
        (
            _lair(Habit(3), "bust 1 1 2 2 3", "half bust 1 2 3 4", "bust bust 3 3 3 3"),
            _lair(Habit(30), "bust bust 3 4 5 8", "bust bust bust 6 8 10", "bust bust 1 1 2 15"),
            _lair(Habit(6, 25), "wipe 1 2 3 4 double", "wipe 1 1 1 9 9", "wipe bust 3 5 7 double"),
            _lair(Habit(8), "half 2 2 2 2 2", "half bust 4 4 4 4", "half half 2 3 4 5"),
            _lair(Habit(10), "bust bank 1 2 3 4", "bust bust bank 4 6 double", "wipe bank 2 3 4 5"),
        ),
    ),
    2: Level(
        pgettext("a level", "Quest"),
        3,
        (
            _lair(Habit(9), "bust 2 3 4 5 6", "half 1 2 3 4 5", "bust 3 3 3 3 3 3 3"),
            _lair(Habit(25), "bust bust 7 8 9 12", "bust bust bust 13 15 18", "bust 2 2 2 2 20"),
            _lair(
                Habit(12, 40),
                "wipe 3 4 5 6 7 8 double",
                "wipe 2 3 4 5 double double 10",
                "wipe 1 2 2 3 4 14 14",
            ),
            _lair(Habit(20), "half 4 4 4 4 4 4 4", "half 2 2 3 3 4 4 5 5 6", "half 5 5 5 6 6"),
            _lair(
                Habit(),
                "bust bank 2 3 4 5 6 double",
                "bust bank 3 4 4 5 5 6",
                "half bank 1 2 3 4 double 10",
            ),
        ),
    ),
    3: Level(
        pgettext("a level", "Legend"),
        3,
        (
            _lair(Habit(12), "bust 3 4 5 6 7", "half 2 3 4 5 6", "bust bank bank 3 4 6"),
            _lair(Habit(25), "bust bust 9 11 13 15", "bust bust bust 21 25 30", "bust 4 4 4 4 25"),
            _lair(
                Habit(16, 35),
                "wipe 4 5 6 7 8 9 double",
                "wipe 3 4 5 6 double double 12",
                "wipe 2 2 3 3 4 16 16",
            ),
            _lair(Habit(24), "half 6 6 6 6 6 6 6", "half 3 3 4 4 5 5 6 6 8", "half 8 8 8 9 9"),
            _lair(
                Habit(),
                "bust bank 4 5 6 7 8 double",
                "bust bank 5 6 6 7 7 8",
                "half bank 2 3 4 5 double 15",
            ),
        ),
    ),
}
