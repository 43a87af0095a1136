"""A room in which players take turns: the ordinary game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, Self, cast

from pigpig.bots import builtin_bot
from pigpig.bots.monsters.monster import pars
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Faces, Move, OwnDice, Rules
from pigpig.engine.faces import read_dice, read_die, written
from pigpig.engine.rules import check_number
from pigpig.messages import _
from pigpig.record import Dice, Record, Seat, Setup, Step
from pigpig.record.room import Key, Member, Room, TurnOptions
from pigpig.room import limits
from pigpig.room.refusal import Refused
from pigpig.room.state import State
from pigpig.table import Played, Table, ladder, seat_players


@dataclass(frozen=True)
class Turns(State[TurnOptions, Record]):
    """`steps` are what the latest move added to the record.

    `bot_rolls` is set while a bot that has chosen to roll waits for someone to roll real dice.
    """

    stand_ins: Mapping[int, str] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    bot_rolls: bool = False

    SEATS, EVENTS, SEATS_BOTS = MAX_PLAYERS, limits.EVENTS_PER_GAME, True
    STALE = _("The game has moved on: seq is now {now}. Look again.")

    @classmethod
    def on_one_device(
        cls, setup: Setup, pigs: Sequence[int | None], key: Key = None, *, fair: bool = False
    ) -> Self:
        """A private room that calls for this game, still without a code or an owner."""
        members = tuple(
            Member(id, seat.name, None if seat.bot else key, seat.bot, pig=pig)
            for id, (seat, pig) in enumerate(zip(setup.seats, pigs, strict=True))
        )
        room = Room("turns", setup.rules, TurnOptions(fair), members, shared=False)
        return cls(room, next_game=setup)

    @classmethod
    def resumed(cls, room: Room[TurnOptions], record: Record) -> Self:
        """The room with a stored game in it."""
        return cls(room._replace(game=record.id), record, stand_ins=Table.of(record).stand_ins)

    @property
    def seq(self) -> int:
        return self.room.changes + (len(self.record.events) if self.record else 0)

    @property
    def movers(self) -> tuple[int, ...]:
        return (self.going.position.seat,) if self.going else ()

    @property
    def table(self) -> Table:
        """The game, going or over. Refuses in the lobby."""
        return Table(self.record or self.playing(), self.stand_ins)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who plays, or will, with bots of one name numbered."""
        if self.record:
            return self.record.setup.seats
        return seat_players([builtin_bot(m.bot) if m.bot else m.name for m in self.room.members])

    @property
    def own_dice(self) -> OwnDice:
        """Those of the game, or else those that have been chosen for it."""
        if setup := self.next_game or (self.record and self.record.setup):
            return cast(Setup, setup).own_dice
        return read_dice([member.die for member in self.room.members], len(self.room.members))

    @property
    def real(self) -> bool:
        """Whether the game is played with real dice."""
        return self.record is not None and self.record.setup.dice.source == "real"

    @property
    def dice_wanted(self) -> int:
        """How many real dice may be entered now."""
        asked = self.real and self.going and (self.bot_rolls or not self.table.bot_to_move)
        return self.table.position.dice_needed if asked else 0

    def beginning(self) -> Self:
        members = self.room.members
        if len(members) < MIN_PLAYERS:
            raise Refused(
                409, "too_few", _("A game needs two players. Invite someone or add a bot.")
            )
        ahead, first = tuple(m.head_start for m in members), self.room.options.first % len(members)
        setup = Setup(self.room.rules, self.seats, Dice.fair(), ahead * any(ahead), first=first)
        return replace(self, next_game=replace(setup, own_dice=self.own_dice)).checked()

    def begun(self, id: str) -> Self:
        """Any roll-off is played at once, unless it needs real dice."""
        table = Table.of(Record.new(id, self.next_game))
        while table.position.roll_off and self.next_game.dice.source != "real":
            table = table.play("roll").table
        return self.with_game(table.record)

    def vacated(self, seat: int) -> Self:
        """During a game a bot plays on in the seat, so that the order of play stands."""
        members = self.room.members
        if self.record is None:
            return self.changed(members=(*members[:seat], *members[seat + 1 :]))
        state = self.with_member(members[seat], left=True)
        return state._handed_over(seat) if self.going else state.changed()

    def checked(self) -> Self:
        if self.room.options.fair or any(map(needs_solver, self.room.members)):
            limits.check_solvable(self.room.rules, self.own_dice)
        return self

    def set_rules(
        self,
        key: Key,
        rules: Rules,
        fair: bool = False,
        head_starts: Mapping[str, int] | None = None,
    ) -> Self:
        """The host picks the rules, and the head starts by each member's id."""
        self.check_host(key)
        self.check_waiting()
        ahead = head_starts or {}
        members = tuple(m._replace(head_start=ahead.get(str(m.id), 0)) for m in self.room.members)
        for member, seat in zip(members, self.seats, strict=True):
            what = _("{name}'s head start", name=seat.name)
            check_number(what, member.head_start, 0, rules.goal - 1)
        options = self.room.options._replace(fair=fair)
        return self.changed(rules=rules, options=options, members=members).checked()

    def set_die(self, key: Key, id: int, die: list[int | str] | None = None) -> Self:
        """Choose one's own die, or with None the table's dice. The host may choose anyone's."""
        if self.caller(key).id != id:
            self.check_host(key)
        self.check_waiting()
        member = next((member for member in self.room.members if member.id == id), None)
        if member is None:
            raise Refused(409, "stale", _("That player is no longer here."))
        chosen = None if die is None else written(read_die(die))
        return self.with_member(member, die=chosen).changed().checked()

    def at_turn(self, key: Key, seq: int) -> Table:
        """The table, if it is as the caller saw it and the move is theirs."""
        table = self._as_seen(seq)
        seat = table.position.seat
        if self.room.members[seat].key != key:
            said = _("It is {name}'s turn.", name=self.seats[seat].name)
            raise Refused(409, "not_your_turn", said)
        if table.bot_at(seat):
            raise Refused(
                409, "not_your_turn", _("A bot is playing for you. Take your seat back first.")
            )
        return table

    def move(self, key: Key, seq: int, move: Move) -> Self:
        """Roll or hold, in the state that the player saw."""
        return self.after(self.at_turn(key, seq).play(move))

    def enter(self, key: Key, seq: int, dice: Faces) -> Self:
        """Note a roll of real dice: a person's, or one made for a bot."""
        table = self._as_seen(seq)
        if self.real and not self.dice_wanted:
            raise Refused(409, "not_your_turn", _("The bot has not chosen to roll yet."))
        return self.after(table.play("roll", dice))

    def move_for_bot(self, seq: int, move: Move) -> Self:
        """Make the move that a bot chose, unless the game has moved on while it thought."""
        if seq != self.seq:
            return self
        if self.real and move == "roll":
            return replace(self, bot_rolls=True)
        return self.after(self.table.play(move))

    def take_hint(self, key: Key, seq: int) -> Self:
        """Tell everyone that the player to move took a hint. Asked for twice, it is one hint."""
        events = self.playing().events
        if seq + 1 == self.seq and events and events[-1].kind == "hint":
            return self
        return self.after(ladder.take_hint(self.at_turn(key, seq)))

    def undo(self, key: Key, seq: int) -> Self:
        """Take back one's own hold; or with real dice any last move, even the one that won."""
        table = self._as_seen(seq, even_over=self.real)
        event = None if self.real else table.undoable()
        if event and self.room.members[event.seat].key != key:
            raise Refused(409, "not_your_turn", _("Only your own hold can be taken back."))
        return self.after(table.undo())

    def hand_over(self, key: Key, seat: int) -> Self:
        """Let a bot play for someone who is away, or slow to move."""
        if seat not in (*self.attendance.away, self.attendance.slow):
            raise Refused(409, "not_away", _("That player is still here."))
        self.playing()
        return self if self.table.bot_at(seat) else self._handed_over(seat)

    def take_back(self, key: Key) -> Self:
        """Take one's own seat back from a bot."""
        self.playing()
        if (seat := self.seat_of(key)) is None or seat not in self.stand_ins:
            return self
        state = self.with_member(self.room.members[seat], left=False)
        return state.after(self.table.hand_over(seat, None))

    def abandon(self, key: Key) -> Self:
        """The host gives up a shared room's game, and takes everyone back to the lobby."""
        self.check_host(key)
        setup = self.playing().setup
        if not self.room.shared:
            raise Refused(409, "not_shared", _("Only a room has a lobby."))
        return self._in_lobby(setup)

    def again(self, key: Key, how: Literal["rematch", "swap", "lobby"]) -> Self:
        """The host calls the next game. If anyone has left or come, all go back to the lobby."""
        state, setup, room = self.hosted(key), self.finished().setup, self.room
        if room.shared and how == "lobby":
            return state._in_lobby(setup)
        if room.latecomers or any(member.left for member in room.members):
            return state._in_lobby(setup, "came" if room.latecomers else "left")
        return replace(state, next_game=setup.swapped() if how == "swap" else setup.rematch())

    def after(self, played: Played) -> Self:
        """The state after a move."""
        (record, stand_ins), steps = played
        self.check_length(record)
        if not steps:
            return self
        return type(self)(self.room, record, self.attendance, stand_ins=stand_ins, steps=steps)

    def _as_seen(self, seq: int, *, even_over: bool = False) -> Table:
        table = self.table if even_over else Table(self.playing(), self.stand_ins)
        self.check_seen(seq, self.seq)
        return table

    def _handed_over(self, seat: int) -> Self:
        rules = self.table.record.game.rules_of(seat)
        return self.after(self.table.hand_over(seat, f"hold-{pars(rules, 1)}"))

    def _in_lobby(self, played: Setup, why: str | None = None) -> Self:
        room = self.room
        members = (*(member for member in room.members if not member.left), *room.latecomers)
        state = replace(self, room=room._replace(members=members, latecomers=()))
        first = played.first + 1 if room.on_page else 0
        return state.with_game(None, note=None, chances=(), first=first, reopened=why)


def needs_solver(member: Member) -> bool:
    """Whether a seat is played by the solver."""
    with suppress(BadInput):  # An imported game may have had a bot from a file.
        return member.bot is not None and builtin_bot(member.bot).needs_solver
    return False
