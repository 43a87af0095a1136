"""A puzzle in words: the question, and one true sentence on why its answer is right."""

from pigpig.engine import Game
from pigpig.presenter.coach import advice
from pigpig.presenter.words import blurb
from pigpig.record.run import Run
from pigpig.table.puzzles import Puzzle


def setting(run: Run) -> str:
    """The rules of a run, in a few words."""
    return f"First to {run.rules.goal}: {blurb(run.rules)}."


def question(game: Game) -> str:
    """The position, from the player's side."""
    return (
        f"You have {game.scores[0]} banked and {game.turn} this turn. They have {game.scores[1]}."
    )


def verdict(puzzle: Puzzle, right: bool) -> str:
    """Whether the answer was right, and which it is."""
    best = puzzle.odds.best
    return f"Right, {best}!" if right else f"Not quite: better to {best}."


def chances(puzzle: Puzzle) -> str:
    """The chance of winning after each move."""
    return advice(puzzle.odds)


def why(puzzle: Puzzle) -> str:
    """The weightiest reason that holds in this position."""
    game, odds = puzzle
    (banked, rival), turn, goal = game.scores, game.turn, game.rules.goal
    i_need, they_need, lead = goal - banked - turn, goal - rival, banked + turn - rival
    gain, loss = _stakes(game)
    stakes = f"on average a roll adds {gain:.1f} points and loses {loss:.1f}"
    if odds.best == "roll":
        if they_need <= goal / 4:
            if (odds.hold or 0) < 1 / 3:  # Nearer a half, it is about as true of rolling.
                return f"They need only {they_need}, so holding probably loses."
            return f"They need only {they_need}, so don't give them another turn yet."
        if gain > loss + 0.1:
            return f"With only {turn} this turn, {stakes}."
        if i_need <= goal / 4:
            return f"You need only {i_need} more, so go for the win before they get another turn."
        if lead < 0:
            return f"Holding would still leave you {-lead} behind, so the risk is worth it."
        if loss <= 1.1 * gain:
            return f"With {turn} this turn a roll is about an even bet, and holding ends your turn."
        return f"Holding would leave you {i_need} short, and they need only {they_need}."
    if i_need <= goal / 8 and lead > 0:
        return f"You need only {i_need} more, but they need {they_need}, so there is time to bank."
    if loss > gain + 0.1:
        if lead < 0:
            return f"Even {-lead} behind, {turn} is too much to risk: {stakes}."
        if lead > 0:
            return f"Holding puts you {lead} ahead, and {turn} is too much to risk: {stakes}."
        return f"Holding draws you level, and {turn} is too much to risk: {stakes}."
    if lead > 0:
        return f"Holding puts you {lead} ahead, so you can afford to play safe."
    return f"Banking {turn} leaves you only {i_need} short, which a bad roll would throw away."


def ending(run: Run, best_before: int) -> str:
    """How a run went, beside the best before it."""
    if run.solved > best_before:
        return f"{run.solved} in a row: your best run yet!"
    got = f"{run.solved} in a row." if run.solved else "That ends this run."
    return f"{got} Your best is {best_before}." if best_before else got


def _stakes(game: Game) -> tuple[float, float]:
    """The points that one more roll adds, and those that it takes, on average."""
    at_risk = {"gain": 0, "bust": game.turn, "wipe": game.turn + game.scores[0]}
    outcomes = game.rules.outcomes.items()
    gain = sum(outcome.points * chance for outcome, chance in outcomes)
    return gain, sum(at_risk[outcome.kind] * chance for outcome, chance in outcomes)
