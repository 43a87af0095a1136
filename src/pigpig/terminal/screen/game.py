"""A game on the screen: one key a move, tumbling dice, and bots slow enough to follow."""

import time
from math import inf

from pigpig.bots.monsters.voice import Voice
from pigpig.engine import Faces, Move
from pigpig.messages import Text, _, pgettext
from pigpig.presenter import words
from pigpig.presenter.faces import who_rolls_what
from pigpig.presenter.verdict import cheer
from pigpig.record import Setup, Step, stakes
from pigpig.table import ladder
from pigpig.terminal.prompts import chances, how_to_type, opening_notes, read_faces
from pigpig.terminal.screen import art
from pigpig.terminal.screen.board import Board
from pigpig.terminal.session import Action, Session
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, wrap
from pigpig.terminal.tty.window import Screen

# Seconds.
HANDOVER = 0.7  # Roll and hold keys are ignored for this long once the turn passes.
DRUMMING = 0.4  # And until none has come for this long.
BOT_PAUSE = 0.75
UNDO_PAUSE = 2.0  # A bot waits this long while a person can still take back their hold.
FRAME = 0.05

_MOVES: dict[str, Move] = {"r": "roll", " ": "roll", "h": "hold"}


class GameScreen:
    """The people at a terminal that can be drawn on."""

    def __init__(self, screen: Screen, session: Session, warnings: list[Text]) -> None:
        self._screen = screen
        self._session, table = session, session.table
        self._warnings = warnings
        self._warned = 0
        self._voice = Voice(table.record, on_stage=True)
        self._deaf_until = 0.0
        self._hurry = False
        self._real = table.record.setup.dice.source == "real"
        record, position = table.record, table.position
        self.board = Board(position, remark=self._voice.remark, chances=chances(table))
        if record.events:
            self.board.news = [_("Welcome back! Everything is as you left it.")]
        else:
            on_board = who_rolls_what(record.setup) if len(record.setup.seats) == 2 else []
            self.board.notes = [note for note in opening_notes(table) if note not in on_board]
            if not position.roll_off:
                self.board.news = [words.starts(record.setup, record.game)]

    def ask(self, automatic: Move | None) -> Action:
        """Wait for a key; or for a moment, if the move is automatic."""
        if automatic == "hold" or (automatic and not self._real):
            return self._wait_for(automatic)
        typed = ""
        while True:
            self._offer(self._keys(automatic, typed))
            key = self._screen.key(
                self.board.letters,
                self._deaf_until - time.monotonic() if self.board.handover else inf,
            )
            if key is None:
                self.board.handover = False
            elif key == "?":
                self._help()
            elif key == "u":
                return "undo"
            elif key == "i" and not automatic:
                return "hint"
            elif self._real and (key.isdecimal() or key in (" ", ",", "enter", "backspace")):
                typed = (typed[:-1] if key == "backspace" else typed + key[0].replace("e", ""))[:20]
                if faces := self._complete(typed, entered=key == "enter"):
                    return faces
            elif key in _MOVES and self.board.handover:
                self._deaf_until = max(self._deaf_until, time.monotonic() + DRUMMING)
            elif key in _MOVES and not automatic:
                if self._real and _MOVES[key] == "roll":
                    self.board.notes = [how_to_type(self._session.table.position)]
                else:
                    return _MOVES[key]
            else:
                self._screen.refuse()

    def show(self, step: Step) -> None:
        """Tumble the dice, then show what they did."""
        board, event = self.board, step.event
        if event.kind == "hint":
            return
        board.shout, board.lost, board.mood = "", None, "calm"
        if not step.before.roll_off:
            board.notes = []
        board.rolled_by = step.before.rules
        if event.dice and not self._real:
            self._tumble(event.dice, stakes.tension(step.before.game))
        board.position, board.dice = step.after, event.dice
        board.news += words.narrate(step)[: 1 if step.wins else None]
        board.chances = chances(self._session.table)
        if remark := self._voice.hear(step):
            board.remark = remark
        if step.wins or (event.kind == "hold" and step.before.game.turn):
            board.mood = "happy"
        passes = step.starts_game or (step.after.seat != event.seat and not step.after.roll_off)
        board.handover = passes and event.kind not in ("undo", "correct")
        if (outcome := step.outcome) and outcome.kind != "gain":
            board.shout, board.mood = (
                words.SHOUTS[outcome.kind],
                "happy" if outcome.kind == "bank" else "sad",
            )
            board.lost = (event.seat, step.lost) if step.lost else None
            self._animate(6)
        if (called := cheer(step)) and not step.wins:
            board.shout = f"+{stakes.banked_by(step)}"
            board.notes = [called]
            self._animate(6)
        if board.handover:
            self._deaf_until = time.monotonic() + HANDOVER
            self._hurry = False

    def note(self, text: Text) -> None:
        """Show this until the next move."""
        self.board.notes = [text]

    def corrects_win(self) -> bool:
        """With real dice, give the players a chance to take the winning roll back."""
        if not self._session.table.undoable():
            return False
        coin = self.board.position.setup.rules.coin
        slip = _("That flip was a slip") if coin else _("That roll was a slip")
        self._offer({"Enter": _("That's right"), "u": slip})
        while (key := self._screen.key(self.board.letters)) not in ("enter", "u"):
            pass
        return key == "u"

    def celebrate(self) -> None:
        """Throw confetti, while the keys of eager fingers are ignored."""
        self.board.keys = {}
        end = time.monotonic() + 2 * HANDOVER
        while time.monotonic() < end:
            self.board.frame += 1
            self._screen.show(self.board.view)
            self._screen.key(self.board.letters, 2 * FRAME)

    def _wait_for(self, move: Move) -> Action:
        now = time.monotonic()
        deaf_until = self._deaf_until if self.board.handover else now
        end = max(now, deaf_until - BOT_PAUSE / 2) + BOT_PAUSE / (10 if self._hurry else 1)
        if (event := self._session.table.undoable()) and event.kind == "undo":
            end = now + UNDO_PAUSE
        while True:
            undo = {"u": _("Undo")} if event else {}
            self._offer({"Space": _("Hurry"), **undo, "?": _("How to play")})
            key = self._screen.key(self.board.letters, end - time.monotonic())
            if key is None:
                return move
            if key == "u":
                if undo:
                    return "undo"
            elif key == "?":
                self._help()
            elif key not in _MOVES or time.monotonic() >= deaf_until:
                self._hurry = True
                return move

    def _keys(self, automatic: Move | None, typed: str) -> dict[str, Text]:
        position = self._session.table.position
        keys: dict[str, Text] = {"r": words.button(position.rules)}
        if self._real:
            rules = position.rules
            what = _("1 tails, 2 heads: {typed}") if rules.coin else _("Type the roll: {typed}")
            what = _("Type the roll, then Enter: {typed}") if rules.highest > 9 else what
            keys = {f"1-{rules.highest}": what.given(typed=f"{typed}_")}
        if not automatic and position.game.can_hold:
            keys["h"] = _("Hold")
        if event := self._session.table.undoable():
            keys["u"] = _("Undo") if event.kind == "undo" else pgettext("a verb", "Correct")
        if not automatic:
            costs = ladder.hint_costs(self._session.table)
            keys["i"] = _("Hint (1 star at most)") if costs else _("Hint")
        return {**keys, "?": _("How to play")}

    def _complete(self, typed: str, entered: bool) -> Faces | None:
        """The typed faces, once they are all there. Small dice need no Enter."""
        position = self._session.table.position
        sides = position.rules.highest
        faces = read_faces(" ".join(typed) if sides < 10 else typed, sides)
        return (
            faces if entered or (sides < 10 and len(faces or ()) == position.dice_needed) else None
        )

    def _offer(self, keys: dict[str, Text]) -> None:
        self.board.notes += self._warnings[self._warned :]
        self._warned = len(self._warnings)
        self.board.keys = keys | {
            "q": _("Save and leave") if self._session.saved else _("Leave, unsaved")
        }
        self._screen.show(self.board.view)

    def _tumble(self, faces: Faces, tension: int) -> None:
        sides = self.board.position.rules.highest
        for frame in range(0 if self._hurry else 5 + 2 * tension):
            # Decoration only: the roll is already made and saved.
            self.board.dice = tuple((frame * 5 + die * 2) % sides + 1 for die in range(len(faces)))
            self._screen.show(self.board.view)
            if self._screen.pause(FRAME):
                break

    def _animate(self, frames: int) -> None:
        for _frame in range(frames):
            self.board.frame += 1
            self._screen.show(self.board.view)
            if self._screen.pause(FRAME):
                break

    def _help(self) -> None:
        setup, game = self._session.table.record.setup, self._session.table.record.game
        lines = words.explain_game(setup, game)
        self._screen.page(lambda width: how_to_play(lines, width) + fingerprint(setup, width))


def how_to_play(explained: list[Text], width: int) -> list[Line]:
    """The rules in force, for a child."""
    heading = beside(art.pig("happy"), [[], [], [Span(translate(_("How to play")), "bold")]])
    points = (wrap(text, width, indent="• ") for text in explained)
    return [*heading, [], *(line for lines in points for line in lines)]


def fingerprint(setup: Setup, width: int) -> list[Line]:
    """For a doubter to note during the game, and to compare in the dice check after it."""
    if setup.dice.fingerprint is None:
        return []
    text = _("Dice fingerprint: {fingerprint}", fingerprint=setup.dice.fingerprint)
    return [[], *wrap(text, width, "dim")]
