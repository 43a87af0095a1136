"""`pigpig odds`: roll or hold, in one position."""

from dataclasses import asdict

import click

from pigpig.analysis import Odds, check_solvable, solve, solve_for
from pigpig.analysis.roll import alike_and_simple, rolls_of
from pigpig.commands._dice import die_option, own_dice, table_die
from pigpig.commands._options import json_option, rules_options
from pigpig.commands.solve import memory_option
from pigpig.engine import MAX_PLAYERS, BadInput, Game, Rules
from pigpig.presenter.coach import percent
from pigpig.terminal.tty.output import say, say_json, say_table
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 1)


class _Odds(click.Command):
    """Reads -5 as a score that is out of range, rather than as an option that does not exist."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, [f" {a}" if a[:1] == "-" and a[1:].isdecimal() else a for a in args]
        )


@click.command("odds", cls=_Odds)
@click.argument("mine", type=int)
@click.argument("theirs", type=int, nargs=-1, required=True)
@click.option("--turn", type=int, default=0, metavar="K", help="This turn's points. Default: 0.")
@click.option("--exact", is_flag=True, help="With 3 or more, solve the game instead of estimating.")
@memory_option
@rules_options()
@die_option("a score's place, from 1")
@json_option
def command(
    mine: int,
    theirs: tuple[int, ...],
    turn: int,
    exact: bool,
    memory: float,
    rules: Rules,
    dice: tuple[str, ...],
    as_json: bool,
) -> None:
    """Roll or hold? The better move, and everyone's chance.

    MINE is the banked score of the player to move, and THEIRS are the others' in playing order.
    For example: pigpig odds 41 49 --turn 22
    """
    scores = (mine, *theirs)
    if len(scores) > MAX_PLAYERS:
        raise BadInput(
            f"Give at most {MAX_PLAYERS} scores, one for each player, not {len(scores)}."
        )
    if 0 <= mine < rules.goal <= mine + turn:
        raise BadInput(
            f"{mine} banked and this turn's points reach the goal of {rules.goal}, so that game is "
            f"won. Give a --turn under {rules.goal - mine}."
        )
    rules, own = table_die(rules, dice), own_dice(dice, len(scores))
    game = Game.new(rules, len(scores), scores=scores, turn=turn, dice=own)
    with progress_bar("Solving") as progress:
        if exact:
            solution = solve(rules, len(scores), progress=progress, memory=memory, dice=own)
        else:
            check_solvable(rules, memory=memory)
            solution = solve_for(rules, own, progress)
    odds = solution.odds(game)
    if as_json:
        say_json(asdict(odds))
        return
    say(_advice(odds, turn))
    names = ["You", *(f"Player {place}" for place in range(2, len(scores) + 1))]
    chances = [percent(chance, 2) for chance in odds.chances]
    say_table(("", "Banked", "Wins"), zip(names, scores, chances, strict=True), right="lrr")
    if not odds.exact:
        more = " For the equilibrium, add --exact." * alike_and_simple(rolls_of(rules, own))
        say(f"With 3 or more players these are an estimate.{more}")


def _advice(odds: Odds, turn: int) -> str:
    if odds.hold is None or turn == 0:
        return f"Roll. From the start of this turn you win {percent(odds.win, 2)} of the time."
    # A close call gets as many decimals as it takes to tell the two apart.
    decimals = next((n for n in range(2, 7) if abs(odds.roll - odds.hold) * 100 > 10**-n), 2)
    roll, hold = percent(odds.roll, decimals), percent(odds.hold, decimals)
    return f"{odds.best.title()}. You win {roll} of the time if you roll, and {hold} if you hold."
