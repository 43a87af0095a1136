"""A bot in a Python file. It runs in a process of its own, with limits, but in no sandbox."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pigpig.analysis.progress import Progress
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import CodeBot, Run
from pigpig.bots.code.signature import USUAL
from pigpig.bots.running.process import BotProcess
from pigpig.engine import BadInput
from pigpig.files.harmless import one_line
from pigpig.files.text import read_text

MAX_BYTES = 8_000_000


class FileBot(CodeBot):
    """The file's `roll_again(view)`. Nothing is read or run until it is needed.

    `file` is what messages call it, and `wanted` is a function to look for first.
    """

    wanted = USUAL

    def __init__(self, file: str) -> None:
        self.file = file
        self._path = Path(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111
        self._playing: BotProcess | None = None
        super().__init__(str(self._path), one_line(self._path.stem))

    def playing(self) -> Run:
        """The process that plays its game, started again if the last one has failed."""
        if self._playing is None or not self._playing.close.alive:
            self._playing = self._start(int.from_bytes(os.urandom(8)), None)
        return self._playing.run

    @contextmanager
    def _loaded(self, seed: int, progress: Progress) -> Iterator[Run]:
        with closing(self._start(seed, progress)) as process:
            yield process.run

    def _start(self, seed: int, progress: Progress | None) -> BotProcess:
        return BotProcess(self._path, self.file, self.source(), self.wanted, seed, progress)

    def source(self) -> str:
        """The file's text. Raises `BotFailed`."""
        if os.path.exists(self._path) and not os.path.isfile(self._path):  # noqa: PTH110, PTH113
            raise BotFailed(self.file, None, "it is not a file")
        try:
            return read_text(self._path, MAX_BYTES)
        except BadInput as error:
            reason = str(error).replace(str(self._path), "the file", 1)
            raise BotFailed(self.file, None, reason[0].lower() + reason[1:]) from None
