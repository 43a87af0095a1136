"""What a monster is made of."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from pigpig.bots.bot import Bot
from pigpig.engine import Rules
from pigpig.messages import Message

Mood = Literal["calm", "happy", "sad", "worried"]
Act = Literal["gloat", "sweat", "sulk"]

# "I" is the monster and "you" is a person. The lines for a bust or a bank are given the
# {points}, which are also the {count} of a plural. A monster gloats over a big bank and sulks
# over a big loss; "i_sweat" and "you_dare" are for a turn that comes to have much at stake.
Occasion = Literal[
    "hello",
    "i_bust",
    "i_bank",
    "you_bust",
    "you_bank",
    "i_lead",
    "you_lead",
    "you_are_close",
    "i_gloat",
    "i_sulk",
    "i_sweat",
    "you_dare",
    "i_win",
    "you_win",
]


class Monster(NamedTuple):
    """A rung of the ladder. `portrait` is five lines of ASCII, with slots for the mood's face."""

    level: int
    name: str
    title: Message
    colour: str
    portrait: str
    bot: Bot
    secret: Callable[[Rules], Message]
    lines: Mapping[Occasion, tuple[Message, ...]]


_FACES = {
    "calm": ("o", "._."),
    "happy": ("^", "\\_/"),
    "sad": ("T", ".-."),
    "worried": ("O", "~~~"),
}


def in_mood(portrait: str, mood: Mood) -> list[str]:
    """A portrait's lines with this mood's face: `E` is an eye and `MMM` the mouth."""
    eye, mouth = _FACES[mood]
    return portrait.replace("E", eye).replace("MMM", mouth).strip("\n").split("\n")


_AT_RISK = {"bust": 1, "wipe": 1, "half": 0.5, "double": -1}  # The share of this turn lost.


@lru_cache(maxsize=32)
def par(rules: Rules) -> float:
    """The points at which one more roll risks as much as it brings: 20 in `classic`.

    Where doubling outweighs the risk there are none such, and it is the goal.
    """
    outcomes = rules.outcomes.items()
    gain = sum(outcome.points * chance for outcome, chance in outcomes if outcome.kind != "double")
    risk = sum(_AT_RISK.get(outcome.kind, 0) * chance for outcome, chance in outcomes)
    return round(gain / risk, 9) if risk > 1e-9 else rules.goal


def pars(rules: Rules, times: float) -> int:
    """A multiple of `par`, in whole points."""
    return max(1, round(times * par(rules)))
