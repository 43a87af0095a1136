"""Games that were really played, for a notebook."""

import os
from collections.abc import Callable

from pigpig.analysis.review import Review
from pigpig.analysis.review import review as review_record
from pigpig.store.lookup import find_record


def review(
    game: str | os.PathLike[str] | None = None, *, progress: Callable[[float], None] | None = None
) -> Review:
    """Luck and mistakes in a saved game, given by its id, or in a record file.

    With neither it is the latest finished game. Raises `PigError` if there is no such game.
    """
    source = None if game is None else os.fspath(game)
    return review_record(find_record(source, over=True), progress)
