"""Slow, obvious mathematics that uses the engine and nothing of the solver."""

from functools import cache
from itertools import combinations_with_replacement, permutations, product

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from pigpig import BadInput, Game, Rules


@st.composite
def house_rules(draw, goals):
    dice, sides = draw(st.integers(1, 2)), draw(st.integers(2, 6))
    face = st.integers(1, sides)
    effect = st.sampled_from(["bust", "wipe"]) | st.integers(1, 30)
    settings = {
        "goal": draw(goals),
        "bust": tuple(draw(st.sets(face, max_size=sides - 1))),
        "special": tuple(draw(st.lists(st.tuples(st.tuples(*[face] * dice), effect), max_size=4))),
        "must_roll": draw(st.booleans()),
        "doubles_force_roll": dice > 1 and draw(st.booleans()),
    }
    try:
        return Rules(dice=dice, sides=sides, **settings)
    except BadInput:
        assume(False)


def positions(rules, players):
    return [
        Game(rules, scores, turn, seat, forced=forced)
        for scores in product(range(rules.goal), repeat=players)
        for seat in range(players)
        for turn in range(rules.goal - scores[seat])
        for forced in {False, rules.doubles_force_roll and turn > 0}
    ]


@cache
def sample_rolls(rules):
    """One roll of each kind that the engine can tell apart, with the chance of all like it."""
    kinds = {}
    for faces in combinations_with_replacement(range(1, rules.sides + 1), rules.dice):
        kind = kinds.setdefault((rules.outcome(faces), len(set(faces)) == 1), [faces, 0])
        kind[1] += len(set(permutations(faces)))
    return [(faces, ways / rules.sides**rules.dice) for faces, ways in kinds.values()]


def roll_worth(game, chances_in):
    """Everyone's chance if the mover rolls, given everyone's chances in unfinished positions."""
    worth = np.zeros(len(game.scores))
    for faces, chance in sample_rolls(game.rules):
        then = game.roll(faces)
        if then.winner is None:
            worth += chance * np.array(chances_in(then))
        else:
            worth[then.winner] += chance
    return worth


def exact_chances(rules, players, roll_chance):
    """Everyone's chance in every position, from one large linear system."""
    index = {game: number for number, game in enumerate(positions(rules, players))}
    system, wins = np.eye(len(index)), np.zeros((len(index), players))
    for game, number in index.items():
        rolls = float(roll_chance(game)) if game.turn and game.can_hold else 1.0
        if rolls < 1:
            system[number, index[game.hold()]] -= 1 - rolls
        for faces, chance in sample_rolls(rules):
            then = game.roll(faces)
            if then.winner is None:
                system[number, index[then]] -= rolls * chance
            else:
                wins[number, then.winner] += rolls * chance
    return dict(zip(index, np.linalg.solve(system, wins), strict=True))
