"""Saving, loading and listing games."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pigpig.engine import BadInput, PigError
from pigpig.messages import _
from pigpig.record import Event, Record, Setup
from pigpig.record.names import name_key
from pigpig.record.together.record import sole_winner
from pigpig.shapes import read, write
from pigpig.store.database import Database

LOCAL = ""  # The owner of games played at the terminal.

Kind = Literal["ordinary", "together", "adventure"]

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"

# One look in the index for each level, however many games were played there.
_STARRED = "FROM games WHERE owner = :owner AND challenger = :key AND stars IS NOT NULL"
_STARS = f"""
WITH RECURSIVE rung(at) AS (
    SELECT min(level) {_STARRED}
    UNION ALL SELECT (SELECT min(level) {_STARRED} AND level > at) FROM rung WHERE at IS NOT NULL
) SELECT at, (SELECT max(stars) {_STARRED} AND level = at) FROM rung WHERE at IS NOT NULL"""


class MovedOn(PigError):
    """Another program has added to this game, or deleted it, since it was loaded."""


class Summary(NamedTuple):
    """One line of the history. `source` says where the dice came from.

    `winners` is empty until the game is over. In a tie, `winner` is None.
    """

    id: str
    started: str
    players: list[str]
    scores: list[int]
    winner: int | None
    rules: str
    source: str
    level: int | None
    stars: int | None
    kind: Kind
    winners: list[int]


class Store:
    """The saved games. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()

    def new_id(self) -> str:
        """A short id that no saved game has."""
        while True:
            id = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(6))
            if self.owner(id) is None:
                return id

    def save(self, record: Record, saved: int | None, owner: str = LOCAL) -> None:
        """Store the events after the first `saved`; with None, a game that is not stored yet.

        Raises `MovedOn`, and stores nothing, unless exactly `saved` events are stored. That is
        why one game resumed twice cannot fork.
        """
        setup, game = record.setup, record.game
        now = (time.time(), len(record.events), str(list(game.scores)), game.winner, record.stars)
        with self.database.writing() as connection:
            if saved is None:
                fixed = (
                    *(record.id, owner, record.started, json.dumps(write(setup))),
                    *(json.dumps(setup.names), setup.rules.name, setup.dice.source, setup.level),
                    name_key(setup.names[0]) if setup.level or setup.daily else None,
                    setup.daily.day.isoformat() if setup.daily else None,
                )
                connection.execute(
                    "INSERT INTO games (touched, seq, scores, winner, stars, id, owner, started,"
                    " setup, players, rules, source, level, challenger, daily)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (*now, *fixed),
                )
            elif not connection.execute(
                "UPDATE games SET touched = ?, seq = ?, scores = ?, winner = ?, stars = ?,"
                " twin = NULL WHERE id = ? AND seq = ?",
                (*now, record.id, saved),
            ).rowcount:
                raise MovedOn(
                    _(
                        "Game {id} was played on or deleted in another window, so this move "
                        "was not made. Catch up with: pigpig resume {id}",
                        id=record.id,
                    )
                )
            connection.executemany(
                "INSERT INTO events SELECT number, ?, ? FROM games WHERE id = ?",
                (
                    (seq, _encoded(event), record.id)
                    for seq, event in enumerate(record.events[saved:], saved or 0)
                ),
            )

    def load(self, id: str) -> Record:
        """An ordinary game, replayed from its events. Raises `BadInput` if this id is not one."""
        id = plain_id(id)
        rows = self.database.read(
            "SELECT number, started, setup, stars, seq, scores, winner FROM games WHERE id = ?",
            [id],
        )
        if not rows:
            if self.database.read("SELECT 1 FROM adventures WHERE id = ?", [id]):
                raise not_one_game(id)
            raise _unknown(id) if self.owner(id) is None else not_ordinary(id)
        number, started, setup, stars, count, scores, winner = rows[0]
        bodies = self.database.read(
            "SELECT body FROM events WHERE game = ? AND seq < ? ORDER BY seq", [number, count]
        )
        with decoding(self.database, f"game {id}"):
            events = (_decoded(body) for (body,) in bodies)
            record = Record.replay(id, started, read(json.loads(setup), Setup), events, stars)
            replayed = (len(record.events), list(record.game.scores), record.game.winner)
            if replayed != (count, json.loads(scores), winner):
                raise ValueError("its moves do not lead to its result")
        return record

    def owner(self, id: str) -> str | None:
        """Whose game this is, of any kind; None if there is no such game."""
        rows = self.database.read(
            "SELECT owner FROM games WHERE id = :id"
            " UNION ALL SELECT owner FROM together WHERE id = :id"
            " UNION ALL SELECT owner FROM adventures WHERE id = :id",
            {"id": plain_id(id)},
        )
        return rows[0][0] if rows else None

    def latest(self, *, over: bool | None = None) -> str | None:
        """The id of the newest game, or of the newest that is or is not over."""
        which = {None: "", True: "AND winner IS NOT NULL", False: "AND winner IS NULL"}[over]
        shown = f"twin IS NOT id {which}"  # A game is its own twin until its import has ended.
        rows = self.database.read(
            f"SELECT id FROM games WHERE {shown} ORDER BY touched DESC LIMIT 1"
        )
        return rows[0][0] if rows else None

    def unfinished(self, owner: str = LOCAL) -> str | None:
        """The id of this owner's unfinished game that was played most recently."""
        rows = self.database.read(
            "SELECT id FROM games WHERE owner = ? AND winner IS NULL ORDER BY touched DESC LIMIT 1",
            [owner],
        )
        return rows[0][0] if rows else None

    def begun(self) -> list[str]:
        """The ids of the terminal's unfinished games that have an event, latest first."""
        which = "owner = ? AND winner IS NULL AND seq > 0 ORDER BY touched DESC"
        return [id for (id,) in self.database.read(f"SELECT id FROM games WHERE {which}", [LOCAL])]

    def last_table(self) -> str | None:
        """The id of the terminal's latest game that was neither on the ladder nor a daily one."""
        which = "owner = ? AND challenger IS NULL ORDER BY touched DESC LIMIT 1"
        rows = self.database.read(f"SELECT id FROM games WHERE {which}", [LOCAL])
        return rows[0][0] if rows else None

    def history(self) -> list[Summary]:
        """Every game of any kind, newest first. An adventure scores its fights won and lost."""
        rows = self.database.read(
            "SELECT id, started, players, scores, winner, rules, source, level, stars, NULL,"
            " 'ordinary', number, 0 FROM games WHERE twin IS NULL UNION ALL"
            " SELECT id, started, players, scores, NULL, rules, source, NULL, NULL, winners,"
            " 'together', follows, number FROM together WHERE twin IS NULL UNION ALL"
            " SELECT id, started, json_array(name, 'Monsters'), scores, winner, 'adventure',"
            " source, NULL, NULL, NULL, 'adventure', follows, number FROM adventures"
            " ORDER BY 12 DESC, 13 DESC"
        )
        with decoding(self.database, "the list of games"):
            return [_summary(*row[:-2]) for row in rows]

    def delete(self, id: str) -> None:
        """Forget a game of any kind. Raises `BadInput` if there is none with this id."""
        if self.owner(id) is None:
            raise _unknown(id)
        id = plain_id(id)
        with self.database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", [id])
            connection.execute("DELETE FROM adventures WHERE id = ?", [id])
            if connection.execute("DELETE FROM together WHERE id = ?", [id]).rowcount:
                connection.execute(
                    "DELETE FROM rooms WHERE json_extract(body, '$.together.game') = ?", [id]
                )

    def stars(self, name: str, owner: str = LOCAL) -> dict[int, int]:
        """The most stars that this player has earned at each level of the ladder."""
        return dict(self.database.read(_STARS, {"owner": owner, "key": name_key(name)}))


