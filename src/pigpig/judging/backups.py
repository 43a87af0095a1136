"""Checking a backup before any of it is stored, and readying its unfinished games to go on."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput
from pigpig.judging.play import with_stars
from pigpig.judging.verify import verify_dealt
from pigpig.messages import _, paragraph
from pigpig.record import Record, Seat, Setup
from pigpig.record.backup import Backup, Pigs, read_backup
from pigpig.record.format import AGAIN, AdventureClaim, AnyRecord, Claim, TogetherClaim, read_claim
from pigpig.record.room import Member, Room, TogetherOptions
from pigpig.record.setup import IMPORTED
from pigpig.record.verify import verify
from pigpig.room.limits import check_dice
from pigpig.room.turns import Turns
from pigpig.shapes import read
from pigpig.store.imports import Arrival
from pigpig.store.parts import PARTS
from pigpig.table import daily
from pigpig.table.table import Table
from pigpig.wardrobe import OUTFITS

_KEY = "imported"  # The hash of no token, so only the room's own browser holds the seat.


class _Worn(NamedTuple):
    pigs: Pigs = ()


def opened(data: object) -> Backup:
    """A backup whose games are still unread. Raises `BadInput`."""
    backup = read_backup(data, {key: part.shape for key, part in PARTS.items()})
    for number, run in enumerate(backup.parts.get("adventures", ()), 1):
        if not (verdict := verify_dealt(run)).ok:
            which = _("Adventure {number} cannot be added.", number=number)
            raise BadInput(paragraph(which, verdict.message, AGAIN))
    return backup


def checked(data: object) -> Backup:
    """A backup whose games are `arrivals`."""
    backup = opened(data)
    return backup._replace(games=arrivals(backup.games, 0, len(backup.games)))


def arrivals(games: Iterable[object], before: int, total: int) -> list[Arrival]:
    """Some of a backup's games, verified, with their stars worked out afresh.

    Raises `BadInput` at the first fault. It calls the solver for wins on the ladder.
    """
    found = []
    for number, game in enumerate(games, before + 1):
        try:
            found.append(_arrival(game))
        except BadInput as error:
            which = _("Game {number} of {games} cannot be added.", number=number, games=total)
            raise BadInput(paragraph(which, error.message)) from None
    return found


def _arrival(data: object) -> Arrival:
    if isinstance(claim := read_claim(data), AdventureClaim):
        raise BadInput(AGAIN)
    record: Any = _checked(claim._replace(events=tuple(map(_shared, claim.events))))
    pigs = read(data, _Worn, AGAIN).pigs
    fits = isinstance(record, Record) and len(pigs) == len(record.setup.seats)
    pigs = tuple(pig if pig in OUTFITS else None for pig in pigs if fits)
    room = None if record.over else _room(record, pigs)
    # Storing needs no earlier position, and thousands of games' would fill the memory.
    return Arrival(record._replace(position=record.position._replace(before=None)), pigs, room)


@lru_cache(maxsize=1024)
def _shared(event: Any) -> Any:
    """One object for equal events, of which a large backup has a million."""
    return event


def _checked(claim: Claim | TogetherClaim) -> AnyRecord:
    going = claim.winner is None if isinstance(claim, Claim) else not claim.winners
    if isinstance(claim, Claim) and going and claim.setup.daily:  # Its dice are everyone's.
        dice = daily.game_of(claim.setup.daily.day).dice
        claim, going = claim._replace(setup=replace(claim.setup, dice=dice)), False
    if not (verdict := verify(claim)).ok:
        raise BadInput(paragraph(verdict.message, AGAIN))
    dice = claim.setup.dice.renewed(len(claim.events)) if going else claim.setup.dice
    if isinstance(claim, TogetherClaim):
        return claim._replace(setup=claim.setup._replace(dice=dice)).replay()
    daily.check(claim.setup)
    _check_level(claim.setup)
    setup = replace(claim.setup, seats=tuple(map(_without_file, claim.setup.seats)), dice=dice)
    table = Table.of(claim._replace(setup=setup, stars=None).replay())
    for bot in () if table.record.over else table.stand_ins.values():
        builtin_bot(bot)  # It raises for a file, which going on would run.
    return with_stars(table).record


def _room(record: AnyRecord, pigs: Pigs) -> Room[Any] | None:
    """The room in which a page can go on with a game, unless only the terminal can."""
    rules = record.setup.rules
    try:
        check_dice(rules.dice, rules.sides)
        if isinstance(record, Record):
            setup = record.setup
            bots = [builtin_bot(seat.bot) for seat in setup.seats if seat.bot]
            pigs, fair = pigs or (None,) * len(setup.seats), bool(setup.fair_starts)
            room = Turns.on_one_device(setup, pigs, _KEY, fair=fair).checked().changed().room
            return room if len(bots) < len(setup.seats) else None
    except BadInput:
        return None
    terms = record.setup.rounds, record.setup.safe_start
    options = TogetherOptions(record.class_id, *terms, real_dice=record.setup.dice.source == "real")
    seats = enumerate(record.names, 1)
    members = tuple(Member(id, name, left=record.setup.scored and not name) for id, name in seats)
    host = Member(0, "", _KEY)
    return Room("together", rules, options, members, host, shared=False, changes=len(members) + 1)


def _check_level(setup: Setup) -> None:
    line_ups = {monster.level: [None, monster.bot.spec] for monster in MONSTERS}
    if setup.level is not None and line_ups.get(setup.level) != [s.bot for s in setup.seats]:
        raise BadInput(
            _("It is marked as level {level}, but that monster did not play it.", level=setup.level)
        )


def _without_file(seat: Seat) -> Seat:
    """The seat, with no bot that going on, or a rematch, would load from a file."""
    try:
        if seat.bot is not None:
            builtin_bot(seat.bot)
    except BadInput:
        return seat._replace(bot=f"{seat.bot}".removesuffix(IMPORTED) + IMPORTED)
    return seat
