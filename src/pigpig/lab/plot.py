"""`plot`: pictures for a handout, as PNG, SVG or PDF. It needs the `plot` extra."""

import os
import warnings
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from pigpig.analysis.progress import Progress, quietly
from pigpig.engine import BadInput, Rules
from pigpig.engine.house import did_you_mean
from pigpig.engine.rules import check_number, check_rules
from pigpig.files.output import check_writable, write
from pigpig.lab.arguments import CLASSIC, AnyBot, as_bot
from pigpig.lab.extras import require
from pigpig.lab.review import review

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = ("boundary", "map", "turn", "hold", "review")
MAX_PANELS = 6
FORMATS = ("png", "svg", "pdf")

_OTHER_NAMES = {"policy": "boundary", "win-chance": "map", "hold-n": "hold", "game": "review"}


def plot(
    kind: str,
    subject: AnyBot | None = None,
    *,
    file: str | os.PathLike[str] | None = None,
    rules: Rules = CLASSIC,
    rival: int | Sequence[int] = (),
    banked: int | Sequence[int] = (),
    turn: int = 0,
    trust: bool = False,
    progress: Progress = quietly,
) -> "Figure":
    """Draw a matplotlib figure, and save it if a file is given. Raises `BadInput`.

    The subject is a bot for `boundary` and `turn` (by default `hold-20`), the rival for `hold`
    (by default `optimal`), and for `review` a saved game's id or a record file.

    `boundary` has a panel for each `rival` score, and for each `banked` score of the mover's.
    `map` is drawn with `turn` points at risk.
    """
    check_rules(rules)
    kind = _OTHER_NAMES.get(kind.lower(), kind.lower())
    if kind not in KINDS:
        raise BadInput(f"There is no plot {kind!r:.40}. {did_you_mean(kind, KINDS)}")
    if kind == "map" and subject is not None:
        raise BadInput("The map shows perfect play, so it takes no bot.")
    rivals, own = ([*each] if isinstance(each, Sequence) else [each] for each in (rival, banked))
    for score in (*rivals, *own, turn):
        check_number("A slice's points", score, 0, rules.goal - 1)
    if ((rivals or own) and kind != "boundary") or (turn and kind != "map"):
        raise BadInput("Only boundary takes a rival's or a banked score, and only map a turn.")
    if len(rivals + own) > MAX_PANELS:
        raise BadInput(f"One picture holds {MAX_PANELS} slices at most. Draw the rest in another.")
    if file is not None:
        if (form := Path(file).suffix[1:].lower()) not in FORMATS:
            raise BadInput(f"Cannot tell the format of {file}. End it in .png, .svg or .pdf.")
        check_writable(Path(file))
    require("matplotlib", "plot")
    import matplotlib

    from pigpig.lab.charts import draw

    with matplotlib.rc_context(draw.STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        if kind == "review":
            if not isinstance(subject, str | os.PathLike | None):
                raise BadInput("A review's plot takes a saved game's id or a record file.")
            figure = draw.story(review(subject, progress=progress))
        elif kind == "map":
            figure = draw.chance_map(rules, progress, turn)
        elif kind == "boundary":
            bot = as_bot("hold-20" if subject is None else subject, trust)
            figure = draw.boundary(bot, rules, progress, rivals, own)
        else:
            usual = "optimal" if kind == "hold" else "hold-20"
            chart = draw.holds if kind == "hold" else draw.one_turn
            figure = chart(as_bot(usual if subject is None else subject, trust), rules, progress)
        if file is not None:
            picture = BytesIO()
            figure.savefig(picture, format=form, dpi=200)
            write(Path(file), picture.getvalue())
    return figure
