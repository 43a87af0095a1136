"""The adventure as the page is shown it. No secret and no worth is in it until the run is over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import Die
from pigpig.messages import Text, paragraph
from pigpig.presenter import adventure as said
from pigpig.presenter import words
from pigpig.presenter.faces import effects
from pigpig.presenter.room_json import Json, look_of
from pigpig.presenter.story import TOTALS
from pigpig.presenter.turns import TurnsView
from pigpig.record import Record
from pigpig.record.adventure import Adventure, Offer, Outset, Standing
from pigpig.record.verify import Verdict
from pigpig.room.turns import Turns
from pigpig.table.adventure import dealing, link
from pigpig.table.adventure.content import LEVELS, STARTERS

if TYPE_CHECKING:
    from pigpig.analysis.adventure import Truth


def camp(runs: Sequence[Standing], wins: int, invited: Outset | None) -> Json:
    """What there is to choose before a run; or with a friend's link, what that fixes."""
    over = [run for run in runs if run.over]
    return {
        "how": said.HOW,
        "levels": [{"name": each.name, "hearts": each.hearts} for each in LEVELS.values()],
        "starters": [
            {"key": key, "name": each.name, "about": each.about, "die": each.die}
            | {"locked": dealing.why_locked(key, wins)}
            for key, each in STARTERS.items()
        ],
        "monsters": _monsters(),
        "level": invited.level if invited else min(over[0].level, len(LEVELS)) if over else 1,
        "invited": invited and dealing.starter_of(invited),
        "going": [{"id": r.id, "heading": said.fight_after(r.beaten)} for r in runs if not r.over],
        "last": over[0].id if over else None,
    }


def standing(run: Adventure, pig: int, ended: Record | None = None) -> Json:
    """A run now. `ended` is a try that the latest step has finished."""
    fight, game = len(run.fights) - (not run.offer), ended or run.going
    offer = run.offer or run.fights[-1].offer
    return {
        "id": run.id,
        "name": run.setup.name,
        "pig": pig,
        "seq": len(run.events),
        "fingerprint": run.setup.dice.fingerprint,
        "hearts": [run.hearts, run.setup.hearts],
        "die": run.die,
        "beaten": run.scores[0],
        "monsters": _monsters(),
        "heading": said.heading(run),
        "how": [*said.HOW, *said.unusual(offer, run.die)],
        "rival": {"die": offer.rival_die, "goal": offer.goal}
        | {"habit": said.habit(fight, offer.habit)},
        "offers": run.offer and _offers(run.offer, run.die),
        "game": game and _game(game, pig),
        "rules": game and words.explain_game(game.setup, game.game),
        "outcome": ended and said.outcome(run),
        "over": run.over,
    }


def ending(run: Adventure, prize: Text | None) -> Json:
    """All that a finished run shows before the solver has spoken."""
    return {
        "headline": said.headline(run),
        "prize": prize,
        "losses": [fight.losses for fight in run.fights],
        "share": said.share(run),
        "code": link.code_of(run),
    }


def truth(judged: "Truth", checked: Verdict) -> Json:
    """The worth of every offer, and luck against play."""
    dice = judged.run.setup.dice
    return {
        "character": said.character(judged),
        "best": said.best_trades(judged),
        "worth": said.WORTH,
        "figures": paragraph(said.luck_and_play(judged), TOTALS),
        "dice": {"ok": checked.ok, "verdict": checked.message, "moved": bool(dice.moved)},
        "fights": [
            {
                "tries": said.tries(fight),
                "die": fight.offer.rival_die,
                "choices": [
                    {"name": name, "die": die, "changed": said.changed(fight.had, die)}
                    | {"worth": worth, "shown": shown, "taken": taken, "best": best}
                    for name, die, worth, shown, taken, best in said.choices(fight, worths)
                ],
            }
            for fight, worths in zip(judged.run.fights, judged.trades, strict=True)
        ],
    }


def _monsters() -> list[Json]:
    return [{"name": each.name, "look": look_of(each.bot.spec)} for each in MONSTERS]


def _offers(offer: Offer, had: Die) -> list[Json]:
    return [
        {"name": said.trade_name(trade), "die": die}
        | {"changed": said.changed(had, die), "changes": said.changes(had, die)}
        | {"effects": effects([face for face in die if face not in had and isinstance(face, str)])}
        for trade, die in zip(offer.trades, offer.offers, strict=True)
    ]


def _game(game: Record, pig: int) -> Json:
    return TurnsView(Turns.resumed(Turns.on_one_device(game.setup, [pig, None]).room, game)).of()
