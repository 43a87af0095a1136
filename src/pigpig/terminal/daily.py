"""The daily game at the terminal: beginning it, and what is said beforehand."""

from datetime import date

from pigpig.messages import Text, _, calendar_date, paragraph
from pigpig.presenter import daily as said
from pigpig.record.setup import Daily, Setup
from pigpig.store import LOCAL, Store
from pigpig.store.dailies import DailyStore
from pigpig.table.daily import game_of
from pigpig.terminal.session import Session


def begin(session: Session, name: str, day: date) -> None:
    """Go on with the player's unfinished try at this date's game, or start one."""
    unfinished, setup = _next_try(session.store, name, day)
    if unfinished:
        session.resume(unfinished)
    else:
        session.start(setup)


def card(day: date) -> list[Text]:
    """The twist and the match."""
    game = game_of(day)
    heading = _("The daily game of {day}: {twist}.", day=calendar_date(day), twist=game.twist.name)
    return [paragraph(heading, game.twist.phrase), said.match(game)]


def standing(store: Store, name: str, day: date) -> list[Text]:
    """The streak, if this is today's game; and whether playing it now is practice."""
    streak = said.streak(DailyStore(store.database, LOCAL, name).counted(), date.today())
    if _next_try(store, name, day)[1].daily == Daily(day, counts=True):
        return [streak]
    return [streak, said.PRACTICE] if day == date.today() else [said.PRACTICE]


def _next_try(store: Store, name: str, day: date) -> tuple[str | None, Setup]:
    """The id of an unfinished try, if any; and the set-up of that, or else of a new one."""
    tries = DailyStore(store.database, LOCAL, name).tries(day)
    for each in tries:
        if not each.over:
            return each.id, store.load(each.id).setup
    return None, game_of(day).next_try(name, len(tries), date.today())
