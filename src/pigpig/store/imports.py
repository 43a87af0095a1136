"""Putting a backup in: all of it or none, and no game twice."""

import json
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, cast

from pigpig.messages import Message
from pigpig.record import Event, Record, Setup, together
from pigpig.record.backup import Backup, Pigs
from pigpig.record.format import AnyRecord
from pigpig.record.names import name_key
from pigpig.record.room import Room
from pigpig.record.setup import IMPORTED
from pigpig.shapes import read
from pigpig.store.backups import BATCH, GAMES
from pigpig.store.database import Database
from pigpig.store.games import LOCAL, Store, decoding
from pigpig.store.parts import PARTS, counted
from pigpig.store.players import Player, PlayerStore
from pigpig.store.rooms import RoomStore
from pigpig.store.together import TogetherStore
from pigpig.store.workshops import WorkshopStore

_ID = re.compile("[0-9a-z]{6}")
_HIDDEN = "importing:"  # Before an owner, while their games are on the way in.

# What a game is known by for life: fair dice's first fingerprint, or else when it began.
_ORIGIN = """CASE source WHEN 'fair' THEN coalesce(
    json_extract(setup, '$.dice.moved.fingerprint'), json_extract(setup, '$.dice.fingerprint')
) ELSE started END"""


class Arrival(NamedTuple):
    """A verified game, its seats' pigs, and any `room` in which a browser can go on with it."""

    record: AnyRecord
    pigs: Pigs = ()
    room: Room[Any] | None = None


class _Stored(NamedTuple):
    id: str
    owner: str
    seq: int
    players: str
    class_id: str | None
    own: bool


class Import:
    """One import: `begin`, then `wanted` and `stage` for each batch of games, then `finish`.

    Each step may be a transaction of its own, since nothing shows until `finish`. Afterwards
    `added` and `updated` have the games' ids, `twins` those of them that another owner had here,
    and `closed` the codes of the rooms that went with what was updated.
    """

    def __init__(self, owner: str) -> None:
        self.owner, self._hidden = owner, _HIDDEN + owner
        self.added: list[str] = []
        self.updated: list[str] = []
        self.twins: dict[str, str] = {}
        self.closed: list[str] = []
        self.things: list[Message] = []  # What was added of the other parts.
        self.players = 0
        self.kept_bots: list[str] = []  # Whose code here differs from the backup's.
        self._stored: defaultdict[str | None, dict[str, _Stored]] = defaultdict(dict)
        self._contents: dict[str, tuple[Hashable, tuple[Any, ...]]] = {}
        self._seen: set[Hashable] = set()
        self._further: dict[_Stored, Arrival] = {}

    def begin(self, database: Database) -> None:
        """Note what is here. It only reads."""
        for origin, *game in database.read(
            f"SELECT {_ORIGIN}, id, owner, seq, players, class, own FROM ({GAMES})"
            " WHERE own OR twin IS NULL",
            {"owner": self.owner},
        ):
            self._stored[origin][game[0]] = _Stored(*game)

    def wanted(
        self, arrivals: Iterable[Arrival], database: Database
    ) -> list[tuple[Arrival, str | None]]:
        """The games that the owner lacks, each with its twin's id. It only reads.

        Events are only ever added, so an earlier state of a game is the start of a later one.
        """
        new = []
        for arrival in arrivals:
            record, twin, earlier = arrival.record, None, None
            events, terms = record.events, _terms(record.setup)
            if (whole := (_origin(record), _names(record), terms, events)) in self._seen:
                continue
            self._seen.add(whole)
            for game in self._lookalikes(record):
                its_terms, its_events = self._content(game, database)
                if its_terms != terms or its_events[: len(events)] != events[: game.seq]:
                    continue
                if game.seq < len(events):
                    earlier = game if game.owner == self.owner else earlier
                elif game.own or (self.owner == LOCAL and game.seq > len(events)):
                    break
                else:
                    twin = game.id
            else:
                if earlier and earlier not in self._further:
                    self._further[earlier] = arrival
                else:
                    new.append((arrival, twin))
        return new

    def stage(self, games: Iterable[tuple[Arrival, str | None]], database: Database) -> None:
        """Store what is `wanted`, out of sight."""
        store = Store(database)
        for arrival, twin in games:
            id = arrival.record.id
            id = id if _ID.fullmatch(id) and store.owner(id) is None else store.new_id()
            self._put(arrival, id, database)
            self.added.append(id)
            if twin:
                self.twins[id] = twin

    def finish(
        self, backup: Backup, worn: Callable[[Database, Player], int], database: Database
    ) -> None:
        """Show the games, and add the rest. `worn` is as much of a pig as its player may wear."""
        players = PlayerStore(database)
        before, chosen = players.all(self.owner), players.pigs(self.owner)
        with database.writing() as connection:
            for game, arrival in self._further.items():
                self._update(game, arrival, database)
            owners = self.owner, self._hidden
            for table in ("games", "together"):
                connection.execute(
                    f"UPDATE {table} SET owner = ?, twin = NULL WHERE owner = ? AND twin = id",
                    owners,
                )
                connection.executemany(
                    f"UPDATE {table} SET twin = (SELECT id FROM {table} WHERE id = ?2)"
                    " WHERE id = ?1",
                    self.twins.items(),
                )
            for table in ("attended", "guests"):
                connection.execute(f"UPDATE {table} SET owner = ? WHERE owner = ?", owners)
            self._add_parts(backup, database)
            # A pig that was chosen here stays, unless its player's first games have only now come.
            newcomers = {name_key(p.name) for p in players.all(self.owner) if p.has_games}
            newcomers -= {name_key(p.name) for p in before if p.has_games}
            settled = chosen.keys() - newcomers
            given = (Player(*pig) for pig in backup.pigs.items() if name_key(pig[0]) not in settled)
            players.dress(self.owner, [p._replace(pig=worn(database, p)) for p in given])
            self.players = len(players.all(self.owner)) - len(before)

    def _add_parts(self, backup: Backup, database: Database) -> None:
        added = {
            key: sum(map(part.store(database, self.owner).add, backup.parts.get(key, ())))
            for key, part in PARTS.items()
        }
        codes = {name_key(w.name): w.code for w in WorkshopStore(database, self.owner).all()}
        works = backup.parts.get("workshops", ())
        self.things = counted(added)
        self.kept_bots = [work.name for work in works if codes[name_key(work.name)] != work.code]

    def _lookalikes(self, record: AnyRecord) -> Iterable[_Stored]:
        """The stored games that may be this one, the likeliest first."""
        games, names = self._stored.get(_origin(record), {}), json.dumps(_names(record))
        if record.id in games:
            yield games[record.id]
        fair = record.setup.dice.source == "fair"
        for game in games.values():
            same_class = not isinstance(record, Record) and game.class_id == record.class_id
            if game.id != record.id and (fair or same_class or game.players == names):
                yield game

    def _content(self, game: _Stored, database: Database) -> tuple[Hashable, tuple[Any, ...]]:
        """A stored game's terms and events, without the time that a replay takes."""
        if game.id not in self._contents:
            table, events, setup, event = (
                ("games", "events", Setup, Event)
                if game.class_id is None
                else ("together", "together_events", together.Setup, together.Event)
            )
            rows = database.read(f"SELECT number, setup FROM {table} WHERE id = ?", [game.id])
            if not rows:
                return None, ()
            (number, text), query = rows[0], f"SELECT body FROM {events} WHERE game = ? AND seq < ?"
            bodies = database.read(f"{query} ORDER BY seq", [number, game.seq])
            with decoding(database, f"game {game.id}"):
                terms = _terms(cast("Setup | together.Setup", read(json.loads(text), setup)))
                self._contents[game.id] = terms, tuple(_event(body, event) for (body,) in bodies)
        return self._contents[game.id]

    def _update(self, game: _Stored, arrival: Arrival, database: Database) -> None:
        """Put a later state of a game in its place, unless it has been played on meanwhile."""
        table = "games" if game.class_id is None else "together"
        if database.read(f"SELECT 1 FROM {table} WHERE id = ? AND seq = ?", [game.id, game.seq]):
            query = "SELECT code FROM rooms WHERE game = ?"
            if game.class_id is not None:
                query = "SELECT code FROM rooms WHERE json_extract(body, '$.together.game') = ?"
            self.closed += [code for (code,) in database.read(query, [game.id])]
            Store(database).delete(game.id)
            self._put(arrival, game.id, database)
            self.updated.append(game.id)

    def _put(self, arrival: Arrival, id: str, database: Database) -> None:
        record, room = arrival.record._replace(id=id), arrival.room
        with database.writing() as connection:
            if isinstance(record, Record):
                table = "games"
                Store(database).save(record, None, self._hidden)
            else:
                table = "together"
                TogetherStore(database).save(record, None, self._hidden)
            # A list of games pages by this time, so two of one second must differ.
            played = min(datetime.fromisoformat(record.started).timestamp(), time.time() - 1)
            connection.execute(
                f"UPDATE {table} SET touched = ? + number % 1000 / 1000.0, twin = id WHERE id = ?",
                [played, id],
            )
            if room and self.owner != LOCAL:
                host = room.moderator and room.moderator._replace(browser=self.owner)
                code = secrets.token_hex(12).upper()
                room = room._replace(code=code, owner=self.owner, game=id, moderator=host)
                RoomStore(database).save(room, None)
                for table, column, value in (("attended", "game", id), ("guests", "room", code)):
                    hide = f"UPDATE {table} SET owner = ? WHERE {column} = ?"
                    connection.execute(hide, [self._hidden, value])
            elif arrival.pigs:
                row = self._hidden, id, json.dumps(arrival.pigs)
                connection.execute("INSERT INTO attended VALUES (?, ?, 0, ?)", row)


