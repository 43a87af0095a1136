"""What people may do during and after a game.

An action takes the room's state and the caller's key. It returns the next state, or raises.
"""

from pigpig.bots.monsters.monster import pars
from pigpig.engine import Faces, Move
from pigpig.presenter import limits
from pigpig.presenter.checks import Key, as_seen, at_turn, check_host, check_seen, hosted, seat_of
from pigpig.presenter.lobby import with_members
from pigpig.presenter.refusal import Refused
from pigpig.presenter.state import State
from pigpig.table import Played, ladder


def claim(state: State, key: Key, browser: str, pig: int | None, visit: bool) -> State:
    """Note that a seat in a shared room is this browser's. A visit undoes having left."""
    seat = seat_of(state, key)
    member = state.room.members[seat]
    pig = member.pig if pig is None else pig
    room = state.room_with(seat, browser=browser, pig=pig, left=member.left and not visit)
    return state._replace(room=room) if room.shared and room != state.room else state


def move(state: State, key: Key, seq: int, choice: Move) -> State:
    """Roll or hold, in the state that the player saw."""
    return _after(state, at_turn(state, key, seq).play(choice))


def enter(state: State, key: Key, seq: int, faces: Faces) -> State:
    """Note a roll of real dice: a person's, or one made for a bot."""
    table = as_seen(state, key, seq)
    if state.real and not state.dice_wanted:
        raise Refused(409, "not_your_turn", "The bot has not chosen to roll yet.")
    return _after(state, table.play("roll", faces))


def move_for_bot(state: State, seq: int, choice: Move) -> State:
    """Make the move that a bot chose, unless the game has moved on while it thought."""
    if seq != state.seq:
        return state
    if state.real and choice == "roll":
        return state._replace(bot_rolls=True)
    return _after(state, state.playing().play(choice))


def take_hint(state: State, key: Key, seq: int) -> State:
    """Tell everyone that the player to move took a hint. Asked for twice, it is one hint."""
    events = state.playing().record.events
    if seq + 1 == state.seq and events and events[-1].kind == "hint":
        return state
    return _after(state, ladder.take_hint(at_turn(state, key, seq)))


def undo(state: State, key: Key, seq: int) -> State:
    """Take back one's own hold; or with real dice any last move, even the one that won."""
    if state.table and state.real:
        seat_of(state, key)
        check_seen(state, seq)
        return _after(state, state.table.undo())
    table = as_seen(state, key, seq)
    if (event := table.undoable()) and state.room.members[event.seat].key != key:
        raise Refused(409, "not_your_turn", "Only your own hold can be taken back.")
    return _after(state, table.undo())


def hand_over(state: State, key: Key, seat: int) -> State:
    """Let a bot play for someone who is away, or slow to move."""
    seat_of(state, key)
    if seat not in (*state.attendance.away, state.attendance.slow):
        raise Refused(409, "not_away", "That player is still here.")
    return state if state.playing().bot_at(seat) else _handed_over(state, seat)


def take_back(state: State, key: Key) -> State:
    """Take one's own seat back from a bot."""
    seat, table = seat_of(state, key), state.playing()
    if not table.bot_at(seat):
        return state
    return _after(state, table.hand_over(seat, None))._replace(
        room=state.room_with(seat, left=False)
    )


def leave(state: State, key: Key) -> State:
    """Give up a seat. During a game a bot plays on in it, so that the order of play stands."""
    seat, members = seat_of(state, key), state.room.members
    if not state.room.shared:
        raise Refused(409, "not_shared", "Only a room can be left.")
    if state.table is None:
        return with_members(state, *members[:seat], *members[seat + 1 :])
    if state.table.record.over:
        return state.changed(state.room_with(seat, left=True))
    return _handed_over(state, seat)._replace(room=state.room_with(seat, left=True))


def abandon(state: State, key: Key) -> State:
    """The host gives up a shared room's game, and takes everyone back to the lobby."""
    check_host(state, key)
    state.playing()
    if not state.room.shared:
        raise Refused(409, "not_shared", "Only a room has a lobby.")
    return _in_lobby(state)


def again(state: State, key: Key, how: str) -> State:
    """After a game the host calls a `rematch`, a `swap` of the dice, or all back to the `lobby`.

    If anyone has left, the rest go back to the lobby.
    """
    state = hosted(state, key)
    setup, room = state.finished().setup, state.room
    if room.shared and (how == "lobby" or any(member.left for member in room.members)):
        return _in_lobby(state)
    return state.beginning(setup.swapped() if how == "swap" else setup.rematch())


def _in_lobby(state: State) -> State:
    room, staying = state.room, tuple(m for m in state.room.members if not m.left)
    assert state.table
    first = state.table.record.setup.first + 1 if room.on_page else 0
    return state.changed(room._replace(members=staying, game=None, note=None, first=first))


def _after(state: State, played: Played) -> State:
    if len(played.table.record.events) > limits.EVENTS_PER_GAME:
        raise Refused(409, "too_long", "This game has gone on too long. Start a new one.")
    return state.after(played) if played.steps else state


def _handed_over(state: State, seat: int) -> State:
    return _after(state, state.playing().hand_over(seat, f"hold-{pars(state.room.rules, 1)}"))
