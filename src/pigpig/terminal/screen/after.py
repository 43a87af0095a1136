"""After a game on the screen: the rematch, the review, the puzzles and the dice check."""

from contextlib import suppress
from functools import partial

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput
from pigpig.messages import Text, _, paragraph, pgettext
from pigpig.presenter import words
from pigpig.record import Position, Record, Setup
from pigpig.table import ladder
from pigpig.terminal.prompts import moves
from pigpig.terminal.screen import art
from pigpig.terminal.screen.board import Board
from pigpig.terminal.screen.game import fingerprint
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, wrap
from pigpig.terminal.tty.window import Screen
from pigpig.terminal.waiting import THINKING

_AFTER = Keys(
    a=pgettext("the key for Play again", "a"),
    v=pgettext("the key for Review", "v"),
    d=pgettext("the key for Check dice", "d"),
)
_DICE = Keys(s=pgettext("the key for Swap dice", "s"))
_REVIEW = Keys(p=pgettext("the key for Retry mistakes", "p"))


def what_next(screen: Screen, board: Board, record: Record) -> Setup:
    """The game to play after this finished one, whose verdict the board's notes hold.

    Raises `Leave` if there is to be none.
    """
    setup = record.setup
    # Not on `r`: a winner who is still tapping it would miss their win.
    keys: dict[str, Text] = {
        "Enter": _("Play again"),
        "v": _("Review"),
        "d": _("Check dice"),
        "q": _("Leave"),
    }
    onward = setup.rematch()
    if record.stars and setup.level:
        board.notes[-1] = f"{art.stars(record.stars)} {translate(board.notes[-1])}"
        if setup.level < len(MONSTERS):
            keys = {"Enter": "", "a": _("Play again"), **keys}
            keys["Enter"] = _("On to {name}", name=MONSTERS[setup.level].name)
            onward = ladder.challenge(setup.names[0], setup.level + 1, coach=setup.coach)
        else:
            ending = partial(_ending, setup.names[0])
            while screen.page(ending, letters=board.letters) in ("r", "h", " "):
                pass
    board.notes[:0] = told(screen, record)
    letters_in_game = board.letters
    board.keys, board.letters = keys, _AFTER
    while True:
        screen.show(board.view)
        key = screen.key(_AFTER)
        if key in ("a", "enter"):
            return onward if key == "enter" else setup.rematch()
        if key == "d" and _wants_swap(screen, record):
            return setup.swapped()
        if key == "v":
            try:
                show_review(screen, record)
            except BadInput as error:
                board.notes = [error.message]
        elif key not in ("d", " ") and letters_in_game.meant(key or "") not in ("r", "h"):
            screen.refuse()


def told(screen: Screen, record: Record) -> list[Text]:
    """The verdict on a person who played alone, if the game is small enough to judge at once."""
    from pigpig.analysis.review import review
    from pigpig.presenter.verdict import comes_unasked, verdict_on

    people = [seat for seat, player in enumerate(record.setup.seats) if not player.bot]
    if len(people) != 1 or not comes_unasked(record):
        return []
    with suppress(BadInput), screen.progress(THINKING) as report:
        return [verdict_on(review(record, report), people[0])]
    return []


def _wants_swap(screen: Screen, record: Record) -> bool:
    from pigpig.record.format import claim_of
    from pigpig.record.verify import verify
    from pigpig.terminal.lines.report import dice_lines

    verdict = verify(claim_of(record)).message
    keys = {"s": _("Swap dice and play again")} if record.setup.can_swap else {}

    coin = record.setup.rules.coin
    title = _("The flips that each side got") if coin else _("The dice that each side got")

    def body(width: int) -> list[Line]:
        heading = wrap(title, width, "bold")
        return [
            *heading,
            [],
            *dice_lines(record, width),
            [],
            *wrap(verdict, width, "green"),
            *fingerprint(record.setup, width),
        ]

    return screen.page(body, keys, _DICE) in keys


def show_review(screen: Screen, record: Record) -> None:
    """Page through a finished game's review, and offer its puzzles."""
    from pigpig.analysis.review import review
    from pigpig.presenter.story import solution
    from pigpig.terminal.lines.report import review_lines

    with screen.progress(THINKING) as report:
        judged = review(record, report)
    puzzles = judged.puzzles()
    keys = {"p": _("Retry mistakes as puzzles")} if puzzles else {}
    if screen.page(lambda width: review_lines(judged, width), keys, _REVIEW) not in keys:
        return
    for number, puzzle in enumerate(puzzles, 1):
        board = Board(Position(record.setup, puzzle.game, None, ()), mood="worried")
        which = _("Puzzle {number} of {puzzles}.", number=number, puzzles=len(puzzles))
        board.notes = [paragraph(which, _("What is the better move?"))]
        board.keys = {**moves(record.setup.rules), "Esc": _("Back")}
        screen.show(board.view)
        while (key := screen.key(board.letters)) not in ("r", "h"):
            if key == "escape":
                return
        right = key == puzzle.odds.best[0]
        board.notes, board.keys = [solution(puzzle, right)], {"Enter": _("Next")}
        board.mood = "happy" if right else "sad"
        screen.show(board.view)
        screen.key(board.letters)


def _ending(name: str, width: int) -> list[Line]:
    across = max(1, width // 15)
    faces = [art.portrait(monster, "happy") for monster in MONSTERS[::-1]][:across]
    crown = [r"\^/\^/\^/", r" \_o_o_/ "]
    return [
        art.confetti(width, 1),
        *([Span(row.center(width), "bold yellow")] for row in crown),
        [],
        *beside(*faces),
        [],
        *wrap(paragraph(*words.ending(name)[:-1]), width),
        [],
        *wrap(words.ending(name)[-1], width, "bold yellow"),
        art.confetti(width, 2),
    ]