def leftovers(database: Database, owner: str | None = None) -> list[str]:
    """A batch of the games that this owner's import, or anyone's, left when it was cut short."""
    which = "WHERE twin = id AND twin NOT NULL AND owner = coalesce(:owner, owner)"
    query = f"SELECT id FROM games {which} UNION ALL SELECT id FROM together {which} LIMIT {BATCH}"
    return [id for (id,) in database.read(query, {"owner": owner and _HIDDEN + owner})]


def clear(ids: Iterable[str], database: Database) -> None:
    """Delete these `leftovers`."""
    store = Store(database)
    with database.writing():
        for id in ids:
            if store.owner(id) is not None:
                store.delete(id)


def _origin(record: AnyRecord) -> str | None:
    dice = record.setup.dice
    return (dice.moved or dice).fingerprint if dice.source == "fair" else record.started


def _names(record: AnyRecord) -> tuple[str, ...]:
    return tuple(record.setup.names if isinstance(record, Record) else record.names)


def _terms(setup: Setup | together.Setup) -> Hashable:
    """A set-up, less what a move to another device or a player's new name changes."""
    dice = setup.dice.source, setup.dice.crossed, (setup.dice.moved or setup.dice).fingerprint
    if not isinstance(setup, Setup):
        return tuple((setup._asdict() | {"dice": dice}).values())
    bots = tuple(seat.bot and seat.bot.removesuffix(IMPORTED) for seat in setup.seats)
    return tuple((vars(setup) | {"dice": dice, "seats": bots}).values())


@lru_cache(maxsize=1024)
def _event(body: str, shape: Any) -> Any:
    return read(json.loads(body), shape)
