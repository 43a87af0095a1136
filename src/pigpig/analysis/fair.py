"""Head starts that even out the advantage of playing early."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import hypot

from pigpig.analysis.roll import rolls_of
from pigpig.analysis.solver import solve, solve_for
from pigpig.engine import BadInput, Game, OwnDice, Rules
from pigpig.engine.rules import rules_of
from pigpig.messages import _


@dataclass(frozen=True, slots=True)
class FairStart:
    """Head starts by place in playing order, and each place's chance with them.

    The chances are an estimate unless `exact`.
    """

    points: tuple[int, ...]
    chances: tuple[float, ...]
    exact: bool


def fair_start(
    rules: Rules,
    players: int,
    *,
    progress: Callable[[float], None] | None = None,
    dice: OwnDice = (),
    first: int = 0,
) -> FairStart:
    """The whole-point head starts that bring good players' chances closest to equal.

    The seat `first` starts, and gets none unless its die is the weaker of two. Raises `BadInput`
    if the game is too large to solve, or three or more have different dice.
    """
    check_fair(rules, players, dice)
    solve_for(rules, dice, progress)
    if _alike(rules, dice):
        return _search(rules_of(rules, dice, 0), players)
    return _handicap(rules, dice[first:] + dice[:first])


def fair_starts(
    rules: Rules, players: int, dice: OwnDice = (), progress: Callable[[float], None] | None = None
) -> tuple[int, ...]:
    """The points for `Setup.fair_starts`."""
    return whoever_starts(rules, players, dice, progress).points


def whoever_starts(
    rules: Rules, players: int, dice: OwnDice = (), progress: Callable[[float], None] | None = None
) -> FairStart:
    """As `fair_start`. With different dice, the places are listed for each first seat in turn."""
    firsts = range(1 if _alike(rules, dice) else players)
    starts = [fair_start(rules, players, progress=progress, dice=dice, first=n) for n in firsts]
    points = tuple(points for start in starts for points in start.points)
    chances = tuple(chance for start in starts for chance in start.chances)
    return FairStart(points, chances, starts[0].exact)


def check_fair(rules: Rules, players: int, dice: OwnDice) -> None:
    """Raise `BadInput`, before any solving, if this table can have no fair starts."""
    Game.new(rules, players)
    if players > 2 and not _alike(rules, dice):
        raise BadInput(
            _("With different dice, fair starts are for two players. Give head starts instead.")
        )


def _alike(rules: Rules, dice: OwnDice) -> bool:
    return len(set(rolls_of(rules, dice))) == 1


@lru_cache(maxsize=256)
def _handicap(rules: Rules, dice: OwnDice) -> FairStart:
    """Try every lead for either of two players. With wipes, more need not be much better."""
    solution = solve(rules, dice=dice)
    leads = (points for n in range(rules.goal) for points in ((0, n), (n, 0)))
    odds = {points: solution.odds(Game.new(rules, scores=points, dice=dice)) for points in leads}
    return min((FairStart(points, odds[points].chances, True) for points in odds), key=_worst)


@lru_cache(maxsize=256)
def _search(rules: Rules, players: int) -> FairStart:
    """Take the best even slope from first place to last, then nudge it while that helps."""
    solution = solve(rules)

    @cache
    def start(points: tuple[int, ...]) -> FairStart:
        odds = solution.odds(Game.new(rules, players, scores=points))
        return FairStart(points, odds.chances, odds.exact)

    def slope(last: int) -> FairStart:
        return start(tuple(round(last * place / (players - 1)) for place in range(players)))

    def harmless(tried: FairStart) -> bool:
        """In a short game, a lead for some can end it before the last places get a turn."""
        return min(tried.chances) >= min(slope(0).chances)

    def enough(last: int) -> bool:
        return slope(last).chances[-1] >= slope(last).chances[0]

    last = bisect_left(range(rules.goal - 1), True, key=enough)
    slopes = {0, last // 4, last // 2, max(0, last - 1), last}
    best = min(filter(harmless, map(slope, sorted(slopes))), key=_spread)
    for unfairness in (_spread, _worst):
        for size in reversed(range(max(1, (last // 4).bit_length() - 1))):
            while True:
                nearby = _nudged(best.points, 1 << size, rules.goal)
                better = min([best, *filter(harmless, map(start, nearby))], key=unfairness)
                if unfairness(better) > unfairness(best) - 1e-12:
                    break
                best = better
    return best


def _nudged(points: tuple[int, ...], size: int, goal: int) -> Iterator[tuple[int, ...]]:
    """The head starts with one place moved, or one place and all those after it."""
    for place, step in product(range(1, len(points)), (-size, size)):
        for stop in (place + 1, len(points)):
            moved = tuple(start + step * (place <= n < stop) for n, start in enumerate(points))
            if min(moved) >= 0 and max(moved) < goal:
                yield moved


def _spread(start: FairStart) -> float:
    return hypot(*(chance - 1 / len(start.chances) for chance in start.chances))


def _worst(start: FairStart) -> float:
    return max(abs(chance - 1 / len(start.chances)) for chance in start.chances)
