"""Every failure, as the refusal that a visitor is given."""

import logging

from pigpig.engine import BadInput, IllegalMove
from pigpig.messages import _
from pigpig.room.refusal import Refused
from pigpig.store import CannotWrite, Damaged
from pigpig.table.ladder import Locked

log = logging.getLogger("pigpig")


def no_room() -> Refused:
    """The refusal of a code that names no room."""
    return Refused(404, "no_room", _("There is no room with that code. Check the four letters."))


def no_route() -> Refused:
    """The refusal of a path that names no route."""
    return Refused(404, "no_route", _("There is nothing at this address."))


def too_big(limit: int) -> Refused:
    """The refusal of an oversized body."""
    return Refused(413, "too_big", _("A body can have up to {limit:,} bytes.", limit=limit))


def refusal(error: Exception) -> Refused:
    """What a visitor is told about an error. The server's own troubles go to its log only."""
    match error:
        case Refused():
            return error
        case BadInput():
            return Refused(400, "bad_input", error.message)
        case IllegalMove():
            return Refused(409, "illegal_move", error.message)
        case Locked():
            return Refused(403, "locked", error.message)
        case CannotWrite() | Damaged():
            log.error("%s", error)
            return Refused(
                503, "cannot_save", _("The server cannot save just now. Try again soon.")
            )
    log.error("Unexpected error", exc_info=error)
    return Refused(500, "server_error", _("Something went wrong on the server. Try again."))
