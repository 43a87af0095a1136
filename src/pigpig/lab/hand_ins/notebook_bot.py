"""A bot that was handed in as a notebook."""

from collections.abc import Sequence

from pigpig.analysis.progress import Progress
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.running.file_bot import FileBot
from pigpig.bots.running.process import BotProcess
from pigpig.lab.hand_ins.cells import Cell
from pigpig.lab.hand_ins.notebook import Notebook

MAX_LINES = 2_000


class NotebookBot(FileBot):
    """With no `cells` the notebook is damaged, and the bot fails with that reason."""

    def __init__(self, file: str, cells: Sequence[Cell] | None, functions: str) -> None:
        super().__init__(file)
        self._notebook: Notebook | None = None
        self._fault = "the notebook is damaged: save or download it again, and hand that in"
        if cells is not None and sum(len(cell.lines) for cell in cells) > MAX_LINES:
            self._fault = f"the notebook has over {MAX_LINES:,} lines of code: hand in just the bot"
        elif cells is not None:
            try:
                self._notebook = Notebook(cells, functions)
            except RecursionError:
                self._fault = "the notebook's code is nested too deeply: hand in just the bot"

    @property
    def note(self) -> str:
        """What is left out. Some of that is known only once the bot has been loaded."""
        return self._notebook.note if self._notebook else ""

    def source(self) -> str:
        """The notebook as one file. Raises `BotFailed`."""
        if self._notebook is None:
            raise BotFailed(self.file, None, self._fault)
        return self._notebook.source

    def _start(self, seed: int, progress: Progress | None) -> BotProcess:
        while True:
            try:
                return super()._start(seed, progress)
            except BotFailed as failure:
                if not (self._notebook and self._notebook.get_past(failure)):
                    raise