@contextmanager
def decoding(database: Database, what: str) -> Iterator[None]:
    """Report as `Damaged` whatever goes wrong while stored text is read back."""
    try:
        yield
    except (PigError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise database.damaged(f"{what}: {error}") from error


def _summary(id: str, started: str, players: str, scores: str, *rest: Any) -> Summary:
    winner, rules, source, level, stars, tied, kind = rest
    winners = json.loads(tied) if tied else [] if winner is None else [winner]
    names, points = json.loads(players), json.loads(scores)
    if len(points) != len(names) or any(seat not in range(len(names)) for seat in winners):
        raise ValueError(f"game {id} has an impossible result")
    winner = sole_winner(winners)
    return Summary(id, started, names, points, winner, rules, source, level, stars, kind, winners)


@lru_cache(maxsize=1024)
def _encoded(event: Event) -> str:
    return json.dumps(write(event))


@lru_cache(maxsize=1024)
def _decoded(body: str) -> Event:
    return read(json.loads(body), Event)


def plain_id(id: str) -> str:
    """An id as it is stored, however it was typed."""
    return id.strip().lower().encode("ascii", "replace").decode()


def not_ordinary(game: str) -> BadInput:
    """The error for an all-together game where only an ordinary one will do."""
    return BadInput(
        _(
            "{game} is an all-together game. Play those, and see their lesson, in: pigpig serve",
            game=game,
        )
    )


def not_one_game(run: str) -> BadInput:
    """The error for an adventure where only an ordinary game will do."""
    said = _("{game} is an adventure. Look back at it with: {command}", game=run)
    return BadInput(said.given(command=f"pigpig review {run}"))


def _unknown(id: str) -> BadInput:
    return BadInput(
        _("There is no saved game {id}. List them with: pigpig history", id=f"{id!r:.40}")
    )
