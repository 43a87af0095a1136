"""Who sits where, and under what name."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from pigpig.bots import Bot
from pigpig.messages import Text, _
from pigpig.record import Seat
from pigpig.record.names import MAX_NAME, check_distinct, clean_name, name_key


def seat_players(players: Sequence[str | Bot]) -> tuple[Seat, ...]:
    """Seats for people's names and for bots. Bots that share a name with anyone are numbered.

    Raises `BadInput` for a bad name, or two people with one name.
    """
    seats = [
        Seat(clean_name(player))
        if isinstance(player, str)
        else Seat(clean_name(player.name[: MAX_NAME - 3]), player.spec)
        for player in players
    ]
    check_distinct(seat.name for seat in seats if seat.bot is None)
    taken = Counter(name_key(seat.name) for seat in seats)
    for index, seat in enumerate(seats):
        if seat.bot and taken[name_key(seat.name)] > 1:
            numbered = (f"{seat.name} {number}" for number in count(1))
            name = next(name for name in numbered if name_key(name) not in taken)
            taken[name_key(name)] = 1
            seats[index] = seat._replace(name=name)
    return tuple(seats)


def numbered_players(players: int, say: Callable[[Text], str] = str) -> list[str]:
    """The names of people who gave none, in the language that `say` renders."""
    return [say(_("Player {number}", number=number)) for number in range(1, players + 1)]


def fill_seats(
    players: Sequence[str | Bot], count: int, say: Callable[[Text], str] = str
) -> list[str | Bot]:
    """The first `count` of these players, with numbered people in any seats left over."""
    taken = {name_key(player) for player in players if isinstance(player, str)}
    spare = numbered_players(count + len(players), say)[len(players) :]
    return [*players, *(name for name in spare if name_key(name) not in taken)][:count]
