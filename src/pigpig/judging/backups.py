"""Checking a backup before any of it is stored."""

from dataclasses import replace

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput
from pigpig.judging.play import with_stars
from pigpig.messages import _, paragraph
from pigpig.record import Record, Seat, Setup
from pigpig.record.backup import Backup, read_backup
from pigpig.record.format import AGAIN, AnyRecord, export, read_claim
from pigpig.record.setup import IMPORTED
from pigpig.record.verify import verify
from pigpig.table import daily
from pigpig.table.table import Table


def checked(data: object) -> Backup:
    """A backup, with its games verified and their stars worked out afresh.

    Raises `BadInput` at the first fault. It calls the solver for wins on the ladder.
    """
    backup, exported = read_backup(data), []
    for number, game in enumerate(backup.games, 1):
        try:
            exported.append(export(_checked(game)))
        except BadInput as error:
            which = _("Game {number} of {games} cannot be added.", games=len(backup.games))
            raise BadInput(paragraph(which.given(number=number), error.message)) from None
    return backup._replace(games=exported)


def _checked(data: object) -> AnyRecord:
    claim = read_claim(data)
    if not (verdict := verify(claim)).ok:
        raise BadInput(paragraph(verdict.message, AGAIN))
    record = claim.replay()
    if not record.over:
        raise BadInput(_("It is not over. Finish it where it was begun, and export it again."))
    if not isinstance(record, Record):
        return record
    daily.check(record.setup)
    _check_level(record.setup)
    setup = replace(record.setup, seats=tuple(map(_without_file, record.setup.seats)))
    record = Record.replay(record.id, record.started, setup, record.events)
    return with_stars(Table.of(record)).record


def _check_level(setup: Setup) -> None:
    line_ups = {monster.level: [None, monster.bot.spec] for monster in MONSTERS}
    if setup.level is not None and line_ups.get(setup.level) != [s.bot for s in setup.seats]:
        raise BadInput(
            _("It is marked as level {level}, but that monster did not play it.", level=setup.level)
        )


def _without_file(seat: Seat) -> Seat:
    """The seat, with no bot that a rematch would load from a file."""
    try:
        if seat.bot is not None:
            builtin_bot(seat.bot)
    except BadInput:
        return seat._replace(bot=f"{seat.bot}".removesuffix(IMPORTED) + IMPORTED)
    return seat
