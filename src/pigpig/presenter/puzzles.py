"""A puzzle in words: the question, and one true sentence on why its answer is right."""

from pigpig.engine import Game
from pigpig.messages import Message, Text, _, paragraph
from pigpig.presenter.coach import advice
from pigpig.presenter.words import blurb, verb
from pigpig.record.run import Run
from pigpig.table.puzzles import Puzzle


def setting(run: Run) -> Text:
    """The rules of a run, in a few words."""
    return _("First to {goal}: {rules}.", goal=run.rules.goal, rules=blurb(run.rules))


def question(game: Game) -> Text:
    """The position, from the player's side."""
    return _(
        "You have {banked} banked and {turn} this turn. They have {rival}.",
        banked=game.scores[0],
        turn=game.turn,
        rival=game.scores[1],
    )


def verdict(puzzle: Puzzle, right: bool) -> Text:
    """Whether the answer was right, and which it is."""
    said = {
        "roll": (_("Right, roll!"), _("Not quite: better to roll.")),
        "flip": (_("Right, flip!"), _("Not quite: better to flip.")),
        "hold": (_("Right, hold!"), _("Not quite: better to hold.")),
    }
    return said[verb(puzzle.game.rules, puzzle.odds.best)][not right]


def chances(puzzle: Puzzle) -> Text:
    """The chance of winning after each move."""
    return advice(puzzle.odds, roll=verb(puzzle.game.rules))


def why(puzzle: Puzzle) -> Text:
    """The weightiest reason that holds in this position."""
    game, odds = puzzle
    (banked, rival), turn, goal = game.scores, game.turn, game.rules.goal
    i_need, they_need, lead = goal - banked - turn, goal - rival, banked + turn - rival
    gain, loss = _stakes(game)
    figures = {"turn": turn, "mine": i_need, "theirs": they_need, "gap": abs(lead)}
    said = _why_roll if odds.best == "roll" else _why_hold
    return said(puzzle, i_need, they_need, lead).given(**figures, gain=gain, loss=loss)


def _why_roll(puzzle: Puzzle, i_need: int, they_need: int, lead: int) -> Message:
    rules, (gain, loss) = puzzle.game.rules, _stakes(puzzle.game)
    if they_need <= rules.goal / 4:
        if (puzzle.odds.hold or 0) < 1 / 3:  # Nearer a half, it is about as true of rolling.
            return _("They need only {theirs}, so holding probably loses.")
        return _("They need only {theirs}, so don't give them another turn yet.")
    if gain > loss + 0.1:
        if rules.coin:
            return _("With only {turn} this turn, a flip adds more than it loses, on average.")
        return _(
            "With only {turn} this turn, on average a roll adds {gain:.1f} points "
            "and loses {loss:.1f}."
        )
    if i_need <= rules.goal / 4:
        return _("You need only {mine} more, so go for the win before they get another turn.")
    if lead < 0:
        return _("Holding would still leave you {gap} behind, so the risk is worth it.")
    if loss <= 1.1 * gain:
        if rules.coin:
            return _(
                "With {turn} this turn a flip is about an even bet, and holding ends your turn."
            )
        return _("With {turn} this turn a roll is about an even bet, and holding ends your turn.")
    return _("Holding would leave you {mine} short, and they need only {theirs}.")


def _why_hold(puzzle: Puzzle, i_need: int, they_need: int, lead: int) -> Message:
    rules, (gain, loss) = puzzle.game.rules, _stakes(puzzle.game)
    if i_need <= rules.goal / 8 and lead > 0:
        return _("You need only {mine} more, but they need {theirs}, so there is time to bank.")
    if loss > gain + 0.1:
        if rules.coin:
            return _("{turn} is too much to risk: a flip loses more than it adds, on average.")
        if lead < 0:
            return _(
                "Even {gap} behind, {turn} is too much to risk: "
                "on average a roll adds {gain:.1f} points and loses {loss:.1f}."
            )
        if lead > 0:
            return _(
                "Holding puts you {gap} ahead, and {turn} is too much to risk: "
                "on average a roll adds {gain:.1f} points and loses {loss:.1f}."
            )
        return _(
            "Holding draws you level, and {turn} is too much to risk: "
            "on average a roll adds {gain:.1f} points and loses {loss:.1f}."
        )
    if lead > 0:
        return _("Holding puts you {gap} ahead, so you can afford to play safe.")
    if rules.coin:
        return _("Banking {turn} leaves you only {mine} short, which a bad flip would throw away.")
    return _("Banking {turn} leaves you only {mine} short, which a bad roll would throw away.")


def ending(run: Run, best_before: int) -> Text:
    """How a run went, beside the best before it."""
    if run.solved > best_before:
        return _("{solved} in a row: your best run yet!", solved=run.solved)
    got = _("{solved} in a row.", solved=run.solved) if run.solved else _("That ends this run.")
    return paragraph(got, _("Your best is {best}.", best=best_before) if best_before else None)


def _stakes(game: Game) -> tuple[float, float]:
    """The points that one more roll adds, and those that it takes, on average."""
    at_risk = {"gain": 0, "bust": game.turn, "wipe": game.turn + game.scores[0]}
    outcomes = game.rules.outcomes.items()
    gain = sum(outcome.points * chance for outcome, chance in outcomes)
    return gain, sum(at_risk[outcome.kind] * chance for outcome, chance in outcomes)
