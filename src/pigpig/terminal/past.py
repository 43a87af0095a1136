"""What the terminal's earlier games offer the next one."""

from pigpig.record import Record
from pigpig.record.adventure import Adventure
from pigpig.store import Store
from pigpig.store.adventures import AdventureStore


def under_way(store: Store) -> Record | None:
    """The latest unfinished game in which a person has moved; or anyone, if only bots play."""
    for record in map(store.load, store.begun()):
        seats = record.setup.seats
        movers = [seats[event.seat] for event in record.events if event.kind in ("roll", "hold")]
        if any(not mover.bot or all(seat.bot for seat in seats) for mover in movers):
            return record
    return None


def run_under_way(store: Store, game: str | None) -> Adventure | None:
    """The latest unfinished adventure, unless this game was played since."""
    return AdventureStore(store.database).newer(game, over=False)


def last_people(store: Store) -> list[str]:
    """The names of the people at the last table of friends."""
    last = store.last_table()
    return [seat.name for seat in store.load(last).setup.seats if not seat.bot] if last else []
