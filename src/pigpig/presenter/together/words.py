"""What is said about an all-together game."""

from collections.abc import Sequence

from pigpig.engine import Rules
from pigpig.presenter import words
from pigpig.presenter.together.round import Round
from pigpig.record.format import claim_of
from pigpig.record.room import Choice, Room, TogetherOptions
from pigpig.record.together import TogetherRecord
from pigpig.record.verify import verify

NAMED = 3  # More players than this are counted instead.


def count(number: int, thing: str) -> str:
    """`1 round` or `5 rounds`."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """`1st`, `12th` or `23rd`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 in (11, 12, 13) else number % 10)
    return f"{number}{ending or 'th'}"


def title(rules: Rules, rounds: int) -> str:
    """The game in a few words."""
    return f"{words.label(rules.name)}, {count(rounds, 'round')}"


def roster(names: Sequence[str]) -> str:
    """A class, by its first few names."""
    named = [name for name in names if name]
    more = [f"{len(named) - NAMED} more"] if len(named) > NAMED else []
    return words.listing([*named[:NAMED], *more]) if named else "A class with no names"


def explain(room: Room[TogetherOptions]) -> list[str]:
    """The rules in force, in a child's words."""
    options, verb = room.options, words.verb(room.rules)
    lines = [
        f"Everyone starts a round in, and one {verb} counts for all who are in.",
        *words.explain_rolls(room.rules),
        f"After each {verb}, stay in for more, or hold to bank this turn's points.",
        "If you hold, you sit out the rest of the round. A bust ends the round.",
        f"Your choice is secret until the {verb}. If you don't choose, you hold."
        if room.shared
        else "Stand up to stay in, and sit down to hold.",
    ]
    if options.safe_start:
        lines.append(f"A round's first {verb} is safe: it is made again until it scores.")
    return [*lines, f"The highest score after {count(options.rounds, 'round')} wins!"]


def about_dice(record: TogetherRecord | None) -> str | None:
    """The promise that the dice are fixed; and once the game is over, whether it was kept."""
    if record is None or (dice := record.setup.dice).source == "real":
        return None
    if not record.over:
        return f"Every roll was fixed before the game began. Fingerprint: {dice.fingerprint}"
    verdict = verify(claim_of(record))
    return f"Game {record.id} was replayed. {verdict.message} The dice's secret was {dice.secret}."


def banner(shown: Round) -> str:
    """Which round it is."""
    return f"Round {shown.number + 1} of {shown.game.rounds}"


def reveal(shown: Round) -> str | None:
    """Who stayed for the latest roll, if they had a choice."""
    roll, record = shown.roll, shown.record
    if not (roll and roll is shown.steps[0] and roll.before.can_hold and record.setup.scored):
        return None
    staying = roll.before.still_in
    if len(staying) > 1 and not shown.banked:
        return "Everyone stays in!"
    if len(staying) == 1:
        return f"{'Only ' if shown.banked else ''}{_who(record, staying)} stays in!"
    return f"{_who(record, staying)} stay in!"


def news(shown: Round) -> str:
    """What has just happened."""
    roll, game, record = shown.roll, shown.game, shown.record
    verb = words.verb(game.rules)
    if roll is None:
        return f"Everyone is in. Here comes the first {verb}!"
    if roll.outcome == "again":
        return f"Safe start: that does not count. {verb.title()} again."
    if shown.lost:
        who = _who(record, shown.lost) if record.setup.scored else "Anyone standing"
        lose, each = ("loses", "") if len(shown.lost) == 1 else ("lose", " each")
        if roll.outcome == "wipe":
            return f"Wipe! {who} {lose} everything, banked points too."
        if turn := roll.before.turn:
            return f"Bust! {who} {lose} {words.points(turn)}{each}."
        return "Bust at once! Nobody scores."
    if shown.ended:
        return "Everyone has held, so the round is over."
    if game.forced:
        return "Doubles! Nobody may hold until after the next roll."
    if not roll.before.turn and len(shown.steps) > 1:
        return f"Safe start: we had to {verb} again. Stay or hold?"
    return f"Stay, or hold with {words.points(game.turn)}?"


def result(record: TogetherRecord) -> str:
    """The announcement of a finished game's winners."""
    game = record.game
    if not record.setup.scored:
        return "Add up your rounds. The highest score wins!"
    wins = "wins" if len(game.winners) == 1 else "share the win"
    return f"{_who(record, game.winners)} {wins} with {words.points(game.scores[game.winners[0]])}!"


def own_news(shown: Round, seat: int, choice: Choice | None) -> str:
    """What one player is told of their own round."""
    verb = words.verb(shown.game.rules)
    match shown.stance(seat):
        case "held":
            silent = any(seat in step.event.silent for step in shown.steps)
            how = "No choice, so you held" if silent else "You held"
            return f"{how} with {words.points(shown.banked[seat])}."
        case "bust":
            return "You were still in. Better luck next time!"
        case "in" if choice:
            return f"You can change your mind until the {verb}."
        case "in" if shown.game.can_hold:
            return f"Choose before the {verb}, or you hold."
        case "in":
            return "You are in."
    last = shown.number + 1 == shown.game.rounds
    return "You will play in the next game." if last else "You are in from the next round."


def _who(record: TogetherRecord, seats: Sequence[int]) -> str:
    names = [record.names[seat] for seat in seats]
    few = len(names) <= NAMED and all(names)
    return words.listing(names) if few else count(len(names), "player")
