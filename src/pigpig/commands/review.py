"""`pigpig review`."""

import shutil
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from pigpig.commands._playing import GameCommand, output_options
from pigpig.messages import _, paragraph
from pigpig.store.lookup import check_over, find_record
from pigpig.terminal.tty.output import say, say_json
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.text import print_lines
from pigpig.terminal.tty.window import MAX_WIDTH, Leave, Screen, screen_works
from pigpig.terminal.waiting import THINKING

if TYPE_CHECKING:
    from pigpig.analysis.review import Review

PLACE = ("Your games", 2)


@click.command("review", cls=GameCommand)
@click.argument("source", required=False, metavar="[ID|FILE]")
@click.option("--puzzles", is_flag=True, help="Only retry the worst mistakes, as puzzles.")
@output_options
def command(source: str | None, puzzles: bool, plain: bool, as_json: bool) -> None:
    """Tell a finished game's story: its luck and its mistakes."""
    from pigpig.analysis.review import review
    from pigpig.terminal.lines.report import review_lines

    record = find_record(source, over=True)
    check_over(record)  # Otherwise it would be a hint that costs no stars.
    if screen_works() and not (as_json or plain or puzzles):
        from pigpig.terminal.screen.after import show_review

        with Screen() as screen:
            show_review(screen, record)
        return
    with progress_bar(THINKING) as report:
        judged = review(record, report)
    if as_json:
        say_json(judged.json())
    elif puzzles:
        with suppress(Leave):
            _ask_puzzles(judged)
    else:
        width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
        print_lines(review_lines(judged, width, chart=not plain), width)
        if judged.puzzles():
            say()
            say(_("Add --puzzles to retry the worst mistakes."))


def _ask_puzzles(judged: "Review") -> None:
    from pigpig.presenter import story
    from pigpig.terminal.lines.dialogue import Dialogue, Moves

    moves = Moves(Dialogue(), judged.record.setup.rules.coin)
    puzzles = judged.puzzles()
    if not puzzles:
        say(_("No person made a mistake, so there are no puzzles."))
    for number, puzzle in enumerate(puzzles, 1):
        which = _("Puzzle {number} of {puzzles}.", number=number, puzzles=len(puzzles))
        say(paragraph(which, story.situation(judged, puzzle)))
        say(story.solution(puzzle, right=moves.roll_or_hold() == puzzle.odds.best))
