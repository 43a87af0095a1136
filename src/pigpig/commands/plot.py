"""`pigpig plot`: pictures for a handout."""

import click

from pigpig.commands._lab import BOTS
from pigpig.commands._options import rules_options, trust_option
from pigpig.engine import Rules
from pigpig.terminal.tty.output import say
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 7)


@click.command("plot", epilog=BOTS)
@click.argument("kind")
@click.argument("subject", required=False, metavar="[BOT|ID|FILE]")
@click.option("-o", "--output", required=True, metavar="FILE", help="A .png, .svg or .pdf file.")
@click.option(
    "--rival", type=int, multiple=True, metavar="N", help="A boundary against this score."
)
@click.option("--banked", type=int, multiple=True, metavar="N", help="A boundary with this banked.")
@click.option("--turn", type=int, default=0, metavar="K", help="The map with this many at risk.")
@rules_options()
@trust_option
def command(
    kind: str,
    subject: str | None,
    output: str,
    rival: tuple[int, ...],
    banked: tuple[int, ...],
    turn: int,
    rules: Rules,
    trust: bool,
) -> None:
    """Draw a picture for a handout.

    KIND is one of:

    \b
    boundary [BOT]    where a bot holds, beside perfect play
    map               the chance of winning from every pair of scores
    turn [BOT]        what one turn brings
    hold [BOT]        hold-N against N: points a turn, and wins against BOT
    review [ID|FILE]  a game's chances, move by move
    """
    from pigpig.lab.plot import plot

    with progress_bar("Drawing") as progress:
        plot(
            kind,
            subject,
            file=output,
            rules=rules,
            rival=rival,
            banked=banked,
            turn=turn,
            trust=trust,
            progress=progress,
        )
    say(f"Wrote {output}")
