"""The loop that both the screen and the line dialogue play through: move, save, show."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, Protocol, TypeVar

from pigpig.bots import Bot, find_bot
from pigpig.engine import BadInput, Faces, IllegalMove, Move, OwnDice, Rules
from pigpig.engine.house import rules_to_data
from pigpig.judging.play import given_away, odds_in, with_stars
from pigpig.messages import Text, _, paragraph
from pigpig.presenter import coach, words
from pigpig.record import Record, Setup, Step
from pigpig.record.adventure import Adventure
from pigpig.store import LOCAL, CannotWrite, MovedOn, Store
from pigpig.store.adventures import AdventureStore
from pigpig.table import Played, Table, ladder
from pigpig.terminal.prompts import how_to_type
from pigpig.terminal.waiting import THINKING, ProgressBar

Action = Move | Literal["undo", "hint"] | Faces
Kept = TypeVar("Kept", Record, Adventure)

_SOLVE = (
    "import json, sys; from pigpig.analysis import solve_for;"
    "from pigpig.engine.faces import read_dice; from pigpig.engine.house import rules_from_data;"
    "[solve_for(rules_from_data(rules), read_dice(dice, 2) if dice else ())"
    " for rules, dice in json.loads(sys.argv[1])]"
)


class Interface(Protocol):
    """The screen or the line dialogue. Any method may raise `Leave`."""

    def ask(self, automatic: Move | None) -> Action:
        """What to do next. `automatic` is the move that needs no person, if there is one."""

    def show(self, step: Step) -> None:
        """Show what a saved event did."""

    def note(self, text: Text) -> None:
        """Say something that is not an event."""

    def corrects_win(self) -> bool:
        """Show the win, and say whether its real die is to be taken back."""


class Session:
    """One run of the program. `table` is set once a game is started or resumed.

    If a move cannot be saved it warns once, play goes on, and each later move tries to catch up.
    """

    table: Table
    adventure: Adventure | None = None
    """The run that is stored in the table's place, whose fight that is."""
    trust = False
    """Whether bots' files run unconfined. It is never stored with a game."""

    def __init__(
        self, warn: Callable[[Text], None], progress: ProgressBar, *, in_background: bool = False
    ) -> None:
        self.store = Store()
        self.progress = progress
        self.has_game = False
        self._warn: Callable[[Text], None] | None = warn
        self._in_background = in_background
        self._out_of_rolls = False

    @property
    def saved(self) -> bool:
        """Whether every event so far is stored."""
        return self._stored == len((self.adventure or self.table.record).events)

    def start(self, setup: Setup) -> None:
        """Begin a game. Raises `BadInput` if it needs odds that are out of reach."""
        self._seat(Record.new(self.store.new_id(), setup), None)
        self._stops_with_script = setup.dice.source == "scripted"

    def resume(self, id: str) -> None:
        """Go on with a saved game."""
        record = AdventureStore(self.store.database).find(id) or self.store.load(id)
        if record.over:
            over = _("Game {id} is over. Look back with: {command}", id=record.id)
            raise BadInput(over.given(command=f"pigpig review {record.id}"))
        if self.store.owner(id) != LOCAL:
            where = _("Game {id} is a browser game. Go on with it in: {command}", id=record.id)
            raise BadInput(where.given(command="pigpig serve"))
        if isinstance(record, Adventure):
            self.embark(record, len(record.events))
        else:
            self._seat(record, len(record.events))
            self._stops_with_script = record.position.on_script

    def embark(self, run: Adventure, stored: int | None) -> None:
        """Begin an adventure; or go on with one, of which so many events are stored."""
        self._stored, self._stops_with_script = stored, False
        self.advance(run)
        self.has_game = True

    def advance(self, run: Adventure) -> Adventure:
        """Save the adventure as it now stands."""
        self._store(AdventureStore(self.store.database).save, run)
        self.adventure = run
        return run

    def face(self, fight: Record, monster: Bot) -> None:
        """Set the table for an adventure's fight."""
        self.table, self._bots = Table.of(fight), {f"{fight.setup.seats[1].bot}": monster}

    def foresee(self, games: Iterable[tuple[Rules, OwnDice]]) -> bool:
        """On the screen, have a second process cache these games' tables while play goes on."""
        from pigpig.analysis import is_solved

        wanted = [game for game in games if self._in_background and not is_solved(*game)]
        if wanted:
            from subprocess import DEVNULL, Popen

            data = json.dumps([(rules_to_data(rules), dice) for rules, dice in wanted])
            command = [sys.executable, "-P", "-c", _SOLVE, data]
            with suppress(OSError):  # The result then waits for the solver.
                Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
        return self._in_background

    def play(self, interface: Interface) -> None:
        """Play until the game is over, or its scripted dice run out."""
        while not self.table.record.over or interface.corrects_win():
            table = self.table
            action = "undo" if table.record.over else interface.ask(self._automatic_move())
            if action == "roll" and self._stops_with_script and not table.position.on_script:
                self._out_of_rolls = True
                return
            try:
                (table, steps), comment = self._move(action)
            except (IllegalMove, BadInput) as error:
                if action == "roll" and table.position.on_script:  # It would only fail again.
                    raise
                typed = isinstance(action, tuple)
                interface.note(how_to_type(table.position) if typed else error.message)
                continue
            self._save(with_stars(table))
            for step in steps:
                interface.show(step)
            if comment:
                interface.note(comment)

    def verdict(self) -> list[Text]:
        """What the game earned, if it is over. For a daily game, the last line is one to share."""
        from pigpig.judging.results import lines
        from pigpig.presenter.daily import share
        from pigpig.store.dailies import DailyStore

        if not (record := self.table.record).over or not record.setup.daily:
            return lines(record) if record.over else []
        self._solve(record.setup.rules)
        counted = DailyStore(self.store.database, LOCAL, record.setup.names[0]).counted()
        return [*lines(record), share(record, given_away(record), counted)]

    def farewell(self) -> list[Text]:
        """What to say on leaving an unfinished game."""
        if not self.has_game or (record := self.adventure or self.table.record).over:
            return []
        lines = [_("The scripted rolls have run out.")] * self._out_of_rolls
        if self.saved:
            saved = _("Game saved. Go on from the menu, or: {command}")
            return [*lines, saved.given(command=f"pigpig resume {record.id}")]
        return [*lines, _("The last moves could not be saved, so the game cannot go on from here.")]

    def _seat(self, record: Record, stored: int | None) -> None:
        setup = record.setup
        self._bots = {seat.bot: find_bot(seat.bot, self.trust) for seat in setup.seats if seat.bot}
        by_odds = setup.coach or any(bot.needs_solver for bot in self._bots.values())
        if by_odds or (ladder.counts(setup) and not self.foresee([(setup.rules, ())])):
            self._solve(setup.rules, setup.own_dice)
        elif setup.daily:
            self.foresee([(setup.rules, ())])
        self._stored = stored
        self._save(Table.of(record))
        self.has_game = True

    def _automatic_move(self) -> Move | None:
        if spec := self.table.bot_to_move:
            return self.table.choice_of(self._bots[spec])
        return "roll" if self.table.position.roll_off else None

    def _move(self, action: Action) -> tuple[Played, Text | None]:
        """What the action leads to, and anything that the coach has to say."""
        table, position = self.table, self.table.position
        if action == "undo":
            return table.undo(), None
        roll = words.verb(position.rules)
        if action == "hint":
            self._solve(position.setup.rules, position.setup.own_dice)
            odds = odds_in(position.game)
            return ladder.take_hint(table), coach.advice(odds, position.game.forced, roll)
        move: Move = "hold" if action == "hold" else "roll"
        played = table.play(move, action if isinstance(action, tuple) else None)
        coached = position.setup.coach and not (position.roll_off or table.bot_to_move)
        return played, coach.verdict(odds_in(position.game), move, roll) if coached else None

    def _save(self, table: Table) -> None:
        if self.adventure:
            self.advance(self.adventure.with_game(table.record))
        else:
            self._store(self.store.save, table.record)
        self.table = table

    def _store(self, save: Callable[[Kept, int | None], None], record: Kept) -> None:
        try:
            if self._stored != len(record.events):
                save(record, self._stored)
            self._stored = len(record.events)
        except MovedOn:
            self.has_game = False
            raise
        except CannotWrite as error:
            self.store.database.stop_waiting()
            if self._warn:
                self._warn(paragraph(_("Warning: this game goes on unsaved."), error.message))
                self._warn = None

    def _solve(self, rules: Rules, dice: OwnDice = ()) -> None:
        from pigpig.analysis import solve_for

        with self.progress(THINKING) as report:
            solve_for(rules, dice, report)
