"""What is said about a game, in the same words at the terminal and on the page."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Faces, Game, Move, Rules
from pigpig.record import Record, Setup, Step
from pigpig.table import ladder

if TYPE_CHECKING:
    from pigpig.analysis import FairStart

BOTS = {  # Those on offer at a table's set-up.
    **{monster.bot.spec: monster.title for monster in MONSTERS},
    "hold-20": "always holds at 20",
    "keep-pace": "dares more when behind",
    "random": "flips a coin",
    "optimal": "plays the best move",
}
_LABELS = {
    "classic": "One die",
    "pig-pig": "Two dice",
    "two-dice": "Double 1 wipes all",
    "big-pig": "Doubles score big",
    "piglet": "Coin flip",
    "daily": "Daily game",
}
_BLURBS = {
    "classic": "one die; a 1 busts",
    "pig-pig": "two dice; a 1 on either busts",
    "two-dice": "two dice; double 1 wipes your banked points",
    "big-pig": "two dice; doubles score big",
    "piglet": "a coin; tails busts",
}
_MARKS = {
    "seeded": "seeded dice",
    "swapped": "swapped dice",
    "scripted": "scripted dice",
    "real": "real dice",
}
ON_TOP = "Head starts come on top of the fair starts, so the table is not even."
_LISTED_SPECIALS = 8


def points(count: int) -> str:
    """`1 point` or `7 points`."""
    return f"{count} point{'' if count == 1 else 's'}"


def listing(words: Sequence[object], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def faces(rules: Rules, dice: Faces) -> str:
    """A roll: `3 and 4`, or `heads`."""
    return ("tails", "heads")[dice[0] - 1] if rules.coin else listing(dice)


def verb(rules: Rules, move: Move = "roll") -> str:
    """What a move is called: `hold`, `roll`, or with a coin `flip`."""
    return "flip" if rules.coin and move == "roll" else move


def did(rules: Rules, move: Move) -> str:
    """A move that was made: `Held`, `Rolled` or `Flipped`."""
    return {"hold": "Held", "roll": "Rolled", "flip": "Flipped"}[verb(rules, move)]


def label(name: str) -> str:
    """What the rules of this name are called on the page: by what is different about them."""
    return _LABELS.get(name, "House rules")


def blurb(rules: Rules) -> str:
    """What sets these rules apart, in a few words."""
    return _BLURBS.get(rules.name, "one die" if rules.dice == 1 else f"{rules.dice} dice")


def title(setup: Setup, naming: Callable[[str], str] = str) -> str:
    """The game in a few words, with a mark for dice that are not the usual ones."""
    goal = f"first to {setup.rules.goal}"
    if setup.daily:
        from pigpig.table.daily import game_of

        return f"{game_of(setup.daily.day).twist.name}, {goal}"
    mark = f", {_MARKS[setup.dice.source]}" if setup.dice.source in _MARKS else ""
    return f"{naming(setup.rules.name)}, {goal}{mark}"


def explain(rules: Rules) -> list[str]:
    """The rules in force, in a child's words."""
    thing = "the coin" if rules.coin else "the die" if rules.dice == 1 else f"{rules.dice} dice"
    sides = "" if rules.coin or rules.sides == 6 else f" (with {rules.sides} sides)"
    roll, thrown = verb(rules), "coin" if rules.coin else "dice"
    lines = [f"On your turn, {roll} {thing}{sides} as often as you dare.", *_effects(rules)]
    lines.append(f"Hold to bank this turn's points and pass the {thrown} on.")
    lines += _forced(rules)
    if rules.must_roll:
        lines.append(f"Every turn starts with a {roll}.")
    if rules.roll_off:
        lines.append(f"To see who starts, everyone {roll}s once. Highest goes first.")
    lines.append(f"The first to reach {rules.goal} wins!")
    return lines


def explain_rolls(rules: Rules) -> list[str]:
    """Only what the dice do, which is the same however the turns are taken."""
    return _effects(rules) + _forced(rules)


def _effects(rules: Rules) -> list[str]:
    do, doing = verb(rules).title(), "Flipping" if rules.coin else "Rolling"
    lines = [] if rules.coin else ["What you roll is added to this turn's points."]
    special = dict(rules.special)
    if rules.coin:  # Nobody expects a side to score its number.
        special = {(face,): face for face in (1, 2) if face not in rules.bust} | special
    if rules.bust:
        bad = listing([faces(rules, (face,)) for face in rules.bust], "or")
        where = " on any die" if rules.dice > 1 else ""
        spared = [
            faces(rules, roll)
            for roll, effect in special.items()
            if isinstance(effect, int) and set(roll) & set(rules.bust)
        ]
        but = f" (but not {spared[0] if len(spared) == 1 else 'a special roll'})" if spared else ""
        lines.append(f"{do} {bad}{where}{but} and you bust: this turn's points are gone!")
    effects = {"bust": "is a bust", "wipe": "is a wipe: your banked points are gone too!"}
    for roll, effect in list(special.items())[:_LISTED_SPECIALS]:
        what = f"adds {points(effect)}" if isinstance(effect, int) else effects[effect]
        lines.append(f"{doing} {faces(rules, roll)} {what}{'' if effect == 'wipe' else '.'}")
    if len(special) > _LISTED_SPECIALS:
        lines.append(f"{len(special) - _LISTED_SPECIALS} more rolls are special.")
    return lines


