"""A tournament as one HTML page, large enough to project."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from pigpig.files.harmless import one_line
from pigpig.lab.standings import Results, Standing, noted
from pigpig.presenter.coach import percent


def report(result: Results) -> str:
    """The whole page."""
    rules, count = result.rules, len(result.ranking)
    method = "Every figure is exact: no dice were rolled."
    if result.estimated:
        method = (
            f"Figures marked ~ are estimates, from {result.games:,} games a pair with seed "
            f"{result.seed}; ± is a 95% interval. The rest are exact."
        )
    sections: list[str] = []
    if count > 1:
        note = "<p>Each bot's chance, averaged over its rivals. The line marks 50%.</p>"
        sections += f"<h2>Ranking</h2>{note}", ranking(result.ranking), _pairs(result)
    if count < 2:
        left = f"Only {escape(result.ranking[0].name)} is" if count else "No bot is"
        method = f"{left} left, so there is nothing to rank."
    if result.forfeits:
        items = (f"<dt>{escape(f.name)}</dt><dd>{escape(f.reason)}</dd>" for f in result.forfeits)
        sections.append(f"<h2>Forfeits</h2><dl>{''.join(items)}</dl>")
    for title, names in noted(result).items():
        items = (f"<dt>{escape(name)}</dt><dd>{escape(result.notes[name])}</dd>" for name in names)
        sections.append(f"<h2>{title}</h2><dl>{''.join(items)}</dl>")
    if result.skipped:
        skipped = escape(one_line(", ".join(result.skipped)))
        sections.append(f"<h2>Skipped</h2><p>These are not bots: {skipped}</p>")
    opening = (
        f"<p>The {escape(rules.name)} rules, first to {rules.goal:,}. Each bot meets every other, "
        f"and starts half the games. {method}</p>"
    )
    return page("Pig tournament", opening + "".join(sections))


def page(title: str, body: str) -> str:
    """A page with this title, round some HTML."""
    style = files("pigpig.lab.pages").joinpath("report.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{style}</style>
<main>
<h1>{escape(title)}</h1>
{body}
</main>
</html>
"""


def ranking(standings: Iterable[Standing]) -> str:
    """A table with a bar for each."""
    rows = (
        f'<tr><td>{standing.rank}</td><th scope="row">{escape(standing.name)}</th>'
        f'<td>{mean_of(standing)}</td><td class="bar"><div style="width:{standing.mean:.1%}"></div>'
        "</td></tr>\n"
        for standing in standings
    )
    head = '<tr><th>Rank</th><th class="name">Bot</th><th>Wins</th><td></td></tr>'
    return f'<table class="ranking">{head}{"".join(rows)}</table>'


def mean_of(standing: Standing) -> str:
    """The mean, marked if it is an estimate."""
    shown = percent(standing.mean or 0, 2)
    if standing.interval is None:
        return shown
    low, high = standing.interval
    return f"~{shown} <small>±{50 * (high - low):.2f}</small>"


def _pairs(result: Results) -> str:
    names, estimated = list(result.pairs), set(result.estimated)
    head = "".join(f'<th scope="col"><span>{escape(name)}</span></th>' for name in names)
    rows = []
    for name, chances in result.pairs.items():
        cells = []
        for rival in names:
            if rival == name:
                cells.append("<td></td>")
                continue
            chance, mark = chances[rival], "~" * ((min(name, rival), max(name, rival)) in estimated)
            colour = "66 146 198" if chance > 0.5 else "241 143 67"
            tint = f"rgb({colour}/{min(1, abs(2 * chance - 1) ** 0.6):.2f})"
            cells.append(f'<td style="background:{tint}">{mark}{100 * chance:.1f}</td>')
        rows.append(f'<tr><th scope="row">{escape(name)}</th>{"".join(cells)}</tr>\n')
    size = max(0.5, min(1, 17 / len(names)))
    return (
        "<h2>Every pair</h2><p>How often, in percent, the bot on the left beats the bot on top. "
        'Blue is better than even, and orange worse.</p><div class="scroll" tabindex="0">'
        f'<table class="pairs" style="font-size:{size:.2f}em"><tr><td></td>{head}</tr>'
        f"{''.join(rows)}</table></div>"
    )
