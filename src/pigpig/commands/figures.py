"""`pigpig figures`: the published figures, worked out again."""

from dataclasses import asdict

import click

from pigpig.commands._options import json_option
from pigpig.engine import PigError
from pigpig.terminal.tty.output import say, say_json, say_table
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 8)


@click.command("figures")
@json_option
def command(as_json: bool) -> None:
    """Recompute the published figures, beside the printed values."""
    from pigpig.lab.figures import SOURCE, figures

    with progress_bar("Working out the figures"):
        found = figures()
    if as_json:
        say_json([asdict(figure) for figure in found])
    else:
        rows = [(f.what, f.published, f"{f.computed:.9f}", ("NO", "yes")[f.agrees]) for f in found]
        say(SOURCE)
        say_table(("", "Published", "Computed", "Agrees"), rows, right="lrrr")
    if not all(figure.agrees for figure in found):
        raise PigError("Some figures disagree with the published ones. Please report this.")
