"""What the strategy lab's commands share."""

from typing import TYPE_CHECKING

import click

from pigpig.terminal.tty.output import say, say_table

if TYPE_CHECKING:
    from pigpig.lab.match import Interval, Match

BOTS = (
    "A BOT is hold-N, keep-pace, random, optimal, level-1 to level-5, or a Python file that "
    "defines roll_again(view)."
)

seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="The seed of any simulation. Default: 0."
)
games_option = click.option(
    "--games", type=int, metavar="N", help="Simulate this many games, even if exact is possible."
)


def chance(value: float, interval: "Interval | None" = None) -> str:
    """A chance for a table, with its interval if it is an estimate."""
    from pigpig.presenter.coach import percent

    shown = percent(value, 2)
    return f"{shown} ({interval[0]:.2%} to {interval[1]:.2%})" if interval else shown


def say_match(result: "Match") -> None:
    """Each bot's chances, and how they were found."""
    none = [None] * len(result.names)
    seated = map(chance, result.seated, result.seated_intervals or none)
    mean = map(chance, result.mean, result.mean_intervals or none)
    rows = zip(range(1, len(none) + 1), result.names, seated, mean, strict=True)
    say_table(("Seat", "Bot", "Wins if seat 1 starts", "Wins on average"), rows, right="rlrr")
    if result.exact:
        say("These chances are exact.")
        return
    say(f"An estimate ({result.why}).")
    say(f"Each column is from {result.games:,} simulated games, with 95% intervals.")
    if result.unfinished:
        say(f"{result.unfinished:,} games ran too long and were stopped. Nobody won those.")
