"""A course's own function, such as `strategy(my_score, their_score, turn_total)`."""

import re
from collections.abc import Callable
from inspect import signature
from typing import NamedTuple

from pigpig.bots.bot import View
from pigpig.engine import BadInput

EXAMPLE = "strategy(my_score, their_score, turn_total)"

# What an argument can be, as it is written for a view.
SPELLINGS = {
    "score": "view.score",
    "rival": "view.rivals[0]",
    "turn": "view.turn",
    "rolls": "view.rolls",
    "goal": "view.goal",
    "rivals": "view.rivals",
    "view": "view",
}
_READERS: dict[str, Callable[[View], object]] = {
    "score": lambda view: view.score,
    "rival": lambda view: view.rivals[0],
    "turn": lambda view: view.turn,
    "rolls": lambda view: view.rolls,
    "goal": lambda view: view.goal,
    "rivals": lambda view: view.rivals,
    "view": lambda view: view,
}
_PLAINLY = {"score": "its own score", "rival": "the rival's score", "turn": "this turn's total"}
# Words in a name that give its meaning away. The first line that has one of them decides.
_CLUES = {
    "view": "view",
    "rivals": "rivals opponents others",
    "rival": "rival opponent opp op their theirs other enemy",
    "rolls": "rolls",
    "turn": "turn round pot",
    "goal": "goal winning",
    "score": "score my mine own your banked bank",
}


def meaning_of(name: str) -> str | None:
    """Which of `SPELLINGS` a beginner means by this name, if that is plain."""
    words = set(re.findall("[A-Z]?[a-z]+|[A-Z]+", name))
    words = {word.lower() for word in words}
    found = next((field for field, clues in _CLUES.items() if words & set(clues.split())), None)
    if found == "rivals" and words & {"score", "total", "points"}:
        return "rival"  # As in opponents_score.
    # These could as well be another player's, or the number of the turn or of its points.
    doubtful = {"current", "player", "computer", "number", "num", "count", "last", "previous"}
    sure = found in ("rolls", "rival") or (found == "turn" and words & {"score", "total", "points"})
    return None if words & doubtful and not sure else found


class Signature(NamedTuple):
    """A function's `name`, and what each argument is. If it `holds`, True means hold."""

    name: str = "roll_again"
    fields: tuple[str, ...] = ("view",)
    holds: bool = False
    arguments: tuple[str, ...] = ("view",)

    @classmethod
    def parse(cls, text: str) -> "Signature":
        """Read `name(argument, argument=meaning)`, perhaps after `not`. Raises `BadInput`."""
        form = r"(?:def\s+)?(not\s+)?([^\W\d]\w*)\s*(?:\(([\w\s,=]*)\))?\s*:?"
        if not (found := re.fullmatch(form, " ".join(text[:500].split()))):
            raise BadInput(f'Cannot read the function {text!r:.60}. Write it like "{EXAMPLE}".')
        listed = "view" if found[3] is None else found[3].replace(" ", "")
        arguments = [argument.partition("=") for argument in listed.split(",") if argument]
        names = [name for name, _, _ in arguments]
        fields = [meant or meaning_of(name) or "" for name, _, meant in arguments]
        for name, field in zip(names, fields, strict=True):
            if field not in SPELLINGS or fields.count(field) > 1:
                raise BadInput(
                    f"Cannot tell what {name} stands for. Say so after it, as in {name}=turn: "
                    f"choose from {', '.join(SPELLINGS)}, each at most once."
                )
        return cls(found[2], tuple(fields), bool(found[1]), tuple(names))

    @property
    def written(self) -> str:
        """As it stands after `def`."""
        return f"{self.name}({', '.join(self.arguments)})"

    def as_in(self, function: Callable[..., object]) -> "Signature":
        """With the function's own names. Ours in another order still mean what they say."""
        own = tuple(signature(function).parameters)[: len(self.fields)]
        if sorted(own) == sorted(self.arguments):
            fields = tuple(self.fields[self.arguments.index(name)] for name in own)
            return self._replace(fields=fields, arguments=own)
        return self._replace(arguments=own) if len(own) == len(self.fields) else self

    def spelling(self, field: str) -> str | None:
        """What the function calls one of `SPELLINGS`, if it is given that."""
        if field in self.fields:
            return self.arguments[self.fields.index(field)]
        view = self.spelling("view") if "view" in self.fields else None
        return view and SPELLINGS[field].replace("view", view)

    def reworded(self, advice: str) -> str:
        """Advice for `roll_again(view)`, put for this function."""
        for field, plainly in _PLAINLY.items():
            advice = advice.replace(SPELLINGS[field], self.spelling(field) or plainly)
        if self.holds:
            return re.sub(r"\b(True|False)\b", lambda word: str(word[0] == "False"), advice)
        return advice

    def taking_a_view(self, function: Callable[..., object]) -> Callable[[View], object]:
        """The function, given its arguments from a view."""
        if self.fields == ("view",):
            return function
        readers = [_READERS[field] for field in self.fields]
        return lambda view: function(*[read(view) for read in readers])


USUAL = Signature()
