"""The application: the service's routes, the feed and the page's files, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path

from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from pigpig.engine import PigError
from pigpig.presenter.refusal import Refused
from pigpig.service import api, calls, keys, limits, page
from pigpig.service.backend import Backend
from pigpig.service.refusals import refusal
from pigpig.service.rooms import Rooms
from pigpig.web.addresses import Addresses, qr_drawing
from pigpig.web.http.feed import Feeds
from pigpig.web.http.guard import Guard
from pigpig.web.http.messages import answer, parse, refusing, too_big
from pigpig.web.jobs import ProcessJobs
from pigpig.web.storage import FileStorage

STATIC = Path(__file__).parents[1] / "static"


def create_app(addresses: Addresses) -> ASGIApp:
    """The application. Raises `CannotWrite` or `Damaged` if the saved games cannot be used."""
    storage, jobs = FileStorage(), ProcessJobs()
    rooms = Rooms(Backend(storage, jobs, to_json))

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        async with aclosing(storage), aclosing(jobs), rooms.running():
            yield

    def endpoint(route: calls.Route) -> Route:
        async def respond(request: Request) -> Response:
            return answer(await route.answer(await _call(rooms, request)), route.status)

        return Route(route.path, respond, methods=[route.method])

    async def invitation(request: Request) -> Response:
        live = await (await _call(rooms, request)).room()
        home, reachable = addresses.home(request.scope["scheme"], request.headers.get("host", ""))
        link = f"{home}/#{live.state.room.code}"
        return answer({"link": link, "reachable": reachable, "qr": qr_drawing(link)})

    routes: list[BaseRoute] = [
        *map(endpoint, api.ROUTES + page.ROUTES),
        WebSocketRoute("/api/rooms/{code}/feed", Feeds(rooms).serve),
        Route("/page/rooms/{code}/invitation", invitation),
        Route("/", StaticFiles(directory=STATIC, html=True), methods=["GET"]),
        Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
    ]
    errors = Refused, PigError, HTTPException, ClientDisconnect, Exception
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys(errors, _refuse), lifespan=lifespan
    )
    app.router.redirect_slashes = False
    return Guard(app, addresses)


async def _call(rooms: Rooms, request: Request) -> calls.Call:
    raw = b""
    if request.method == "POST":
        async for chunk in request.stream():
            raw += chunk
            if len(raw) > limits.BODY_BYTES:
                raise too_big()
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    key = keys.key_of(token.strip()) if scheme.lower() == "bearer" and token.strip() else None
    address = request.client.host if request.client else ""
    return calls.Call(rooms, request.path_params, key, address, partial(parse, raw))


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=405):
            error = Refused(405, "wrong_method", "This route does not take that method.")
        case HTTPException():
            error = Refused(error.status_code, "no_route", "There is nothing at this address.")
        case ClientDisconnect():
            error = Refused(400, "bad_body", "The body was cut short.")
    return refusing(refusal(error))
