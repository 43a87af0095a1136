"""What is said about a game, in the same words at the terminal and on the page."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Faces, Game, Move, Rules
from pigpig.messages import (
    Message,
    Text,
    _,
    alternatives,
    listing,
    ngettext,
    paragraph,
    pgettext,
    series,
)
from pigpig.presenter.faces import effects, face_name, listed, who_rolls_what
from pigpig.record import Record, Setup, Step
from pigpig.table import ladder

BOTS: dict[str, Text] = {  # Those on offer at a table's set-up.
    **{monster.bot.spec: monster.title for monster in MONSTERS},
    "hold-20": _("always holds at 20"),
    "keep-pace": _("dares more when behind"),
    "random": _("flips a coin"),
    "optimal": _("plays the best move"),
}
_LABELS = {
    "classic": _("One die"),
    "pig-pig": _("Two dice"),
    "two-dice": _("Double 1 wipes all"),
    "big-pig": _("Doubles score big"),
    "piglet": _("Coin flip"),
    "daily": _("Daily game"),
}
_BLURBS = {
    "classic": _("one die; a 1 busts"),
    "pig-pig": _("two dice; a 1 on either busts"),
    "two-dice": _("two dice; double 1 wipes your banked points"),
    "big-pig": _("two dice; doubles score big"),
    "piglet": _("a coin; tails busts"),
}
_MARKS = {
    "seeded": _("seeded dice"),
    "swapped": _("swapped dice"),
    "scripted": _("scripted dice"),
    "real": _("real dice"),
}
ON_TOP = _("Head starts come on top of the fair starts, so the table is not even.")
SHOUTS = {"bust": _("Bust!"), "wipe": _("Wipe!"), "half": _("Half!"), "bank": _("Bank!")}


def faces(rules: Rules, dice: Faces) -> Text:
    """A roll: `3 and 4`, `heads`, or `bust`."""
    if rules.faces:
        return face_name(rules.faces[dice[0] - 1])
    return (_("tails"), _("heads"))[dice[0] - 1] if rules.coin else listing(dice)


def verb(rules: Rules, move: Move = "roll") -> str:
    """Which sentences suit a move: those for `hold`, `roll`, or with a coin `flip`."""
    return "flip" if rules.coin and move == "roll" else move


def button(rules: Rules, move: Move = "roll") -> Text:
    """A move as its button or its key offers it."""
    return {"roll": _("Roll"), "flip": _("Flip"), "hold": _("Hold")}[verb(rules, move)]


def label(name: str) -> Text:
    """What the rules of this name are called on the page: by what is different about them."""
    return _LABELS.get(name, _("House rules"))


def blurb(rules: Rules) -> Text:
    """What sets these rules apart, in a few words."""
    return _BLURBS.get(rules.name, ngettext("one die", "{count} dice", rules.dice))


def title(setup: Setup, naming: Callable[[str], Text] = str) -> Text:
    """The game in a few words, with a mark for dice that are not the usual ones."""
    name, mark = naming(setup.rules.name), _MARKS.get(setup.dice.source)
    if setup.daily:
        from pigpig.table.daily import game_of

        name, mark = game_of(setup.daily.day).twist.name, None
    game = _("{rules}, first to {goal}", rules=name, goal=setup.rules.goal)
    return series([game, mark]) if mark else game


def explain(rules: Rules) -> list[Text]:
    """The rules in force, in a child's words."""
    if rules.coin:
        turn = _("On your turn, flip the coin as often as you dare.")
        hold = _("Hold to bank this turn's points and pass the coin on.")
        must = _("Every turn starts with a flip.")
        first = _("To see who starts, everyone flips once. Highest goes first.")
    else:
        turn = _your_turn(rules)
        hold = _("Hold to bank this turn's points and pass the dice on.")
        must = _("Every turn starts with a roll.")
        first = _("To see who starts, everyone rolls once. Highest goes first.")
    return [
        *(turn, *_effects(rules), hold, *_forced(rules)),
        *[must] * (rules.must_roll or rules.wipes),
        *[first] * rules.roll_off,
        _("The first to reach {goal} wins!", goal=rules.goal),
    ]


def explain_game(setup: Setup, game: Game) -> list[Text]:
    """The rules for the die in hand; then everyone's dice, and what their other faces do."""
    lines = explain(replace(game.rules_of(game.seat), must_roll=game.must_roll))
    if not setup.own_dice:
        return lines
    held = game.rules_of(game.seat).faces or ()
    dice = (die or () for die in (setup.rules.faces, *setup.own_dice))
    others = [face for die in dice for face in die if face not in held and isinstance(face, str)]
    return [*lines, *who_rolls_what(setup), *effects(others)]


def explain_rolls(rules: Rules) -> list[Text]:
    """Only what the dice do, which is the same however the turns are taken."""
    return _effects(rules) + _forced(rules)


