"""What the page's menus offer."""

from pigpig.bots import builtin_bot
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from pigpig.engine.rules import MAX_GOAL
from pigpig.presenter import words
from pigpig.presenter.room_json import Json, look_of
from pigpig.table import ladder


def catalogue() -> Json:
    """The presets, the bots and the limits."""
    return {
        "presets": [
            {"name": name, "blurb": words.blurb(rules)}
            | {"goal": rules.goal, "dice": rules.dice, "coin": rules.coin}
            for name, rules in PRESETS.items()
        ],
        "bots": [
            {"bot": spec, "name": builtin_bot(spec).name, "title": title, "look": look_of(spec)}
            | {"perfect": builtin_bot(spec).needs_solver}
            for spec, title in words.BOTS.items()
        ],
        "players": [MIN_PLAYERS, MAX_PLAYERS],
        "max_goal": MAX_GOAL,
        "how": words.explain(ladder.RULES),
    }


def standing(rungs: list[ladder.Rung]) -> Json:
    """One player's ladder."""
    return {
        "next": ladder.next_level(rungs),
        "rungs": [
            rung.json() | {"title": rung.monster.title, "look": look_of(rung.monster.bot.spec)}
            for rung in rungs
        ],
    }
