"""Runs of puzzles. A run is stored from its first answer on, so it goes on after a reload."""

import secrets
from dataclasses import dataclass
from functools import partial

from pigpig.engine import Move
from pigpig.presenter import puzzles as said
from pigpig.presenter.room_json import Json
from pigpig.presenter.wardrobe import announcement
from pigpig.record.run import MAX_SEED, Run
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.calls import Call, Route
from pigpig.service.routes.players import Named, named
from pigpig.store import Database
from pigpig.store.runs import RunStore
from pigpig.table.puzzles import RULES, puzzle
from pigpig.table.wardrobe import Feats, newly_earned

_new_runs = limits.Allowance(limits.PRIVATE_ROOMS_AN_HOUR)


@dataclass
class Answer:
    name: str
    seed: int
    solved: int
    move: Move


async def start(call: Call) -> Json:
    """The next puzzle of the player's run, or the first of a new one."""
    owner, name = call.owner, (await named(call, call.body(Named).name)).name

    def read(database: Database) -> tuple[Run | None, int]:
        runs = RunStore(database, owner)
        return runs.unfinished(name, RULES), runs.best(name, RULES)

    run, best = await call.backend.storage.read(read)
    return await _asking(call, run or Run.new(name, RULES, secrets.randbelow(MAX_SEED)), best)


async def answer(call: Call) -> Json:
    """Judge an answer, and give the next puzzle unless the run is over."""
    owner, body = call.owner, call.body(Answer)
    fresh = Run.new((await named(call, body.name)).name, RULES, body.seed)

    def read(database: Database) -> tuple[Run | None, int]:
        runs = RunStore(database, owner)
        return runs.find(fresh.name, RULES, fresh.seed), runs.best(fresh.name, RULES, fresh.seed)

    stored, earlier = await call.backend.storage.read(read)
    run = stored or fresh
    if run.over or run.solved != body.solved:
        raise Refused(409, "stale", "That puzzle has been answered already.")
    if stored is None and not _new_runs.take(call.address):
        raise Refused(429, "too_many", "Too many new runs. Wait a little and try again.")
    asked = await call.backend.jobs.short(RULES, partial(puzzle, RULES, run.seed, run.solved))
    right = body.move == asked.odds.best
    after = run.after(right)

    def save(database: Database) -> None:
        RunStore(database, owner).save(after)

    await call.backend.storage.write(save)
    best = max(earlier, run.solved)
    prizes = announcement(newly_earned(Feats(run=best), Feats(run=after.solved)))
    return {
        "right": right,
        "verdict": said.verdict(asked, right),
        "why": said.why(asked),
        "chances": said.chances(asked),
        "lines": [said.ending(after, earlier)] if after.over else prizes,
        "next": None if after.over else await _asking(call, after, max(best, after.solved)),
    }


async def _asking(call: Call, run: Run, best: int) -> Json:
    game = (await call.backend.jobs.short(RULES, partial(puzzle, RULES, run.seed, run.solved))).game
    return {
        "seed": run.seed,
        "solved": run.solved,
        "best": best,
        "goal": RULES.goal,
        "setting": said.setting(run),
        "question": said.question(game),
        "scores": game.scores,
        "turn": game.turn,
    }


ROUTES = [
    Route("POST", "/page/puzzles/start", start),
    Route("POST", "/page/puzzles/answer", answer),
]
