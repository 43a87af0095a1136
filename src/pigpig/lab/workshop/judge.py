"""Holds the dice, and tells the page what to ask the bot and what to show."""

import json

from pigpig.bots.code.asking import CRASHES, SECONDS, Fault, too_long
from pigpig.bots.monsters import MONSTERS
from pigpig.lab.workshop import Json
from pigpig.lab.workshop.game import game
from pigpig.lab.workshop.orders import Broke, Orders, fault_order
from pigpig.lab.workshop.steps import FIELDS, STARTER, described
from pigpig.lab.workshop.trial import Trial
from pigpig.presenter.room_json import look_of


class Judge:
    """Does one job at a time: a trial or a game. A new one replaces the last."""

    def __init__(self) -> None:
        self._job: Orders[None] | None = None

    def call(self, message: str) -> str:
        """From `[name, *arguments]` to the job's next order, or null at its end."""
        match json.loads(message):
            case ["course"]:
                return json.dumps(_course())
            case ["trial", source, done]:
                self._job, reply = Trial(done).run(source), None
            case ["game", source, level, first]:
                self._job, reply = game(source, level, first), None
            case ["lost", lost]:  # The page had to end the bot's worker.
                reply = Fault(None, too_long(SECONDS) if lost == "stuck" else CRASHES)
            case ["reply" | "answered", reply]:
                pass
        assert self._job
        try:
            return json.dumps(self._job.send(reply), default=str)  # Sentences, in English.
        except StopIteration:
            return "null"
        except Broke as broke:
            return json.dumps(fault_order(broke.args[0]))


def _course() -> Json:
    monsters = [{"level": m.level, "name": m.name, "look": look_of(m.bot.spec)} for m in MONSTERS]
    return {"starter": STARTER, "fields": FIELDS, "steps": described(), "monsters": monsters}
