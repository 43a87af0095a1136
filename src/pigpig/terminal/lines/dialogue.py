"""A game as plain lines: for pipes, scripts, screen readers and terminals that cannot draw."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from pigpig.bots.monsters.voice import Remark, Voice
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Faces, Move
from pigpig.files.harmless import harmless
from pigpig.messages import Message, Text, _, paragraph, series
from pigpig.presenter import words
from pigpig.record import Step
from pigpig.table import ladder
from pigpig.terminal.prompts import (
    chances,
    how_to_type,
    move_keys,
    opening_notes,
    read_faces,
    rules_name,
)
from pigpig.terminal.session import Action, Session
from pigpig.terminal.tty.keys import NO_LETTERS, Keys
from pigpig.terminal.tty.language import translate, translating
from pigpig.terminal.tty.output import say, say_json, warn
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.window import Leave

MAX_LINE = 1_000_000

_ACTIONS: dict[str, Action] = {"r": "roll", "h": "hold", "u": "undo", "i": "hint"}
_WORDS = {"r": _("Roll"), "h": _("Hold"), "u": _("Undo"), "i": _("Hint"), "?": _("Help")}
_FLIP_OR_HOLD = _("Please type {r} to flip, {h} to hold or {q} to leave.")
# What a byte-order mark, or UTF-16, leaves in a line that is read as UTF-8.
_DEBRIS = str.maketrans("", "", "\ufeff\ufffd\0")


class Dialogue:
    """Asks and tells in lines. With `as_json`, stdout holds events and the rest goes to stderr."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.say = warn if as_json else say

    def read(self, prompt: Text, letters: Keys = NO_LETTERS) -> str:
        """One answer, trimmed and in lower case. Raises `Leave` on `q` and at end of input."""
        out = sys.stderr if self.as_json else sys.stdout
        print(harmless(translate(prompt)), end=" ", file=out, flush=True)
        line = sys.stdin.readline(MAX_LINE + 1)
        if not line or not sys.stdin.isatty():
            self.say("")
        if len(line) > MAX_LINE:
            raise BadInput(
                _(
                    "An answer is over {most:,} characters. Give one short one a line.",
                    most=MAX_LINE,
                )
            )
        answer = line.translate(_DEBRIS).strip().lower()
        if not line or letters.meant(answer) in ("q", "quit"):
            raise Leave
        return answer

    def count_players(self) -> int:
        """Ask how many are playing, until the answer is a number that can."""
        limits = {"least": MIN_PLAYERS, "most": MAX_PLAYERS}
        while True:
            answer = self.read(_("Enter the number of players ({least}-{most}):", **limits))
            if answer.isdecimal() and len(answer) < 9 and MIN_PLAYERS <= int(answer) <= MAX_PLAYERS:
                return int(answer)
            self.say(_("Please type a number from {least} to {most}, such as 2.", **limits))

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
                if session.adventure:
                    from pigpig.terminal.lines import adventure

                    adventure.play(self, session, lambda: session.play(_Lines(self, session)))
                else:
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
            command = f"pigpig verify {record.id}"
            self.say(_("Suspect the dice? See them with: {command}", command=command))


class Moves:
    """Asks for moves, and reads them as a letter or a word, in English or the reader's language."""

    def __init__(self, dialogue: Dialogue, coin: bool) -> None:
        # A script waits for the one prompt that the manual gives, whatever is thrown.
        flips = coin and (sys.stdin.isatty() or translating())
        self._dialogue, self._coin, self._letters = dialogue, coin, move_keys(flips)
        words = [*_WORDS.items(), *[("r", _("Flip"))] * coin]
        self._words = {say(word).lower(): key for say in (translate, str) for key, word in words}
        self._prompt = _("Flip or Hold? ({r}/{h}):") if flips else _("Roll or Hold? ({r}/{h}):")

    def with_keys(self, sentence: Message) -> Message:
        """The sentence, given the letters that it names."""
        return sentence.given(**{name: self._letters.shown(name) for name in "rhuiq"})

    def read(self, prompt: Message | None = None) -> tuple[str, str]:
        """The name of the key that the answer means, and the answer itself."""
        answer = self._dialogue.read(self.with_keys(prompt or self._prompt), self._letters)
        return self._words.get(answer) or self._letters.meant(answer), answer

    def roll_or_hold(self) -> Move:
        """Ask until the answer is one of the two."""
        while (key := self.read()[0]) not in ("r", "h"):
            wrong = _("Please type {r} to roll, {h} to hold or {q} to leave.")
            self._dialogue.say(self.with_keys(_FLIP_OR_HOLD if self._coin else wrong))
        return "roll" if key == "r" else "hold"


