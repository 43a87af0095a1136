"""Saved runs of puzzles. A run is known by its player, its rules and its seed."""

import json

from pigpig.engine import Rules
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.record.names import name_key
from pigpig.record.run import Run
from pigpig.store.database import Database
from pigpig.store.games import decoding


class RunStore:
    """One owner's runs. Any method may raise `Damaged` or `CannotWrite`."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner

    def save(self, run: Run) -> bool:
        """Store a run, or how much further it has got. Say whether that changed anything.

        A run that is over stays as it is, and so does an earlier try at the same puzzles.
        """
        row = *self._whose(run.name, run.rules), str(run.seed), run.name, run.started
        with self.database.writing() as connection:
            return bool(
                connection.execute(
                    "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (owner, key, rules, seed) DO UPDATE"
                    " SET solved = excluded.solved, over = excluded.over"
                    " WHERE NOT over AND started = excluded.started"
                    " AND (excluded.solved, excluded.over) > (solved, over)",
                    (*row, run.solved, run.over),
                ).rowcount
            )

    add = save  # From a backup.

    def all(self) -> list[Run]:
        """Every player's runs, oldest first."""
        return self._runs("owner = ? ORDER BY started, key, seed", self.owner)

    def find(self, name: str, rules: Rules, seed: int) -> Run | None:
        """This player's try at these puzzles, if they have had one."""
        which = "owner = ? AND key = ? AND rules = ? AND seed = ?"
        return next(iter(self._runs(which, *self._whose(name, rules), str(seed))), None)

    def unfinished(self, name: str, rules: Rules) -> Run | None:
        """This player's latest run that has had no miss yet."""
        which = "owner = ? AND key = ? AND rules = ? AND NOT over ORDER BY started DESC LIMIT 1"
        return next(iter(self._runs(which, *self._whose(name, rules))), None)

    def best(self, name: str, rules: Rules, besides: int | None = None) -> int:
        """The most puzzles that this player has solved in one run, but for that of one seed."""
        rows = self.database.read(
            "SELECT max(solved) FROM runs WHERE owner = ? AND key = ? AND rules = ? AND seed != ?",
            [*self._whose(name, rules), str(besides)],
        )
        return (rows and rows[0][0]) or 0

    def _whose(self, name: str, rules: Rules) -> tuple[str, str, str]:
        return self.owner, name_key(name), json.dumps(rules_to_data(rules))

    def _runs(self, which: str, *values: object) -> list[Run]:
        rows = self.database.read(
            f"SELECT name, rules, seed, started, solved, over FROM runs WHERE {which}", values
        )
        with decoding(self.database, "a run of puzzles"):
            return [
                Run(name, rules_from_data(json.loads(rules)), int(seed), started, solved, over == 1)
                for name, rules, seed, started, solved, over in rows
            ]
