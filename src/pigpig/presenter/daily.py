"""The daily game in words: its card beforehand, and how it went."""

from collections.abc import Collection
from datetime import date

from pigpig.engine import Faces, Game, Rules
from pigpig.messages import Text, _, calendar_date, ngettext, paragraph
from pigpig.presenter.coach import percentage
from pigpig.presenter.story import had_a_choice
from pigpig.presenter.wardrobe import announcement
from pigpig.presenter.words import SHOUTS
from pigpig.record import Record
from pigpig.table import daily, ladder
from pigpig.wardrobe import Feats, newly_earned

PRACTICE = _("This is practice: only a first try on its own day counts for the streak.")
HOPELESS = _("With these dice, nobody could have won: no choices were enough.")


def match(game: daily.Day) -> Text:
    """The goal, the monster and who starts."""
    name = game.monster.name
    against = _("First to {goal} against {name}.", goal=game.rules.goal, name=name)
    return paragraph(against, _("{name} starts.", name=name) if game.first else _("You start."))


def effect(rules: Rules, faces: Faces) -> Text:
    """What a roll does, in a word or two."""
    outcome = rules.outcome(faces)
    if outcome.kind != "gain":
        return SHOUTS[outcome.kind]
    forced = Game.new(rules).roll(faces).forced
    return _("+{points}, roll on", points=outcome.points) if forced else f"+{outcome.points}"


def streak(counted: Collection[date], today: date) -> Text:
    """The streak, with no word of a day that was missed."""
    now, best = daily.streak(counted, today)
    if not now:
        record = ngettext("Your best is {count} day.", "Your best is {count} days.", best)
        return paragraph(_("Finish today's game to start a streak."), record if best > 1 else None)
    return paragraph(
        _running(now),
        None if today in counted else _("Today's game makes it {days}.", days=now + 1),
        _("Your best is {best}.", best=best) if best > now else None,
    )


def prizes(counted: Collection[date], today: date) -> list[Text]:
    """A line about what today's game has earned, if anything."""
    before, after = (daily.streak(each).best for each in (set(counted) - {today}, counted))
    return announcement(newly_earned(Feats(streak=before), Feats(streak=after)))


def _running(days: int) -> Text:
    return ngettext("Streak: {count} day.", "Streak: {count} days.", days)


def how_it_went(record: Record, lost: float, holding: Text, *, hopeless: bool) -> list[Text]:
    """How well the player chose in a finished daily game, and where they should have held.

    It was `hopeless` if no choices could have won it.
    """
    good, superb = ladder.STAR_LIMITS
    praise = _("Superb!") if lost < superb else _("Well played!") if lost < good else None
    chose = _("Your choices gave away {lost} in chances to win.", lost=percentage(lost))
    verdict = paragraph(chose, praise) if lost else _("You made the best choice every time!")
    if not had_a_choice(record, 0):
        verdict = _("The dice gave you no choice to make this time.")
    lines = [verdict, *[HOPELESS] * hopeless, holding]
    if record.setup.daily and not record.setup.daily.counts:
        lines.append(PRACTICE)
    return lines


def holding(level: int | None, behind: int | None, lead: int) -> Text:
    """The right point to hold, at the start and when far behind."""
    if level and behind:
        said = _(
            "With these rules, it is best to hold at {level} at the start, "
            "and hold at {behind} when {lead} behind."
        )
    elif level:
        said = _(
            "With these rules, it is best to hold at {level} at the start, "
            "and roll for the win when {lead} behind."
        )
    else:  # Whoever should not hold when level should not when behind.
        said = _(
            "With these rules, it is best to roll for the win at the start, "
            "and roll for the win when {lead} behind."
        )
    return said.given(level=level, behind=behind, lead=lead)


def share(record: Record, lost: float, counted: Collection[date]) -> Text:
    """A line to pass on. It has no score and no count of turns, which would hint at the dice."""
    assert record.setup.daily
    day, counts = record.setup.daily
    game, running = daily.game_of(day), daily.streak([d for d in counted if d <= day], day).now
    said = {
        (True, False): _("Pig Pig {day}, {twist}: I beat {name} and gave away {lost}."),
        (True, True): _("Pig Pig {day}, {twist}: I beat {name} and gave away {lost} (with hints)."),
        (False, False): _("Pig Pig {day}, {twist}: I lost to {name} and gave away {lost}."),
        (False, True): _(
            "Pig Pig {day}, {twist}: I lost to {name} and gave away {lost} (with hints)."
        ),
    }[record.game.winner == 0, record.helped]
    result = said.given(
        day=calendar_date(day), twist=game.twist.name, name=game.monster.name, lost=percentage(lost)
    )
    return paragraph(result, _running(running) if counts and running else _("Practice."))
