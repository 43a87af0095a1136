"""Roll or hold? Positions from simulated games, chosen by the solver, and ever harder."""

from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import accumulate
from math import log
from random import Random

from pigpig.analysis.solver import solve
from pigpig.bots.monsters.monster import par
from pigpig.engine import BadInput, Game, Move, Rules
from pigpig.engine.rules import roll_table
from pigpig.messages import _, paragraph
from pigpig.table.puzzles import Puzzle, misleads

CLEAR = 0.01  # The better move always wins at least this much more often.
FIRST_TRAP = 5  # From this puzzle on, counting from 0, a rule of thumb gives the wrong answer.

_FIRST_GAP = 0.06
_NARROWING = 0.87
_BLOCK = 10  # Half of each so many puzzles are rolls.
_GAMES = 200  # The most that are played to find one puzzle.
_MOVES = 2_000  # Wipes can keep a game going almost for ever.
_JUDGED = 4  # Positions from each game.


def puzzle(rules: Rules, seed: int, number: int) -> Puzzle:
    """A run's puzzle, from 0. Raises `BadInput` if the rules give none, or as `solve` does."""
    _check_holds(rules)
    found = _run(rules, seed)
    while (next_one := len(found)) <= number:
        answer, seen = _answer(seed, next_one), {found[n].game for n in range(next_one)}
        found[next_one] = _search(rules, Random(f"{seed}:{next_one}"), answer, next_one, seen)
    return found[number]


@lru_cache(maxsize=16)
def _check_holds(rules: Rules) -> None:
    """Refuse a game too short ever to hold in now, rather than in the middle of a run."""
    _search(rules, Random(0), "hold", FIRST_TRAP - 1, frozenset())


@lru_cache(maxsize=256)
def _run(rules: Rules, seed: int) -> dict[int, Puzzle]:
    """The puzzles found so far. Threads that fill it at once all put in the same."""
    return {}


def _answer(seed: int, number: int) -> Move:
    block, place = divmod(number, _BLOCK)
    order = Random(f"{seed}:block:{block}").sample(range(_BLOCK), _BLOCK)
    return "roll" if order[place] % 2 else "hold"


def _search(rules: Rules, random: Random, answer: Move, number: int, seen: Set[Game]) -> Puzzle:
    """The first position that suits this place in a run; failing that, the one that is nearest."""
    solution, trap = solve(rules), number >= FIRST_TRAP
    gap = max(_FIRST_GAP * _NARROWING**number, 1.2 * CLEAR)

    def faults(found: Puzzle) -> tuple[bool, bool, float]:
        return found.game in seen, misleads(found.game, answer) != trap, abs(log(found.gap / gap))

    clear = []
    for _game in range(_GAMES):
        games = list(_choices(rules, random))
        random.shuffle(games)
        games.sort(key=lambda game: misleads(game, answer) != trap)
        for game in games[:_JUDGED]:
            found = Puzzle(game, solution.odds(game))
            if found.odds.best == answer and found.gap >= CLEAR:
                if faults(found) < (False, False, 0.2):
                    return found
                clear.append(found)
    if not clear:
        rare = _(
            "Under these rules it is hardly ever clearly best to hold, so they make no puzzles."
        )
        if answer == "roll":
            rare = _(
                "Under these rules it is hardly ever clearly best to roll, so they make no puzzles."
            )
        raise BadInput(paragraph(rare, _("Choose other rules, or another goal.")))
    return min(clear, key=faults)


def _choices(rules: Rules, random: Random) -> Iterator[Game]:
    """The choices in one game between two moody players, each as its mover sees it."""
    table, game, enough = roll_table(rules), Game.new(rules), 0.0
    results, ways = list(table), list(accumulate(table.values()))
    for _move in range(_MOVES):
        if game.winner is not None:
            return
        if not game.turn:
            enough = par(rules) * random.uniform(0.6, 2.2)
        elif game.can_hold:
            yield Game(rules, (game.scores[game.seat], *game.rivals), game.turn)
            if game.turn >= enough:
                game = game.hold()
                continue
        game = game.after(random.choices(results, cum_weights=ways)[0])
