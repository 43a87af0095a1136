"""The page's files, read once. No request ever names a path on the disk."""

import gzip
from collections.abc import Awaitable, Callable
from hashlib import sha256
from pathlib import Path

from fastapi import Request, Response
from starlette.routing import Route

FOLDER = Path(__file__).with_name("static")

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def files() -> dict[str, tuple[bytes, str]]:
    """The content and type of each file, by its address."""
    found = {
        f"/static/{path.relative_to(FOLDER).as_posix()}": (path.read_bytes(), _TYPES[path.suffix])
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in _TYPES
    }
    return {"/": found.pop("/static/index.html"), **found}


def routes() -> list[Route]:
    """A route for each file."""
    return [Route(address, _sender(*file)) for address, file in files().items()]


def _sender(content: bytes, kind: str) -> Callable[[Request], Awaitable[Response]]:
    headers = {"etag": f'W/"{sha256(content).hexdigest()[:16]}"', "vary": "accept-encoding"}
    packed = gzip.compress(content)

    async def send(request: Request) -> Response:
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed, 200, headers | {"content-encoding": "gzip"}, kind)
        return Response(content, 200, headers, kind)

    return send
