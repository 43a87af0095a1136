"""The truth about a run: what each offer was worth, and its fights reviewed."""

from pigpig.analysis.adventure import Truth, Worths
from pigpig.analysis.progress import Progress, part, quietly
from pigpig.analysis.review import review
from pigpig.analysis.solver import solve_for
from pigpig.engine import Die, Game, OwnDice, Rules
from pigpig.record.adventure import Adventure, Offer


def games_of(offer: Offer, die: Die) -> list[tuple[Rules, OwnDice]]:
    """The games that an offer could lead to: by keeping this die, and by each trade."""
    return [(Rules(goal=offer.goal), (mine, offer.rival_die)) for mine in (die, *offer.offers)]


def games_ahead(run: Adventure) -> list[tuple[Rules, OwnDice]]:
    """What to solve while the player reads or rolls. The game under way comes first."""
    if run.offer:
        return games_of(run.offer, run.die)
    fight = run.fights[-1]
    return sorted(games_of(fight.offer, fight.had), key=lambda game: game[1][0] != run.die)


def worth(rules: Rules, dice: OwnDice) -> float:
    """The player's chance in a fight, if both sides play perfectly."""
    return solve_for(rules, dice).odds(Game.new(rules, dice=dice)).win


def truth_of(run: Adventure, progress: Progress = quietly) -> Truth:
    """Judge a finished run. This solves whatever has not been solved yet."""
    trades = []
    for done, fight in enumerate(run.fights):
        games = games_of(fight.offer, fight.had)
        for game in games:
            solve_for(*game, part(progress, done / len(run.fights), 0))
        keep, *offers = (worth(*game) for game in games)
        trades.append(Worths(fight.choice, keep, tuple(offers)))
    return Truth(run, trades, [review(each) for each in run.tries])
