"""After the game: the review in words, and the dice that each side got."""

from collections import Counter
from typing import NamedTuple

from pigpig.analysis.review import Moment, Review
from pigpig.presenter import words
from pigpig.presenter.coach import advice, percent
from pigpig.record import Record

TOTALS = "Luck and given away add up what every move did to the chance, so they can pass 100%."


class Tally(NamedTuple):
    """One player's dice. `faces[0]` counts the 1s; fair dice bust `expected` times on average."""

    name: str
    faces: list[int]
    rolls: int
    busts: int
    expected: float


def tallies(record: Record) -> list[Tally]:
    """The dice that each seat got, the roll-off aside."""
    rules = record.setup.rules
    risk = sum(chance for outcome, chance in rules.outcomes.items() if outcome.kind != "gain")
    line = record.position.line()
    result = []
    for seat, name in enumerate(record.setup.names):
        rolls = [event.dice for _, event, _ in line if event.dice and event.seat == seat]
        seen = Counter(face for roll in rolls for face in roll)
        busts = sum(rules.outcome(roll).kind != "gain" for roll in rolls)
        counts = [seen[face] for face in range(1, rules.sides + 1)]
        result.append(Tally(name, counts, len(rolls), busts, risk * len(rolls)))
    return result


def bust_count(tally: Tally, verb: str = "roll") -> str:
    """How often a player bust, beside how often fair dice do."""
    return (
        f"{tally.name} bust on {tally.busts} of {tally.rolls} {verb}s; "
        f"fair dice average {tally.expected:.1f}."
    )


def situation(review: Review, moment: Moment) -> str:
    """The position in which a move was made."""
    game = moment.game
    rival = "against" if len(game.rivals) == 1 else "against a best of"
    return (
        f"{review.players[game.seat].name} had {game.scores[game.seat]} banked {rival} "
        f"{max(game.rivals)}, and {game.turn} this turn"
    )


def turning_point(review: Review, moment: Moment) -> str:
    """A move that swung the game."""
    rules = moment.game.rules
    did = words.did(rules, moment.move)
    did += f" {words.faces(rules, moment.dice)}" if moment.dice else ""
    was, now = moment.odds.win, moment.after[moment.game.seat]
    change = f"the chance of winning went from {percent(was, 0)} to {percent(now, 0)}"
    return f"{situation(review, moment)}. {did}: {change}."


def mistake(review: Review, moment: Moment) -> str:
    """A choice, its cost and the better move."""
    rules = moment.game.rules
    did, best = words.did(rules, moment.move), words.verb(rules, moment.odds.best)
    cost = percent(moment.cost, 1 if moment.cost >= 0.001 else 2)
    return f"{situation(review, moment)}. {did}; a {best} was better by {cost}."


def solution(puzzle: Moment, right: bool) -> str:
    """The answer to a puzzle, for someone who got it right or wrong."""
    answer = advice(puzzle.odds, roll=words.verb(puzzle.game.rules))
    return f"{'Right!' if right else 'Not quite.'} {answer}"


def luck_or_skill(review: Review) -> str:
    """What decided a finished game, in a few sentences."""
    seat = review.record.game.winner
    if seat is None:
        return "This game is not over yet."
    winner = review.players[seat]
    gifts = 1 - winner.start - winner.luck + winner.lost
    rivals = [player for player in review.players if player is not winner]
    verdict = "The dice mattered most" if winner.luck >= gifts else "The choices mattered most"
    if all(winner.lost < player.lost for player in rivals):
        verdict += f", and {winner.name} chose best"
    begin = "Against perfect play" if review.exact else "By estimate"
    dice = "helped" if winner.luck >= 0 else "were against"
    return (
        f"{verdict}. {begin}, {winner.name}'s chance began at {percent(winner.start, 0)}, "
        f"and the dice {dice} {winner.name}."
    )
