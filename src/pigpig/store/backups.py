"""Taking an owner's games out for a backup, and putting a backup's games in."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from pigpig.record import Record
from pigpig.record.backup import content_key
from pigpig.record.format import AnyRecord, Data, export, read_claim
from pigpig.record.names import name_key
from pigpig.record.run import Run
from pigpig.store.database import Database
from pigpig.store.games import Store
from pigpig.store.players import Player, PlayerStore
from pigpig.store.runs import RunStore
from pigpig.store.together import TogetherStore

BATCH = 20  # Games in one transaction or one read, so that tables in play never wait long.

_ID = re.compile("[0-9a-z]{6}")
_FINISHED = """
    SELECT id, started, players, scores, seq, twin,
        owner = :owner OR id IN (SELECT game FROM attended WHERE owner = :owner) AS own
    FROM games WHERE winner IS NOT NULL UNION ALL
    SELECT id, started, players, scores, seq, twin, owner = :owner
    FROM together WHERE winners != '[]'
"""


class Arrival(NamedTuple):
    """A game that its new owner lacks. `twin` is the id under which another owner has it."""

    game: Data
    twin: str | None


class Backups:
    """One owner's side of a backup. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def finished(self, *, everyones: bool = False) -> list[str]:
        """The ids of the finished games, of either kind, oldest first."""
        which = "twin IS NULL" if everyones else "own"
        query = f"SELECT id FROM ({_FINISHED}) WHERE {which} ORDER BY started"
        return [id for (id,) in self.database.read(query, {"owner": self.owner})]

    def runs(self, *, everyones: bool = False) -> list[Run]:
        """The runs of puzzles."""
        owners = [owner for (owner,) in self.database.read("SELECT DISTINCT owner FROM runs")]
        chosen = (owner for owner in owners if everyones or owner == self.owner)
        return [run for owner in chosen for run in RunStore(self.database, owner).all()]

    def pigs(self, *, everyones: bool = False) -> dict[str, int]:
        """Each name's pig, the one last chosen first."""
        latest: dict[str, tuple[str, int]] = {}
        for key, name, pig in self.database.read(
            "SELECT key, name, pig FROM players WHERE ? OR owner = ? ORDER BY chosen DESC",
            [everyones, self.owner],
        ):
            latest.setdefault(key, (name, pig))
        return dict(latest.values())

    def export(self, id: str) -> Data:
        """One game's record."""
        return export(TogetherStore(self.database).find(id) or Store(self.database).load(id))

    def lookalikes(self, games: Sequence[Data]) -> list[list[tuple[str, bool]]]:
        """For each game, the stored ones that may be it: their ids, and whether they are ours."""
        stored: defaultdict[object, list[tuple[str, bool]]] = defaultdict(list)
        for id, _, players, scores, seq, twin, own in self.database.read(
            _FINISHED, {"owner": self.owner}
        ):
            if own or not twin:
                stored[players, scores, seq].append((id, own))
        names = ([seat["name"] for seat in game["seats"]] for game in games)
        return [
            stored[json.dumps(players), json.dumps(game["scores"]), len(game["events"])]
            for game, players in zip(games, names, strict=True)
        ]

    def arrivals(
        self, games: Sequence[Data], lookalikes: Sequence[list[tuple[str, bool]]]
    ) -> list[Arrival]:
        """Those of these games that the owner does not have."""
        key_of, arrivals = cache(lambda id: content_key(self.export(id))), []
        for game, others in zip(games, lookalikes, strict=True):
            key = content_key(game)
            same = {id: own for id, own in others if key_of(id) == key}
            if not any(same.values()):
                arrivals.append(Arrival(game, next(iter(same), None)))
        return arrivals

    def add(self, games: Iterable[tuple[AnyRecord, str | None]]) -> None:
        """Store games, each with its twin's id, as of when they were played."""
        store = Store(self.database)
        with self.database.writing() as connection:
            for record, twin in games:
                if not _ID.fullmatch(record.id) or store.owner(record.id) is not None:
                    record = record._replace(id=store.new_id())
                if isinstance(record, Record):
                    store.save(record, None, self.owner)
                else:
                    TogetherStore(self.database).save(record, None, self.owner)
                # A list of games pages by this time, so two of one second must differ.
                played = min(datetime.fromisoformat(record.started).timestamp(), time.time())
                table = "games" if isinstance(record, Record) else "together"
                connection.execute(
                    f"UPDATE {table} SET touched = ? + number % 1000 / 1000.0,"
                    f" twin = (SELECT id FROM {table} WHERE id = ?) WHERE id = ?",
                    [played, twin, record.id],
                )

    def add_runs(self, runs: Iterable[Run]) -> int:
        """Store the runs that the owner does not have, and count them."""
        with self.database.writing():
            return sum(RunStore(self.database, self.owner).save(run) for run in runs)

    def newcomers(self, pigs: Mapping[str, int], before: Collection[Player]) -> list[Player]:
        """Those whose first games here came from the backup, each with the pig that it gives."""
        settled = {name_key(player.name) for player in before if player.has_games}
        names = {name_key(name): name for name in PlayerStore(self.database).soloists(self.owner)}
        return [
            Player(names[key], pig, has_games=True)
            for name, pig in pigs.items()
            if (key := name_key(name)) in names and key not in settled
        ]


def distinct(games: Iterable[Data]) -> list[Data]:
    """Each game once."""
    return list({content_key(game): game for game in games}.values())


def replayed(arrivals: Iterable[Arrival]) -> list[tuple[AnyRecord, str | None]]:
    """The games as `Backups.add` takes them."""
    return [(read_claim(game).replay(), twin) for game, twin in arrivals]
