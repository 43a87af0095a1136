"""What people may do in a room, and who may do it. `key` is the hash of the caller's token."""

from collections.abc import Callable
from dataclasses import replace

from pigpig.analysis import Odds
from pigpig.bots import Bot, builtin_bot
from pigpig.bots.monsters.monster import pars
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, Move, Rules
from pigpig.presenter import words
from pigpig.record import Dice, Record, Setup, Step
from pigpig.record.names import clean_name, name_key
from pigpig.store.rooms import Member, Room
from pigpig.table import Table
from pigpig.web.live import LiveRoom
from pigpig.web.maths import Maths, check_solvable
from pigpig.web.refusals import Refused
from pigpig.web.view import is_perfect, seats_of


def seat_of(live: LiveRoom, key: str | None) -> int:
    """The caller's seat; the first of them, on a shared device. Raises `Refused` if none."""
    if key is None:
        raise Refused(401, "no_token", "Send your seat's token as: Authorization: Bearer TOKEN")
    for seat, member in enumerate(live.room.members):
        if member.key == key:
            live.presence.heard(key)
            return seat
    raise Refused(403, "wrong_token", "That token holds no seat in this room.")


def finished(live: LiveRoom) -> Record:
    """The room's finished game. Raises `Refused` until there is one."""
    if live.record is None or not live.record.over:
        raise Refused(409, "not_over", "The game is not over yet.")
    return live.record


async def setup_for(maths: Maths, room: Room, setup: Setup) -> tuple[Room, Setup]:
    """Add any fair starts. Raises `BadInput` if the game needs more solving than is allowed."""
    _check_work(room)
    if not room.fair:
        return room._replace(note=None), setup
    fair = await maths.fair_start(room.rules, len(room.members))
    note = words.ON_TOP if any(setup.head_starts) else fair["note"]
    return room._replace(note=note), replace(setup, fair_starts=tuple(fair["points"]))


async def join(live: LiveRoom, name: str, key: str) -> tuple[int, Member]:
    """Seat a person."""
    name = clean_name(name)
    async with live:
        _check_free_seat(live)
        if any(m.key and name_key(m.name) == name_key(name) for m in live.room.members):
            raise Refused(409, "name_taken", f"{name} is here already. Choose another name.")
        live.presence.heard(key)
        return await _seat(live, Member(live.seq + 1, name, key))


async def add_bot(live: LiveRoom, key: str | None, spec: str) -> tuple[int, Member]:
    """The host seats a built-in bot."""
    async with live:
        _check_host(live, key)
        bot = builtin_bot(spec)
        _check_free_seat(live)
        return await _seat(live, Member(live.seq + 1, bot.name, bot=bot.spec))


async def remove(live: LiveRoom, key: str | None, id: int) -> None:
    """The host frees someone else's seat."""
    async with live:
        _check_host(live, key)
        _check_waiting(live)
        members = tuple(m for m in live.room.members if m.id != id or m.key == key)
        if members != live.room.members:
            await live.change(live.room._replace(members=members))


async def choose(live: LiveRoom, key: str | None, rules: Rules, fair: bool) -> None:
    """The host picks the rules."""
    async with live:
        _check_host(live, key)
        _check_waiting(live)
        room = live.room._replace(rules=rules, fair=fair)
        _check_work(room)
        await live.change(room)


async def start(live: LiveRoom, key: str | None) -> None:
    """The host starts the game."""
    async with live:
        _check_host(live, key)
        _check_waiting(live)
        room = live.room
        if len(room.members) < MIN_PLAYERS:
            raise Refused(409, "too_few", "A game needs two players. Invite someone or add a bot.")
        setup = Setup(room.rules, seats_of(room.members), Dice.fair())
        await live.begin(*await setup_for(live.maths, room, setup))


async def move(live: LiveRoom, key: str | None, seq: int, choice: Move) -> None:
    """Roll or hold, in the state that the player saw."""
    async with live:
        _check_turn(live, key, seq)
        await live.play(choice)


async def hint(live: LiveRoom, key: str | None, seq: int) -> Odds:
    """The odds for the player to move. Everyone is told that a hint was taken."""
    found = []

    def take(table: Table) -> list[Step]:
        step, odds = table.hint()
        found.append(odds)
        return [step]

    _check_turn(live, key, seq)
    await live.maths.solved(live.room.rules)  # Before the lock, so that play can go on.
    async with live:
        _check_turn(live, key, seq)
        await live.act(take, solver=True)
    return found[0]


