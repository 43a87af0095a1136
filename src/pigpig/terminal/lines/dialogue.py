"""A game as plain lines: for pipes, scripts, screen readers and terminals that cannot draw."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from pigpig.bots.monsters.voice import Remark, Voice
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Faces, Move
from pigpig.files.harmless import harmless
from pigpig.presenter import words
from pigpig.record import Step
from pigpig.table import ladder
from pigpig.terminal.prompts import chances, how_to_type, opening_notes, read_faces
from pigpig.terminal.session import Action, Session
from pigpig.terminal.tty.output import say, say_json, warn
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.window import Leave

MAX_LINE = 1_000_000
MOVE_PROMPT = "Roll or Hold? (r/h): "

_ANSWERS: dict[str, Action] = {
    **{"r": "roll", "roll": "roll", "h": "hold", "hold": "hold"},
    **{"u": "undo", "undo": "undo", "i": "hint", "hint": "hint"},
}
# What a byte-order mark, or UTF-16, leaves in a line that is read as UTF-8.
_DEBRIS = str.maketrans("", "", "\ufeff\ufffd\0")


class Dialogue:
    """Asks and tells in lines. With `as_json`, stdout holds events and the rest goes to stderr."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.say = warn if as_json else say

    def read(self, prompt: str) -> str:
        """One answer, trimmed and in lower case. Raises `Leave` on `q` and at end of input."""
        out = sys.stderr if self.as_json else sys.stdout
        print(harmless(prompt), end="", file=out, flush=True)
        line = sys.stdin.readline(MAX_LINE + 1)
        if not line or not sys.stdin.isatty():
            self.say("")
        if len(line) > MAX_LINE:
            raise BadInput(f"An answer is over {MAX_LINE:,} characters. Give one short one a line.")
        answer = line.translate(_DEBRIS).strip().lower()
        if not line or answer in ("q", "quit"):
            raise Leave
        return answer

    def count_players(self) -> int:
        """Ask how many are playing, until the answer is a number that can."""
        while True:
            answer = self.read(f"Enter the number of players ({MIN_PLAYERS}-{MAX_PLAYERS}): ")
            if answer.isdecimal() and len(answer) < 9 and MIN_PLAYERS <= int(answer) <= MAX_PLAYERS:
                return int(answer)
            self.say(f"Please type a number from {MIN_PLAYERS} to {MAX_PLAYERS}, such as 2.")

    def run(self, open_game: Callable[[Session], None]) -> None:
        """Play the game that `open_game` starts or resumes, to its end or that of the input."""
        session = Session(warn, progress_bar)
        if sys.platform != "win32":  # Leave by way of `finally`, which empties the database's log.
            for fatal in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(fatal) != signal.SIG_IGN:
                    signal.signal(fatal, lambda number, frame: sys.exit(128 + number))
        try:
            with suppress(Leave):
                open_game(session)
                session.play(_Lines(self, session))
                self._conclude(session)
        finally:
            with closing(session.store.database):
                for line in session.farewell():
                    self.say(line)

    def _conclude(self, session: Session) -> None:
        record = session.table.record
        for line in session.verdict():
            self.say(line)
        if ladder.crowned(record):
            for line in words.ending(record.setup.names[0]):
                self.say(line)
        if record.over and record.setup.level and session.saved:
            self.say(f"Suspect the dice? See them with: pigpig verify {record.id}")


class _Lines:
    def __init__(self, dialogue: Dialogue, session: Session) -> None:
        self._dialogue, self._session, table = dialogue, session, session.table
        self._voice = Voice(table.record)
        self.note = dialogue.say
        record, setup = table.record, table.record.setup
        self.note(f"Pig Pig: {words.title(setup)}. Type ? for help.")
        if setup.daily:
            from pigpig.terminal import daily

            day = setup.daily.day
            for text in (*daily.card(day), *daily.standing(session.store, setup.names[0], day)):
                self.note(text)
        if setup.dice.fingerprint:
            self.note(f"Dice fingerprint: {setup.dice.fingerprint}")
        for text in opening_notes(table):
            self.note(text)
        if not record.events:
            self._quote(self._voice.remark)
        if ladder.counts(setup) and not record.helped:
            self.note("A hint limits this game to one star.")
        if not table.position.roll_off:
            if dialogue.as_json:
                say_json(record.start_json())
            elif not record.events:
                self.note(words.starts(setup, record.game))
            self._announce_turn()

    def ask(self, automatic: Move | None) -> Action:
        table = self._session.table
        real = table.record.setup.dice.source == "real"
        action: Action | None = automatic
        while action is None:
            answer = self._dialogue.read(MOVE_PROMPT)
            action = _ANSWERS.get(answer) or (self._faces(answer) if real else None)
            if answer in ("?", "help"):
                self._help()
            elif action is None:
                self.note("Please type r to roll or h to hold (? for help).")
        return self._ask_dice() if real and action == "roll" else action

    def show(self, step: Step) -> None:
        table = self._session.table
        remark = self._voice.hear(step)
        if self._dialogue.as_json:
            for event in table.record.step_json(step):
                say_json(event)
            return
        for line in words.narrate(step):
            self.note(line)
        self._quote(remark)
        if step.wins:
            return
        if step.event.kind != "hint" and (shown := chances(table)):
            self.note(f"Chance to win: {self._by_name(shown)}.")
        if not step.after.roll_off and (step.starts_game or step.after.seat != step.before.seat):
            self._announce_turn()

    def corrects_win(self) -> bool:
        if self._session.table.undoable():
            with suppress(Leave):
                answer = self._dialogue.read("Press Enter, or type u if that roll was a slip: ")
                return _ANSWERS.get(answer) == "undo"
        return False

    def _ask_dice(self) -> Action:
        position = self._session.table.position
        while True:
            answer = self._dialogue.read(f"What did {position.setup.names[position.seat]} roll? ")
            if faces := self._faces(answer):
                return faces
            if _ANSWERS.get(answer) == "undo":
                return "undo"
            self.note(f"{how_to_type(position)} u corrects the last roll.")

    def _faces(self, answer: str) -> Faces | None:
        position = self._session.table.position
        sides = position.setup.rules.sides
        if sides < 10 and answer.isdecimal() and len(answer) == position.dice_needed:
            answer = " ".join(answer)
        return read_faces(answer, sides)

    def _announce_turn(self) -> None:
        game, names = self._session.table.record.game, self._session.table.record.setup.names
        turn = f" This turn: {game.turn}." if game.turn else ""
        self.note(f"{names[game.seat]}'s turn. Banked: {self._by_name(game.scores)}.{turn}")

    def _by_name(self, values: "list[str] | tuple[int, ...]") -> str:
        names = self._session.table.record.setup.names
        return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))

    def _quote(self, remark: Remark | None) -> None:
        if remark and remark.text:
            self.note(f'{self._session.table.record.setup.names[remark.seat]}: "{remark.text}"')

    def _help(self) -> None:
        for line in words.explain(self._session.table.record.setup.rules):
            self.note(line)
        self.note("Type r to roll, h to hold, u to undo a hold, i for a hint, q to save and leave.")
