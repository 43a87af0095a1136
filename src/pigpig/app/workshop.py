"""The routes that keep each player's bot. Only the app has a workshop, and so only it has these."""

from pigpig.service.calls import Call, route
from pigpig.service.routes.players import named
from pigpig.store.workshops import Work, WorkshopStore

_BODY_BYTES = 16 << 20  # More than `localStorage`, where a release kept the code, can hold.


@route("POST /page/workshop")
async def work(call: Call, name: str) -> dict[str, object]:
    """A player's code, or null if they have not begun, and their steps done."""
    player = await named(call, name)
    found = await call.read(lambda db: WorkshopStore(db, call.owner).find(player.name))
    return {"code": found.code, "done": found.done} if found else {"code": None, "done": 0}


@route("POST /page/workshop/save", body_bytes=_BODY_BYTES)
async def save(call: Call, name: str, code: str | None, done: int) -> dict[str, object]:
    """Keep a player's code and steps done. With no code, they start again."""
    owner, player = call.owner, await named(call, name)
    if code is None:
        await call.write(lambda db: WorkshopStore(db, owner).delete(player.name))
    else:
        await call.write(lambda db: WorkshopStore(db, owner).save(Work(player.name, code, done)))
    return {}
