"""Starting and playing an all-together game.

An action takes the room's state and the caller's key. It returns the next state, or raises.
"""

from pigpig.analysis.together import scoring_chance
from pigpig.engine import BadInput, Faces, IllegalMove, Together
from pigpig.presenter.checks import Key
from pigpig.presenter.refusal import Refused
from pigpig.presenter.together.state import State
from pigpig.record import Dice
from pigpig.record.together import Event, Setup, TogetherRecord
from pigpig.record.together.room import Choice, Options
from pigpig.table import together

EVENTS_PER_GAME = 5_000
SECONDS = 0.1, 600
SAFE_CHANCE = 0.05  # The least chance of scoring that a safe start needs, or it would not end.


def checked(options: Options) -> Options:
    """The options. Raises `BadInput` if they make no game."""
    Together.new(options.rules, 1, options.rounds)
    least, most = SECONDS
    if options.seconds is not None and not least <= options.seconds <= most:
        raise BadInput(f"seconds must be from {least} to {most}. Leave it out for no timer.")
    if options.safe_start and scoring_chance(options.rules) < SAFE_CHANCE:
        raise BadInput("These dice seldom score, so a safe start would take ages. Turn it off.")
    return options


def set_options(state: State, key: Key, options: Options) -> State:
    """The host chooses what the next game will be."""
    state.check_host(key)
    _check_not_going(state)
    return state.changed(options=checked(options))


def set_pace(state: State, key: Key, seconds: float | None, paused: bool) -> State:
    """The host sets the timer, or pauses it."""
    state.check_host(key)
    options = checked(state.room.options._replace(seconds=seconds))
    return state.changed(options=options, paused=paused and seconds is not None)


def start(state: State, key: Key, id: str) -> State:
    """The host starts the room's first game. Nothing is rolled."""
    state.check_host(key)
    if state.record:
        raise Refused(409, "started", "The game has started already.")
    return _begun(state, id)


def again(state: State, key: Key, id: str) -> State:
    """The host starts another game, with no empty seat in it."""
    state.check_host(key)
    _check_not_going(state)
    return _begun(state.changed(members=tuple(m for m in state.room.members if not m.left)), id)


def choose(state: State, key: Key, roll: int, choice: Choice) -> tuple[int, Choice]:
    """A player's seat and choice, if that may be made now."""
    state.check_known(key)
    return _choice(state, state.seat_of(key), roll, choice)


def tap(state: State, key: Key, roll: int, seat: int, choice: Choice) -> tuple[int, Choice]:
    """As `choose`, made for a player by the host of a game on one screen."""
    _check_one_screen(state, key)
    return _choice(state, seat, roll, choice)


def go_on(
    state: State, key: Key, roll: int, faces: Faces | None = None, *, rest: bool = False
) -> State:
    """The host lets the choices take effect, and rolls; with `rest`, not into a new round."""
    state.check_host(key)
    state.playing()
    state.check_seen(roll)
    return _gone_on(state, faces, rest)


def time_up(state: State, roll: int) -> State:
    """Go on by the timer, unless the host has done so, or paused, meanwhile."""
    room = state.room
    if roll != room.roll or room.paused or room.options.seconds is None:
        return state
    return _gone_on(state, None, room.on_page)


def undo(state: State, key: Key, roll: int) -> State:
    """The host of a game on one screen goes back a roll, to put a tap or a die right."""
    _check_one_screen(state, key)
    state.check_seen(roll)
    if not (state.record and state.can_undo):
        raise IllegalMove("There is no roll to take back.")
    record, holding = together.take_back(state.record)
    choices: dict[int, Choice] = dict.fromkeys(holding if record.setup.scored else (), "hold")
    return with_record(state.changed(roll=roll + 1), record)._replace(choices=choices)


def with_record(state: State, record: TogetherRecord) -> State:
    """The state with more events in its game. Raises `Refused` if there are too many."""
    if len(record.events) > EVENTS_PER_GAME:
        raise Refused(409, "too_long", "This game has gone on too long. Start a new one.")
    return state._replace(record=record)


def _begun(state: State, id: str) -> State:
    room, options = state.room, state.room.options
    empty = tuple(seat for seat, member in enumerate(room.members) if member.left)
    if len(empty) == len(room.members):
        raise Refused(409, "too_few", "Nobody has joined yet. Invite someone first.")
    dice = Dice("real") if options.real_dice else Dice.fair()
    players, scored = len(room.members), any(room.names)
    setup = Setup(options.rules, players, options.rounds, options.safe_start, dice, scored)
    record = TogetherRecord.new(id, room.class_id, room.names, setup)
    record = record.after(Event("remove", seats=empty)) if empty else record
    roll = room.roll + bool(state.record)
    return state.changed(game=id, roll=roll, paused=False)._replace(record=record, choices={})


def _choice(state: State, seat: int | None, roll: int, choice: Choice) -> tuple[int, Choice]:
    game = state.playing().game
    state.check_seen(roll)
    if seat is None or seat not in game.still_in:
        raise IllegalMove("Only those who are in this round have a choice.")
    if not game.can_hold:
        game.hold(seat)  # It raises, saying why.
    return seat, choice


def _gone_on(state: State, faces: Faces | None, rest: bool) -> State:
    before, choices = state.playing(), state.choices
    holding = [seat for seat in state.choosers if choices.get(seat) == "hold"]
    # On one screen, whoever has not been tapped is still standing.
    silent = [seat for seat in state.choosers if seat not in choices and state.room.shared]
    record = together.settle(before, holding, silent)
    if not record.over and not (rest and record.game.round > before.game.round):
        record = together.roll(record, faces)
    return with_record(state.changed(roll=state.room.roll + 1), record)._replace(choices={})


def _check_not_going(state: State) -> None:
    if state.going:
        raise Refused(409, "not_over", "The game is not over yet.")


def _check_one_screen(state: State, key: Key) -> None:
    state.check_host(key)
    if state.room.shared:
        raise Refused(409, "shared", "In this room, players choose on their own devices.")
