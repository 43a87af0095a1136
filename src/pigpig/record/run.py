"""A run of puzzles, as it is stored and as a backup holds it."""

from __future__ import annotations

import re
import time
from typing import Any, NamedTuple

from pigpig.engine import BadInput, Rules
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.engine.rules import check_number
from pigpig.record.names import clean_name

LONGEST_RUN = 500
MAX_SEED = 2**53 - 1  # The largest whole number that every reader of JSON keeps exactly.


class Run(NamedTuple):
    """The rules and the seed fix the puzzles. The run is `over` at the first miss."""

    name: str
    rules: Rules
    seed: int
    started: str  # UTC, in ISO 8601.
    solved: int = 0
    over: bool = False

    @classmethod
    def new(cls, name: str, rules: Rules, seed: int) -> Run:
        """A run that starts now. Raises `BadInput` for a seed out of range."""
        check_number("The seed", seed, -MAX_SEED, MAX_SEED)
        return cls(name, rules, seed, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()))

    def after(self, right: bool) -> Run:
        """The run after one more answer."""
        solved = self.solved + right
        return self._replace(solved=solved, over=not right or solved == LONGEST_RUN)


def run_to_data(run: Run) -> dict[str, Any]:
    """The run as JSON data."""
    return run._asdict() | {"rules": rules_to_data(run.rules)}


def run_from_data(data: object) -> Run:
    """The inverse of `run_to_data`. Raises `BadInput`, naming the field."""
    if not isinstance(data, dict):
        raise BadInput("A run of puzzles must be an object. Make the backup again.")
    for key, kind in {"name": str, "rules": dict, "started": str, "over": bool}.items():
        if type(data.get(key)) is not kind:
            raise BadInput(f'A run of puzzles has no proper "{key}". Make the backup again.')
    if not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}Z", data["started"]):
        raise BadInput('A run of puzzles has no proper "started". Make the backup again.')
    check_number('A run\'s "seed"', data.get("seed"), -MAX_SEED, MAX_SEED)
    check_number('A run\'s "solved"', data.get("solved"), 0, LONGEST_RUN)
    name, rules = clean_name(data["name"]), rules_from_data(data["rules"])
    return Run(name, rules, data["seed"], data["started"], data["solved"], data["over"])
