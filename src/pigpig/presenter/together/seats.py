"""Who is in an all-together room. These are actions, as in `playing.py`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from pigpig.engine import BadInput, IllegalMove
from pigpig.engine.together import MAX_SEATS
from pigpig.files.class_list import read_class_list
from pigpig.presenter.checks import Key
from pigpig.presenter.refusal import Refused
from pigpig.presenter.together.playing import with_record
from pigpig.presenter.together.state import State
from pigpig.record.names import MAX_NAME, likeness, new_name
from pigpig.record.room import Member
from pigpig.record.together import Event

SAME_CLASS = 0.75  # The share of names that two lists of one class have in common.


def pasted_names(text: str) -> list[str]:
    """The names in a class list, cut to length, and numbered where they repeat."""
    listed = read_class_list(text)
    if len(listed) > MAX_SEATS:
        raise BadInput(f"That is {len(listed):,} names, and a game seats {MAX_SEATS}. Paste fewer.")
    names: dict[str, str] = {}
    for typed in listed:
        with suppress(BadInput):  # A cell with nothing to see in it.
            name = new_name(typed[:MAX_NAME])
            numbered = (f"{name[: MAX_NAME - 4].rstrip()} {number}" for number in count(2))
            while likeness(name) in names:
                name = next(numbered)
            names[likeness(name)] = name
    return list(names.values())


def same_class(names: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two lists are of one class, though a few may be absent or new."""
    ours, theirs = ({likeness(name) for name in each if name} for each in (names, others))
    return bool(ours) and len(ours & theirs) >= SAME_CLASS * max(len(ours), len(theirs))


def join(state: State, key: str, name: str) -> State:
    """Seat a person with a device. During a game they are in from the next round."""
    new_name(name)
    if state.room.locked or not state.room.shared:
        raise Refused(409, "locked", "The host has locked this room. Ask them to unlock it.")
    return _seated(state, key, name)


def add(state: State, key: Key, name: str) -> State:
    """The host adds a name to the list on one screen."""
    state.check_host(key)
    if state.room.shared or not any(state.room.names):
        raise Refused(409, "no_list", "This game has no class list to add to.")
    return _seated(state, None, name)


def claim(state: State, key: Key, browser: str, pig: int | None) -> State:
    """Note that the caller is on the page, in this browser. The host's then owns the games."""
    state.check_known(key)
    room, seat = state.room, state.seat_of(key)
    if key == room.host.key and room.host.browser is None:
        state = state.changed(owner=browser, host=room.host._replace(browser=browser))
    if seat is None:
        return state
    member = room.members[seat]
    pig = member.pig if pig is None else pig
    known = (member.browser, member.pig) == (browser, pig)
    return state if known else _with_member(state, seat, browser=browser, pig=pig)


def lock(state: State, key: Key, locked: bool) -> State:
    """The host stops people joining, or lets them again."""
    state.check_host(key)
    return state.changed(locked=locked)


def rename(state: State, key: Key, id: int, name: str) -> State:
    """The host changes a player's name, in the present game's record too."""
    state.check_host(key)
    seat = _seat_with(state, id)
    return _with_name(state, seat, _free_name(state, seat, name))


def remove(state: State, key: Key, id: int) -> State:
    """The host empties a seat."""
    state.check_host(key)
    return _emptied(state, _seat_with(state, id))


def leave(state: State, key: Key) -> State:
    """Give up one's own seat."""
    state.check_known(key)
    return _emptied(state, state.seat_of(key))


def _seated(state: State, key: Key, text: str) -> State:
    members = state.room.members
    # Before the first game no record numbers the seats, so an empty one can be taken.
    spare = (seat for seat, member in enumerate(members) if member.left and not state.record)
    seat = next(spare, len(members))
    if seat == MAX_SEATS:
        raise Refused(409, "full", f"This room is full: it seats {MAX_SEATS}.")
    id = max([state.room.changes, *(member.id for member in members)]) + 1
    member = Member(id, _free_name(state, seat, text), key)
    if record := state.going:
        record = record.after(Event("join"))._replace(names=(*record.names, member.name))
        state = with_record(state, record)
    return state.changed(members=(*members[:seat], member, *members[seat + 1 :]))


def _emptied(state: State, seat: int | None) -> State:
    if seat is None or state.room.members[seat].key == state.room.host.key:
        raise IllegalMove("Whoever made the room must stay in it.")
    if record := state.going:
        choices = {other: choice for other, choice in state.choices.items() if other != seat}
        state = with_record(state, record.after(Event("remove", seats=(seat,))))
        state = _with_name(state._replace(choices=choices), seat, "")
        if state.record and state.record.game.round > record.game.round:
            state = state.changed(roll=state.room.roll + 1)
    return _with_member(state, seat, name="", key=None, browser=None, left=True)


def _with_name(state: State, seat: int, name: str) -> State:
    if record := state.record:
        names = tuple(name if other == seat else old for other, old in enumerate(record.names))
        state = state._replace(record=record._replace(names=names))
    return _with_member(state, seat, name=name)


def _with_member(state: State, seat: int, **changes: Any) -> State:
    members = list(state.room.members)
    members[seat] = members[seat]._replace(**changes)
    return state.changed(members=tuple(members))


def _seat_with(state: State, id: int) -> int:
    for seat, member in enumerate(state.room.members):
        if member.id == id and member.name:
            return seat
    raise Refused(409, "stale", "That player is no longer here.")


def _free_name(state: State, seat: int, text: str) -> str:
    name = new_name(text)
    others = (other for n, other in enumerate(state.room.names) if n != seat)
    if likeness(name) in map(likeness, others):
        raise Refused(409, "name_taken", f"{name} is here already. Choose another name.")
    return name
