"""One job of mathematics, in a process of its own: JSON on stdin, and JSON on stdout."""

import json
import signal
import sys
from typing import Any

from pigpig.analysis import fair_start, solve
from pigpig.analysis.review import review
from pigpig.engine.house import rules_from_data
from pigpig.presenter import story, words
from pigpig.record import Record
from pigpig.record.format import read_claim


def run(job: dict[str, Any]) -> dict[str, Any]:
    """Review a record; or solve the rules into the cache, and find fair starts if asked."""
    if "record" in job:
        return _told(read_claim(job["record"]).replay())
    rules = rules_from_data(job["rules"])
    solve(rules)
    if "players" not in job:
        return {}
    fair = fair_start(rules, job["players"])
    return {"points": fair.points, "note": words.fairness(fair.chances, fair.exact)}


def _told(record: Record) -> dict[str, Any]:
    judged = review(record)
    mistakes = [m for player in judged.players for m in player.mistakes[:3]]
    return {
        "exact": judged.exact,
        "summary": story.luck_or_skill(judged),
        "totals": story.TOTALS,
        "chart": [[round(chance, 4) for chance in chances] for chances in judged.chart],
        "players": [{"name": p.name, "luck": p.luck, "lost": p.lost} for p in judged.players],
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


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C at the server ends this quietly.
    json.dump(run(json.load(sys.stdin)), sys.stdout)
