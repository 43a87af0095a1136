"""A bot in a Python file. Unless it is trusted, a copy of it runs behind the wall."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pigpig.analysis.progress import Progress
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import CodeBot, Run
from pigpig.bots.code.signature import USUAL
from pigpig.bots.code.tips import NUL
from pigpig.bots.running import wall
from pigpig.bots.running.own_files import MAX_BYTES as MAX_BYTES
from pigpig.bots.running.own_files import files_in, neighbours
from pigpig.bots.running.process import BotProcess, Place
from pigpig.bots.running.scratch import FILLING, Scratch
from pigpig.engine import BadInput, PigError
from pigpig.files.harmless import one_line
from pigpig.files.text import read_text


class FileBot(CodeBot):
    """The file's `roll_again(view)`. Nothing is read or run until it is needed.

    `file` is what messages call it, and `wanted` is a function to look for first. `home` is a
    folder that is all the student's own. Without one the bot has only some of its neighbours, and
    those are only modules if the folder is `common` to a class.
    """

    wanted = USUAL
    home: Path | None = None
    common = False

    def __init__(self, file: str, trust: bool = False) -> None:
        self.file, self.trust = file, trust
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
        source = self.source()
        if self.trust or not (kind := wall.available()):
            return BotProcess(Place(self._path), self.file, source, self.wanted, seed, progress)
        scratch = Scratch()
        try:
            copy = self._copy_to(scratch.path, source)
            place = Place(copy, wall.Wall(kind, str(scratch.path), wall.readable()), scratch)
            return BotProcess(place, self.file, source, self.wanted, seed, progress)
        except BaseException:
            scratch.close()
            raise

    def _copy_to(self, folder: Path, source: str) -> Path:
        """Copy the bot's own files, and say where its own copy is."""
        home, functions = self.home or self._path.parent, f"{self.wanted.name}|{USUAL.name}"
        if self.home:
            files = files_in(home)
        else:
            files = [self._path, *neighbours(self._path, source, functions, not self.common)]
        with FILLING:
            for file in files:
                copy = folder / file.relative_to(home)
                try:
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)
                except OSError as error:
                    raise PigError(f"Cannot copy {file} to {folder}: {error.strerror}.") from None
        return folder / self._path.relative_to(home)

    def source(self) -> str:
        """The file's text. Raises `BotFailed`."""
        if os.path.exists(self._path) and not os.path.isfile(self._path):  # noqa: PTH110, PTH113
            raise BotFailed(self.file, None, "it is not a file")
        try:
            text = read_text(self._path, MAX_BYTES)
        except BadInput as error:
            self._check_for_nul()
            reason = str(error).replace(str(self._path), "the file", 1)
            raise BotFailed(self.file, None, reason[0].lower() + reason[1:]) from None
        self._check_for_nul()
        return text

    def _check_for_nul(self) -> None:
        """One stray zero makes a file look binary, or like UTF-16, which is half zeros."""
        raw = b""
        with suppress(OSError, ValueError), self._path.open("rb") as file:
            raw = file.read(MAX_BYTES)
        if 0 < raw.count(0) < len(raw) / 10 and not raw.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise BotFailed(self.file, raw.count(b"\n", 0, raw.index(0)) + 1, NUL)
