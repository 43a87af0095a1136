"""A tournament as one HTML page, large enough to project."""

from pigpig.files.harmless import one_line
from pigpig.lab.pages.render import render
from pigpig.lab.standings import Results, noted


def report(result: Results) -> str:
    """The whole page."""
    return render(
        "report.html",
        result=result,
        estimated=set(result.estimated),
        noted=noted(result),
        skipped=one_line(", ".join(result.skipped)),
        size=max(0.5, 17 / max(17, len(result.pairs))),
        tint=_tint,
    )


def _tint(chance: float) -> str:
    colour = "66 146 198" if chance > 0.5 else "241 143 67"
    return f"rgb({colour}/{min(1, abs(2 * chance - 1) ** 0.6):.2f})"
