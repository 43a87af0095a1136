"""Finds three dice that beat each other in a ring, for docs/teaching.md: find_ring.py [GOAL]

A ring needs dice of nearly one strength. So this draws dice at random, keeps those that are most
evenly matched with one die, and tries every three of them. Every chance is exact.
"""

import sys
from contextlib import suppress
from itertools import combinations, permutations
from random import Random

from pigpig import BadInput, Game, Rules, solve
from pigpig.engine.faces import Die, Face, read_die, written

FACES: list[Face] = [*range(1, 13), 15, 20, *["bust"] * 5, "half", "half", "bank", "double"]
YARDSTICK: Die = ("bust", "bust", "bust", 4, 6, 8)
DRAWN, KEPT = 6_000, 110


def wins(rules: Rules, one: Die, other: Die) -> float:
    """The first die's chance with perfect play, averaged over who starts."""
    solution = solve(rules, dice=[one, other], cache=False)
    games = (Game.new(rules, dice=[one, other], seat=seat) for seat in range(2))
    return sum(solution.odds(game).chances[0] for game in games) / 2


def search(rules: Rules) -> list[tuple[Die, float]]:
    """The ring whose narrowest win is widest: each die, with its chance against the next."""
    random, drawn = Random(0), dict[Die, float]()
    while len(drawn) < DRAWN:
        with suppress(BadInput):
            die = read_die(sorted(random.choices(FACES, k=6), key=FACES.index))
            drawn[die] = wins(rules, die, YARDSTICK)
    kept = sorted(drawn, key=lambda die: abs(drawn[die] - 0.5))[:KEPT]
    beats = {pair: wins(rules, *pair) for pair in combinations(kept, 2)}
    beats |= {(other, one): 1 - chance for (one, other), chance in beats.items()}
    rings = (((a, b), (b, c), (c, a)) for a, b, c in permutations(kept, 3))
    best = max(rings, key=lambda ring: min(map(beats.__getitem__, ring)))
    return [(pair[0], beats[pair]) for pair in best]


if __name__ == "__main__":
    for found, chance in search(Rules(goal=int(sys.argv[1]) if sys.argv[1:] else 20)):
        print(f"{written(found)} beats the next {chance:.4%} of the time")
