"""What is said about an all-together game."""

from collections.abc import Sequence
from functools import cache

from pigpig.engine import Rules
from pigpig.messages import Message, Text, _, listing, ngettext, paragraph, pgettext, series
from pigpig.presenter import words
from pigpig.presenter.together.round import Round
from pigpig.record.format import claim_of
from pigpig.record.room import Choice, Room, TogetherOptions
from pigpig.record.together import TogetherRecord
from pigpig.record.verify import verify

NAMED = 3  # More players than this are counted instead.


def games(count: int) -> Text:
    """`1 game` or `5 games`, to stand alone."""
    return ngettext("{count:,} game", "{count:,} games", count)


def ordinal(place: int) -> Text:
    """`1st`, `12th` or `23rd`. The first has its own entry, as it is special in more languages."""
    endings = {
        1: pgettext("a place", "1st") if place == 1 else pgettext("a place", "{place}st"),
        2: pgettext("a place", "{place}nd"),
        3: pgettext("a place", "{place}rd"),
    }
    last = 0 if place % 100 in (11, 12, 13) else place % 10
    return endings.get(last, pgettext("a place", "{place}th")).given(place=place)


@cache
def standing(place: int, players: int) -> Text:
    """`3rd of 30`."""
    return _("{place} of {players}", place=ordinal(place), players=players)


def tied(count: int, score: int) -> Text:
    """Those who are level with the last leader shown."""
    return ngettext(
        "and {count} more on {score}", "and {count} more on {score}", count, score=score
    )


def title(rules: Rules, rounds: int) -> Text:
    """The game in a few words."""
    return series([words.label(rules.name), ngettext("{count} round", "{count} rounds", rounds)])


def roster(names: Sequence[str]) -> Text:
    """A class, by its first few names."""
    named = [name for name in names if name]
    if (more := len(named) - NAMED) > 0:
        first = series(named[:NAMED])
        return ngettext("{names} and {count} more", "{names} and {count} more", more, names=first)
    return listing(named) if named else _("A class with no names")


def explain(room: Room[TogetherOptions]) -> list[Text]:
    """The rules in force, in a child's words."""
    if room.rules.coin:
        opening = _("Everyone starts a round in, and one flip counts for all who are in.")
        choice = _("After each flip, stay in for more, or hold to bank this turn's points.")
        secret = _("Your choice is secret until the flip. If you don't choose, you hold.")
        safe = _("A round's first flip is safe: it is made again until it scores.")
    else:
        opening = _("Everyone starts a round in, and one roll counts for all who are in.")
        choice = _("After each roll, stay in for more, or hold to bank this turn's points.")
        secret = _("Your choice is secret until the roll. If you don't choose, you hold.")
        safe = _("A round's first roll is safe: it is made again until it scores.")
    return [
        *(opening, *words.explain_rolls(room.rules), choice),
        _("If you hold, you sit out the rest of the round. A bust ends the round."),
        secret if room.shared else _("Stand up to stay in, and sit down to hold."),
        *[safe] * room.options.safe_start,
        ngettext(
            "The highest score after {count} round wins!",
            "The highest score after {count} rounds wins!",
            room.options.rounds,
        ),
    ]


def about_dice(record: TogetherRecord | None) -> Text | None:
    """The promise that the dice are fixed; and once the game is over, whether it was kept."""
    if record is None or (dice := record.setup.dice).source == "real":
        return None
    if not record.over:
        promise = _("Every roll was fixed before the game began. Fingerprint: {fingerprint}")
        if dice.moved:
            promise = _(
                "This game came from a backup, and got fresh dice. Every roll since was fixed "
                "then. Fingerprint: {fingerprint}"
            )
        return promise.given(fingerprint=dice.fingerprint)
    return paragraph(
        _("Game {id} was replayed.", id=record.id),
        verify(claim_of(record)).message,
        _("The dice's secret was {secret}.", secret=dice.secret),
    )


def banner(shown: Round) -> Text:
    """Which round it is."""
    return _("Round {round} of {rounds}", round=shown.number + 1, rounds=shown.game.rounds)


