"""Runs of puzzles. A run is stored from its first answer on, so it goes on after a reload."""

import secrets
from functools import partial

from pigpig.engine import Move
from pigpig.judging.puzzles import puzzle
from pigpig.messages import _
from pigpig.presenter import puzzles as said
from pigpig.presenter.room_json import Json
from pigpig.presenter.wardrobe import announcement
from pigpig.record.run import MAX_SEED, Run
from pigpig.room.refusal import Refused
from pigpig.service.calls import Call, route
from pigpig.service.routes.players import named
from pigpig.store.runs import RunStore
from pigpig.table.puzzles import RULES
from pigpig.wardrobe import Feats, newly_earned


@route("POST /page/puzzles/start")
async def start(call: Call, name: str) -> Json:
    """The next puzzle of the player's run, or the first of a new one."""
    name = (await named(call, name)).name
    run = await call.read(lambda db: RunStore(db, call.owner).unfinished(name, RULES))
    best = await call.read(lambda db: RunStore(db, call.owner).best(name, RULES))
    return await _asking(call, run or Run.new(name, RULES, secrets.randbelow(MAX_SEED)), best)


@route("POST /page/puzzles/answer")
async def answer(call: Call, name: str, seed: int, solved: int, move: Move) -> Json:
    """Judge an answer, and give the next puzzle unless the run is over."""
    owner, name = call.owner, (await named(call, name)).name
    fresh = Run.new(name, RULES, seed)
    stored = await call.read(lambda db: RunStore(db, owner).find(name, RULES, seed))
    earlier = await call.read(lambda db: RunStore(db, owner).best(name, RULES, seed))
    run = stored or fresh
    if run.over or run.solved != solved:
        raise Refused(409, "stale", _("That puzzle has been answered already."))
    if stored is None and not call.service.new_runs.take(call.address):
        raise Refused(429, "too_many", _("Too many new runs. Wait a little and try again."))
    asked = await call.jobs.short(RULES, partial(puzzle, RULES, run.seed, run.solved))
    right = move == asked.odds.best
    after = run.after(right)
    await call.write(lambda db: RunStore(db, owner).save(after))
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
    game = (await call.jobs.short(RULES, partial(puzzle, RULES, run.seed, run.solved))).game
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
