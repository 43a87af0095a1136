"""On the screen: the daily game's card, runs of puzzles, and progress."""

from datetime import date

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Move, Rules
from pigpig.messages import Text, _, paragraph
from pigpig.presenter import puzzles as said
from pigpig.presenter import words
from pigpig.presenter.daily import effect
from pigpig.presenter.progress import HABIT_GAMES, headline
from pigpig.record import Dice, Position, Setup
from pigpig.record.run import Run
from pigpig.store import Store
from pigpig.table import seat_players
from pigpig.table.daily import game_of
from pigpig.table.puzzles import Puzzle
from pigpig.terminal import daily
from pigpig.terminal.progress import progress_lines, reviewed_games
from pigpig.terminal.prompts import moves
from pigpig.terminal.puzzles import play_run
from pigpig.terminal.screen import art
from pigpig.terminal.screen.board import Board
from pigpig.terminal.screen.game import how_to_play
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, key_bar, width_of, wrap
from pigpig.terminal.tty.window import Screen


def wants_daily(screen: Screen, store: Store, name: str, day: date) -> bool:
    """Show a date's card, and say whether the player chose to play it."""
    game, (heading, match) = game_of(day), daily.card(day)
    standing = daily.standing(store, name, day)
    rolls = [
        [
            *art.dice(game.rules, faces, "bold"),
            [Span(f" {translate(effect(game.rules, faces))}", "yellow")],
        ]
        for faces in game.twist.shown
    ]

    keys = {"Enter": _("Play as {name}", name=name), "?": _("How to play"), "Esc": _("Back")}

    def view(width: int, height: int) -> list[Line]:
        choices = beside(art.portrait(game.monster), *rolls, gap=3), beside(*rolls, gap=0)
        picture = next((lines for lines in choices if max(map(width_of, lines)) <= width), [])
        return [
            *([], *wrap(heading, width, "bold"), [], *picture, []),
            *(line for text in (match, *standing) for line in wrap(text, width)),
            *([], *key_bar(keys, width)),
        ]

    while True:
        screen.show(view)
        key = screen.key()
        if key == "?":
            screen.page(lambda width: how_to_play(words.explain(game.rules), width))
        elif key in ("enter", "escape"):
            return key == "enter"
        else:
            screen.refuse()


def play_puzzles(screen: Screen, store: Store, name: str, rules: Rules, seed: int | None) -> None:
    """Run after run, until the player goes back. Only the first takes the seed."""
    try:
        while True:
            play_run(_Quiz(screen), store, name, rules, seed, screen.progress)
            seed = None
    except _Back:
        return


def show_progress(screen: Screen, store: Store, name: str) -> None:
    """Page through a player's latest games."""
    games = reviewed_games(store, name, HABIT_GAMES, screen.progress)
    screen.page(lambda width: progress_lines(name, games, width, headline(games)))


class _Back(Exception):
    """The player has pressed Escape."""


class _Quiz:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def ask(self, run: Run, asked: Puzzle, notes: list[Text]) -> Move:
        setup = Setup(run.rules, seat_players([run.name, MONSTERS[-1].bot]), Dice("fair"))
        self._board = Board(Position(setup, asked.game, None, ()), mood="worried")
        question = _("Flip or hold?") if run.rules.coin else _("Roll or hold?")
        self._board.news = [paragraph(*notes)] * bool(notes)
        self._board.notes = [paragraph(_("Puzzle {number}.", number=run.solved + 1), question)]
        return "roll" if self._choice(moves(run.rules)) == "r" else "hold"

    def tell(self, run: Run, asked: Puzzle, right: bool, notes: list[Text]) -> None:
        board = self._board
        onward: dict[str, Text] = {"Enter": _("New run") if run.over else _("Next")}
        board.news, board.mood = [], "happy" if right else "sad"
        board.notes = [paragraph(said.verdict(asked, right), said.why(asked)), *notes]
        if self._choice(onward | {"c": _("The chances")}) == "c":
            board.notes.insert(1, said.chances(asked))
            self._choice(onward)

    def _choice(self, keys: dict[str, Text]) -> str:
        self._board.keys = keys | {"Esc": _("Back")}
        self._screen.show(self._board.view)
        while (key := self._screen.key(self._board.letters) or "") not in map(str.lower, keys):
            if key == "escape":
                raise _Back
        return key
