"""`pigpig solve`: works out best play, and says who is favoured at the opening."""

import click

from pigpig.analysis import solve
from pigpig.analysis.limits import MEMORY_GB
from pigpig.commands._dice import die_option, own_dice, table_die
from pigpig.commands._options import json_option, rules_options
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, Rules
from pigpig.engine.rules import check_number
from pigpig.terminal.tty.output import say, say_json, say_table
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 2)

memory_option = click.option(
    "--memory",
    type=float,
    default=MEMORY_GB,
    metavar="GB",
    help=f"The most memory to use in solving 3 or more players. Default: {MEMORY_GB:g}.",
)


@click.command("solve")
@rules_options()
@die_option("a seat, from 1")
@click.option("--players", type=int, default=2, metavar="N", help="How many play. Default: 2.")
@click.option("--no-cache", is_flag=True, help="Solve afresh, and keep nothing.")
@memory_option
@json_option
def command(
    rules: Rules, dice: tuple[str, ...], players: int, no_cache: bool, memory: float, as_json: bool
) -> None:
    """Solve the game: each player's chance with best play.

    Two players are solved perfectly. For more it finds an equilibrium, and then checks how much
    one player could gain by playing otherwise.
    """
    check_number("The number of players", players, MIN_PLAYERS, MAX_PLAYERS)
    rules, own = table_die(rules, dice), own_dice(dice, players)
    with progress_bar("Solving") as progress:
        solution = solve(
            rules, players, cache=not no_cache, progress=progress, memory=memory, dice=own
        )
    if as_json:
        gap = {} if solution.gap is None else {"gap": solution.gap}
        figures = {"residual": solution.residual, **gap, "seconds": solution.seconds}
        say_json({"chances": solution.chances, **figures})
        return
    play = "perfect play" if players == 2 else "an equilibrium"
    after = ", after the roll-off" if rules.roll_off else ""
    say(f"{rules.name} rules, {players} players to {rules.goal:,}: {play}{after}.")
    rows = [
        (f"Player {place}", f"{chance:.4%}") for place, chance in enumerate(solution.chances, 1)
    ]
    say_table(("Playing order", "Wins"), rows, right="lr")
    say(f"Solved in {solution.seconds:.3f} seconds, with a residual of {solution.residual:.1e}.")
    if solution.gap is not None:
        say(f"The gap, which is the most that one player could gain alone, is {solution.gap:.1e}.")