async def undo(live: LiveRoom, key: str | None, seq: int) -> None:
    """Take back one's own hold."""
    async with live:
        _check_fresh(live, key, seq)
        event = live.table.undoable()
        if event and live.room.members[event.seat].key != key:
            raise Refused(409, "not_your_turn", "Only your own hold can be taken back.")
        await live.act(Table.undo)


async def hand_over(live: LiveRoom, key: str | None, seat: int) -> None:
    """Let a bot play for someone who is away."""
    async with live:
        seat_of(live, key)
        if seat not in live.company().away:
            raise Refused(409, "not_away", "That player is still here.")
        if live.table.bot_at(seat) is None:
            await live.act(_handing(seat, _stand_in(live.room.rules)))


async def take_back(live: LiveRoom, key: str | None) -> None:
    """Take one's own seat back from a bot."""
    async with live:
        seat = seat_of(live, key)
        if live.table.bot_at(seat):
            await live.act(_handing(seat, None), _with_left(live.room, seat, False))


async def leave(live: LiveRoom, key: str | None) -> None:
    """Give up a seat. During a game a bot plays on in it, so that the order of play stands."""
    async with live:
        seat, room = seat_of(live, key), live.room
        if not room.shared:
            raise Refused(409, "not_shared", "Only a room can be left.")
        if live.record is None:
            await live.change(room._replace(members=room.members[:seat] + room.members[seat + 1 :]))
        elif live.record.over:
            await live.change(_with_left(room, seat, True))
        else:
            await live.act(_handing(seat, _stand_in(room.rules)), _with_left(room, seat, True))


async def again(live: LiveRoom, key: str | None, how: str) -> None:
    """After a game the host calls a `rematch`, a `swap` of the dice, or all back to the `lobby`.

    If anyone has left, the rest go back to the lobby.
    """
    async with live:
        _check_host(live, key)
        setup, room = finished(live).setup, live.room
        staying = tuple(member for member in room.members if not member.left)
        if room.shared and (how == "lobby" or staying != room.members):
            await live.change(room._replace(members=staying, game=None, note=None))
        else:
            await live.begin(room, setup.swapped() if how == "swap" else setup.rematch())


async def _seat(live: LiveRoom, member: Member) -> tuple[int, Member]:
    room = live.room._replace(members=(*live.room.members, member))
    _check_work(room)
    await live.change(room)
    return len(room.members) - 1, member


def _stand_in(rules: Rules) -> Bot:
    return builtin_bot(f"hold-{pars(rules, 1)}")


def _handing(seat: int, bot: Bot | None) -> Callable[[Table], list[Step]]:
    return lambda table: [table.hand_over(seat, bot)]


def _with_left(room: Room, seat: int, left: bool) -> Room:
    members = list(room.members)
    members[seat] = members[seat]._replace(left=left)
    return room._replace(members=tuple(members))


def _check_work(room: Room) -> None:
    if room.fair or any(map(is_perfect, room.members)):
        check_solvable(room.rules)


def _check_host(live: LiveRoom, key: str | None) -> None:
    if seat_of(live, key) != live.company().host:
        raise Refused(403, "not_host", "Only the host can do that.")


def _check_waiting(live: LiveRoom) -> None:
    if live.record:
        raise Refused(409, "started", "The game has started already.")


def _check_free_seat(live: LiveRoom) -> None:
    _check_waiting(live)
    if len(live.room.members) >= MAX_PLAYERS:
        raise Refused(409, "full", f"This room is full: it seats {MAX_PLAYERS}.")


def _check_fresh(live: LiveRoom, key: str | None, seq: int) -> Table:
    seat_of(live, key)
    table = live.table
    if seq != live.seq:
        raise Refused(409, "stale", f"The game has moved on: seq is now {live.seq}. Look again.")
    return table


def _check_turn(live: LiveRoom, key: str | None, seq: int) -> None:
    table = _check_fresh(live, key, seq)
    seat = table.position.seat
    if live.room.members[seat].key != key:
        raise Refused(409, "not_your_turn", f"It is {table.record.setup.names[seat]}'s turn.")
    if table.bot_at(seat):
        raise Refused(409, "not_your_turn", "A bot is playing for you. Take your seat back first.")
