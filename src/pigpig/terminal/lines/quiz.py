"""Puzzles as plain lines."""

from pigpig.engine import Move
from pigpig.messages import Text, _, paragraph
from pigpig.presenter import puzzles as said
from pigpig.record.run import Run
from pigpig.table.puzzles import Puzzle
from pigpig.terminal.lines.dialogue import Dialogue, Moves
from pigpig.terminal.tty.output import say


class LineQuiz:
    """Asks on stdout, and reads one answer a line."""

    def ask(self, run: Run, asked: Puzzle, notes: list[Text]) -> Move:
        """Ask until the answer is a move."""
        heading = _("Puzzle {number}.", number=run.solved + 1)
        for line in (*notes, paragraph(heading, said.question(asked.game))):
            say(line)
        return Moves(Dialogue(), run.rules.coin).roll_or_hold()

    def tell(self, run: Run, asked: Puzzle, right: bool, notes: list[Text]) -> None:
        """The verdict, the reason and the chances."""
        for line in (
            paragraph(said.verdict(asked, right), said.why(asked)),
            said.chances(asked),
            *notes,
        ):
            say(line)
