"""What the page shows of a finished game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pigpig.messages import Text
from pigpig.presenter import story, words
from pigpig.presenter.room_json import Json
from pigpig.presenter.verdict import comes_unasked, verdict_on
from pigpig.record import Record
from pigpig.record.format import claim_of, export
from pigpig.record.verify import verify
from pigpig.room.limits import reviewable
from pigpig.table import ladder

if TYPE_CHECKING:
    from pigpig.analysis.review import Review


def earned(record: Record, stars: Mapping[int, int], lines: list[Text]) -> Json:
    """The stars, and the words that go with them. `stars` is the challenger's whole ladder.

    The line about what the choices gave away is kept apart, in `figures`.
    """
    figures = lines[:1] if record.setup.daily else lines[1:] if record.stars else []
    figures = [] if record.stars and record.helped else figures
    level = record.setup.level if record.game.winner == 0 else None
    return {
        "next_level": level + 1
        if level and level < ladder.next_level(ladder.rungs(stars))
        else None,
        "stars": record.stars,
        "lines": [line for line in lines if line not in figures],
        "figures": figures,
        "ending": words.ending(record.setup.names[0]) if ladder.crowned(record) else [],
        "daily": record.setup.daily and record.setup.daily.day.isoformat(),
        "reviewable": reviewable(record),
        "judged": reviewable(record) and comes_unasked(record),
    }


def checked(record: Record) -> Json:
    """The dice, checked against their fingerprint, with the record to keep."""
    verdict, rules_of = verify(claim_of(record)), record.game.rules_of
    return {
        "ok": verdict.ok,
        "verdict": verdict.message,
        "tallies": [
            t._asdict() | {"text": story.bust_count(t, rules_of(seat))}
            for seat, t in enumerate(story.tallies(record))
        ],
        "can_swap": record.setup.can_swap,
        "record": export(record),
    }


def reviewed(judged: "Review") -> Json:
    """A review, in words and as a chart."""
    mistakes = [m for player in judged.players for m in player.mistakes[:3]]
    return {
        "exact": judged.exact,
        "summary": story.luck_or_skill(judged),
        "totals": story.TOTALS,
        "chart": [[round(chance, 4) for chance in chances] for chances in judged.chart],
        "players": [
            {"name": p.name, "luck": p.luck, "lost": p.lost, "verdict": verdict_on(judged, seat)}
            for seat, p in enumerate(judged.players)
        ],
        "turning_points": [
            {"number": m.number, "seat": m.game.seat, "text": story.turning_point(judged, m)}
            for m in judged.turning_points()
        ],
        "mistakes": [story.mistake(judged, m) for m in sorted(mistakes, key=lambda m: -m.cost)],
        "puzzles": [
            {"text": story.situation(judged, m)}
            | {move: story.solution(m, move == m.odds.best) for move in ("roll", "hold")}
            for m in judged.puzzles()
        ],
    }
