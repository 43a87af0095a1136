"""A bot's costliest habit, and the change that would mend it."""

from collections import defaultdict
from typing import NamedTuple

from pigpig.analysis.margins import margins_of
from pigpig.engine import Move
from pigpig.lab.advice.choices import Choices, Place, first_hold, perfect_plans

NEAR = 0.75  # Of the goal, like the next: the banked score from which the end is near.
LEAD = 0.15
SLIGHT = 0.0005  # A habit that costs less chance than this is not worth a word.

_MIDGAME = ("behind", "level", "ahead")
_WHEN = {
    "rival near": " when the rival is close to winning",
    "near": " when it is close to winning",
    "behind": " when it is behind",
    "ahead": " when it is ahead",
    "level": " when the scores are close",
    "always": "",
}
_WHERE = {
    "rival near": "once view.rivals[0] is {near} or more",
    "near": "once view.score is {near} or more",
    "behind": "when view.rivals[0] is {lead} or more above view.score",
    "ahead": "when view.score is {lead} or more above view.rivals[0]",
    "level": "while view.score and view.rivals[0] are within {lead}",
    "always": "in every turn",
}


class Habit(NamedTuple):
    """Four sentences: what the bot does, where for example, what that costs, and what to change."""

    name: str
    example: str
    cost: str
    change: str


def costliest_habit(choices: Choices) -> Habit:
    """The kind of mistake that gives most chance away, against perfect play."""
    rules, mistakes = choices.rules, _mistakes(choices)
    totals = {kind: sum(costs.values()) / choices.games for kind, costs in mistakes.items()}
    sample = f"an estimate from {choices.games:,} games against perfect play"
    if max(totals.values(), default=0) < SLIGHT:
        cost = f"No habit costs even 1 win in {1 / SLIGHT:,.0f} games ({sample})."
        return Habit("It has no costly habit.", "", cost, "Change nothing.")
    when, move = worst = max(totals, key=totals.__getitem__)
    name = f"It {'holds too soon' if move == 'hold' else 'rolls for too long'}{_WHEN[when]}."
    where = _WHERE[when].format(near=round(NEAR * rules.goal), lead=round(LEAD * rules.goal))
    change = f"{'Roll for longer' if move == 'hold' else 'Hold sooner'} {where}."
    if not choices.rolled:
        name = "It never rolls twice."
        change = "Return True while view.turn is small. Are < and > the wrong way round?"
    elif not choices.held:
        name, change = "It never holds.", "Return False once view.turn is large enough to bank."
    share = f"{100 * totals[worst]:.{0 if totals[worst] > 0.1 else 1}f}"
    cost = f"That costs about {share} wins in 100 games ({sample})."
    return Habit(name, _example(choices, move, mistakes[worst]), cost, change)


def _mistakes(choices: Choices) -> dict[tuple[str, Move], dict[Place, float]]:
    """The chance given away at each place, by when it happens and by the move."""
    margins, goal = margins_of(choices.rules), choices.rules.goal
    found = defaultdict[tuple[str, Move], dict[Place, float]](dict)
    sides: dict[Move, dict[Place, float]] = {"hold": choices.held, "roll": choices.rolled}
    for move, counts in sides.items():
        for (score, rival, turn), times in counts.items():
            cost = margins(score, rival)[turn] * (1 if move == "hold" else -1)
            if cost > 0:
                found[_when(score, rival, goal), move][score, rival, turn] = times * cost
    # The same mistake whoever leads is one habit, and not one for each state of the game.
    leanings = {
        max(sides, key=lambda move: sum(found[when, move].values()))
        for when in _MIDGAME
        if any(found[when, move] for move in sides)
    }
    if len(leanings) == 1 and found["level", move := leanings.pop()]:
        for when in _MIDGAME if choices.held and choices.rolled else [*_WHEN][:-1]:
            found["always", move] |= found.pop((when, move), {})
    return found


def _when(score: int, rival: int, goal: int) -> str:
    if max(score, rival) >= round(NEAR * goal):
        return "rival near" if rival >= round(NEAR * goal) else "near"
    if abs(score - rival) < round(LEAD * goal):
        return "level"
    return "behind" if score < rival else "ahead"


def _example(choices: Choices, move: Move, costs: dict[Place, float]) -> str:
    rules = choices.rules
    score, rival, turn = max(costs, key=costs.__getitem__)
    best = first_hold(perfect_plans(rules), rules, score, rival)
    did = f"With {score} banked against {rival}, it {move}s on {turn}"
    if move == "roll":
        return f"{did}, where perfect play holds from {best}."
    if best == rules.goal - score:
        return f"{did}, where perfect play rolls until it wins."
    return f"{did}, where perfect play rolls on{f' to {best}' if best > turn else ''}."
