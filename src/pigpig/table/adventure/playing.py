"""A fight's moves, where no table is kept from one to the next."""

from pigpig.engine import IllegalMove, Move
from pigpig.messages import _
from pigpig.record.adventure import Adventure
from pigpig.table.adventure.dealing import bot_with
from pigpig.table.table import Table

MOVES_AT_ONCE = 8  # Of a monster's. A screen is sent only a game's latest events.


def moved(run: Adventure, move: Move) -> Adventure:
    """The run after the player's roll or hold. Raises `IllegalMove`."""
    return run.with_game(_table(run, 0).play(move).table.record)


def monster_moved(run: Adventure) -> Adventure:
    """The run after the monster's turn, or the first moves of a long one. Raises `IllegalMove`."""
    table, bot = _table(run, 1), bot_with(run.fights[-1].offer.habit)
    for _move in range(MOVES_AT_ONCE):
        if table.bot_to_move:
            table = table.play(table.choice_of(bot)).table
    return run.with_game(table.record)


def _table(run: Adventure, seat: int) -> Table:
    if not (game := run.going) or game.position.seat != seat:
        raise IllegalMove(_("That cannot be done at this point of the adventure."))
    return Table.of(game)
