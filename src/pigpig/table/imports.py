"""Checking a backup before any of it is stored."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput
from pigpig.record import Record, Seat, Setup
from pigpig.record.backup import AnyRecord, Data, export_any, read_any, read_backup
from pigpig.record.run import Run, run_from_data
from pigpig.record.setup import IMPORTED
from pigpig.record.verify import verify
from pigpig.table import daily, ladder
from pigpig.table.table import Table


def checked(data: object) -> tuple[list[Data], list[Run]]:
    """A backup's games, verified and with their stars worked out afresh; and its runs.

    Raises `BadInput` at the first fault. It calls the solver for wins on the ladder.
    """
    games, runs = read_backup(data)
    exported = []
    for number, game in enumerate(games, 1):
        try:
            exported.append(export_any(_checked(game)))
        except BadInput as error:
            raise BadInput(f"Game {number} of {len(games)} cannot be added. {error}") from None
    return exported, list(map(run_from_data, runs))


def _checked(data: object) -> AnyRecord:
    claim = read_any(data)
    if not (verdict := verify(claim)).ok:
        raise BadInput(f"{verdict.message} Use the file as Pig Pig saved it.")
    _check_time(claim.started)
    record = claim.replay()
    if not record.over:
        raise BadInput("It is not over. Finish it where it was begun, and export it again.")
    if not isinstance(record, Record):
        return record
    daily.check(record.setup)
    _check_level(record.setup)
    setup = replace(record.setup, seats=tuple(map(_without_file, record.setup.seats)))
    record = Record.replay(record.id, record.started, setup, record.events)
    return ladder.with_stars(Table.of(record)).record if ladder.awaits_stars(record) else record


def _check_time(started: str) -> None:
    with suppress(ValueError):
        year = datetime.fromisoformat(started).year
        if year >= 1970 and re.fullmatch(r"[-0-9]{10}T[:0-9]{8}Z", started):
            return
    raise BadInput('"started" must be a time such as 2027-01-31T18:00:00Z. Export it again.')


def _check_level(setup: Setup) -> None:
    line_ups = {monster.level: [None, monster.bot.spec] for monster in MONSTERS}
    if setup.level is not None and line_ups.get(setup.level) != [s.bot for s in setup.seats]:
        raise BadInput(f"It is marked as level {setup.level}, but that monster did not play it.")


def _without_file(seat: Seat) -> Seat:
    """The seat, with no bot that a rematch would load from a file."""
    try:
        if seat.bot is not None:
            builtin_bot(seat.bot)
    except BadInput:
        return seat._replace(bot=f"{seat.bot}".removesuffix(IMPORTED) + IMPORTED)
    return seat
