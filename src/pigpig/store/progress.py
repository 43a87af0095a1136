"""One player's finished games, with what their reviews found. No query reads every game."""

import json
from collections.abc import Iterable, Iterator, Sequence

from pigpig.analysis.findings import Finding, Finished
from pigpig.record.names import name_key
from pigpig.store.database import Database
from pigpig.store.games import decoding

# Steps through the index from one line-up to the next, however many games each has played.
_LINE_UPS = """
WITH RECURSIVE line_up(names) AS (
    SELECT min(players) FROM games WHERE owner = :owner AND winner IS NOT NULL
    UNION ALL
    SELECT (SELECT min(players) FROM games
        WHERE owner = :owner AND winner IS NOT NULL AND players > names)
    FROM line_up WHERE names IS NOT NULL
) SELECT names FROM line_up WHERE names IS NOT NULL"""


class ProgressStore:
    """One owner's games, and a browser's games in rooms. May raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def games(self, name: str, count: int | None = None) -> list[Finished]:
        """The games that a person of this name has finished, or the latest few; oldest first."""
        with decoding(self.database, f"{name}'s games"):
            latest = sorted({*self._own(name, count), *self._in_rooms(name)})[-(count or 0) :]
            return [game for _, number, seat in latest for game in self._finished(number, seat)]

    def keep(self, found: Iterable[tuple[Finished, Sequence[Finding]]]) -> None:
        """Store every seat's finding, unless a game has been deleted or corrected meanwhile."""
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO findings SELECT number, seq, ? FROM games"
                " WHERE id = ? AND seq = ?",
                ((json.dumps(seats), game.id, game.events) for game, seats in found),
            )

    def _own(self, name: str, count: int | None) -> Iterator[tuple[str, int, int]]:
        for (names,) in self.database.read(_LINE_UPS, {"owner": self.owner}):
            for seat in _seats_of(name, names):
                yield from self.database.read(
                    "SELECT started, number, ? FROM games"
                    " WHERE owner = ? AND players = ? AND winner IS NOT NULL"
                    " AND json_extract(setup, ?) IS NULL"
                    " ORDER BY started DESC, number DESC LIMIT ?",
                    [seat, self.owner, names, f"$.seats[{seat}].bot", count or -1],
                )

    def _in_rooms(self, name: str) -> Iterator[tuple[str, int, int]]:
        for started, number, names, seats in self.database.read(
            "SELECT started, number, players, json_extract(setup, '$.seats')"
            " FROM attended JOIN games ON id = game"
            " WHERE attended.owner = ? AND shared AND winner IS NOT NULL",
            [self.owner],
        ):
            people = (s for s in _seats_of(name, names) if not json.loads(seats)[s]["bot"])
            yield from ((started, number, seat) for seat in people)

    def _finished(self, number: int, seat: int) -> Iterator[Finished]:
        for id, started, names, winner, goal, events, body in self.database.read(
            "SELECT id, started, players, winner, json_extract(setup, '$.rules.goal'), games.seq,"
            " body FROM games LEFT JOIN findings ON game = number AND findings.seq = games.seq"
            " WHERE number = ?",
            [number],
        ):
            players = json.loads(names)
            rivals = players[:seat] + players[seat + 1 :]
            found = Finding(*json.loads(body)[seat]) if body else None
            yield Finished(id, started, seat, rivals, winner == seat, goal, events, found)


def _seats_of(name: str, names: str) -> list[int]:
    key = name_key(name)
    return [seat for seat, each in enumerate(json.loads(names)) if name_key(each) == key]