def _your_turn(rules: Rules) -> Message:
    if rules.faces:
        return _(
            "On your turn, roll this die as often as you dare: {faces}.", faces=listed(rules.faces)
        )
    if rules.sides == 6:
        return ngettext(
            "On your turn, roll the die as often as you dare.",
            "On your turn, roll {count} dice as often as you dare.",
            rules.dice,
        )
    return ngettext(
        "On your turn, roll the die (with {sides} sides) as often as you dare.",
        "On your turn, roll {count} dice (with {sides} sides) as often as you dare.",
        rules.dice,
        sides=rules.sides,
    )


def _effects(rules: Rules) -> list[Text]:
    if rules.faces:
        return effects(rules.faces)
    special = dict(rules.special)
    if rules.coin:  # Nobody expects a side to score its number.
        special = {(face,): face for face in (1, 2) if face not in rules.bust} | special
    return [
        *[_("What you roll is added to this turn's points.")] * (not rules.coin),
        *_busts(rules),
        *(_special(faces(rules, roll), effect, rules.coin) for roll, effect in special.items()),
    ]


def _busts(rules: Rules) -> list[Text]:
    scoring = [roll for roll, effect in rules.special if isinstance(effect, int)]
    spared = [faces(rules, roll) for roll in scoring if set(roll) & set(rules.bust)]
    busting = [faces(rules, (face,)) for face in rules.bust if (face,) not in scoring]
    if not busting:
        return []
    if rules.coin:
        line = _("Flip {bad} and you bust: this turn's points are gone!")
    elif rules.dice == 1:
        line = _("Roll {bad} and you bust: this turn's points are gone!")
    elif not spared:
        line = _("Roll {bad} on any die and you bust: this turn's points are gone!")
    elif len(spared) == 1:
        line = _(
            "Roll {bad} on any die (but not {roll}) and you bust: this turn's points are gone!"
        )
    else:
        line = _(
            "Roll {bad} on any die (but not a special roll) and you bust: "
            "this turn's points are gone!"
        )
    return [line.given(bad=alternatives(busting), roll=series(spared))]


def _special(roll: Text, effect: int | str, coin: bool) -> Text:
    if isinstance(effect, int):
        rolling = ngettext(
            "Rolling {roll} adds {count} point.", "Rolling {roll} adds {count} points.", effect
        )
        flipping = ngettext(
            "Flipping {roll} adds {count} point.", "Flipping {roll} adds {count} points.", effect
        )
    elif effect == "bust":
        rolling, flipping = _("Rolling {roll} is a bust."), _("Flipping {roll} is a bust.")
    else:
        rolling = _("Rolling {roll} is a wipe: your banked points are gone too!")
        flipping = _("Flipping {roll} is a wipe: your banked points are gone too!")
    return (flipping if coin else rolling).given(roll=roll)


def _forced(rules: Rules) -> list[Text]:
    if not rules.doubles_force_roll:
        return []
    if rules.dice == 2:
        return [_("If you score with doubles, you must roll again before you can hold.")]
    return [_("If you score with all the dice the same, you must roll again before you can hold.")]


def narrate(step: Step) -> list[Text]:
    """What a step did, in a sentence; and a second one if it started or ended the game."""
    setup, event, game = step.before.setup, step.event, step.after.game
    name, coin = setup.names[event.seat], step.before.rules.coin
    roll = faces(step.before.rules, event.dice) if event.dice else ""
    if event.kind == "roll_off":
        said = _("Flip-off: {name} flips {roll}.") if coin else _("Roll-off: {name} rolls {roll}.")
        said = said.given(name=name, roll=roll)
        if step.starts_game:
            return [said, starts(setup, game)]
        if not (ties(step) and (roll_off := step.after.roll_off)):
            return [said]
        again = _("{names} flip again.") if coin else _("{names} roll again.")
        tied = listing([setup.names[seat] for seat in roll_off.seats])
        return [paragraph(said, _("A tie!"), again.given(names=tied))]
    if outcome := step.outcome:
        said = _("{name} flips {roll}.") if coin else _("{name} rolls {roll}.")
        line = paragraph(said.given(name=name, roll=roll), _result(outcome.kind, step))
        return [line, wins(setup, game)] if step.wins else [line]
    if event.kind == "hold":
        held = step.before.game.turn
        said = ngettext(
            "{name} holds with {count} point.", "{name} holds with {count} points.", held, name=name
        )
        return [paragraph(said, _("Banked: {points}.", points=game.scores[event.seat]))]
    said = {
        "undo": _("{name} takes back the hold."),
        "correct": _("{name}'s last flip is taken back.")
        if coin
        else _("{name}'s last roll is taken back."),
        "hint": _("{name} takes a hint."),
        "handover": _("A bot plays for {name}.") if event.bot else _("{name} is back."),
    }[event.kind].given(name=name)
    return [paragraph(said, this_turn(game.turn)) if event.kind in ("undo", "correct") else said]