def reveal(shown: Round) -> Text | None:
    """Who stayed for the latest roll, if they had a choice."""
    roll, record = shown.roll, shown.record
    if not (roll and roll is shown.steps[0] and roll.before.can_hold and record.setup.scored):
        return None
    staying = roll.before.still_in
    if len(staying) > 1:
        said = _("{who} stay in!") if shown.banked else _("Everyone stays in!")
    else:
        said = _("Only {who} stays in!") if shown.banked else _("{who} stays in!")
    return said.given(who=_who(record, staying))


def news(shown: Round) -> Text:
    """What has just happened."""
    roll, game = shown.roll, shown.game
    if game.rules.coin:
        first = _("Everyone is in. Here comes the first flip!")
        again = _("Safe start: that does not count. Flip again.")
        was_safe = _("Safe start: we had to flip again. Stay or hold?")
    else:
        first = _("Everyone is in. Here comes the first roll!")
        again = _("Safe start: that does not count. Roll again.")
        was_safe = _("Safe start: we had to roll again. Stay or hold?")
    if roll is None or roll.outcome == "again":
        return again if roll else first
    if shown.lost:
        said = _wiped(shown) if roll.outcome == "wipe" else _bust(shown, roll.before.turn)
        return said.given(who=_who(shown.record, shown.lost))
    if shown.ended:
        return _("Everyone has held, so the round is over.")
    if game.forced:
        return _("Doubles! Nobody may hold until after the next roll.")
    if not roll.before.turn and len(shown.steps) > 1:
        return was_safe
    return ngettext(
        "Stay, or hold with {count} point?", "Stay, or hold with {count} points?", game.turn
    )


def result(record: TogetherRecord) -> Text:
    """The announcement of a finished game's winners."""
    if not record.setup.scored:
        return _("Add up your rounds. The highest score wins!")
    winners = record.game.winners
    score, who = record.game.scores[winners[0]], _who(record, winners)
    if len(winners) == 1:
        return ngettext(
            "{name} wins with {count} point!", "{name} wins with {count} points!", score, name=who
        )
    return ngettext(
        "{who} share the win with {count} point!",
        "{who} share the win with {count} points!",
        score,
        who=who,
    )


def own_news(shown: Round, seat: int, choice: Choice | None) -> Message:
    """What one player is told of their own round."""
    coin, banked = shown.game.rules.coin, shown.banked.get(seat, 0)
    match shown.stance(seat):
        case "held" if any(seat in step.event.silent for step in shown.steps):
            return ngettext(
                "No choice, so you held with {count} point.",
                "No choice, so you held with {count} points.",
                banked,
            )
        case "held":
            return ngettext("You held with {count} point.", "You held with {count} points.", banked)
        case "bust":
            return _("You were still in. Better luck next time!")
        case "in" if choice and coin:
            return _("You can change your mind until the flip.")
        case "in" if choice:
            return _("You can change your mind until the roll.")
        case "in" if shown.game.can_hold and coin:
            return _("Choose before the flip, or you hold.")
        case "in" if shown.game.can_hold:
            return _("Choose before the roll, or you hold.")
        case "in":
            return _("You are in.")
    last = shown.number + 1 == shown.game.rounds
    return _("You will play in the next game.") if last else _("You are in from the next round.")


def _wiped(shown: Round) -> Message:
    if not shown.record.setup.scored:
        return _("Wipe! Anyone standing loses everything, banked points too.")
    if len(shown.lost) == 1:
        return _("Wipe! {who} loses everything, banked points too.")
    return _("Wipe! {who} lose everything, banked points too.")


def _bust(shown: Round, turn: int) -> Message:
    if not turn:
        return _("Bust at once! Nobody scores.")
    if not shown.record.setup.scored:
        return ngettext(
            "Bust! Anyone standing loses {count} point.",
            "Bust! Anyone standing loses {count} points.",
            turn,
        )
    if len(shown.lost) == 1:
        return ngettext(
            "Bust! {who} loses {count} point.", "Bust! {who} loses {count} points.", turn
        )
    return ngettext(
        "Bust! {who} lose {count} point each.", "Bust! {who} lose {count} points each.", turn
    )


def _who(record: TogetherRecord, seats: Sequence[int]) -> Text:
    """A sentence's subject: a few names, or how many there are."""
    names = [record.names[seat] for seat in seats]
    few = len(names) <= NAMED and all(names)
    return listing(names) if few else ngettext("{count} player", "{count} players", len(names))
