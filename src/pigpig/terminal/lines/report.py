"""A game's review, and its dice, as lines of text."""

from pigpig.analysis.review import Moment, Review
from pigpig.presenter import story, words
from pigpig.presenter.coach import percent
from pigpig.record import Record
from pigpig.terminal.tty.text import Line, Span, cells, fit, wrap

_CHART_ROWS = 8


def review_lines(review: Review, width: int, *, chart: bool = True) -> list[Line]:
    """The whole review: the chart, luck against skill, the turning points and the mistakes."""
    record = review.record
    result = words.wins(record.setup, record.game) if record.over else "Not over yet."
    lines = wrap(f"Game {record.id}: {words.title(record.setup)}. {result}", width, "bold")
    if not review.exact:
        lines += wrap("With more than two players, every chance here is an estimate.", width)
    if chart:
        lines += [[], *_chart(review, width)]
    lines += [[], *wrap(story.luck_or_skill(review), width), [], *_players(review, width)]
    lines += wrap(story.TOTALS, width, "dim")
    lines += [[], [Span("Turning points", "bold")]]
    for moment in review.turning_points():
        lines += _entry(moment, story.turning_point(review, moment), width)
    movers = {moment.game.seat for moment in review.moments}
    for seat in sorted(movers, key=lambda seat: (record.setup.seats[seat].bot is not None, seat)):
        name, mistakes = review.players[seat].name, review.players[seat].mistakes
        heading = f"{name}'s mistakes, costliest first" if mistakes else f"{name} made no mistakes."
        lines += [[], *wrap(heading, width, "bold")]
        for moment in mistakes:
            lines += _entry(moment, story.mistake(review, moment), width)
    return lines


def _entry(moment: Moment, text: str, width: int) -> list[Line]:
    return wrap(text, width, indent=f"Move {moment.number}: ".ljust(10))


def dice_lines(record: Record, width: int) -> list[Line]:
    """How often each player got each face, and how often they bust."""
    rules = record.setup.rules
    tallies = story.tallies(record)
    labels = [words.faces(rules, (face,)) for face in range(1, rules.sides + 1)]
    column = 1 + max(len(str(cell)) for cell in [*labels, "00", *(sum(t.faces) for t in tallies)])
    name_width = min(max(4, *(cells(tally.name) for tally in tallies)), width // 3)
    across = max(1, (width - name_width) // column)
    lines: list[Line] = []
    for first in range(0, rules.sides, across):
        rows = [("Face", labels, "bold"), *((t.name, list(map(str, t.faces)), "") for t in tallies)]
        for name, values, style in rows:
            numbers = "".join(value.rjust(column) for value in values[first : first + across])
            lines.append([Span(fit(name, name_width), style), Span(numbers, style)])
        lines.append([])
    return lines + [
        line for tally in tallies if tally.rolls for line in wrap(story.bust_count(tally), width)
    ]


def _chart(review: Review, width: int) -> list[Line]:
    """The first person's chance of winning, move by move."""
    seats = review.record.setup.seats
    seat = next((seat for seat, player in enumerate(seats) if not player.bot), 0)
    values = [chances[seat] for chances in review.chart]
    columns = max(2, min(width - 7, 3 * len(values)))
    sampled = [values[round(x * (len(values) - 1) / (columns - 1))] for x in range(columns)]
    lines = wrap(f"{seats[seat].name}'s chance of winning", width)
    for row in range(_CHART_ROWS, 0, -1):
        label = {_CHART_ROWS: "100%", _CHART_ROWS // 2: "50%", 1: "0%"}.get(row, "")
        halves = (round(2 * _CHART_ROWS * value) - 2 * (row - 1) for value in sampled)
        empty = "·" if row == _CHART_ROWS // 2 else " "
        bars = "".join("█" if half > 1 else "▄" if half == 1 else empty for half in halves)
        colour = "green" if row > _CHART_ROWS // 2 else "cyan"
        lines.append([Span(f"{label:>5} │", "dim"), Span(bars, colour)])
    last = f"move {len(values) - 1}"
    return [*lines, [Span(f"{'':7}start{last.rjust(max(len(last) + 1, columns - 5))}", "dim")]]


def _players(review: Review, width: int) -> list[Line]:
    name_width = min(max(cells(player.name) for player in review.players), max(4, width - 28))
    lines = [[Span(f"{'':{name_width}}{'start':>7}{'luck':>9}{'given away':>12}", "bold")]]
    for player in review.players:
        numbers = f"{percent(player.start):>7}{player.luck:>+9.1%}{player.lost:>12.1%}"
        lines.append([Span(fit(player.name, name_width)), Span(numbers)])
    return lines
