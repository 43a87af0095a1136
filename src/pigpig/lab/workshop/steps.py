"""The steps from `return True` to a bot that comes close to Hexa."""

from typing import NamedTuple

from pigpig.bots.monsters import MONSTERS
from pigpig.lab.workshop import Json

STARTER = "def roll_again(view):\n    return True\n"
FIELDS = (
    "You can use `view.turn`, `view.rolls` (made this turn), `view.score` and `view.rivals[0]`."
)


class Step(NamedTuple):
    """It is done by any bot that has this `chance` against the monster of this `level`."""

    title: str
    text: str
    level: int
    chance: float
    answer: str


STEPS = (
    Step(
        "Make a comparison",
        "After each roll your monster is asked: roll again? `True` rolls and `False` holds. "
        "`view.turn` is this turn's points, so try `view.turn < 10` in place of `True`.",
        1,
        0.85,
        "return view.turn < 10",
    ),
    Step(
        "Find a better number",
        "Hold too soon and you crawl. Roll too long and a 1 takes it all. "
        "Change the number, run it, and see which way the wins go.",
        4,
        0.52,
        "return view.turn < 20",
    ),
    Step(
        "Use if",
        "`view.rivals[0]` is the rival's score. When the rival has 80, holding is too slow. "
        "Above your return, add `if view.rivals[0] >= 80:` and under that `return True`.",
        3,
        0.645,
        "if view.rivals[0] >= 80:\n    return True\nreturn view.turn < 20",
    ),
    Step(
        "Time the endgame",
        "Hexa often wins from further back than 80. When should your dash for the goal begin? "
        "Try other numbers in your `if`.",
        5,
        0.485,
        "if view.rivals[0] >= 70:\n    return True\nreturn view.turn < 20",
    ),
    Step(
        "Keep pace with the rival",
        "`view.score` is your own score. Dare more when behind and less when ahead: set "
        "`behind = view.rivals[0] - view.score` and hold at `21 + behind / 8`. "
        "Dash when you are near the goal too, with `or`.",
        5,
        0.493,
        "if view.rivals[0] >= 71 or view.score >= 71:\n    return True\n"
        "behind = view.rivals[0] - view.score\nreturn view.turn < 21 + behind / 8",
    ),
)
LAST = {
    "title": "You built a monster!",
    "text": "Hexa plays perfectly, so nothing wins more than 50% against her. How near can you "
    "get?",
}


def goal_of(step: Step) -> str:
    """What the step asks for."""
    return f"{100 * step.chance:g}% against {MONSTERS[step.level - 1].name}"


def answer_to(step: Step) -> str:
    """A whole bot that does the step."""
    return "def roll_again(view):\n" + "".join(f"    {line}\n" for line in step.answer.split("\n"))


def described() -> list[Json]:
    """Each step for the page, and then what it shows when all are done."""
    steps = [
        {
            "title": f"Step {number} of {len(STEPS)}: {step.title}",
            "text": step.text,
            "goal": f"Win {goal_of(step)}.",
            "level": step.level,
            "answer": answer_to(step),
        }
        for number, step in enumerate(STEPS, 1)
    ]
    return [*steps, LAST]
