"""Whether any choices could have won a game. It looks at the dice, so only for a finished one."""

from pigpig.bots import builtin_bot
from pigpig.record import Record
from pigpig.table.table import Table


def winnable(record: Record) -> bool:
    """Whether some way of playing seat 0 beats the built-in bot in seat 1, with these dice."""
    bot = builtin_bot(record.setup.seats[1].bot or "")
    tables, seen = [Table.of(Record.new(record.id, record.setup))], set()
    while tables:
        table = tables.pop()
        while table.bot_to_move:
            table = table.play(table.choice_of(bot)).table
        game, position = table.record.game, table.position
        if game.winner == 0:
            return True
        place = game.scores, position.turns, position.rolls
        if game.winner is None and place not in seen:
            seen.add(place)
            tables += [table.play("hold").table] if game.can_hold else []
            tables.append(table.play("roll").table)
    return False
