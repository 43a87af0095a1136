"""What people may do in a room, and who may do it.

An action takes the room's state and the hash of the caller's token. It returns the next state,
or the set-up of a game to begin, or else raises.
"""

from pigpig.bots import builtin_bot
from pigpig.bots.monsters.monster import pars
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, Move, Rules
from pigpig.presenter import limits
from pigpig.presenter.refusal import Refused
from pigpig.presenter.state import State, needs_solver, seats_of
from pigpig.record import Dice, Setup
from pigpig.record.names import clean_name, name_key
from pigpig.record.room import Member, Room
from pigpig.table import Played, Table

Key = str | None


def seat_of(state: State, key: Key) -> int:
    """The caller's seat; the first of them, on a shared device. Raises `Refused` if none."""
    if key is None:
        raise Refused(401, "no_token", "Send your seat's token as: Authorization: Bearer TOKEN")
    for seat, member in enumerate(state.room.members):
        if member.key == key:
            return seat
    raise Refused(403, "wrong_token", "That token holds no seat in this room.")


def join(state: State, key: str, name: str) -> State:
    """Seat a person."""
    name = clean_name(name)
    _check_free_seat(state)
    if any(m.key and name_key(m.name) == name_key(name) for m in state.room.members):
        raise Refused(409, "name_taken", f"{name} is here already. Choose another name.")
    return _with_members(state, *state.room.members, Member(state.seq + 1, name, key))


def add_bot(state: State, key: Key, spec: str) -> State:
    """The host seats a built-in bot."""
    _check_host(state, key)
    bot = builtin_bot(spec)
    _check_free_seat(state)
    return _with_members(state, *state.room.members, Member(state.seq + 1, bot.name, bot=bot.spec))


def remove(state: State, key: Key, id: int) -> State:
    """The host frees someone else's seat."""
    _check_host(state, key)
    _check_waiting(state)
    members = tuple(m for m in state.room.members if m.id != id or m.key == key)
    return state if members == state.room.members else _with_members(state, *members)


def choose(state: State, key: Key, rules: Rules, fair: bool) -> State:
    """The host picks the rules."""
    _check_host(state, key)
    _check_waiting(state)
    return state.changed(within_limits(state.room._replace(rules=rules, fair=fair)))


def start(state: State, key: Key) -> Setup:
    """The host starts the game."""
    _check_host(state, key)
    _check_waiting(state)
    if len(state.room.members) < MIN_PLAYERS:
        raise Refused(409, "too_few", "A game needs two players. Invite someone or add a bot.")
    return Setup(state.room.rules, seats_of(state.room.members), Dice.fair())


def move(state: State, key: Key, seq: int, choice: Move) -> State:
    """Roll or hold, in the state that the player saw."""
    return _after(state, at_turn(state, key, seq).play(choice))


def move_for_bot(state: State, seq: int, choice: Move) -> State:
    """Make the move that a bot chose, unless the game has moved on while it thought."""
    return _after(state, state.playing().play(choice)) if seq == state.seq else state


def take_hint(state: State, key: Key, seq: int) -> State:
    """Tell everyone that the player to move took a hint."""
    return _after(state, at_turn(state, key, seq).take_hint())


def undo(state: State, key: Key, seq: int) -> State:
    """Take back one's own hold."""
    table = _as_seen(state, key, seq)
    if (event := table.undoable()) and state.room.members[event.seat].key != key:
        raise Refused(409, "not_your_turn", "Only your own hold can be taken back.")
    return _after(state, table.undo())


def hand_over(state: State, key: Key, seat: int) -> State:
    """Let a bot play for someone who is away."""
    seat_of(state, key)
    if seat not in state.attendance.away:
        raise Refused(409, "not_away", "That player is still here.")
    return state if state.playing().bot_at(seat) else _handed_over(state, seat)


def take_back(state: State, key: Key) -> State:
    """Take one's own seat back from a bot."""
    seat, table = seat_of(state, key), state.playing()
    if not table.bot_at(seat):
        return state
    return _after(state, table.hand_over(seat, None))._replace(room=_left(state, seat, False))


def leave(state: State, key: Key) -> State:
    """Give up a seat. During a game a bot plays on in it, so that the order of play stands."""
    seat, members = seat_of(state, key), state.room.members
    if not state.room.shared:
        raise Refused(409, "not_shared", "Only a room can be left.")
    if state.table is None:
        return _with_members(state, *members[:seat], *members[seat + 1 :])
    if state.table.record.over:
        return state.changed(_left(state, seat, True))
    return _handed_over(state, seat)._replace(room=_left(state, seat, True))


def again(state: State, key: Key, how: str) -> State | Setup:
    """After a game the host calls a `rematch`, a `swap` of the dice, or all back to the `lobby`.

    If anyone has left, the rest go back to the lobby.
    """
    _check_host(state, key)
    setup, room = state.finished().setup, state.room
    staying = tuple(member for member in room.members if not member.left)
    if room.shared and (how == "lobby" or staying != room.members):
        return state.changed(room._replace(members=staying, game=None, note=None))
    return setup.swapped() if how == "swap" else setup.rematch()


def at_turn(state: State, key: Key, seq: int) -> Table:
    """The table, if it is as the caller saw it and the move is theirs. Raises `Refused`."""
    table = _as_seen(state, key, seq)
    seat = table.position.seat
    if state.room.members[seat].key != key:
        raise Refused(409, "not_your_turn", f"It is {table.record.setup.names[seat]}'s turn.")
    if table.bot_at(seat):
        raise Refused(409, "not_your_turn", "A bot is playing for you. Take your seat back first.")
    return table


def within_limits(room: Room) -> Room:
    """The room. Raises `BadInput` if its game would need more solving than is allowed."""
    if room.fair or any(map(needs_solver, room.members)):
        limits.check_solvable(room.rules)
    return room


def _as_seen(state: State, key: Key, seq: int) -> Table:
    seat_of(state, key)
    table = state.playing()
    if seq != state.seq:
        raise Refused(409, "stale", f"The game has moved on: seq is now {state.seq}. Look again.")
    return table


def _after(state: State, played: Played) -> State:
    if len(played.table.record.events) > limits.EVENTS_PER_GAME:
        raise Refused(409, "too_long", "This game has gone on too long. Start a new one.")
    return state.after(played)


def _handed_over(state: State, seat: int) -> State:
    return _after(state, state.playing().hand_over(seat, f"hold-{pars(state.room.rules, 1)}"))


def _with_members(state: State, *members: Member) -> State:
    return state.changed(within_limits(state.room._replace(members=members)))


def _left(state: State, seat: int, left: bool) -> Room:
    members = list(state.room.members)
    members[seat] = members[seat]._replace(left=left)
    return state.room._replace(members=tuple(members))


def _check_host(state: State, key: Key) -> None:
    if seat_of(state, key) != state.attendance.host:
        raise Refused(403, "not_host", "Only the host can do that.")


def _check_waiting(state: State) -> None:
    if state.table:
        raise Refused(409, "started", "The game has started already.")


def _check_free_seat(state: State) -> None:
    _check_waiting(state)
    if len(state.room.members) >= MAX_PLAYERS:
        raise Refused(409, "full", f"This room is full: it seats {MAX_PLAYERS}.")
