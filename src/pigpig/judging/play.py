"""The odds during a game, and the stars at its end. A game starts without the solver."""

from typing import TYPE_CHECKING

from pigpig.engine import Game
from pigpig.record import Record
from pigpig.table import Table, ladder

if TYPE_CHECKING:
    from pigpig.analysis.solution import Odds


def odds_in(game: Game) -> "Odds":
    """The odds now. This solves the game if nothing has yet, and raises as `solve` does."""
    from pigpig.analysis.solver import solve_for

    return solve_for(game.rules, game.dice).odds(game)


def given_away(record: Record) -> float:
    """The chance of winning that the challenger's choices cost."""
    from pigpig.analysis.review import review

    return review(record).players[0].lost


def with_stars(table: Table) -> Table:
    """The table with its stars, if its game awaits them."""
    if not ladder.awaits_stars(record := table.record):
        return table
    stars = int(record.game.winner == 0)
    if stars and not record.helped:
        lost = given_away(record)
        stars += sum(lost < limit for limit in ladder.STAR_LIMITS)
    return table._replace(record=record._replace(stars=stars))
