"""The feedback pages. A student's names no classmate, and the class's names only the leaders."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from html import escape

from pigpig.engine import Rules
from pigpig.files.harmless import harmless
from pigpig.lab.advice.habits import Habit
from pigpig.lab.advice.picture import Picture, Shape
from pigpig.lab.pages.report import mean_of, page, ranking
from pigpig.lab.standings import Results

LEADERS = 5
LINES = 60  # Of a student's code.


def student(rules: Rules, name: str, body: str) -> str:
    """One student's page, round the parts below."""
    return page(name, f"<p>Pig: the {escape(rules.name)} rules, to {rules.goal:,}.</p>{body}")


def standing(result: Results, name: str) -> str:
    """How the bot did."""
    own = next(each for each in result.ranking if each.name == name)
    if own.mean is None:
        return "<h2>Result</h2><p>Your bot ran, but no other was left to play it.</p>"
    sure = "That is exact." if own.exact else "That is an estimate, with its 95% interval."
    return (
        f"<h2>Result</h2><p><b>Your bot wins {mean_of(own)}</b> of its games against the others, "
        f"and is number {own.rank} of {len(result.ranking)}. {sure}</p>"
    )


def advice(habit: Habit, picture: Picture) -> str:
    """The costliest habit, and the picture."""
    name, example, cost, change = map(escape, habit)
    return (
        f"<h2>Its costliest habit</h2><p><b>{name}</b> {example} {cost}</p>"
        f"<p><b>Try this:</b> {change}</p><h2>Beside perfect play</h2>"
        f'<div class="panels">{"".join(map(_svg, picture.panels))}</div>'
        f"<p>{escape(picture.key)}</p>"
    )


def error(reason: str) -> str:
    """Why the bot stopped."""
    return f"<h2>Your bot stopped</h2><p><b>{escape(reason)}</b></p>"


def no_bot(note: str) -> str:
    """For a student in whose files there was none."""
    return (
        f"<h2>No bot found</h2><p>You {escape(note)}. Hand in a Python file, such as bot.py, or "
        "a notebook.</p>"
    )


def code(source: str, line: int | None, note: str | None) -> str:
    """The code that was run, or as much as fits, with any faulty line marked."""
    lines = harmless(source.expandtabs(4)).rstrip().split("\n")
    start = max(0, min((line or 0) - LINES // 2, len(lines) - LINES))
    rows = []
    for number, text in enumerate(lines[start : start + LINES], start + 1):
        row = f"{number:3}  {escape(text[:200])}"
        rows.append(f"<mark>{row}</mark>" if number == line else row)
    more = f"<p>These are {LINES} of its {len(lines):,} lines.</p>" if len(lines) > LINES else ""
    chosen = f"<p>We {escape(note)}.</p>" if note else ""
    listing = "\n".join(rows)
    return f"<h2>Your code</h2>{chosen}<pre>{listing}</pre>{more}" if source.strip() else chosen


def whole_class(result: Results, students: Sequence[str], habits: Sequence[Habit]) -> str:
    """The page to project. It names the winners, and a few more from the better half."""
    ranked = [each for each in result.ranking if each.mean is not None]
    ranks = [each.rank for each in ranked if each.name in students]
    # Those who tie are named together or not at all, so it is the last of a tie that must fit.
    fitting = (rank for rank in ranks[:LEADERS] if bisect_right(ranks, rank) <= len(ranks) // 2)
    last = max([0, *ranks[:1], *fitting])
    shown = [each for each in ranked if each.rank <= last]
    body = f"<p>{len(ranked)} bots each met every other.</p>"
    if not ranked:
        body = "<p>Too few bots ran for a ranking.</p>"
    if shown:
        marks = " Figures marked ~ are estimates, ± a 95% interval." * bool(result.estimated)
        body += f"<h2>The leaders</h2><p>How often each wins.{marks}</p>{ranking(shown)}"
    if habits:
        counts = Counter(habit.name for habit in habits).most_common()
        rows = (f'<tr><td>{n}</td><td class="habit">{escape(name)}</td></tr>' for name, n in counts)
        body += f"<h2>Each bot's costliest habit</h2><table>{''.join(rows)}</table>"
    return page("Pig tournament", body)


def _svg(shape: Shape | str) -> str:
    if isinstance(shape, str):
        return escape(shape)
    attributes = "".join(f' {key}="{escape(str(value))}"' for key, value in shape[1].items())
    return f"<{shape.tag}{attributes}>{''.join(map(_svg, shape.children))}</{shape.tag}>"
