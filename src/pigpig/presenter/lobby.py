"""What people may do in a room before its game. These are actions, as in `actions.py`."""

from collections.abc import Mapping

from pigpig.bots import builtin_bot
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, Rules
from pigpig.engine.rules import check_number
from pigpig.presenter import limits
from pigpig.presenter.checks import Key, check_host, hosted, seat_of
from pigpig.presenter.refusal import Refused
from pigpig.presenter.state import State, needs_solver, seats_of
from pigpig.record import Dice, Setup
from pigpig.record.names import likeness, new_name
from pigpig.record.room import Member, Room


def join(state: State, key: str, name: str) -> State:
    """Seat a person."""
    new_name(name)
    _check_free_seat(state)
    member = Member(state.seq + 1, _free_name(state, key, name), key)
    return with_members(state, *state.room.members, member)


def rename(state: State, key: Key, name: str) -> State:
    """Change one's own name."""
    seat = seat_of(state, key)
    _check_waiting(state)
    return state.changed(state.room_with(seat, name=_free_name(state, key, name)))


def add_bot(state: State, key: Key, spec: str) -> State:
    """The host seats a built-in bot."""
    check_host(state, key)
    bot = builtin_bot(spec)
    _check_free_seat(state)
    return with_members(state, *state.room.members, Member(state.seq + 1, bot.name, bot=bot.spec))


def remove(state: State, key: Key, id: int) -> State:
    """The host frees someone else's seat."""
    check_host(state, key)
    _check_waiting(state)
    members = tuple(m for m in state.room.members if m.id != id or m.key == key)
    return state if members == state.room.members else with_members(state, *members)


def choose(
    state: State, key: Key, rules: Rules, fair: bool, head_starts: Mapping[str, int]
) -> State:
    """The host picks the rules, and the head starts by each member's id."""
    check_host(state, key)
    _check_waiting(state)
    members = tuple(
        m._replace(head_start=head_starts.get(str(m.id), 0)) for m in state.room.members
    )
    for member, seat in zip(members, seats_of(members), strict=True):
        check_number(f"{seat.name}'s head start", member.head_start, 0, rules.goal - 1)
    room = state.room._replace(rules=rules, fair=fair, members=members)
    return state.changed(within_limits(room))


def start(state: State, key: Key) -> State:
    """The host starts the game."""
    state = hosted(state, key)
    _check_waiting(state)
    if len(state.room.members) < MIN_PLAYERS:
        raise Refused(409, "too_few", "A game needs two players. Invite someone or add a bot.")
    seats, first = seats_of(state.room.members), state.room.first % len(state.room.members)
    ahead = tuple(member.head_start for member in state.room.members)
    setup = Setup(state.room.rules, seats, Dice.fair(), ahead if any(ahead) else (), first=first)
    return state.beginning(setup)


def within_limits(room: Room) -> Room:
    """The room. Raises `BadInput` if its game would need more solving than is allowed."""
    if room.fair or any(map(needs_solver, room.members)):
        limits.check_solvable(room.rules)
    return room


def with_members(state: State, *members: Member) -> State:
    """The lobby with these people and bots in it."""
    return state.changed(within_limits(state.room._replace(members=members)))


def _free_name(state: State, key: Key, text: str) -> str:
    name = new_name(text)
    if any(
        m.key not in (None, key) and likeness(m.name) == likeness(name) for m in state.room.members
    ):
        raise Refused(409, "name_taken", f"{name} is here already. Choose another name.")
    return name


def _check_waiting(state: State) -> None:
    if state.table:
        raise Refused(409, "started", "The game has started already.")


def _check_free_seat(state: State) -> None:
    _check_waiting(state)
    if len(state.room.members) >= MAX_PLAYERS:
        raise Refused(409, "full", f"This room is full: it seats {MAX_PLAYERS}.")
