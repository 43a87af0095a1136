"""A game's story: how each roll and each choice moved the chance of winning."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pigpig.analysis.solution import Odds
from pigpig.analysis.solver import solve_for
from pigpig.engine import Faces, Game, Move
from pigpig.record import Record

NOISE = 1e-12  # A smaller cost is a tie between the two moves, as far as the solver can tell.


class Moment(NamedTuple):
    """One move, from the position `game` with its `odds`. `after` is each seat's chance then.

    `cost` is what the choice gave away, and `luck` what the dice did to each seat's chance.
    """

    number: int  # From 1, among the moves that stand.
    game: Game
    move: Move
    dice: Faces
    odds: Odds
    cost: float
    luck: tuple[float, ...]
    after: tuple[float, ...]

    @property
    def swing(self) -> float:
        """How far the move took the mover's chance, up or down."""
        return self.after[self.game.seat] - self.odds.win


class Player(NamedTuple):
    """With two players, `start + luck - lost` plus the rival's `lost` is the result, 1 or 0."""

    name: str
    start: float
    luck: float
    lost: float
    mistakes: list[Moment]  # The costliest first.


class Review(NamedTuple):
    """A whole game, judged against best play. All of it is an estimate unless `exact`."""

    record: Record
    players: list[Player]
    moments: list[Moment]
    exact: bool

    @property
    def chart(self) -> list[tuple[float, ...]]:
        """Each seat's chance at the start, and after every move."""
        start = tuple(player.start for player in self.players)
        return [start, *(moment.after for moment in self.moments)]

    def turning_points(self, count: int = 3) -> list[Moment]:
        """The moves that swung the game most, in the order they were made."""
        biggest = sorted(self.moments, key=lambda moment: -abs(moment.swing))[:count]
        return sorted(biggest, key=lambda moment: moment.number)

    def puzzles(self, count: int = 3) -> list[Moment]:
        """The people's worst mistakes, each position once."""
        mistakes = {
            moment.game: moment
            for player, seat in zip(self.players, self.record.setup.seats, strict=True)
            if seat.bot is None
            for moment in player.mistakes
        }
        return sorted(mistakes.values(), key=lambda moment: -moment.cost)[:count]

    def json(self) -> dict[str, Any]:
        """The review as JSON data."""
        return {
            "id": self.record.id,
            "winner": self.record.game.winner,
            "exact": self.exact,
            "players": [
                player._asdict() | {"mistakes": [_json(moment) for moment in player.mistakes]}
                for player in self.players
            ],
            "turning_points": [_json(moment) for moment in self.turning_points()],
            "chart": self.chart,
        }


def review(record: Record, progress: Callable[[float], None] | None = None) -> Review:
    """Judge every move that stands. Raises `BadInput` if the game is too large to solve."""
    solution = solve_for(record.setup.rules, record.setup.own_dice, progress)
    line = record.position.line()
    odds = solution.odds(line[0][0] if line else record.game)
    start = odds.chances
    moments = []
    for number, (game, event, next_game) in enumerate(line, 1):
        move: Move = "roll" if event.kind == "roll" else "hold"
        then = solution.odds(next_game)
        lost = odds.cost(move)
        if move == "hold" and odds.hold is None:  # A stored pass, where the dice can wipe.
            lost = odds.win - then.chances[game.seat]
        lost = lost if abs(lost) > NOISE else 0.0
        chosen = _after_choosing(odds, game.seat, lost)
        luck = tuple(
            now - was if move == "roll" else 0.0
            for now, was in zip(then.chances, chosen, strict=True)
        )
        moments.append(Moment(number, game, move, event.dice, odds, lost, luck, then.chances))
        odds = then
    players = []
    for seat, name in enumerate(record.setup.names):
        own = [moment for moment in moments if moment.game.seat == seat]
        mistakes = sorted((moment for moment in own if moment.cost > 0), key=lambda m: -m.cost)
        fortune = sum(moment.luck[seat] for moment in moments)
        players.append(Player(name, start[seat], fortune, sum(m.cost for m in own), mistakes))
    return Review(record, players, moments, exact=len(players) == 2)


def _after_choosing(odds: Odds, seat: int, lost: float) -> list[float]:
    """Each seat's chance once the mover has given `lost` away, shared out in proportion."""
    rivals = sum(odds.chances) - odds.chances[seat]
    even = 1 / (len(odds.chances) - 1)
    return [
        chance - lost if other == seat else chance + lost * (chance / rivals if rivals else even)
        for other, chance in enumerate(odds.chances)
    ]


def _json(moment: Moment) -> dict[str, Any]:
    return {
        "number": moment.number,
        "seat": moment.game.seat,
        "scores": list(moment.game.scores),
        "turn": moment.game.turn,
        "move": moment.move,
        "dice": list(moment.dice),
        "best": moment.odds.best,
        "roll": moment.odds.roll,
        "hold": moment.odds.hold,
        "cost": moment.cost,
        "swing": moment.swing,
    }
