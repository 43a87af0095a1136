"""The daily game in words: its card beforehand, and how it went. The latter calls the solver."""

from collections.abc import Collection
from datetime import date

from pigpig.bots.totals import choice_totals
from pigpig.engine import Faces, Game, Rules
from pigpig.presenter.coach import odds_in, percent
from pigpig.presenter.wardrobe import announcement
from pigpig.record import Record
from pigpig.table import daily, ladder
from pigpig.table.wardrobe import Feats, newly_earned

PRACTICE = "This is practice: only a first try on its own day counts for the streak."


def match(game: daily.Day) -> str:
    """The goal, the monster and who starts."""
    starts = f"{game.monster.name} starts" if game.first else "You start"
    return f"First to {game.rules.goal} against {game.monster.name}. {starts}."


def effect(rules: Rules, faces: Faces) -> str:
    """What a roll does, in a word or two."""
    outcome = rules.outcome(faces)
    if outcome.kind != "gain":
        return f"{outcome.kind.title()}!"
    return f"+{outcome.points}{', roll on' * Game.new(rules).roll(faces).forced}"


def streak(counted: Collection[date], today: date) -> str:
    """The streak, with no word of a day that was missed."""
    now, best = daily.streak(counted, today)
    if not now:
        start = "Finish today's game to start a streak."
        return f"{start} Your best is {days(best)}." if best > 1 else start
    onward = "" if today in counted else f" Today's game makes it {now + 1}."
    return f"Streak: {days(now)}.{onward}" + (f" Your best is {best}." if best > now else "")


def prizes(counted: Collection[date], today: date) -> list[str]:
    """A line about what today's game has earned, if anything."""
    before, after = (daily.streak(each).best for each in (set(counted) - {today}, counted))
    return announcement(newly_earned(Feats(streak=before), Feats(streak=after)))


def days(count: int) -> str:
    """`1 day` or `7 days`."""
    return f"{count} day{'' if count == 1 else 's'}"


def how_it_went(record: Record) -> list[str]:
    """How well the player chose in a finished daily game, and where they should have held."""
    lost, (good, superb) = ladder.given_away(record), ladder.STAR_LIMITS
    praise = " Superb!" if lost < superb else " Well played!" if lost < good else ""
    chose = f"Your choices gave away {percent(lost)} in chances to win.{praise}"
    lines = [chose if lost else "You made the best choice every time!", holding(record.setup.rules)]
    if record.setup.daily and not record.setup.daily.counts:
        lines.append(PRACTICE)
    return lines


def holding(rules: Rules) -> str:
    """The right point to hold, at the start and when far behind."""
    lead = rules.goal // 20 * 10
    level, behind = (
        f"hold at {turn}" if (turn := hold_point(rules, rival)) else "roll for the win"
        for rival in (0, lead)
    )
    return f"With these rules, it is best to {level} at the start, and {behind} when {lead} behind."


def hold_point(rules: Rules, rival: int) -> int | None:
    """The fewest points at which a player with none banked should hold, if there are any."""
    games = (Game(rules, (0, rival), turn) for turn in choice_totals(rules))
    return next((game.turn for game in games if odds_in(game).best == "hold"), None)


def share(record: Record, counted: Collection[date]) -> str:
    """A line to pass on. It has no score and no count of turns, which would hint at the dice."""
    assert record.setup.daily
    day, counts = record.setup.daily
    game, running = daily.game_of(day), daily.streak(counted, day).now
    result = f"{'beat' if record.game.winner == 0 else 'lost to'} {game.monster.name}"
    hints = " (with hints)" * record.helped
    lost = percent(ladder.given_away(record))
    ending = f"Streak: {days(running)}." if counts and running else "Practice."
    return f"Pig Pig {day}, {game.twist.name}: I {result} and gave away {lost}{hints}. {ending}"
