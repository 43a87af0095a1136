"""A game's review, and its dice, as lines of text."""

from pigpig.analysis.review import Moment, Review
from pigpig.engine import Rules
from pigpig.messages import Text, _, number, paragraph, pgettext
from pigpig.presenter import story, words
from pigpig.presenter.coach import percentage
from pigpig.record import Record
from pigpig.terminal.prompts import rules_name
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, cells, fit, right, wrap

_CHART_ROWS = 8
_START = pgettext("of a game", "start")


def review_lines(review: Review, width: int, *, chart: bool = True) -> list[Line]:
    """The whole review: the chart, luck against skill, the turning points and the mistakes."""
    record = review.record
    result = words.wins(record.setup, record.game) if record.over else _("Not over yet.")
    game = _("Game {id}: {title}.", id=record.id, title=words.title(record.setup, rules_name))
    lines = wrap(paragraph(game, result), width, "bold")
    if not review.exact:
        lines += wrap(_("With more than two players, every chance here is an estimate."), width)
    if chart:
        lines += [[], *_chart(review, width)]
    lines += [[], *wrap(story.luck_or_skill(review), width), [], *_players(review, width)]
    lines += wrap(story.TOTALS, width, "dim")
    lines += [[], *wrap(_("Turning points"), width, "bold")]
    for moment in review.turning_points():
        lines += _entry(moment, story.turning_point(review, moment), width)
    movers = {moment.game.seat for moment in review.moments}
    for seat in sorted(movers, key=lambda seat: (record.setup.seats[seat].bot is not None, seat)):
        name, mistakes = review.players[seat].name, review.players[seat].mistakes
        heading = (
            _("{name}'s mistakes, costliest first", name=name)
            if mistakes
            else _("{name} made no mistakes.", name=name)
        )
        if not (mistakes or story.had_a_choice(record, seat)):
            heading = _("{name} had no choice to make.", name=name)
        lines += [[], *wrap(heading, width, "bold")]
        for moment in mistakes:
            lines += _entry(moment, story.mistake(review, moment), width)
    return lines


def _entry(moment: Moment, text: Text, width: int) -> list[Line]:
    move = translate(_("Move {number}:", number=moment.number))
    return wrap(text, width, indent=fit(move, max(10, cells(move) + 1)))


def dice_lines(record: Record, width: int) -> list[Line]:
    """How often each player got each face, and how often they bust."""
    groups: dict[Rules, list[story.Tally]] = {}
    for seat, tally in enumerate(story.tallies(record)):
        groups.setdefault(record.game.rules_of(seat), []).append(tally)
    return [line for rules in groups for line in _faces(rules, groups[rules], width)] + [
        line
        for rules, tallies in groups.items()
        for tally in tallies
        if tally.rolls
        for line in wrap(story.bust_count(tally, rules), width)
    ]


def _faces(rules: Rules, tallies: list[story.Tally], width: int) -> list[Line]:
    heading = translate(pgettext("of a die", "Face"))
    labels = [translate(words.faces(rules, (face,))) for face in range(1, rules.highest + 1)]
    column = 1 + max(cells(str(cell)) for cell in [*labels, "00", *(sum(t.faces) for t in tallies)])
    name_width = min(max(cells(heading), *(cells(tally.name) for tally in tallies)), width // 3)
    across = max(1, (width - name_width) // column)
    lines: list[Line] = []
    for first in range(0, rules.highest, across):
        rows = [
            (heading, labels, "bold"),
            *((t.name, list(map(str, t.faces)), "") for t in tallies),
        ]
        for name, values, style in rows:
            numbers = "".join(right(value, column) for value in values[first : first + across])
            lines.append([Span(fit(name, name_width), style), Span(numbers, style)])
        lines.append([])
    return lines


def _chart(review: Review, width: int) -> list[Line]:
    """The first person's chance of winning, move by move."""
    seats = review.record.setup.seats
    seat = next((seat for seat, player in enumerate(seats) if not player.bot), 0)
    values = [chances[seat] for chances in review.chart]
    columns = max(2, min(width - 7, 3 * len(values)))
    sampled = [values[round(x * (len(values) - 1) / (columns - 1))] for x in range(columns)]
    lines = wrap(_("{name}'s chance of winning", name=seats[seat].name), width)
    marks = {_CHART_ROWS: 1, _CHART_ROWS // 2: 0.5, 1: 0}
    labels = {row: percentage(chance, 0) for row, chance in marks.items()}
    for row in range(_CHART_ROWS, 0, -1):
        label = labels.get(row, "")
        halves = (round(2 * _CHART_ROWS * value) - 2 * (row - 1) for value in sampled)
        empty = "·" if row == _CHART_ROWS // 2 else " "
        bars = "".join("█" if half > 1 else "▄" if half == 1 else empty for half in halves)
        colour = "green" if row > _CHART_ROWS // 2 else "cyan"
        lines.append([Span(f"{right(label, 5)} │", "dim"), Span(bars, colour)])
    start, last = translate(_START), translate(_("move {number}", number=len(values) - 1))
    axis = start + right(last, max(cells(last) + 1, columns - cells(start)))
    return [*lines, [Span(" " * 7 + axis, "dim")]]


def _players(review: Review, width: int) -> list[Line]:
    headings = [translate(heading) for heading in (_START, _("luck"), _("given away"))]
    widths = [max(least, cells(text) + 2) for least, text in zip((7, 9, 9), headings, strict=True)]
    longest = max(cells(player.name) for player in review.players)
    name_width = min(longest, max(4, width - sum(widths)))

    def row(name: str, *values: Text, style: str = "") -> Line:
        return [Span(fit(name, name_width) + "".join(map(right, values, widths)), style)]

    return [row("", *headings, style="bold")] + [
        row(each.name, percentage(each.start), number(each.luck, "+.1%"), number(each.lost, ".1%"))
        for each in review.players
    ]
