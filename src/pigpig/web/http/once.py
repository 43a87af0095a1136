"""A request that carries an `Idempotency-Key` is done once, however often it is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Any

from starlette.requests import Request

from pigpig.messages import _
from pigpig.room.refusal import Refused
from pigpig.service import limits

SHORTEST = 16  # An answer may hold a token, so its key must be hard to guess.


class Once:
    """The latest answers. A refusal changed nothing, so it is not kept."""

    def __init__(self) -> None:
        self._answers: dict[bytes, asyncio.Future[Any]] = {}

    async def answer(
        self, request: Request, body: bytearray, work: Callable[[], Awaitable[object]]
    ) -> object:
        """What the work returns, or what it returned for this very request before."""
        key = request.headers.get("idempotency-key")
        if key is None or request.method != "POST":
            return await work()
        if len(key) < SHORTEST:
            said = _("An Idempotency-Key needs {count} or more random characters.", count=SHORTEST)
            raise Refused(400, "bad_input", said)
        asker = key, request.scope["path"], request.headers.get("authorization")
        id = sha256(ascii(asker).encode() + body).digest()
        if (task := self._answers.get(id)) is None:
            task = self._answers[id] = asyncio.ensure_future(work())
            if len(self._answers) > limits.ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        try:
            return await asyncio.shield(task)
        except Exception:
            self._answers.pop(id, None)
            raise
