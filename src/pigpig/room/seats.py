"""The lobby of every kind of room: who has a seat, under what name, and when play starts."""

from dataclasses import replace

from pigpig.bots import builtin_bot
from pigpig.engine import BadInput, IllegalMove
from pigpig.messages import _
from pigpig.record.names import likeness, new_name
from pigpig.record.room import Key, Member
from pigpig.room.refusal import Refused
from pigpig.room.state import AnyState


def join(state: AnyState, key: str, name: str) -> AnyState:
    """Seat a person with a device: anew, or at the seat that was handed over in their name."""
    typed = likeness(new_name(name))
    for member in state.room.members if state.room.shared else ():
        if not (member.key or member.bot or member.left) and likeness(member.name) == typed:
            return state.with_member(member, key=key).changed()
    if state.room.locked or not state.room.shared:
        raise Refused(409, "locked", _("The host has locked this room. Ask them to unlock it."))
    return seated(state, name, key=key)


def arrive(state: AnyState, key: str, name: str, browser: str, pig: int | None) -> AnyState:
    """Seat a browser, unless it has a seat already; or if it is too late, keep it a place."""
    room = state.room
    if any(member.browser == browser for member in room.people):
        return state
    if state.SEATS_LATECOMERS or not (state.record and room.shared):
        return claim(join(state, key, name), key, browser, pig, visit=True)
    others = tuple(member for member in room.latecomers if member.browser != browser)
    everyone = state.changed(members=(*room.members, *others))
    member = _newcomer(everyone, len(everyone.room.members), name, key, None)
    latecomers = *others, member._replace(browser=browser, pig=pig)
    return replace(state, room=room._replace(latecomers=latecomers))  # No move becomes stale.


def add_bot(state: AnyState, key: Key, spec: str) -> AnyState:
    """The host seats a built-in bot."""
    if not state.SEATS_BOTS:
        raise BadInput(_('This kind of room has no bots. Give a "name".'))
    state.check_host(key)
    bot = builtin_bot(spec)
    return seated(state, bot.name, bot=bot.spec).checked()


def claim(state: AnyState, key: Key, browser: str, pig: int | None, visit: bool) -> AnyState:
    """Note that the caller is on the page, in this browser. A visit undoes having left."""
    member, room = state.caller(key), state.room
    pig = member.pig if pig is None else pig
    after = state.with_member(member, browser=browser, pig=pig, left=member.left and not visit)
    if state.FOUNDER_OWNS_GAMES and member == room.people[0] and not member.browser:
        after = replace(after, room=after.room._replace(owner=browser))
    return after if room.shared and after.room != room else state


def lock(state: AnyState, key: Key, locked: bool) -> AnyState:
    """The host stops people joining, or lets them again."""
    state.check_host(key)
    return state.changed(locked=locked)


def rename(state: AnyState, key: Key, id: int, name: str) -> AnyState:
    """The host changes a player's name."""
    return _renamed(state, _hosts_pick(state, key, id), name)


def rename_self(state: AnyState, key: Key, name: str) -> AnyState:
    """Change one's own name."""
    return _renamed(state, state.seat_of(key), name)


def remove(state: AnyState, key: Key, id: int) -> AnyState:
    """The host frees a seat, unless it is free already."""
    seat = _hosts_pick(state, key, id)
    state.check_open()
    return state if seat is None else state.vacated(seat)


def leave(state: AnyState, key: Key) -> AnyState:
    """Give up one's own seat."""
    if not state.room.shared:
        raise Refused(409, "not_shared", _("Only a room can be left."))
    if (seat := state.seat_of(key)) is None:
        raise IllegalMove(_("Whoever made the room must stay in it."))
    return state.vacated(seat)


def start(state: AnyState, key: Key) -> AnyState:
    """The host starts the game."""
    state = state.hosted(key)
    state.check_waiting()
    return state.beginning()


def seated(state: AnyState, name: str, *, key: Key = None, bot: str | None = None) -> AnyState:
    """The state with one more member."""
    state.check_open()
    members = state.room.members
    # Before the first game no record numbers the seats, so an empty one can be taken.
    spare = (seat for seat, member in enumerate(members) if member.left and not state.record)
    seat = next(spare, len(members))
    member = _newcomer(state, seat, name, key, bot)
    return state.changed(members=(*members[:seat], member, *members[seat + 1 :])).joined(member)


def _newcomer(state: AnyState, seat: int, name: str, key: Key, bot: str | None) -> Member:
    if seat >= state.SEATS:
        raise Refused(409, "full", _("This room is full: it seats {most}.", most=state.SEATS))
    id = max([state.seq, *(member.id for member in state.room.members)]) + 1
    return Member(id, name if bot else _free_name(state, seat, name), key, bot)


def _hosts_pick(state: AnyState, key: Key, id: int) -> int | None:
    state.check_host(key)
    return next((n for n, m in enumerate(state.room.members) if m.id == id and m.name), None)


def _renamed(state: AnyState, seat: int | None, name: str) -> AnyState:
    state.check_open()
    if seat is None:
        raise Refused(409, "stale", _("That player is no longer here."))
    return state.renamed(seat, _free_name(state, seat, name))


def _free_name(state: AnyState, seat: int, text: str) -> str:
    name = new_name(text)
    others = (m.name for n, m in enumerate(state.room.members) if n != seat and not m.bot)
    if likeness(name) in map(likeness, others):
        said = _("{name} is here already. Choose another name.", name=name)
        raise Refused(409, "name_taken", said)
    return name
