"""Saving and loading all-together games. `Store` lists and deletes them with the others."""

import json
import time
from typing import NamedTuple

from pigpig.messages import _
from pigpig.record.together import Event, Position, Setup, TogetherRecord
from pigpig.shapes import read, write
from pigpig.store.database import Database
from pigpig.store.games import LOCAL, MovedOn, decoding, plain_id

_ROLLED = (
    "EXISTS (SELECT 1 FROM together_events"
    " WHERE game = number AND json_extract(body, '$.event') = 'roll')"
)


class Class(NamedTuple):
    """The games of one room or one class list.

    `names` and `setup` are those of the latest. `games` counts those that have had a roll.
    """

    id: str
    names: list[str]
    everyone: set[str]
    setup: Setup
    games: int
    touched: float


class TogetherStore:
    """Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()

    def save(self, record: TogetherRecord, saved: int | None, owner: str = LOCAL) -> None:
        """Store the events after the first `saved`; with None, a game that is not stored yet.

        Raises `MovedOn`, and stores nothing, unless exactly `saved` events are stored.
        """
        setup, game = record.setup, record.game
        result = map(json.dumps, (record.names, game.scores, game.winners))
        now = (time.time(), len(record.events), *result, owner, record.id)
        with self.database.writing() as connection:
            if saved is None:
                fixed = record.class_id, record.started, json.dumps(write(setup))
                connection.execute(
                    "INSERT INTO together (touched, seq, players, scores, winners, owner, id,"
                    " class, started, setup, rules, source, follows) SELECT"
                    " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(number), 0) FROM games",
                    (*now, *fixed, setup.rules.name, setup.dice.source),
                )
            elif not connection.execute(
                "UPDATE together SET touched = ?, seq = ?, players = ?, scores = ?, winners = ?,"
                " owner = ?, twin = NULL WHERE id = ? AND seq = ?",
                (*now, saved),
            ).rowcount:
                raise MovedOn(
                    _("Game {id} was played on or deleted in another window.", id=record.id)
                )
            connection.executemany(
                "INSERT INTO together_events SELECT number, ?, ? FROM together WHERE id = ?",
                (
                    (seq, json.dumps(write(event)), record.id)
                    for seq, event in enumerate(record.events[saved:], saved or 0)
                ),
            )

    def find(self, id: str) -> TogetherRecord | None:
        """A game, replayed from its events; None if no all-together game has this id."""
        id = plain_id(id)
        rows = self.database.read(
            "SELECT number, started, class, setup, seq, players, scores, winners FROM together"
            " WHERE id = ?",
            [id],
        )
        if not rows:
            return None
        number, started, class_id, setup, count, players, scores, winners = rows[0]
        bodies = self.database.read(
            "SELECT body FROM together_events WHERE game = ? AND seq < ? ORDER BY seq",
            [number, count],
        )
        with decoding(self.database, f"game {id}"):
            opening = Position.opening(read(json.loads(setup), Setup))
            record = TogetherRecord(id, started, class_id, tuple(json.loads(players)), (), opening)
            record = record.after(*(read(json.loads(body), Event) for (body,) in bodies))
            game = record.game
            replayed = len(record.events), len(game.scores), list(game.scores), list(game.winners)
            if replayed != (count, len(record.names), json.loads(scores), json.loads(winners)):
                raise ValueError("its moves do not lead to its result")
        return record

    def finished(self, owner: str | None = None) -> list[str]:
        """The ids of this owner's finished games, or of everyone's, oldest first."""
        rows = self.database.read(
            "SELECT id FROM together WHERE winners != '[]' AND owner = coalesce(?, owner)"
            " ORDER BY number",
            [owner],
        )
        return [id for (id,) in rows]

    def classes(self, owner: str) -> list[Class]:
        """This owner's classes, the one that last played first."""
        rows = self.database.read(
            f"SELECT class, players, json_group_array(json(players)), setup, sum({_ROLLED}),"
            " max(touched) FROM together WHERE owner = ? GROUP BY class ORDER BY 6 DESC",
            [owner],
        )
        with decoding(self.database, "the list of classes"):
            return [
                Class(
                    id,
                    json.loads(names),
                    set().union(*json.loads(lists)) - {""},
                    read(json.loads(setup), Setup),
                    *rest,
                )
                for id, names, lists, setup, *rest in rows
            ]

    def of_class(self, owner: str, class_id: str) -> list[tuple[str, bool]]:
        """The id of each of a class's games, oldest first, and whether it has had a roll."""
        return self.database.read(
            f"SELECT id, {_ROLLED} FROM together WHERE owner = ? AND class = ? ORDER BY number",
            [owner, class_id],
        )

    def forget(self, owner: str, class_id: str) -> None:
        """Delete all of a class's games."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM together WHERE owner = ? AND class = ?", [owner, class_id]
            )
