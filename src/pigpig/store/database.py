"""Opening the SQLite file safely, and turning its failures into messages."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pigpig.engine import PigError
from pigpig.files.folders import data_folder, keep_private
from pigpig.messages import Message, Text, _, paragraph
from pigpig.store.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "games.sqlite3"
LOCK_WAIT = 3.0  # Seconds to wait for another program's write.

Values = Sequence[object] | Mapping[str, object]

_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or a column is missing.
    sqlite3.SQLITE_CONSTRAINT,
)


class Damaged(PigError):
    """The file is damaged, foreign or from a newer release. It is left as it is."""


class CannotWrite(PigError):
    """The disk is full or read-only, or another program keeps the file locked."""


class Database:
    """One connection, opened at first use. Use it from one thread at a time."""

    def __init__(self, path: Path | None = None, wait: float | None = None) -> None:
        self.path = path or data_folder() / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._wait = wait or LOCK_WAIT

    def read(self, sql: str, values: Values = ()) -> list[Any]:
        """A query's rows. Reading creates no file, and works on a read-only or full disk."""
        if self._connection is None and not self.path.is_file():
            return []
        try:
            with self._translated():
                return self._connect().execute(sql, values).fetchall()
        except CannotWrite:
            with self._translated():
                return self._read_only(sql, values)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on disk when the block ends. An inner one joins the outer one.

        Raises `CannotWrite` or `Damaged`, and then nothing of the outermost block is kept.
        """
        with self._translated():
            connection = self._connect()
            if connection.in_transaction:
                yield connection
                return
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise

    def check_writable(self) -> None:
        """Raise `CannotWrite` or `Damaged` unless a real write reaches the disk."""
        with self.writing() as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def stop_waiting(self) -> None:
        """From now on, give up at once when the file is locked."""
        self._wait = 0
        if self._connection:
            self._connection.execute("PRAGMA busy_timeout = 0")

    def close(self) -> None:
        """Close the connection, if it is open."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def damaged(self, reason: object) -> Damaged:
        """The error for a file that cannot be trusted."""
        reason = reason if isinstance(reason, Message) else str(reason)
        return Damaged(
            _(
                "The saved games in {file} are damaged ({reason}), and were left as they are. Put "
                "a backup of its whole folder in its place, or move the folder to start afresh.",
                file=str(self.path),
                reason=reason,
            )
        )

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            connection = sqlite3.connect(
                self.path, timeout=self._wait, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = self._version(connection)  # First, so that a file not ours is never touched.
        keep_private(self.path)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(
            "PRAGMA fullfsync = ON"
        )  # On macOS a plain sync stops at the drive's cache.
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # A forgotten name must leave the file.
        deadline = time.monotonic() + self._wait
        while True:  # SQLite's own waiting does not cover a change of journal mode.
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        if version < len(MIGRATIONS):
            self._migrate(connection)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[self._version(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        connection.execute("COMMIT")

    def _version(self, connection: sqlite3.Connection) -> int:
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > len(MIGRATIONS):
            raise Damaged(
                _(
                    "The saved games in {file} come from a newer Pig Pig (format {format}), and "
                    "were left as they are. Upgrade Pig Pig, or set PIGPIG_HOME to another "
                    "folder.",
                    file=str(self.path),
                    format=version,
                )
            )
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if application != APPLICATION_ID and (tables or self.path.stat().st_size == 1):
            raise self.damaged(_("it is not a Pig Pig database"))
        return int(version)

    def _read_only(self, sql: str, values: Values) -> list[Any]:
        # A reader must create a lock file beside the database, unless told that nobody writes.
        log = self.path.with_name(self.path.name + "-wal")
        mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
        uri = f"{self.path.resolve().as_uri()}?{mode}"
        with closing(sqlite3.connect(uri, uri=True, timeout=self._wait)) as connection:
            if self._version(connection) == len(MIGRATIONS):
                return connection.execute(sql, values).fetchall()
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                connection.backup(copy)  # An older file that cannot be upgraded in place.
                self._migrate(copy)
                return copy.execute(sql, values).fetchall()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if _code(error) in _DAMAGE:
                raise self.damaged(error) from error
            fix = (
                _("Close the other program that is using it.")
                if _code(error) == sqlite3.SQLITE_BUSY
                else _("Check the disk, or set PIGPIG_HOME to a folder that can be written.")
            )
            raise self._unusable(error, fix) from error
        except OSError as error:
            fix = _("Set PIGPIG_HOME to a folder that can be written.")
            raise self._unusable(error.strerror, fix) from error

    def _unusable(self, reason: object, fix: Text) -> CannotWrite:
        fault = _("Cannot use {file}: {reason}.", file=str(self.path), reason=str(reason))
        return CannotWrite(paragraph(fault, fix))


def _code(error: Exception) -> int:
    """SQLite's primary result code. Text that is not UTF-8 has none, and counts as damage."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
