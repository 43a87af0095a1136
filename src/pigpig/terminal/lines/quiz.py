"""Puzzles as plain lines."""

from pigpig.engine import Move
from pigpig.presenter import puzzles as said
from pigpig.record.run import Run
from pigpig.table.puzzles import Puzzle
from pigpig.terminal.lines.dialogue import MOVE_PROMPT, Dialogue
from pigpig.terminal.tty.output import say


class LineQuiz:
    """Asks on stdout, and reads one answer a line."""

    def ask(self, run: Run, asked: Puzzle, notes: list[str]) -> Move:
        """Ask until the answer is a move."""
        for line in (*notes, f"Puzzle {run.solved + 1}. {said.question(asked.game)}"):
            say(line)
        while (answer := Dialogue().read(MOVE_PROMPT)) not in ("r", "roll", "h", "hold"):
            say("Please type r to roll, h to hold or q to leave.")
        return "roll" if answer[0] == "r" else "hold"

    def tell(self, run: Run, asked: Puzzle, right: bool, notes: list[str]) -> None:
        """The verdict, the reason and the chances."""
        for line in (
            f"{said.verdict(asked, right)} {said.why(asked)}",
            said.chances(asked),
            *notes,
        ):
            say(line)
