"""One player's mean score in the all-together game, exactly; and scores on given dice."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from pigpig.engine import Faces, Rules, Together
from pigpig.engine.rules import roll_table

MOST_POINTS = 200  # Means are left out if one roll, or the break-even point, is higher.
MOST_WORK = 1_500_000  # Additions, for the best mean: about a second.
_NOTHING = 1e-17  # A run of forced rolls that is less likely than this changes no digit.


class Throw(NamedTuple):
    """A roll and all that it forces: the chance of each gain, of a bust and of a wipe."""

    gains: dict[int, float]
    bust: float
    wipe: float


class _TooLong(Exception):
    pass


def scoring_chance(rules: Rules) -> float:
    """The chance that one roll scores."""
    return sum(chance for outcome, chance in rules.outcomes.items() if outcome.kind == "gain")


def break_even(rules: Rules, banked: int = 0) -> float:
    """This turn's points at which one more roll, and any that it forces, gains 0 on average."""
    free = forced = free_points = forced_points = wipe = 0
    for result, ways in roll_table(rules).items():
        if result.kind == "wipe":
            wipe += ways
        elif result.forces_roll:
            forced, forced_points = forced + ways, forced_points + ways * result.points
        elif result.kind == "gain":
            free, free_points = free + ways, free_points + ways * result.points
    ends: int = rules.sides**rules.dice - forced
    return (free_points + forced_points * free / ends - wipe * banked) / (ends - free)


def in_reach(rules: Rules) -> bool:
    """Whether the means are worked out for these rules."""
    return max(break_even(rules), *(outcome.points for outcome in rules.outcomes)) <= MOST_POINTS


def mean_holding_at(rules: Rules, rounds: int, safe_start: bool, target: int) -> float:
    """The mean final score of one who stays while this turn is under the target."""
    first, throw = _first_throw(rules, safe_start), _throw(rules)
    reached, wiped = defaultdict(float, first.gains), first.wipe
    for turn in range(target):
        if chance := reached.pop(turn, 0.0):
            wiped += chance * throw.wipe
            for points, share in throw.gains.items():
                reached[turn + points] += chance * share
    banks = sum(turn * chance for turn, chance in reached.items())
    return banks * sum((1 - wiped) ** later for later in range(rounds))


@lru_cache(maxsize=64)
def best_mean(rules: Rules, rounds: int, safe_start: bool) -> float | None:
    """The highest mean final score that any play reaches; None if that is too much work."""
    first, throw = _first_throw(rules, safe_start), _throw(rules)
    gain = sum(points * chance for points, chance in throw.gains.items())
    work = 0

    @cache
    def value(left: int, banked: int) -> float:
        nonlocal work
        if not left:
            return banked
        if banked and not throw.wipe:
            return banked + value(left, 0)
        bust, wipe = value(left - 1, banked), value(left - 1, 0)

        def held(turn: int) -> float:
            return value(left - 1, banked + turn)

        # A point banked is worth at most a point, so from `top` on a roll cannot pay.
        top = 1
        while throw.bust * (held(top) - bust) + throw.wipe * (held(top) - wipe) < gain:
            top += 1
            if (work := work + len(throw.gains)) > MOST_WORK:
                raise _TooLong
        best: dict[int, float] = {}

        def rolled(how: Throw, turn: int) -> float:
            onward = (c * (best.get(turn + p) or held(turn + p)) for p, c in how.gains.items())
            return how.bust * bust + how.wipe * wipe + sum(onward)

        for turn in range(top - 1, 0, -1):
            best[turn] = max(held(turn), rolled(throw, turn))
        if (work := work + len(first.gains)) > MOST_WORK:
            raise _TooLong
        return rolled(first, 0)

    try:
        return value(rounds, 0)
    except _TooLong:
        return None


def score_holding_at(
    opening: Together, target: int, dice: Callable[[int, int], Faces | None]
) -> int | None:
    """What a lone player scores on these dice, by round and roll; None if they run out."""
    game, number = opening, 0
    while not game.over:
        round = game.round
        if (faces := dice(round, number)) is None:
            return None
        game = game.roll(faces)
        if game.can_hold and game.turn >= target:
            game = game.hold(0)
        number = number + 1 if game.round == round else 0
    return game.scores[0]


@lru_cache(maxsize=16)
def _throw(rules: Rules) -> Throw:
    return _first_throw(rules, safe_start=False)


@lru_cache(maxsize=16)
def _first_throw(rules: Rules, safe_start: bool) -> Throw:
    table = {result: ways / rules.sides**rules.dice for result, ways in roll_table(rules).items()}
    scoring = {r: chance / scoring_chance(rules) for r, chance in table.items() if r.kind == "gain"}
    gains: defaultdict[int, float] = defaultdict(float)
    lost = {"bust": 0.0, "wipe": 0.0}
    rolling, results = {0: 1.0}, scoring if safe_start else table
    while rolling:
        forced: defaultdict[int, float] = defaultdict(float)
        for turn, chance in rolling.items():
            for result, share in results.items():
                if result.kind == "gain":
                    onward = forced if result.forces_roll else gains
                    onward[turn + result.points] += chance * share
                else:
                    lost[result.kind] += chance * share
        rolling, results = {t: chance for t, chance in forced.items() if chance > _NOTHING}, table
    return Throw(dict(gains), **lost)
