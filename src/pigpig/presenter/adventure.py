"""What is said about a run of the adventure."""

from typing import TYPE_CHECKING

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Die
from pigpig.messages import Message, Text, _, ngettext, number, paragraph, pgettext, series
from pigpig.presenter.coach import percentage
from pigpig.presenter.faces import effects, face_name, listed
from pigpig.presenter.verdict import verdict
from pigpig.record.adventure import FIGHTS, Adventure, Fight, Habit, Offer
from pigpig.table.adventure import dealing
from pigpig.table.adventure.content import LEVELS, STARTERS, TRADES

if TYPE_CHECKING:
    from pigpig.analysis.adventure import Truth, Worths

KEEP = _("Keep my die")
WORTH = _(
    "A trade's worth is your chance in the next fight, if both sides then play perfectly. "
    "It looks only that one fight ahead."
)
HOW = (
    _("Beat five monsters, one after another. You start each fight."),
    _("Before each one, take a trade for your die, or keep it. Your die stays with you."),
    _("A lost fight costs a heart, and then you try again."),
)

_CLOSE = 0.0005  # Worths that look the same on the screen.

_HOLDS = (
    _("I'm too scared to go on once I have {points}."),
    _("More! More! I never hold with less than {points}."),
    _("I hold at {points}. I think. Yes!"),
    _("I hold at {points}. Always. I never look at the score."),
    _("I shall go easy on you, and hold at {points}."),
)


def level_name(level: int) -> Text:
    """What a level is called."""
    return LEVELS[level].name if level in LEVELS else str(level)


def heading(run: Adventure) -> Text:
    """The fight that is next or under way."""
    return fight_after(run.scores[0])


def fight_after(beaten: int) -> Text:
    """The fight that follows so many won."""
    return _("Fight {number} of {fights}", number=min(beaten + 1, FIGHTS), fights=FIGHTS)


def hearts(run: Adventure) -> Text:
    """The hearts that are left."""
    return ngettext("{count} heart left", "{count} hearts left", run.hearts)


def habit(fight: int, its: Habit) -> Message:
    """A habit, in its monster's own words."""
    if its.holds is None:
        return _("I have no habit. I play perfectly.")
    if its.behind:
        said = _("I hold at {points}. But if I'm behind, I panic and go for {more}!")
        return said.given(points=its.holds, more=its.behind)
    return _HOLDS[fight].given(points=its.holds)


def trade_name(trade: str) -> Text:
    """What a trade is called, even one that today's tables lack."""
    return TRADES[trade].name if trade in TRADES else _("An old trade")


def changed(old: Die, new: Die) -> list[int]:
    """The places of the faces that a trade changes or adds."""
    return [place for place, face in enumerate(new) if old[place : place + 1] != (face,)]


def changes(old: Die, new: Die) -> Text:
    """What a trade does, face by face."""
    return series(
        _("{old} becomes {new}", old=face_name(old[place]), new=face_name(new[place]))
        if place < len(old)
        else _("an extra {face}", face=face_name(new[place]))
        for place in changed(old, new)
    )


def unusual(offer: Offer, die: Die) -> list[Text]:
    """What the faces in an offer do, but for those of the plain die."""
    faces = {face for each in (die, offer.rival_die, *offer.offers) for face in each}
    return effects(tuple(face for face in faces if isinstance(face, str) and face != "bust"))


def your_die(die: Die) -> Text:
    """The player's faces."""
    return _("Your die: {faces}.", faces=listed(die))


def outcome(run: Adventure) -> Text:
    """What the try that has just ended means for the run."""
    name = (fight := run.fights[-1]).offer.rival.name
    if fight.won:
        return _("You beat {name}!", name=name)
    if run.over:
        return _("{name} wins, and that was your last heart.", name=name)
    return _("{name} wins, and you lose a heart. Try again!", name=name)


def headline(run: Adventure) -> Text:
    """How a finished run ended."""
    if run.winner == 0:
        return _("You beat all five monsters!")
    if not (beaten := run.scores[0]):
        return _("{name} stopped you this time.", name=MONSTERS[0].name)
    return ngettext("You beat {count} monster!", "You beat {count} monsters!", beaten)


def prize(run: Adventure, wins: int) -> Text | None:
    """Any starting die that a finished run opened, if it was the last of so many wins."""
    if run.winner != 0:
        return None
    if run.setup.dice.source != "fair":
        return _("This run came from a seed or a link, so it opens no new die.")
    opened = list(STARTERS.values())[wins : wins + 1] if wins else []
    return _("A new die to start with: {die}!", die=opened[0].name) if opened else None


def character(truth: "Truth") -> Text:
    """How the player played, and how the dice treated them, for a child."""
    mistakes = ((moment.move, moment.cost) for moment in truth.mistakes)
    return verdict(truth.luck, mistakes, len(truth.reviews))


def luck_and_play(truth: "Truth") -> Text:
    """The figures behind `character`."""
    return _(
        "Over all your fights, luck came to {luck}. Your rolls and holds gave away {lost}, "
        "and your trades {trades}.",
        luck=number(truth.luck, "+.0%"),
        lost=number(truth.lost(), ".1%"),
        trades=number(sum(worths.lost for worths in truth.trades), ".1%"),
    )


def best_trades(truth: "Truth") -> Text:
    """How often the player chose best."""
    return ngettext(
        "Best choice at {best} of {count} offer.",
        "Best choice at {best} of {count} offers.",
        len(truth.trades),
        best=sum(worths.lost < _CLOSE for worths in truth.trades),
    )


def choices(fight: Fight, worths: "Worths") -> list[tuple[Text, Die, float, Text, bool, bool]]:
    """Each offer, and then keeping: its name, die and worth; whether it was taken, and best."""
    names = *map(trade_name, fight.offer.trades), KEEP
    rows = zip(names, (*fight.offer.offers, fight.had), (*worths.offers, worths.keep), strict=True)
    return [
        (name, die, worth, percentage(worth), choice == fight.choice, worths.best - worth < _CLOSE)
        for choice, (name, die, worth) in zip((0, 1, 2, None), rows, strict=True)
    ]


def tries(fight: Fight) -> Text:
    """How a fight went."""
    name = fight.offer.rival.name
    if not fight.won:
        return _("{name} was not beaten.", name=name)
    if not fight.losses:
        return _("{name} was beaten at the first try.", name=name)
    return ngettext(
        "{name} was beaten, and took {count} heart.",
        "{name} was beaten, and took {count} hearts.",
        fight.losses,
        name=name,
    )


def share(run: Adventure, marks: str = "🏆💔") -> list[Text]:
    """Lines to paste, ahead of the link. `marks` stand for a try won and a try lost."""
    starter = STARTERS.get(dealing.starter_of(run.setup) or "")
    result = _(
        "Pig Pig adventure ({level}): I beat {beaten} of {fights} monsters.",
        level=series([level_name(run.setup.level), *([starter.name] if starter else [])]),
        beaten=run.scores[0],
        fights=FIGHTS,
    )
    notes = [_("With hints.")] * any(game.helped for game in run.tries)
    notes += [pgettext("a run", "Seeded.")] * (run.setup.dice.source != "fair")
    trail = " ".join(marks[1] * fight.losses + marks[0] * fight.won for fight in run.fights)
    return [paragraph(result, *notes), trail, _("My die: {faces}.", faces=listed(run.die))]
