"""`pigpig turn`: what one turn brings."""

from dataclasses import asdict

import click

from pigpig.commands._dice import die_option, own_dice, table_die
from pigpig.commands._lab import BOTS, chance, games_option, seed_option
from pigpig.commands._options import json_option, rules_options, trust_option
from pigpig.engine import Rules
from pigpig.terminal.tty.output import say, say_json, say_table
from pigpig.terminal.tty.progress import progress_bar

PLACE = ("The mathematics", 5)

RARE = 5e-5


@click.command("turn", epilog=BOTS)
@click.argument("bot")
@games_option
@seed_option
@rules_options()
@die_option("1 for the bot, or 2 for its rival")
@trust_option
@json_option
def command(
    bot: str,
    games: int | None,
    seed: int,
    rules: Rules,
    dice: tuple[str, ...],
    trust: bool,
    as_json: bool,
) -> None:
    """What one turn from 0 brings a bot, and its pace alone.

    The bot sees one rival, who stays on 0. For example: pigpig turn hold-20
    """
    from pigpig.lab.arguments import as_bot
    from pigpig.lab.turn import turn

    rules, own = table_die(rules, dice), own_dice(dice, 2)
    with progress_bar("Working out the turns") as progress:
        result = turn(
            bot, rules=rules, dice=own, games=games, seed=seed, trust=trust, progress=progress
        )
    if as_json:
        say_json(asdict(result))
        return
    chances = result.distribution
    rows = [(str(n), chance(p), "#" * round(50 * p)) for n, p in chances.items() if p >= RARE]
    if (rest := sum(p for p in chances.values() if p < RARE)) >= RARE:
        rows.append(("other", chance(rest), ""))
    say_table(("Points", "Chance", ""), rows, right="rr")
    say(f"One turn of {result.name} brings {_mean(result.mean, result.mean_interval, 'points')}.")
    if result.turns_to_goal is None:
        say(f"Alone, it all but never reaches {rules.goal:,}.")
    else:
        turns = _mean(result.turns_to_goal, result.turns_interval, "turns")
        say(f"Alone, it reaches {rules.goal:,} in {turns}.")
    if as_bot(bot).needs_solver:
        say(
            "That is not the fewest turns possible. It plays to win, not to be quick, and it "
            "expects the rival on 0 to catch up."
        )
    if not result.exact:
        say(f"An estimate ({result.why}), from {result.games:,} games, with 95% intervals.")


def _mean(value: float, interval: tuple[float, float] | None, unit: str) -> str:
    spread = f" ({interval[0]:,.2f} to {interval[1]:,.2f})" if interval else ""
    return f"{value:,.{4 if interval else 6}g} {unit} on average{spread}"
