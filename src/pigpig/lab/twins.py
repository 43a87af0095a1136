"""Bots that play alike. Half a class may hand in hold-20: they must tie, and one answer does."""

from hashlib import sha256
from itertools import combinations

import numpy as np

from pigpig.analysis.strategy import HoldAt, Optimal, Policy, Strategy
from pigpig.bots.bot import Prepared, Task
from pigpig.bots.totals import choice_totals
from pigpig.engine import Rules
from pigpig.lab.arguments import prepare
from pigpig.lab.plans import planner
from pigpig.lab.standings import Pair

LARGEST_COPIED = 200  # The goal up to which a file may be recognised as perfect play.


def twins_of(ready: dict[str, Prepared], rules: Rules) -> dict[Pair, tuple[Pair, int]]:
    """For each pair, the first one that plays just like it, and which way round.

    That is 1 for the same way, -1 for the other, and 0 if the two bots themselves play alike.
    """
    strategies = {name: one.strategy for name, one in ready.items() if one.strategy}
    # Exact figures tie by themselves, so this work is only for a field with estimates.
    perfect = [name for name, strategy in strategies.items() if strategy == Optimal()]
    if perfect and len(strategies) < len(ready) and rules.goal <= LARGEST_COPIED:
        plans = planner(Optimal(), rules)
        copy = prepare(lambda view: plans(view.score, view.rivals)(view.turn) > 0, Task(rules))
        strategies |= dict.fromkeys(perfect, copy.strategy or Optimal())
    plays = {
        name: _fingerprint(strategies[name], rules) if name in strategies else name
        for name in ready
    }
    firsts: dict[tuple[object, object], tuple[Pair, int]] = {}
    pairs = list(combinations(sorted(ready), 2))
    for one, other in pairs:
        firsts.setdefault((plays[one], plays[other]), ((one, other), plays[one] != plays[other]))
        firsts.setdefault((plays[other], plays[one]), ((one, other), -1))
    return {(one, other): firsts[plays[one], plays[other]] for one, other in pairs}


def _fingerprint(strategy: Strategy, rules: Rules) -> object:
    """The same for equal play, however it was written down."""
    match strategy:
        case HoldAt(targets):
            short_of_goal = np.minimum(targets, rules.goal - np.arange(rules.goal)[:, None])
            table = np.searchsorted(choice_totals(rules), short_of_goal)
        case Policy(memoryview() as rolls):
            table = np.asarray(rolls)
        case _:
            return (repr(strategy),)
    if (table == table[:, :1]).all():  # The rival's score makes no difference.
        table = table[:, :1]
    return table.shape, sha256(table.tobytes()).digest()
