"""The files that a browser loads: the server's own page, or a built app."""

import asyncio
import gzip
import mimetypes
import re
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from pigpig.languages import catalogues, for_the_page
from pigpig.web.build import PAGE, WORKER, Build
from pigpig.web.http.answers import answer

STATIC = Path(__file__).parents[2] / "page"
PIECE = 64 * 1024  # Bytes sent between two turns of the rooms, and held for each slow phone.

_TYPES = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}
# A browser that has the app goes on showing it until its service worker is removed.
_RETIRING_WORKER = """
onactivate = () => registration.unregister();
onmessage = ({ source }) => registration.unregister().then(() => source.postMessage("retired"));
"""


def file_routes(app: Build | None) -> list[BaseRoute]:
    """The routes for this app, or with none for the server's page."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)  # Windows' registry often has these wrong.
    if app:
        files = AppFiles(app)
        tops = {re.sub("/.*", "/{rest:path}", path) for path in ("", *app.files)}
        return [Route(f"/{top}", files, methods=["GET"]) for top in sorted(tops)]
    return [
        Route("/", StaticFiles(directory=STATIC, html=True), methods=["GET"]),
        Route("/static/languages.json", lambda request: answer(request, list(catalogues()))),
        Route("/static/languages/{tag}.json", _sentences, middleware=[Middleware(GZipMiddleware)]),
        Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
        Route(f"/{WORKER}", lambda request: Response(_RETIRING_WORKER, media_type=_TYPES[".js"])),
    ]


class AppFiles:
    """Serves a build from memory. It is compressed once: a class fetches it while others play."""

    def __init__(self, app: Build) -> None:
        self._files, self._tag = app.files, f'W/"{app.version}"'
        self._turnstile = asyncio.Lock()
        self._gzipped = {
            path: gzip.compress(content, 6)
            for path, content in app.files.items()
            if not path.endswith((".bin", ".png"))  # They are compressed already.
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, asked = scope["path"][1:] or PAGE, Headers(scope=scope)
        if path not in self._files:
            raise HTTPException(404)
        await self._wait_turn()
        headers = {"etag": self._tag, "vary": "Accept-Encoding"}
        if asked.get("if-none-match") == self._tag:
            await Response(None, 304, headers)(scope, receive, send)
            return
        content = self._files[path]
        if path in self._gzipped and "gzip" in asked.get("accept-encoding", ""):
            content, headers["content-encoding"] = self._gzipped[path], "gzip"
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        head = Response(content, 200, headers, kind).raw_headers
        await send({"type": "http.response.start", "status": 200, "headers": head})
        for start in range(0, len(content), PIECE):
            if start:
                await self._wait_turn()
            piece = content[start : start + PIECE]
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})

    async def _wait_turn(self) -> None:
        """One piece goes out in each turn of the loop, so that a move never queues behind many."""
        async with self._turnstile:
            await asyncio.sleep(0)


def _sentences(request: Request) -> Response:
    return answer(request, for_the_page(request.path_params["tag"]))
