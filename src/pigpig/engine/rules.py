"""What a roll does, and the five ready-made games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, Literal, NamedTuple

from pigpig.engine.errors import BadInput

MAX_GOAL = 10_000
MAX_DICE = 5
MAX_SIDES = 20

Faces = tuple[int, ...]
Effect = int | Literal["bust", "wipe"]


class Outcome(NamedTuple):
    """A `gain` adds points to this turn, a `bust` loses them, a `wipe` loses the banked too."""

    kind: Literal["gain", "bust", "wipe"]
    points: int = 0


class Result(NamedTuple):
    """All that a roll does to a turn: its `Outcome`, and whether another roll must follow."""

    kind: Literal["gain", "bust", "wipe"]
    points: int = 0
    forces_roll: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play Pig. Raises `BadInput` for rules that make no game.

    A roll listed in `special` has the effect given there. Any other roll busts if a die shows
    a face in `bust`, and otherwise adds its sum. With `doubles_force_roll`, nobody may hold after
    a scoring roll whose dice all match. The name is a label: rules that play alike are equal.
    """

    name: str = field(default="house", compare=False)
    goal: int = 100
    dice: int = 1
    sides: int = 6
    bust: Faces = (1,)
    special: tuple[tuple[Faces, Effect], ...] = ()
    must_roll: bool = False
    roll_off: bool = False
    doubles_force_roll: bool = False

    def __post_init__(self) -> None:
        check_number("goal", self.goal, 1, MAX_GOAL)
        check_number("dice", self.dice, 1, MAX_DICE)
        check_number("sides", self.sides, 2, MAX_SIDES)
        if self.doubles_force_roll and self.dice == 1:
            raise BadInput("doubles_force_roll needs two or more dice. Set dice, or turn it off.")
        for face in self.bust:
            check_number("each face in bust", face, 1, self.sides)
        for faces, effect in self.special:
            key = f'special "{",".join(map(str, faces))}"'
            if len(faces) != self.dice:
                raise BadInput(f"{key} must list one face for each die, and dice is {self.dice}.")
            for face in faces:
                check_number(f"each face in {key}", face, 1, self.sides)
            if effect not in ("bust", "wipe"):
                check_number(f'{key}, if not "bust" or "wipe",', effect, 1, MAX_GOAL)
        special = {tuple(sorted(faces)): effect for faces, effect in self.special}
        object.__setattr__(self, "special", tuple(sorted(special.items())))
        object.__setattr__(self, "bust", tuple(sorted(set(self.bust))))
        if not any(self._judge(faces).kind == "gain" for faces in self._rolls()):
            raise BadInput("Nobody can score: every roll busts. Take a face out of bust.")
        if all(self._judge(faces).kind == "gain" for faces in self._rolls()):
            raise BadInput("Nobody can bust: every roll scores. Add a face to bust.")

    def __repr__(self) -> str:
        return repr_without(self, "doubles_force_roll")

    @classmethod
    def preset(cls, name: str, *, goal: int | None = None) -> Rules:
        """A ready-made game by name, with another goal if one is given."""
        if name not in PRESETS:
            raise BadInput(f"There are no rules called {name!r}. Choose from {', '.join(PRESETS)}.")
        return PRESETS[name] if goal is None else replace(PRESETS[name], goal=goal)

    @property
    def coin(self) -> bool:
        """One die with two sides is a coin: 1 is tails and 2 is heads."""
        return self.dice == 1 and self.sides == 2

    def outcome(self, faces: Sequence[int]) -> Outcome:
        """What rolling these faces does. Raises `BadInput` if the dice cannot show them."""
        return Outcome(*result_of(self, faces)[:2])

    @cached_property
    def outcomes(self) -> Mapping[Outcome, float]:
        """Every outcome of one roll, with its chance: busts, gains from small to large, wipes."""
        ways: Counter[Outcome] = Counter()
        for result, count in roll_table(self).items():
            ways[Outcome(result.kind, result.points)] += count
        return {outcome: ways[outcome] / self.sides**self.dice for outcome in sorted(ways)}

    def _rolls(self) -> Iterator[Faces]:
        return combinations_with_replacement(range(1, self.sides + 1), self.dice)

    @cached_property
    def _special(self) -> dict[Faces, Effect]:
        return dict(self.special)

    def _judge(self, faces: Faces) -> Result:
        usual: Effect = "bust" if any(face in self.bust for face in faces) else sum(faces)
        effect = self._special.get(faces, usual)
        if not isinstance(effect, int):
            return Result(effect)
        return Result("gain", effect, bool(self.doubles_force_roll) and len(set(faces)) == 1)


def result_of(rules: Rules, faces: Sequence[int]) -> Result:
    """As `Rules.outcome`, and whether it forces another roll."""
    if not hasattr(faces, "__len__"):
        raise BadInput(f"Give the faces in a list, such as [{faces!r:.40}].")
    if len(faces) != rules.dice:
        raise BadInput(f"A roll has one face for each die: {rules.dice}, not {len(faces)}.")
    plain = [face.item() if hasattr(face, "item") else face for face in faces]  # numpy's.
    for face in plain:
        check_number("A face", face, 1, rules.sides)
    return rules._judge(tuple(sorted(plain)))


@lru_cache(maxsize=64)
def roll_table(rules: Rules) -> Mapping[Result, int]:
    """In how many of the equally likely ways one roll has each result, in ascending order.

    Whatever plays turns without a `Game`, as the solver does, reads the rules from this table.
    """
    ways: Counter[Result] = Counter()
    for faces in rules._rolls():
        orders = factorial(rules.dice) // prod(map(factorial, Counter(faces).values()))
        ways[rules._judge(faces)] += orders
    return dict(sorted(ways.items()))


def repr_without(value: Any, switch: str) -> str:
    """A dataclass's usual repr, less this field while it is off."""
    names = (each.name for each in fields(value) if each.name != switch or getattr(value, switch))
    return f"{type(value).__name__}({', '.join(f'{n}={getattr(value, n)!r}' for n in names)})"


def check_rules(rules: object) -> None:
    """Raise `BadInput` unless these are `Rules`: a preset's name is the usual slip."""
    if not isinstance(rules, Rules):
        raise BadInput(f'Give rules such as Rules.preset("classic"), not {rules!r:.40}.')


def check_number(what: str, value: object, low: int, high: int) -> None:
    """Raise `BadInput` unless the value is a whole number from `low` to `high`."""
    if type(value) is not int or not low <= value <= high:
        huge = isinstance(value, int) and abs(value) > 10**20
        shown = "a number that long" if huge else f"{value!r:.40}"
        raise BadInput(f"{what} must be a whole number from {low:,} to {high:,}, not {shown}.")


PRESETS = {
    rules.name: rules
    for rules in (
        Rules(name="classic"),
        Rules(name="pig-pig", dice=2, must_roll=True, roll_off=True),
        Rules(name="two-dice", dice=2, must_roll=True, special=(((1, 1), "wipe"),)),
        Rules(
            name="big-pig",
            dice=2,
            must_roll=True,
            special=(((1, 1), 25), *(((face, face), 4 * face) for face in range(2, 7))),
        ),
        Rules(name="piglet", goal=10, sides=2, must_roll=True, special=(((2,), 1),)),
    )
}
