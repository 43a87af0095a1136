"""Who is playing alone: against a monster, in the daily game or at puzzles."""

from pigpig.record.names import clean_name, name_key
from pigpig.store import LOCAL, Store
from pigpig.store.players import PlayerStore
from pigpig.table import ladder


def challenger(store: Store, typed: str | None = None) -> str:
    """Whom a typed name means; with none, whoever last played alone. Raises `BadInput`."""
    if typed is None:
        return next(iter(PlayerStore(store.database).soloists(LOCAL)), ladder.USUAL_NAME)
    known = PlayerStore(store.database).find(LOCAL, typed).name
    return clean_name(typed) if name_key(known) == name_key(clean_name(typed)) else known
