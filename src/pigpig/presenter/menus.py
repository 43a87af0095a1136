"""What the page's menus offer."""

from collections.abc import Mapping, Sequence

from pigpig.bots import builtin_bot
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from pigpig.engine.rules import MAX_DICE, MAX_GOAL, MAX_SIDES
from pigpig.messages import Text, _
from pigpig.presenter import words
from pigpig.presenter.room_json import Json, house_of, look_of, pigs_of
from pigpig.record.room import Entry
from pigpig.table import ladder


def catalogue() -> Json:
    """The presets, the bots and the limits."""
    return {
        "presets": [
            {"name": name, "label": words.label(name), "blurb": words.blurb(rules)}
            | {"goal": rules.goal, "dice": rules.dice, "coin": rules.coin, "house": house_of(rules)}
            for name, rules in PRESETS.items()
        ],
        "bots": [
            {"bot": spec, "name": builtin_bot(spec).name, "title": title, "look": look_of(spec)}
            | {"perfect": builtin_bot(spec).needs_solver}
            for spec, title in words.BOTS.items()
        ],
        "players": [MIN_PLAYERS, MAX_PLAYERS],
        "max_goal": MAX_GOAL,
        "max_dice": MAX_DICE,
        "max_sides": MAX_SIDES,
        "how": words.explain(ladder.RULES),
    }


def player(name: str, pig: int, has_games: bool, stars: Mapping[int, int]) -> Json:
    """A player and their ladder, from the most stars earned at each level."""
    rungs = ladder.rungs(stars)
    return {
        "name": name,
        "pig": pig,
        "removable": not has_games,
        "next": ladder.next_level(rungs),
        "rungs": [
            rung.json() | {"title": rung.monster.title, "look": look_of(rung.monster.bot.spec)}
            for rung in rungs
        ],
    }


def listed(entry: Entry, owner: str, movers: Sequence[int]) -> Json:
    """One line in this browser's list of games. `movers` are the seats that its room waits for."""
    room, over = entry.room, entry.ended or entry.winner is not None
    own = next((m for m in room.people if m.browser == owner), None) if room else None
    yours = bool(room and own and not own.left and own in (room.members[n] for n in movers))
    return {
        "id": entry.id,
        "code": entry.room.address if entry.room else None,
        "shared": entry.shared,
        "status": "over" if over else "playing" if entry.id else "waiting",
        "players": [
            {"name": seat.name or _("All together"), "look": look_of(seat.bot), "pig": pig}
            for seat, pig in zip(entry.seats, pigs_of(entry.pigs), strict=True)
        ],
        "scores": entry.scores,
        "winner": entry.winner,
        "level": entry.level,
        "daily": entry.daily,
        "swapped": entry.swapped,
        "stars": entry.stars,
        "rules": words.label(entry.rules),
        "deletable": entry.deletable(owner),
        "touched": entry.touched,
        "member": own.id if own else None,
        "left": bool(own and own.left),
        "yours": yours,
        "note": None if not entry.shared else _("Your turn!") if yours else _note(entry, movers),
    }


def _note(entry: Entry, movers: Sequence[int]) -> Text:
    """How things stand in a room."""
    if entry.winner is not None:
        return _("{name} won", name=entry.seats[entry.winner].name)
    if entry.ended or not entry.id:
        return _("Game over") if entry.ended else _("Waiting to start")
    if movers and entry.room and entry.room.kind == "turns":
        return _("{name}'s turn", name=entry.seats[movers[0]].name)
    return _("Playing")
