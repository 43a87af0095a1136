"""Who may do what in a room. Each check raises `Refused`."""

from pigpig.presenter.refusal import Refused
from pigpig.presenter.state import State
from pigpig.table import Table

Key = str | None
"""The hash of the caller's token."""


def seat_of(state: State, key: Key) -> int:
    """The caller's seat; the first of them, on a shared device."""
    if key is None:
        raise Refused(401, "no_token", "Send your seat's token as: Authorization: Bearer TOKEN")
    for seat, member in enumerate(state.room.members):
        if member.key == key:
            return seat
    raise Refused(403, "wrong_token", "That token holds no seat in this room.")


def at_turn(state: State, key: Key, seq: int) -> Table:
    """The table, if it is as the caller saw it and the move is theirs."""
    table = as_seen(state, key, seq)
    seat = table.position.seat
    if state.room.members[seat].key != key:
        raise Refused(409, "not_your_turn", f"It is {table.record.setup.names[seat]}'s turn.")
    if table.bot_at(seat):
        raise Refused(409, "not_your_turn", "A bot is playing for you. Take your seat back first.")
    return table


def as_seen(state: State, key: Key, seq: int) -> Table:
    """The table, if it is as the caller saw it."""
    seat_of(state, key)
    table = state.playing()
    check_seen(state, seq)
    return table


def check_seen(state: State, seq: int) -> None:
    """Refuse a caller who saw an earlier state."""
    if seq != state.seq:
        raise Refused(409, "stale", f"The game has moved on: seq is now {state.seq}. Look again.")


def check_host(state: State, key: Key) -> None:
    """Refuse all but the host."""
    if seat_of(state, key) != state.attendance.host:
        raise Refused(403, "not_host", "Only the host can do that.")


def hosted(state: State, key: Key) -> State:
    """The state, if the caller is host; or with the caller as host, if the host has idled."""
    seat = seat_of(state, key)
    if state.attendance.host_idle and (member := state.room.members[seat]).browser:
        return state._replace(room=state.room._replace(host=member.id))
    check_host(state, key)
    return state
