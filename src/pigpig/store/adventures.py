"""Saving and loading runs of the adventure. `Store` lists and deletes them with the games."""

import json
import re
import time
from datetime import datetime
from functools import lru_cache
from typing import Any

from pigpig.messages import _
from pigpig.record.adventure import Adventure, AnyEvent, Outset, Standing
from pigpig.record.format import AdventureClaim, claim_of
from pigpig.record.names import name_key
from pigpig.shapes import read, write
from pigpig.store.database import Database
from pigpig.store.games import LOCAL, MovedOn, Store, decoding, plain_id


class AdventureStore:
    """One owner's runs. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str = LOCAL) -> None:
        self.database, self.owner = database, owner

    def save(self, run: Adventure, saved: int | None) -> None:
        """Store the events after the first `saved`; with None, a run that is not stored yet.

        Raises `MovedOn`, and stores nothing, unless exactly `saved` events are stored.
        """
        setup = run.setup
        now = time.time(), len(run.events), json.dumps(run.scores), run.winner, run.id
        with self.database.writing() as connection:
            if saved is None:
                whose = self.owner, name_key(setup.name), setup.name
                fixed = run.started, _origin(run), json.dumps(write(setup)), setup.dice.source
                connection.execute(
                    "INSERT INTO adventures (touched, seq, scores, winner, id, owner, key, name,"
                    " started, origin, setup, source, follows) SELECT"
                    " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(number), 0) FROM games",
                    (*now, *whose, *fixed),
                )
            elif not connection.execute(
                "UPDATE adventures SET touched = ?, seq = ?, scores = ?, winner = ?"
                " WHERE id = ? AND seq = ?",
                (*now, saved),
            ).rowcount:
                raise MovedOn(_("Game {id} was played on or deleted in another window.", id=run.id))
            connection.executemany(
                "INSERT INTO adventure_events SELECT number, ?, ? FROM adventures WHERE id = ?",
                (
                    (seq, json.dumps(write(event)), run.id)
                    for seq, event in enumerate(run.events[saved:], saved or 0)
                ),
            )

    def find(self, id: str) -> Adventure | None:
        """A run, replayed from its events. The terminal finds a browser's too."""
        rows = self.database.read(
            "SELECT number, id, started, name, setup, seq, scores FROM adventures"
            " WHERE id = ? AND ? IN (owner, ?)",
            [plain_id(id), self.owner, LOCAL],
        )
        if not rows:
            return None
        number, id, started, name, setup, count, scores = rows[0]
        bodies = self.database.read(
            "SELECT body FROM adventure_events WHERE run = ? AND seq < ? ORDER BY seq",
            [number, count],
        )
        with decoding(self.database, f"adventure {id}"):
            outset = read(json.loads(setup), Outset)._replace(name=name)
            run = Adventure.replay(id, started, outset, (_decoded(body) for (body,) in bodies))
            if (len(run.events), list(run.scores)) != (count, json.loads(scores)):
                raise ValueError("its moves do not lead to its result")
        return run

    def latest(self, name: str, count: int, like: Outset | None = None) -> list[Standing]:
        """A player's runs: the unfinished and then the others, each with the last played first.

        With `like`, only those that were dealt the same.
        """
        rows = self.database.read(
            "SELECT id, json_extract(setup, '$.level'), json_extract(scores, '$[0]'),"
            " winner IS NOT NULL FROM adventures WHERE owner = ? AND key = ? AND instr(origin, ?)"
            " ORDER BY winner IS NOT NULL, touched DESC LIMIT ?",
            [self.owner, name_key(name), _deal(like) if like else " ", count],
        )
        return [Standing(id, level, beaten, bool(over)) for id, level, beaten, over in rows]

    def newer(self, game: str | None, *, over: bool | None = None) -> Adventure | None:
        """The run that was played last, if that was after this game.

        As in `Store`, an unfinished one must be this owner's.
        """
        rows = self.database.read(
            "SELECT id FROM adventures WHERE coalesce((winner IS NOT NULL) = :over, TRUE)"
            " AND (winner IS NOT NULL OR :over IS NULL OR owner = :owner)"
            " AND touched > coalesce((SELECT touched FROM games WHERE id = :game), 0)"
            " ORDER BY touched DESC LIMIT 1",
            {"over": over, "owner": self.owner, "game": game},
        )
        return self.find(rows[0][0]) if rows else None

    def wins(self, name: str, until: str | None = None) -> int:
        """How many runs a player has won on dice that nobody could know, up to any run given."""
        return len(
            self.database.read(
                "SELECT DISTINCT origin FROM adventures"
                " WHERE owner = ? AND key = ? AND winner = 0 AND source = 'fair'"
                " AND touched <= coalesce((SELECT touched FROM adventures WHERE id = ?), touched)",
                [self.owner, name_key(name), until],
            )
        )

    def all(self) -> list[AdventureClaim]:
        """Every run as a backup holds it, oldest first."""
        query = "SELECT id FROM adventures WHERE owner = ? ORDER BY started, number"
        runs = (self.find(id) for (id,) in self.database.read(query, [self.owner]))
        return [claim_of(run) for run in runs if run]

    def add(self, claim: AdventureClaim) -> bool:
        """Take a verified run from a backup, unless as much of it is here. Say whether it did."""
        run, games = claim.replay(), Store(self.database)
        query = "SELECT id, owner FROM adventures WHERE origin = ? AND ? IN (owner, ?)"
        earlier = None
        for id, owner in self.database.read(query, [_origin(run), self.owner, LOCAL]):
            if (here := self.find(id)) and here.events[: len(run.events)] == run.events:
                return False
            if here and owner == self.owner and run.events[: len(here.events)] == here.events:
                earlier = id
        with self.database.writing() as connection:
            if earlier:
                games.delete(earlier)
            id = earlier or run.id
            if not re.fullmatch("[0-9a-z]{6}", id) or games.owner(id) is not None:
                id = games.new_id()
            dice = run.setup.dice if run.over else run.setup.dice.renewed(len(run.events))
            self.save(run._replace(id=id, setup=run.setup._replace(dice=dice)), None)
            played = min(datetime.fromisoformat(run.started).timestamp(), time.time())
            connection.execute("UPDATE adventures SET touched = ? WHERE id = ?", [played, id])
        return True


def _origin(run: Adventure) -> str:
    """What a run is known by for life, on any device and under any name."""
    return f"{run.started} {_deal(run.setup)}"


def _deal(setup: Outset) -> str:
    return f"{(setup.dice.moved or setup.dice).fingerprint} {setup.level} {setup.die}"


@lru_cache(maxsize=256)
def _decoded(body: str) -> AnyEvent:
    shape: Any = AnyEvent
    event: AnyEvent = read(json.loads(body), shape)
    return event
