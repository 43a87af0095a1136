"""`pigpig match`: who wins how often."""

from dataclasses import asdict

import click

from pigpig.commands._dice import die_option, own_dice, table_die
from pigpig.commands._lab import BOTS, games_option, say_match, seed_option
from pigpig.commands._options import json_option, rules_options, trust_option
from pigpig.engine import Rules
from pigpig.terminal.tty.output import say_json
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 3)


@click.command("match", epilog=BOTS)
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@games_option
@seed_option
@rules_options()
@die_option("a bot's place, from 1")
@trust_option
@json_option
def command(
    bots: tuple[str, ...],
    games: int | None,
    seed: int,
    rules: Rules,
    dice: tuple[str, ...],
    trust: bool,
    as_json: bool,
) -> None:
    """How often each of 2 to 10 bots wins.

    The answer is exact where that is possible, and otherwise a labelled estimate.
    For example: pigpig match hold-20 optimal
    """
    from pigpig.lab.match import match

    rules, own = table_die(rules, dice), own_dice(dice, len(bots))
    with progress_bar("Working out the match") as progress:
        result = match(
            *bots, rules=rules, dice=own, games=games, seed=seed, trust=trust, progress=progress
        )
    if as_json:
        say_json(asdict(result))
    else:
        say_match(result)