def _forced(rules: Rules) -> list[str]:
    doubles = "doubles" if rules.dice == 2 else "all the dice the same"
    line = f"If you score with {doubles}, you must roll again before you can hold."
    return [line] if rules.doubles_force_roll else []


def narrate(step: Step) -> list[str]:
    """What a step did, in a sentence; and a second one if it started or ended the game."""
    setup, event, game = step.before.setup, step.event, step.after.game
    name = setup.names[event.seat]
    roll = verb(setup.rules)
    rolls = f"{name} {roll}s {faces(setup.rules, event.dice)}" if event.dice else ""
    if event.kind == "roll_off":
        rolled = f"{roll.title()}-off: {rolls}."
        if step.starts_game:
            return [rolled, starts(setup, game)]
        return [f"{rolled} A tie! {roll.title()} again." if ties(step) else rolled]
    if outcome := step.outcome:
        lost = f"{points(step.lost)} lost" if step.lost else "Nothing lost"
        result = {
            "gain": f"This turn: {step.turn}",
            "bust": f"Bust! {lost}",
            "wipe": f"Wipe! {lost}",
        }
        return [f"{rolls}. {result[outcome.kind]}.", *([wins(setup, game)] if step.wins else [])]
    banked = game.scores[event.seat]
    sentences = {
        "hold": f"{name} holds with {points(step.before.game.turn)}. Banked: {banked}.",
        "undo": f"{name} takes back the hold. This turn: {game.turn}.",
        "correct": f"{name}'s last {roll} is taken back. This turn: {game.turn}.",
        "hint": f"{name} takes a hint.",
        "handover": f"A bot plays for {name}." if event.bot else f"{name} is back.",
    }
    return [sentences[event.kind]]


def ties(step: Step) -> bool:
    """Whether this step ended a round of the roll-off with no winner."""
    roll_off = step.after.roll_off
    return step.event.kind == "roll_off" and roll_off is not None and not roll_off.faces


def spoken(step: Step) -> str:
    """What a step did, for the ear: short enough to be said before the next roll."""
    setup, event, game = step.before.setup, step.event, step.after.game
    rolled = faces(setup.rules, event.dice) if event.dice else ""
    if event.kind == "roll_off":
        return "A tie!" if ties(step) else ""
    if event.kind == "hold":
        return f"{setup.names[event.seat]} has {game.scores[event.seat]}."
    if (outcome := step.outcome) is None:
        return narrate(step)[0]
    if outcome.kind != "gain":
        return f"{rolled}. {outcome.kind.title()}!"
    total = "" if rolled == str(step.turn) else f" That makes {step.turn}."
    return f"{rolled}.{total} {wins(setup, game)}" if step.wins else f"{rolled}.{total}"


def starts(setup: Setup, game: Game) -> str:
    """Who starts, and any head starts."""
    ahead = [
        f"{name} {score}" for name, score in zip(setup.names, game.scores, strict=True) if score
    ]
    head_starts = f" Head starts: {', '.join(ahead)}." if ahead else ""
    return f"{setup.names[game.seat]} starts.{head_starts}"


def wins(setup: Setup, game: Game) -> str:
    """The announcement of a finished game's winner."""
    return f"{setup.names[game.seat]} wins with {points(game.scores[game.seat])}!"


def fairness(fair: "FairStart", goal: int) -> str:
    """How even fair starts leave the table."""
    about, least, most = "" if fair.exact else "an estimated ", min(fair.chances), max(fair.chances)
    said = f"With fair starts, good players win {about}{least:.1%} to {most:.1%} from each place."
    if most > 1.2 * least or max(fair.points) > goal / 2:
        return f"{said} This game is too short for fair starts: try a higher goal."
    return said


def ladder_result(record: Record) -> list[str]:
    """What a finished game against a ladder monster earned, and how to earn more."""
    level = record.setup.level
    if level is None or record.game.winner != 0:
        return []
    monster = MONSTERS[level - 1]
    secret = f'{monster.name}\'s secret: "{monster.secret(record.setup.rules)}"'
    if record.stars is None:
        return [secret, "This was practice, so it wins no stars."]
    earned = f"{record.stars} of {ladder.MAX_STARS} stars."
    if record.helped:
        return [secret, f"{earned} Win without hints to earn more."]
    earned += f" Your choices gave away {100 * ladder.given_away(record):.1f}%"
    if record.stars == ladder.MAX_STARS:
        return [secret, f"{earned}. Superb!"]
    return [secret, f"{earned}; under {ladder.STAR_LIMITS[record.stars - 1]:.0%} earns another."]


def ending(name: str) -> list[str]:
    """The story's end, once the last monster is beaten."""
    return [
        f"Hexa lifts off her crown and sets it on {name}'s head.",
        "Wibble wobbles, Gobble brings cake, Frazzle runs in happy circles,",
        "and even Cobble wakes up to cheer.",
        f"All hail {name}, Champion of Pig Pig!",
    ]