class _Lines:
    def __init__(self, dialogue: Dialogue, session: Session) -> None:
        self._dialogue, self._session, table = dialogue, session, session.table
        self._voice = Voice(table.record)
        self.note = dialogue.say
        record, setup = table.record, table.record.setup
        self._moves = Moves(dialogue, setup.rules.coin)
        self._coin = setup.rules.coin
        title = _("Adventure") if session.adventure else words.title(setup, rules_name)
        self.note(_("Pig Pig: {title}. Type ? for help.", title=title))
        if setup.daily:
            from pigpig.terminal import daily

            day = setup.daily.day
            for text in (*daily.card(day), *daily.standing(session.store, setup.names[0], day)):
                self.note(text)
        if setup.dice.fingerprint and not session.adventure:  # A run has one of its own.
            self.note(_("Dice fingerprint: {fingerprint}", fingerprint=setup.dice.fingerprint))
        for text in opening_notes(table):
            self.note(text)
        if not record.events:
            self._quote(self._voice.remark)
        if ladder.counts(setup) and not record.helped:
            self.note(_("A hint limits this game to one star."))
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
            key, answer = self._moves.read()
            action = _ACTIONS.get(key) or (self._faces(answer) if real else None)
            if key == "?":
                self._help()
            elif action is None:
                self._tell(_("Please type {r} to roll or {h} to hold (? for help)."), _FLIP_OR_HOLD)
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
            self.note(_("Chance to win: {chances}.", chances=self._by_name(shown)))
        if not step.after.roll_off and (step.starts_game or step.after.seat != step.before.seat):
            self._announce_turn()

    def corrects_win(self) -> bool:
        if self._session.table.undoable():
            with suppress(Leave):
                slip = _("Press Enter, or type {u} if that roll was a slip:")
                if self._coin:
                    slip = _("Press Enter, or type {u} if that flip was a slip:")
                return self._moves.read(slip)[0] == "u"
        return False

    def _ask_dice(self) -> Action:
        position = self._session.table.position
        question = _("What did {name} flip?") if self._coin else _("What did {name} roll?")
        undo = _("{u} corrects the last flip.") if self._coin else _("{u} corrects the last roll.")
        if position.setup.has_faces and position.last and position.last.seat != position.seat:
            self.note(how_to_type(position))
        while True:
            key, answer = self._moves.read(question.given(name=position.setup.names[position.seat]))
            if faces := self._faces(answer):
                return faces
            if key == "u":
                return "undo"
            self.note(paragraph(how_to_type(position), self._moves.with_keys(undo)))

    def _faces(self, answer: str) -> Faces | None:
        position = self._session.table.position
        sides = position.rules.highest
        if sides < 10 and answer.isdecimal() and len(answer) == position.dice_needed:
            answer = " ".join(answer)
        return read_faces(answer, sides)

    def _announce_turn(self) -> None:
        game, names = self._session.table.record.game, self._session.table.record.setup.names
        whose = _("{name}'s turn.", name=names[game.seat])
        banked = _("Banked: {points}.", points=self._by_name(game.scores))
        self.note(paragraph(whose, banked, words.this_turn(game.turn) if game.turn else None))

    def _by_name(self, values: "list[str] | tuple[int, ...]") -> Text:
        names = self._session.table.record.setup.names
        return series(f"{name} = {value}" for name, value in zip(names, values, strict=True))

    def _quote(self, remark: Remark | None) -> None:
        if remark and remark.text:
            name = self._session.table.record.setup.names[remark.seat]
            self.note(_('{name}: "{remark}"', name=name, remark=remark.text))

    def _help(self) -> None:
        game = self._session.table.record.game
        for line in words.explain(game.rules_of(game.seat)):
            self.note(line)
        self._tell(
            _(
                "Type {r} to roll, {h} to hold, {u} to undo a hold, {i} for a hint, "
                "{q} to save and leave."
            ),
            _(
                "Type {r} to flip, {h} to hold, {u} to undo a hold, {i} for a hint, "
                "{q} to save and leave."
            ),
        )

    def _tell(self, of_dice: Message, of_coin: Message) -> None:
        self.note(self._moves.with_keys(of_coin if self._coin else of_dice))
