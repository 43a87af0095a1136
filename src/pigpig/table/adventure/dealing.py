"""Starting a run, and what its secret deals: the monsters' dice and the offers."""

from contextlib import suppress
from functools import lru_cache

from pigpig.bots import Bot
from pigpig.bots.builtin import Perfect, Target
from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput, Die, Rules, dice
from pigpig.engine.faces import MAX_FACE, read_die
from pigpig.engine.house import did_you_mean
from pigpig.engine.rules import check_number
from pigpig.messages import Message, _, ngettext, paragraph
from pigpig.record import Dice, Seat
from pigpig.record.adventure import OFFERS, Adventure, Habit, Offer, Outset
from pigpig.table.adventure.content import GOALS, LEVELS, STARTERS, TRADES, VERSION, Trade

MOST_FACES = 12  # As many as a phone can show.
FEWEST_NUMBERS = 2  # With these, three trades always suit the die.


def outset(name: str, level: int, starter: str, source: Dice) -> Outset:
    """The set-up of a run. Raises `BadInput`."""
    check_number(_("The level"), level, 1, len(LEVELS))
    if starter not in STARTERS:
        unknown = _("There is no starting die {name}.", name=f"{starter!r:.40}")
        raise BadInput(paragraph(unknown, did_you_mean(starter, tuple(STARTERS))))
    return Outset(name, level, LEVELS[level].hearts, STARTERS[starter].die, source, VERSION)


def why_locked(starter: str, wins: int) -> Message | None:
    """What it takes to open this starting die, unless so many won runs have opened it."""
    if (more := list(STARTERS).index(starter) - wins) <= 0:
        return None
    return ngettext(
        "Win {count} more adventure to open {die}.",
        "Win {count} more adventures to open {die}.",
        more,
        die=STARTERS[starter].name,
    )


def fair_outset(name: str, level: int, starter: str, wins: int) -> Outset:
    """The set-up of a run that counts, for a player with so many wins. Raises `BadInput`."""
    setup = outset(name, level, starter, Dice.fair())
    if locked := why_locked(starter, wins):
        raise BadInput(locked)
    return setup


def starter_of(setup: Outset) -> str | None:
    """The name of a run's starting die, if today's tables have it."""
    return next((name for name, each in STARTERS.items() if each.die == setup.die), None)


def dealt(run: Adventure) -> Adventure:
    """The run with its next offer, if one is due."""
    if not run.awaits_offer:
        return run
    return run.after(offer_for(run.setup, len(run.fights), run.die))


def offer_for(setup: Outset, fight: int, die: Die) -> Offer:
    """What the secret fixes before this fight: the first three trades that suit the die."""
    secret, monster = setup.dice.secret or "", MONSTERS[fight]
    habit, rival_dice = LEVELS[min(setup.level, len(LEVELS))].lairs[fight]
    rival_die = rival_dice[dice.face(secret, len(rival_dice), "monster", fight) - 1]
    left, taken, seen = list(TRADES), dict[str, Die](), {_unordered(die)}
    while len(taken) < OFFERS:
        trade = left.pop(dice.face(secret, len(left), "offer", fight, len(left)) - 1)
        if (new := traded(die, TRADES[trade])) and _unordered(new) not in seen:
            taken[trade] = new
            seen.add(_unordered(new))
    rival = Seat(monster.name, monster.bot.spec)
    return Offer("offer", GOALS[fight], rival, rival_die, habit, (*taken,), (*taken.values(),))


def traded(die: Die, trade: Trade) -> Die | None:
    """The die after a trade; None if it lacks a face that the trade takes, or would not do."""
    faces: list[int | str] = list(die)
    untouched = dict(enumerate(die))
    for which, becomes in map(str.split, trade.changes.split(",")):
        if which == "new":
            faces.append(becomes)
            continue
        numbers = sorted((face, n) for n, face in untouched.items() if isinstance(face, int))
        alike = [(0, n) for n, face in untouched.items() if face == which]
        picks = {"lowest": numbers[:1], "highest": numbers[-1:], "every": numbers}
        if not (picked := picks.get(which, alike[:1])):
            return None
        for number, place in picked:
            faces[place] = _changed(number, becomes)
            del untouched[place]
    with suppress(BadInput):
        new = read_die(faces)
        if len(new) <= MOST_FACES and sum(isinstance(face, int) for face in new) >= FEWEST_NUMBERS:
            return new
    return None


@lru_cache(maxsize=32)
def bot_with(habit: Habit) -> Bot:
    """The bot that plays by a habit."""
    if (holds := habit.holds) is None:
        return Perfect("habit")

    def target(mine: int, yours: int, rules: Rules) -> int:
        return habit.behind if habit.behind and mine < yours else holds

    return Target("habit", target, fixed=not habit.behind)


def check(run: Adventure) -> bool:
    """Raise `BadInput` unless the secret dealt this run. False if there is no telling."""
    setup = run.setup
    if setup.content != VERSION or not setup.dice.secret:
        return False
    earlier = run.events[: setup.dice.moved.after] if setup.dice.moved else ()
    if setup != outset(setup.name, setup.level, starter_of(setup) or "plain", setup.dice):
        raise BadInput(_("No adventure starts with this die and these hearts."))
    shown = [(fight.offer, fight.had) for fight in run.fights] + [(run.offer, run.die)]
    for fight, (offer, die) in enumerate(shown):
        if offer and offer not in earlier and offer != offer_for(setup, fight, die):
            wrong = _("The monster or the offers of fight {number} are not those promised.")
            raise BadInput(wrong.given(number=fight + 1))
    return not earlier


def _changed(number: int, becomes: str) -> int | str:
    if becomes[0] not in "+-x":
        return becomes
    changed = number * int(becomes[1:]) if becomes[0] == "x" else number + int(becomes)
    return min(max(changed, 1), MAX_FACE)


def _unordered(die: Die) -> tuple[str, ...]:
    return tuple(sorted(map(str, die)))
