"""`pigpig tournament`: a round robin for a class."""

import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pigpig.commands._csv import check_csv, give_csv, output_option
from pigpig.commands._lab import BOTS, chance, seed_option
from pigpig.commands._options import json_option, rules_options, trust_option
from pigpig.engine import BadInput, Rules
from pigpig.engine.house import rules_to_data
from pigpig.files.harmless import one_line
from pigpig.files.output import check_writable, write
from pigpig.terminal.tty.output import say, say_json, say_table, warn
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.text import cells, fit

if TYPE_CHECKING:
    from pigpig.lab.tournament import Tournament

PLACE = ("The mathematics", 6)

_NAME_WIDTH = 16
_CELL_WIDTH = 7  # As in "  ~53.6".


@click.command("tournament", epilog=BOTS)
@click.argument("bots", nargs=-1, required=True, metavar="BOT|FOLDER|ZIP...")
@click.option("--csv", "as_csv", is_flag=True, help="Print the ranking and every pair as CSV.")
@output_option
@click.option("--html", type=Path, metavar="FILE", help="Also write a report to project.")
@click.option("--hand-ins", is_flag=True, help="Read a folder as hand-ins, as a zip always is.")
@click.option(
    "--function",
    metavar="CALL",
    help="The course's own function, such as 'strategy(my_score, their_score, turn_total)'.",
)
@click.option("--feedback", type=Path, metavar="FOLDER", help="Write a page for each student.")
@click.option("--games", type=int, metavar="N", help="Games for each pair that must be simulated.")
@seed_option
@click.option("--jobs", type=int, metavar="N", help="How many cores to use. Default: all.")
@rules_options()
@trust_option
@json_option
def command(
    bots: tuple[str, ...],
    as_csv: bool,
    output: Path | None,
    html: Path | None,
    hand_ins: bool,
    function: str | None,
    feedback: Path | None,
    games: int | None,
    seed: int,
    jobs: int | None,
    rules: Rules,
    trust: bool,
    as_json: bool,
) -> None:
    """A round robin: every bot in a folder, or a zip of hand-ins, against every other.

    A bot that breaks down forfeits, and the rest finish. Each file runs confined: it cannot reach
    your files, the network or a classmate.
    """
    check_csv(as_csv, output, as_json)
    if sheets := [bot for bot in bots if bot.lower().endswith(".csv")]:
        raise BadInput(f"--csv prints the table. To keep it, write: --csv -o {sheets[0]}")
    if html:
        if html.suffix.lower() in (".py", ".zip"):
            raise BadInput(f"The report would overwrite {html}. Give it a name: --html report.html")
        check_writable(html)
    from pigpig.lab.feedback import CLASS_PAGE
    from pigpig.lab.tournament import GAMES, tournament

    games = GAMES if games is None else games
    with progress_bar("Playing the tournament") as progress:
        result = tournament(
            *bots,
            rules=rules,
            games=games,
            seed=seed,
            jobs=jobs,
            hand_ins=hand_ins,
            function=function,
            feedback=feedback,
            trust=trust,
            progress=progress,
        )
    if as_json:
        say_json(asdict(result) | {"rules": rules_to_data(rules), "exact": not result.estimated})
    elif as_csv or output:
        give_csv(_rows(result), output)
    else:
        _say(result)
    if as_csv or output:
        for name in sorted(result.notes.keys() - result.missing):
            warn(f"{name}: {result.notes[name]}")
    if result.skipped:
        more = f" and {len(result.skipped) - 5} more" if result.skipped[5:] else ""
        warn(one_line(f"Skipped, as not bots: {', '.join(result.skipped[:5])}{more}"))
        if any(name.lower().endswith(".ipynb") for name in result.skipped):
            warn("To mark notebooks too, add --hand-ins.")
    if html:
        write(html, result.html().encode())
        warn(f"Wrote {html}")
    if feedback:
        warn(f"Wrote a page for each student in {feedback}. Project {feedback / CLASS_PAGE}")


def _rows(result: "Tournament") -> Iterator[list[object]]:
    names = list(result.pairs)
    yield ["rank", "name", "mean", "exact", "low", "high", "forfeit", *(f"vs {n}" for n in names)]
    for bot in result.ranking:
        figures = bot.mean, str(bot.exact).lower(), *(bot.interval or (None, None))
        yield [bot.rank, bot.name, *figures, None, *map(result.pairs[bot.name].get, names)]
    for forfeit in result.forfeits:
        yield [None, forfeit.name, *[None] * 4, forfeit.reason, *[None] * len(names)]
    for name in result.missing:
        reason = f"no bot found: {result.notes[name]}"
        yield [None, name, *[None] * 4, reason, *[None] * len(names)]
    for name in result.needs_trust:
        reason = f"not marked: {result.notes[name]}"
        yield [None, name, *[None] * 4, reason, *[None] * len(names)]
    for path in result.skipped:
        yield [None, Path(path).name, *[None] * 4, f"{path}: not a .py file", *[None] * len(names)]


def _say(result: "Tournament") -> None:
    from pigpig.lab.standings import noted

    if len(result.ranking) < 2:
        left = f"Only {result.ranking[0].name} is" if result.ranking else "No bot is"
        say(f"{left} left, so there is nothing to rank.")
    else:
        rows = [(bot.rank, bot.name, chance(bot.mean or 0, bot.interval)) for bot in result.ranking]
        say_table(("Rank", "Bot", "Wins"), rows, right="rlr")
        say()
        _say_pairs(result)
        say()
        if result.estimated:
            say(f"Estimates (~) are from {result.games:,} games a pair, with 95% intervals.")
        else:
            say("These chances are exact.")
        for bot in result.ranking:
            if bot.why:
                say(f"{bot.name} was simulated: {bot.why}.")
    if result.forfeits:
        say("\nForfeits")
        for forfeit in result.forfeits:
            say(f"  {forfeit.reason}")
    for title, names in noted(result).items():
        say(f"\n{title}")
        for name in names:
            say(f"  {name}: {result.notes[name]}")


def _say_pairs(result: "Tournament") -> None:
    width = min(_NAME_WIDTH, max(map(cells, result.pairs)))
    columns = max(2, (shutil.get_terminal_size().columns - width - 5) // _CELL_WIDTH)
    names, estimated = list(result.pairs)[:columns], set(result.estimated)

    def cell(name: str, rival: str) -> str:
        mark = "~" * ((min(name, rival), max(name, rival)) in estimated)
        return "-" if name == rival else f"{mark}{100 * result.pairs[name][rival]:.1f}"

    say("How often, in percent, each row beats each column:")
    rows = [
        (n, fit(name, width), *(cell(name, rival) for rival in names))
        for n, name in enumerate(names, 1)
    ]
    header = ("", "", *map(str, range(1, len(names) + 1)))
    say_table(header, rows, right="rl" + "r" * len(names))
    if len(names) < len(result.pairs):
        say(f"These are the top {len(names)}. For every pair, add --csv or --html FILE.")
