"""Finished games, judged and put into words. Work for another process takes a `Claim`.

A record would do, but its chain of positions is too deep to pickle.
"""

from collections.abc import Sequence

from pigpig.analysis.findings import Finding, findings
from pigpig.analysis.review import review
from pigpig.bots.totals import choice_totals
from pigpig.engine import Game, Rules
from pigpig.judging.play import given_away, odds_in
from pigpig.messages import Text
from pigpig.presenter import daily, results, words
from pigpig.presenter.room_json import Json
from pigpig.record import Record
from pigpig.record.format import Claim
from pigpig.table.winnable import winnable


def needs_solver(record: Record) -> bool:
    """Whether `lines` judges this game's choices."""
    return bool(record.setup.daily or (record.stars and not record.helped))


def lines(record: Record) -> list[Text]:
    """What a game against a monster earned, or how a daily game went."""
    rules, lost = record.setup.rules, given_away(record) if needs_solver(record) else 0.0
    if not record.setup.daily:
        return words.ladder_result(record, lost)
    lead = rules.goal // 20 * 10
    holding = daily.holding(hold_point(rules, 0), hold_point(rules, lead), lead)
    hopeless = record.game.winner != 0 and not winnable(record)
    return daily.how_it_went(record, lost, holding, hopeless=hopeless)


def hold_point(rules: Rules, rival: int) -> int | None:
    """The fewest points at which a player with none banked should hold, if there are any."""
    games = (Game(rules, (0, rival), turn) for turn in choice_totals(rules))
    return next((game.turn for game in games if odds_in(game).best == "hold"), None)


def reviewed(claim: Claim) -> Json:
    """A game's review, as the page shows it."""
    return results.reviewed(review(claim.replay()))


def findings_of(claims: Sequence[Claim]) -> list[list[Finding]]:
    """Each game's findings."""
    return [findings(claim.replay()) for claim in claims]
