"""A room in which one roll counts for everyone: the all-together game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pigpig.analysis.together import scoring_chance
from pigpig.engine import BadInput, Faces, IllegalMove, Rules, Together
from pigpig.engine.together import MAX_SEATS, USUAL_ROUNDS
from pigpig.messages import _
from pigpig.record import Dice
from pigpig.record.room import Choice, Key, Member, TogetherOptions
from pigpig.record.together import Event, Setup, TogetherRecord
from pigpig.room import seats
from pigpig.room.refusal import Refused
from pigpig.room.state import State
from pigpig.table import together

SECONDS = 0.1, 600
SAFE_CHANCE = 0.05  # The least chance of scoring that a safe start needs, or it would not end.


@dataclass(frozen=True)
class AllTogether(State[TogetherOptions, TogetherRecord]):
    """`choices` wait for the next roll, by seat. Seats never move: an empty one has `left`."""

    choices: Mapping[int, Choice] = field(default_factory=dict)

    SEATS, EVENTS = MAX_SEATS, 5_000
    SEATS_LATECOMERS = FOUNDER_OWNS_GAMES = True
    STALE = _("The game has moved on: roll is now {now}. Look again.")

    @property
    def choosers(self) -> tuple[int, ...]:
        """The seats that have a choice now."""
        game = self.record.game if self.record else None
        return game.still_in if game and game.can_hold else ()

    @property
    def movers(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.choosers if seat not in self.choices)

    @property
    def can_undo(self) -> bool:
        """Whether the host may go back, as they may on one screen."""
        return bool(self.record and not self.room.shared and self.record.position.can_undo)

    def beginning(self) -> Self:
        room, options = self.room, self.room.options
        if all(member.left for member in room.members):
            raise Refused(409, "too_few", _("Nobody has joined yet. Invite someone first."))
        dice = Dice("real") if options.real_dice else Dice.fair()
        players, scored = len(room.members), any(room.names)
        setup = Setup(room.rules, players, options.rounds, options.safe_start, dice, scored)
        return replace(self, next_game=setup)

    def begun(self, id: str) -> Self:
        """Nothing is rolled yet."""
        room = self.room
        record = TogetherRecord.new(id, room.options.class_id, room.names, self.next_game)
        if empty := tuple(seat for seat, member in enumerate(room.members) if member.left):
            record = record.after(Event("remove", seats=empty))
        return self.with_game(record, roll=room.options.roll + bool(self.record), paused=False)

    def joined(self, member: Member) -> Self:
        """During a game they are in from the next round."""
        if (record := self.going) is None:
            return self
        record = record.after(Event("join"))._replace(names=(*record.names, member.name))
        return self._with(record, self.choices)

    def vacated(self, seat: int) -> Self:
        state, member = self, self.room.members[seat]
        if member == self.room.people[0]:
            raise IllegalMove(_("Whoever made the room must stay in it."))
        if before := self.going:
            record = before.after(Event("remove", seats=(seat,)))
            choices = {other: choice for other, choice in self.choices.items() if other != seat}
            goes_on = record.game.round > before.game.round
            state = self._with(record, choices, goes_on=goes_on).renamed(seat, "")
        return state.with_member(member, name="", key=None, browser=None, left=True).changed()

    def renamed(self, seat: int, name: str) -> Self:
        """In the present game's record too."""
        state = super().renamed(seat, name)
        if (record := self.record) is None:
            return state
        names = tuple(name if other == seat else old for other, old in enumerate(record.names))
        return replace(state, record=record._replace(names=names))

    def checked(self) -> Self:
        rules, options, (least, most) = self.room.rules, self.room.options, SECONDS
        Together.new(rules, 1, options.rounds)
        if options.seconds is not None and not least <= options.seconds <= most:
            said = _("seconds must be from {least} to {most}. Leave it out for no timer.")
            raise BadInput(said.given(least=least, most=most))
        if options.safe_start and scoring_chance(rules) < SAFE_CHANCE:
            raise BadInput(
                _("These dice seldom score, so a safe start would take ages. Turn it off.")
            )
        return self

    def set_rules(
        self, key: Key, rules: Rules, rounds: int = USUAL_ROUNDS, safe_start: bool = True
    ) -> Self:
        """The host chooses what the next game will be."""
        self.check_host(key)
        self.check_not_going()
        options = self.room.options._replace(rounds=rounds, safe_start=safe_start)
        return self.changed(rules=rules, options=options).checked()

    def set_pace(self, key: Key, seconds: float | None, paused: bool) -> Self:
        """The host sets the timer, or pauses it."""
        self.check_host(key)
        return self.with_options(seconds=seconds, paused=paused and seconds is not None).checked()

    def add(self, key: Key, name: str) -> Self:
        """The host adds a name to the list on one screen."""
        self.check_host(key)
        if self.room.shared or not any(self.room.names):
            raise Refused(409, "no_list", _("This game has no class list to add to."))
        return seats.seated(self, name)

    def remove(self, key: Key, id: int) -> Self:
        """The host frees a seat. Unlike one who leaves, its player drops out of a result too."""
        state = seats.remove(self, key, id)
        record = state.record
        if state is self or record is None or self.going:
            return state
        seat = [member.id for member in self.room.members].index(id)
        if seat in record.game.places and len(record.game.places) > 1:
            record = record.after(Event("remove", seats=(seat,)))
        return replace(state, record=record).renamed(seat, "")

    def hand_over(self, key: Key, id: int) -> Self:
        """The host takes a seat from its device, for whoever next joins under its name."""
        self.check_host(key)
        member = next((m for m in self.room.members if m.id == id and m.name), None)
        if member is None:
            raise Refused(409, "stale", _("That player is no longer here."))
        if not self.room.shared or member.key == key or member == self.room.people[0]:
            raise IllegalMove(_("That seat cannot be handed over."))
        return self.with_member(member, key=None, browser=None).changed()

    def again(self, key: Key) -> Self:
        """The host starts another game, with no empty seat in it."""
        self.check_host(key)
        self.check_not_going()
        members, winners = self.room.members, self.record.game.winners if self.record else ()
        options = self.room.options._replace(won=[members[seat].id for seat in winners])
        staying = tuple(member for member in members if not member.left)
        return self.changed(members=staying, options=options).beginning()

    def chooser(self, key: Key, roll: int, tapped: int | None = None) -> int:
        """The caller's seat, or on one screen the one that the host tapped, if it may choose."""
        if tapped is not None:
            self._check_one_screen(key)
        seat, game = self.seat_of(key) if tapped is None else tapped, self.playing().game
        self.check_seen(roll, self.room.options.roll)
        if seat is None or seat not in game.still_in:
            raise IllegalMove(_("Only those who are in this round have a choice."))
        if not game.can_hold:
            game.hold(seat)  # It raises, saying why.
        return seat

    def go_on(self, key: Key, roll: int, dice: Faces | None = None, *, rest: bool = True) -> Self:
        """The host lets the choices take effect, and rolls; with `rest`, not into a new round."""
        self.check_host(key)
        self.playing()
        self.check_seen(roll, self.room.options.roll)
        return self._gone_on(dice, rest)

    def time_up(self, roll: int) -> Self:
        """Go on by the timer, unless the host has done so, or paused, meanwhile."""
        options = self.room.options
        if roll != options.roll or options.paused or options.seconds is None:
            return self
        return self._gone_on(None, self.room.on_page)

    def undo(self, key: Key, roll: int) -> Self:
        """The host of a game on one screen goes back a roll, to put a tap or a die right."""
        self._check_one_screen(key)
        self.check_seen(roll, self.room.options.roll)
        if not (self.record and self.can_undo):
            raise IllegalMove(_("There is no roll to take back."))
        record, holding = together.take_back(self.record)
        for seat, member in enumerate(self.room.members):  # Some may have come after the end.
            if seat == len(record.names):
                record = record.after(Event("join"))._replace(names=(*record.names, member.name))
            if member.left and seat not in record.game.empty:
                record = record.after(Event("remove", seats=(seat,)))
        sitting = set(holding) & set(record.game.still_in) if record.setup.scored else ()
        choices: dict[int, Choice] = dict.fromkeys(sitting, "hold")
        return self._with(record, choices, goes_on=True)

    def _gone_on(self, faces: Faces | None, rest: bool) -> Self:
        before, choices = self.playing(), self.choices
        holding = [seat for seat in self.choosers if choices.get(seat) == "hold"]
        # On one screen, whoever has not been tapped is still standing.
        silent = [seat for seat in self.choosers if seat not in choices and self.room.shared]
        record = together.settle(before, holding, silent)
        if not record.over and not (rest and record.game.round > before.game.round):
            record = together.roll(record, faces)
        return self._with(record, {}, goes_on=True)

    def _with(
        self, record: TogetherRecord, choices: Mapping[int, Choice], *, goes_on: bool = False
    ) -> Self:
        self.check_length(record)
        state = self.with_options(roll=self.room.options.roll + 1) if goes_on else self
        return replace(state, record=record, choices=choices)

    def _check_one_screen(self, key: Key) -> None:
        self.check_host(key)
        if self.room.shared:
            raise Refused(409, "shared", _("In this room, players choose on their own devices."))