def this_turn(points: int) -> Text:
    """The points at stake."""
    return _("This turn: {points}.", points=points)


def _result(kind: str, step: Step) -> Text:
    if kind == "gain":
        return this_turn(step.turn)
    banked = _("Banked: {points}.", points=step.after.game.scores[step.event.seat])
    lost = ngettext("{count} point lost.", "{count} points lost.", step.lost)
    lost = lost if step.lost else _("Nothing lost.")
    after = {"bank": banked, "half": paragraph(lost, banked)}.get(kind, lost)
    return paragraph(SHOUTS[kind], after)


def ties(step: Step) -> bool:
    """Whether this step ended a round of the roll-off with no winner."""
    roll_off = step.after.roll_off
    return step.event.kind == "roll_off" and roll_off is not None and not roll_off.faces


def spoken(step: Step) -> Text:
    """What a step did, for the ear: short enough to be said before the next roll."""
    setup, event, game = step.before.setup, step.event, step.after.game
    if event.kind == "roll_off":
        return _("A tie!") if ties(step) else ""
    if event.kind == "hold":
        return _(
            "{name} has {points}.", name=setup.names[event.seat], points=game.scores[event.seat]
        )
    if (outcome := step.outcome) is None:
        return narrate(step)[0]
    rules = step.before.rules
    rolled = pgettext("a roll, read aloud", "{roll}.", roll=faces(rules, event.dice))
    if outcome.kind != "gain":  # Such a face is its own shout.
        shout = SHOUTS[outcome.kind]
        return paragraph(
            None if step.face else rolled, shout, wins(setup, game) if step.wins else None
        )
    said_already = (
        step.face == step.turn if step.face else event.dice == (step.turn,) and not rules.coin
    )
    total = None if said_already else _("That makes {points}.", points=step.turn)
    return paragraph(rolled, total, wins(setup, game) if step.wins else None)


def starts(setup: Setup, game: Game) -> Text:
    """Who starts, and any head starts."""
    ahead = [
        pgettext("a player's score", "{name} {points}", name=name, points=score)
        for name, score in zip(setup.names, game.scores, strict=True)
        if score
    ]
    head_starts = _("Head starts: {players}.", players=series(ahead)) if ahead else None
    return paragraph(_("{name} starts.", name=setup.names[game.seat]), head_starts)


def wins(setup: Setup, game: Game) -> Text:
    """The announcement of a finished game's winner."""
    name, score = setup.names[game.seat], game.scores[game.seat]
    return ngettext(
        "{name} wins with {count} point!", "{name} wins with {count} points!", score, name=name
    )


def fairness(points: Sequence[int], chances: Sequence[float], exact: bool, goal: int) -> Text:
    """How even fair starts leave the table."""
    least, most = min(chances), max(chances)
    said = (
        _("With fair starts, good players win {least:.1%} to {most:.1%} from each place.")
        if exact
        else _(
            "With fair starts, good players win an estimated {least:.1%} to {most:.1%} "
            "from each place."
        )
    ).given(least=least, most=most)
    if most > 1.2 * least or max(points) > goal / 2:
        return paragraph(said, _("This game is too short for fair starts: try a higher goal."))
    return said


def ladder_result(record: Record, lost: float) -> list[Text]:
    """What a finished game against a ladder monster earned, and how to earn more."""
    level = record.setup.level
    if level is None or record.game.winner != 0:
        return []
    monster = MONSTERS[level - 1]
    told = monster.secret(record.setup.rules)
    secret = _('{name}\'s secret: "{secret}"', name=monster.name, secret=told)
    if record.stars is None:
        return [secret, _("This was practice, so it wins no stars.")]
    earned = _("{stars} of {most} stars.", stars=record.stars, most=ladder.MAX_STARS)
    if record.helped:
        return [secret, paragraph(earned, _("Win without hints to earn more."))]
    if record.stars == ladder.MAX_STARS:
        chose = _("Your choices gave away {lost:.1%}.", lost=lost)
        return [secret, paragraph(earned, chose, _("Superb!"))]
    chose = _(
        "Your choices gave away {lost:.1%}; under {limit:.0%} earns another.",
        lost=lost,
        limit=ladder.STAR_LIMITS[record.stars - 1],
    )
    return [secret, paragraph(earned, chose)]


def ending(name: str) -> list[Text]:
    """The story's end, once the last monster is beaten."""
    return [
        _("Hexa lifts off her crown and sets it on {name}'s head.", name=name),
        _(
            "Wibble wobbles, Gobble brings cake, Frazzle runs in happy circles, "
            "and even Cobble wakes up to cheer."
        ),
        _("All hail {name}, Champion of Pig Pig!", name=name),
    ]
