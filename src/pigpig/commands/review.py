"""`pigpig review`."""

import shutil
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from pigpig.commands._playing import GameCommand, output_options
from pigpig.engine import BadInput
from pigpig.messages import _, paragraph
from pigpig.record.adventure import Adventure
from pigpig.store.lookup import check_over, find_record, find_run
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

    if run := find_run(source, over=True):
        check_over(run)
        if puzzles:
            raise BadInput(_("--puzzles does not go with an adventure. Leave it out."))
        _review_run(run, plain, as_json)
        return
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


def _review_run(run: Adventure, plain: bool, as_json: bool) -> None:
    from pigpig.terminal.adventure import judged, to_share
    from pigpig.terminal.lines.adventure import tell
    from pigpig.terminal.screen.adventure import show_end

    if as_json:
        say_json(judged(run, progress_bar).json())
        return
    if screen_works() and not plain:
        with Screen() as screen:
            show_end(screen, run)
    else:
        tell(run)
    for line in ("", *to_share(run)):
        say(line)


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
