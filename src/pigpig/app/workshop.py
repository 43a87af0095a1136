"""The routes that keep each player's bot. Only the app has a workshop, and so only it has these."""

from dataclasses import dataclass

from pigpig.service.calls import Call, Route
from pigpig.service.routes.players import Named, named
from pigpig.store import Database
from pigpig.store.workshops import Work, WorkshopStore

_BODY_BYTES = 16 << 20  # More than `localStorage`, where a release kept the code, can hold.


@dataclass
class Saved:
    name: str
    code: str | None
    done: int


async def work(call: Call) -> dict[str, object]:
    """A player's code, or null if they have not begun, and their steps done."""
    owner, name = call.owner, (await named(call, call.body(Named).name)).name
    found = await call.backend.storage.read(lambda db: WorkshopStore(db, owner).find(name))
    return {"code": found.code, "done": found.done} if found else {"code": None, "done": 0}


async def save(call: Call) -> dict[str, object]:
    """Keep a player's code and steps done. With no code, they start again."""
    owner, body = call.owner, call.body(Saved)
    name = (await named(call, body.name)).name

    def keep(database: Database) -> None:
        if body.code is None:
            WorkshopStore(database, owner).delete(name)
        else:
            WorkshopStore(database, owner).save(Work(name, body.code, body.done))

    await call.backend.storage.write(keep)
    return {}


ROUTES = [
    Route("POST", "/page/workshop", work),
    Route("POST", "/page/workshop/save", save, body_bytes=_BODY_BYTES),
]
