"""What a roll does, and the five ready-made games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, Literal, NamedTuple

from pigpig.engine.errors import BadInput
from pigpig.engine.faces import Die, OwnDice, read_die
from pigpig.messages import Text, _, series

MAX_GOAL = 10_000
MAX_DICE = 5
MAX_SIDES = 20

Faces = tuple[int, ...]
Effect = int | Literal["bust", "wipe"]
Kind = Literal["gain", "bust", "wipe", "double", "bank", "half"]

USUAL_DICE: dict[str, Any] = {
    "dice": 1,
    "sides": 6,
    "bust": (1,),
    "special": (),
    "doubles_force_roll": False,
}
"""The rules that `faces` stands in for, as they are left beside it."""


class Outcome(NamedTuple):
    """A `gain` adds points to this turn, a `bust` loses them, a `wipe` loses the banked too.

    The other kinds are faces of those names. `points` is the least that the roll adds.
    """

    kind: Kind
    points: int = 0


class Result(NamedTuple):
    """All that a roll does to a turn: its `Outcome`, and whether another roll must follow."""

    kind: Kind
    points: int = 0
    forces_roll: bool = False

    def at(self, turn: int) -> Outcome:
        """The outcome with this many points at risk, which makes a `double` a `gain`."""
        if self.kind == "double":
            return Outcome("gain", max(turn, self.points))
        return Outcome(self.kind, self.points)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play Pig. Raises `BadInput` for rules that make no game.

    A roll listed in `special` has the effect given there. Any other roll busts if a die shows
    a face in `bust`, and otherwise adds its sum. With `doubles_force_roll`, nobody may hold after
    a scoring roll whose dice all match. `faces` replaces all that by one die with those faces.
    The name is a label: rules that play alike are equal.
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
    faces: Die | None = None

    def __post_init__(self) -> None:
        check_number("goal", self.goal, 1, MAX_GOAL)
        check_number("dice", self.dice, 1, MAX_DICE)
        check_number("sides", self.sides, 2, MAX_SIDES)
        for face in self.bust:
            check_number(_("each face in {rule}", rule="bust"), face, 1, self.sides)
        object.__setattr__(self, "bust", tuple(sorted(set(self.bust))))
        object.__setattr__(self, "special", self._checked_special())
        if self.faces is not None:
            object.__setattr__(self, "faces", read_die(self.faces))
            for rule, usual in USUAL_DICE.items():
                if getattr(self, rule) != usual:
                    raise beside_faces(rule)
            return
        if self.doubles_force_roll and self.dice == 1:
            raise BadInput(
                _("doubles_force_roll needs two or more dice. Set dice, or turn it off.")
            )
        if not any(self._judge(faces).kind == "gain" for faces in self._rolls()):
            raise BadInput(_("Nobody can score: every roll busts. Take a face out of bust."))
        if all(self._judge(faces).kind == "gain" for faces in self._rolls()):
            raise BadInput(_("Nobody can bust: every roll scores. Add a face to bust."))

    @classmethod
    def preset(cls, name: str, *, goal: int | None = None) -> Rules:
        """A ready-made game by name, with another goal if one is given."""
        if name not in PRESETS:
            raise BadInput(
                _(
                    "There are no rules called {name}. Choose from {choices}.",
                    name=repr(name),
                    choices=series(PRESETS),
                )
            )
        return PRESETS[name] if goal is None else replace(PRESETS[name], goal=goal)

    @property
    def coin(self) -> bool:
        """One die with two sides is a coin: 1 is tails and 2 is heads."""
        return self.dice == 1 and self.sides == 2

    @property
    def highest(self) -> int:
        """The highest that one die can show: its sides, or the last place in `faces`."""
        return len(self.faces) if self.faces else self.sides

    @cached_property
    def wipes(self) -> bool:
        """Whether any roll can wipe."""
        return "wipe" in (self.faces or self._special.values())

    def outcome(self, faces: Sequence[int]) -> Outcome:
        """What rolling these faces does. Raises `BadInput` if the dice cannot show them."""
        return Outcome(*result_of(self, faces)[:2])

    @cached_property
    def outcomes(self) -> Mapping[Outcome, float]:
        """Every outcome of one roll, with its chance: busts, gains from small to large, wipes."""
        ways: Counter[Outcome] = Counter()
        for result, count in roll_table(self).items():
            ways[Outcome(result.kind, result.points)] += count
        return {outcome: ways[outcome] / self.highest**self.dice for outcome in sorted(ways)}

    def _rolls(self) -> Iterator[Faces]:
        return combinations_with_replacement(range(1, self.highest + 1), self.dice)

    def _checked_special(self) -> tuple[tuple[Faces, Effect], ...]:
        special: dict[Faces, Effect] = {}
        for entry in self.special.items() if isinstance(self.special, Mapping) else self.special:
            match entry:
                case [[*faces], effect]:
                    rule = f'special "{",".join(map(str, faces))}"'
                case _:
                    example = '{(1, 1): "wipe"}'
                    raise BadInput(_("Give special rolls as in {example}.", example=example))
            if len(faces) != self.dice:
                raise BadInput(
                    _(
                        "{rule} must list one face for each die, and dice is {dice}.",
                        rule=rule,
                        dice=self.dice,
                    )
                )
            for face in faces:
                check_number(_("each face in {rule}", rule=rule), face, 1, self.sides)
            if effect not in ("bust", "wipe"):
                check_number(_('{rule}, if not "bust" or "wipe",', rule=rule), effect, 1, MAX_GOAL)
            if (roll := tuple(sorted(faces))) in special:
                raise given_twice(rule)
            special[roll] = effect
        return tuple(sorted(special.items()))

    @cached_property
    def _special(self) -> dict[Faces, Effect]:
        return dict(self.special)

    def _judge(self, faces: Faces) -> Result:
        if self.faces:
            shown = self.faces[faces[0] - 1]
            if isinstance(shown, int):
                return Result("gain", shown)
            return Result(shown, {"double": 2, "bank": 1}.get(shown, 0))
        usual: Effect = "bust" if any(face in self.bust for face in faces) else sum(faces)
        effect = self._special.get(faces, usual)
        if not isinstance(effect, int):
            return Result(effect)
        return Result("gain", effect, bool(self.doubles_force_roll) and len(set(faces)) == 1)


@lru_cache(maxsize=256)
def with_die(rules: Rules, die: Die | None) -> Rules:
    """The rules with this die in place of their own dice; with None, as they are."""
    if die is None:
        return rules
    return Rules(goal=rules.goal, must_roll=rules.must_roll, roll_off=rules.roll_off, faces=die)


def rules_of(rules: Rules, dice: OwnDice, seat: int) -> Rules:
    """The rules by which this seat rolls."""
    return with_die(rules, dice[seat]) if dice and dice[seat] else rules


def result_of(rules: Rules, faces: Sequence[int]) -> Result:
    """As `Rules.outcome`, and whether it forces another roll."""
    if not hasattr(faces, "__len__"):
        raise BadInput(
            _("Give the faces in a list, such as {example}.", example=f"[{faces!r:.40}]")
        )
    if len(faces) != rules.dice:
        raise BadInput(
            _(
                "A roll has one face for each die: {dice}, not {given}.",
                dice=rules.dice,
                given=len(faces),
            )
        )
    plain = [face.item() if hasattr(face, "item") else face for face in faces]  # numpy's.
    for face in plain:
        check_number(_("A face's place") if rules.faces else _("A face"), face, 1, rules.highest)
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


def check_rules(rules: object) -> None:
    """Raise `BadInput` unless these are `Rules`: a preset's name is the usual slip."""
    if not isinstance(rules, Rules):
        example, given = 'Rules.preset("classic")', f"{rules!r:.40}"
        raise BadInput(
            _("Give rules such as {example}, not {given}.", example=example, given=given)
        )


def check_number(what: Text, value: object, low: int, high: int) -> None:
    """Raise `BadInput` unless the value is a whole number from `low` to `high`."""
    if type(value) is not int or not low <= value <= high:
        huge = isinstance(value, int) and abs(value) > 10**20
        shown = _("a number that long") if huge else f"{value!r:.40}"
        raise BadInput(
            _(
                "{what} must be a whole number from {low:,} to {high:,}, not {given}.",
                what=what,
                low=low,
                high=high,
                given=shown,
            )
        )


def beside_faces(rule: str) -> BadInput:
    """The error for a rule about the usual dice in a game that has none."""
    return BadInput(
        _("faces makes the whole die, so {rule} cannot go with it. Keep one.", rule=rule)
    )


def given_twice(rule: str) -> BadInput:
    """The error for two special rolls with the same faces."""
    return BadInput(_("{rule} is given twice (order doesn't count). Keep one.", rule=rule))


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
