"""The loop that both the screen and the line dialogue play through."""

import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from pigpig.engine import BadInput, Faces, IllegalMove, Move, Rules
from pigpig.presenter import words
from pigpig.record import Position, Setup, Step
from pigpig.store import LOCAL, CannotWrite, MovedOn, Store
from pigpig.table import Table, ladder

Action = Move | Literal["undo", "hint"] | Faces
Progress = Callable[[str], AbstractContextManager[Callable[[float], None]]]

THINKING = "Working out the odds, just this once"


class Player(Protocol):
    """The people at the keyboard. Any method may raise `Leave`."""

    def ask(self, automatic: Move | None) -> Action:
        """What to do next. `automatic` is the move that needs no person, if there is one."""

    def show(self, step: Step) -> None:
        """Show what a saved event did."""

    def note(self, text: str) -> None:
        """Say something that is not an event."""

    def corrects_win(self) -> bool:
        """Show the win, and say whether its real die is to be taken back."""


class Session:
    """One run of the program: its store, and the game that is or was last on the table."""

    def __init__(
        self, warn: Callable[[str], None], progress: Progress, *, in_background: bool = False
    ) -> None:
        self._in_background = in_background
        self.store = Store()
        self.table: Table | None = None
        self.warn = warn
        self.progress = progress
        self.out_of_rolls = False
        self._stops_with_script = False
        self._warned = False

    def start(self, setup: Setup) -> Table:
        """Put a new game on the table."""
        table = Table.start(setup, self.store, on_unsaved=self._unsaved)
        self._stops_with_script = setup.dice.source == "scripted"
        return self._prepare(table)

    def resume(self, id: str) -> Table:
        """Put a saved game on the table."""
        record = self.store.load(id)
        if record.over:
            raise BadInput(f"Game {record.id} is over. Look back with: pigpig review {record.id}")
        if self.store.owner(id) != LOCAL:
            raise BadInput(f"Game {record.id} is a browser game. Go on with it in: pigpig serve")
        table = Table(record, self.store, on_unsaved=self._unsaved)
        self._stops_with_script = table.position.on_script
        return self._prepare(table)

    def play(self, table: Table, player: Player) -> None:
        """Play until the game is over, or its scripted dice run out."""
        while not table.record.over or player.corrects_win():
            action = "undo" if table.record.over else player.ask(table.automatic_move())
            if action == "roll" and self._stops_with_script and not table.position.on_script:
                self.out_of_rolls = True
                return
            try:
                self._act(table, player, action)
            except (IllegalMove, BadInput) as error:
                typed = isinstance(action, tuple)
                player.note(how_to_type(table.position) if typed else str(error))
            except MovedOn:
                self.table = None
                raise

    def farewell(self) -> list[str]:
        """What to say on leaving an unfinished game."""
        table = self.table
        if table is None or table.record.over:
            return []
        lines = ["The scripted rolls have run out."] * self.out_of_rolls
        if table.saved:
            lines.append(f"Game saved. Go on from the menu, or: pigpig resume {table.record.id}")
        else:
            lines.append("The last moves could not be saved, so the game cannot go on from here.")
        return lines

    def _act(self, table: Table, player: Player, action: Action) -> None:
        if action == "undo":
            for step in table.undo():
                player.show(step)
        elif action == "hint":
            from pigpig.presenter.coach import advice

            self._solve(table)
            step, odds = table.hint()
            player.show(step)
            player.note(advice(odds))
        else:
            move: Move = "hold" if action == "hold" else "roll"
            comment = _coach_on(table, move)
            player.show(table.play(move, action if isinstance(action, tuple) else None))
            if comment:
                player.note(comment)

    def _prepare(self, table: Table) -> Table:
        self.table = table
        setup = table.record.setup
        only_for_stars = ladder.counts(setup) and not table.plays_by_odds
        if only_for_stars and self._in_background and _solve_in_background(setup.rules):
            return table
        if table.needs_solver:
            self._solve(table)
        return table

    def _solve(self, table: Table) -> None:
        from pigpig.analysis import solve

        with self.progress(THINKING) as report:
            solve(table.record.setup.rules, progress=report)

    def _unsaved(self, error: CannotWrite) -> None:
        self.store.database.stop_waiting()
        if not self._warned:
            self._warned = True
            self.warn(f"Warning: this game goes on unsaved. {error}")


def chances(table: Table) -> list[str]:
    """Each seat's chance of winning, if the coach is on. An estimate is marked with ~."""
    if not table.record.setup.coach or table.position.roll_off:
        return []
    from pigpig.presenter.coach import percent

    odds = table.odds()
    return [("" if odds.exact else "~") + percent(chance, 0) for chance in odds.chances]


def fair_points(rules: Rules, players: int, progress: Progress) -> tuple[int, ...]:
    """The head starts that even the table, by place in the playing order."""
    from pigpig.analysis import fair_start

    with progress(THINKING) as report:
        return fair_start(rules, players, progress=report).points


def opening_notes(table: Table) -> list[str]:
    """What players should know before the first roll."""
    setup = table.record.setup
    notes = []
    if setup.fair_starts:
        from pigpig.analysis import fair_start

        fair = fair_start(setup.rules, len(setup.seats))
        order = f"Fair starts, in playing order: {', '.join(map(str, setup.fair_starts))}."
        even = words.fairness(fair.chances, fair.exact)
        notes.append(f"{order} {words.ON_TOP if any(setup.head_starts) else even}")
    if setup.coach:
        estimates = " Those marked ~ are estimates." if len(setup.seats) > 2 else ""
        notes.append(f"The coach's chances assume that everyone plays their best.{estimates}")
    if setup.dice.source == "real":
        notes.append(how_to_type(table.position))
    return notes


def how_to_type(position: Position) -> str:
    """What to do with real dice."""
    rules, dice = position.setup.rules, position.dice_needed
    if rules.coin:
        return "Flip your own coin, then type 1 for tails or 2 for heads."
    if dice == 1:
        return f"Roll your own die, then type what it shows, from 1 to {rules.sides}."
    example = " ".join("21212"[:dice])
    return f"Roll your own dice, then type each one, from 1 to {rules.sides}, like {example}."


def read_faces(text: str, sides: int) -> Faces | None:
    """Faces as people type them: `3,4`, `3 4`, or `heads`. None if that is not what they are."""
    coin = {"t": "1", "tails": "1", "h": "2", "heads": "2"} if sides == 2 else {}
    parts = [coin.get(part, part) for part in re.findall(r"[^\s,;+&]+", text.lower())]
    parts = [part for part in parts if part != "and"]
    if not parts or not all(part.isdecimal() and len(part) < 9 for part in parts):
        return None
    return tuple(map(int, parts))


def _solve_in_background(preset: Rules) -> bool:
    """Have a second process cache the table that stars need, so that play can begin at once."""
    from pigpig.analysis.cache import table_path
    from pigpig.analysis.roll import roll_of

    try:
        if not table_path(roll_of(preset), 2).exists():
            from subprocess import DEVNULL, Popen

            command = [sys.executable, "-P", "-m", "pigpig", "solve", "--rules", preset.name]
            Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
    except OSError:
        return False
    return True


def _coach_on(table: Table, move: Move) -> str | None:
    position = table.position
    if not position.setup.coach or position.roll_off or table.bot_at(position.seat):
        return None
    from pigpig.presenter.coach import verdict

    return verdict(table.odds(), move)
