"""Published figures about Pig, each worked out again."""

from dataclasses import dataclass
from fractions import Fraction

from pigpig.analysis import solve
from pigpig.engine import Game, Rules
from pigpig.lab.arguments import CLASSIC
from pigpig.lab.exploit import exploit

SOURCE = 'Neller and Presser, "Optimal Play of the Dice Game Pig", UMAP Journal 25(1), 2004'


@dataclass(frozen=True)
class Figure:
    """A figure as `source` prints it, and ours. They agree if ours rounds to it."""

    what: str
    published: str
    computed: float
    agrees: bool
    source: str


def figures() -> tuple[Figure, ...]:
    """Work every figure out afresh, using nothing from the cache where there is a choice."""
    piglet = Rules.preset("piglet", goal=2)
    coin, reply = solve(piglet, cache=False), exploit("hold-20")
    rows = [
        ("Perfect play: the first player wins", "0.5306", solve(CLASSIC, cache=False).chances[0]),
        ("The best reply to hold-20 wins, going first", "0.5874", reply.seated[0]),
        ("The same, going second", "0.5224", 2 * reply.mean[0] - reply.seated[0]),
    ]
    for (mine, theirs, turn), published in {
        (0, 0, 0): "4/7",
        (0, 0, 1): "5/7",
        (0, 1, 0): "2/5",
        (0, 1, 1): "3/5",
        (1, 0, 0): "4/5",
        (1, 1, 0): "2/3",
    }.items():
        chance = coin.odds(Game.new(piglet, scores=(mine, theirs), turn=turn)).win
        rows.append((f"Piglet to 2: {mine} against {theirs}, {turn} this turn", published, chance))
    return tuple(Figure(*row, agrees(*row[1:]), SOURCE) for row in rows)


def agrees(published: str, computed: float) -> bool:
    """Whether a number rounds to a printed decimal, or equals a fraction."""
    decimals = len(published.partition(".")[2]) or 11
    return abs(computed - Fraction(published)) <= 0.5 * 10.0**-decimals
