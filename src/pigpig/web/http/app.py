"""The application: the service's routes, the feed and the page's files, behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp

from pigpig.engine import PigError
from pigpig.messages import _
from pigpig.room.refusal import Refused
from pigpig.service import calls, keys, limits
from pigpig.service.backend import Backend
from pigpig.service.calls import Call, Service
from pigpig.service.encoding import Raw
from pigpig.service.refusals import no_route, refusal, too_big
from pigpig.service.routes import ROUTES
from pigpig.web.addresses import Addresses, qr_drawing
from pigpig.web.build import Build
from pigpig.web.http.answers import answer, language_of, refusing
from pigpig.web.http.feed import Feeds
from pigpig.web.http.files import file_routes
from pigpig.web.http.guard import Guard, address_of
from pigpig.web.http.once import Once
from pigpig.web.jobs import ProcessJobs
from pigpig.web.storage import FileStorage

COOKIE_SECONDS = 400 * 24 * limits.HOUR  # The most that browsers allow. Each visit renews it.


def create_app(addresses: Addresses, build: Build | None = None) -> ASGIApp:
    """The application. Raises `CannotWrite` or `Damaged` if the saved games cannot be used."""
    storage, jobs = FileStorage(), ProcessJobs()
    service = Service(Backend(storage, jobs))
    uploads, once = asyncio.Semaphore(limits.BACKUPS_AT_ONCE), Once()

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        async with aclosing(storage), aclosing(jobs), service.rooms.running():
            yield

    def endpoint(route: calls.Route) -> Route:
        async def respond(request: Request) -> Response:
            raw = await _body(request, route.body_bytes)
            work = partial(route.answer, _call(service, request, raw))
            return answer(request, await once.answer(request, raw, work), route.status)

        async def respond_to_few(request: Request) -> Response:
            if uploads.locked():
                raise Refused(503, "busy", _("Other backups are being added. Try again soon."))
            async with uploads:
                return await respond(request)

        large = route.body_bytes > limits.BODY_BYTES
        return Route(route.path, respond_to_few if large else respond, methods=[route.method])

    def home_for(request: Request) -> tuple[str, bool]:
        return addresses.home(request.scope["scheme"], request.headers.get("host", ""))

    async def address(request: Request) -> Response:
        home, reachable = home_for(request)
        return answer(request, {"home": home, "reachable": reachable})

    async def invitation(request: Request) -> Response:
        call = _call(service, request)
        room = (await call.any_room()).state.room
        home, reachable = home_for(request)
        link, founder = f"{home}/#{room.code}", room.people and room.people[0].key
        secret = f"/{keys.screen_token(room)}" if call.key and call.key == founder else ""
        ways = {"link": link, "screen": f"#{room.code}/watch{secret}", "qr": qr_drawing(link)}
        return answer(request, ways | {"reachable": reachable})

    routes: list[BaseRoute] = [
        # They are tried in turn, and most requests are moves.
        *map(endpoint, sorted(ROUTES, key=lambda route: not route.path.endswith("/moves"))),
        WebSocketRoute("/api/rooms/{code}/feed", Feeds(service.rooms).serve),
        Route("/page/rooms/{code}/invitation", invitation),
        Route("/page/address", address),
        Route("/page/browser", _browser, methods=["POST"]),
        *file_routes(build),
    ]
    errors = Refused, PigError, HTTPException, ClientDisconnect, Exception
    app = Starlette(
        routes=routes, exception_handlers=dict.fromkeys(errors, _refuse), lifespan=lifespan
    )
    app.router.redirect_slashes = False
    sizes = {route.path: route.body_bytes for route in ROUTES if route.method == "POST"}
    return Guard(app, addresses, sizes, build)


async def _body(request: Request, limit: int) -> bytearray:
    raw = bytearray()
    if request.method == "POST":
        async for chunk in request.stream():
            raw += chunk
            if len(raw) > limit:
                raise too_big(limit)
    return raw


def _call(service: Service, request: Request, raw: Raw = "") -> Call:
    address = address_of(request)
    return Call(service, request.path_params, _token(request), address, raw, language_of(request))


def _token(request: Request) -> str | None:
    scheme, _space, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


async def _browser(request: Request) -> Response:
    """Keep a browser's token in a cookie too. Safari drops what a script stored after a week."""
    name = f"pigpig-{request.url.port or 0}"  # Cookies, unlike storage, are shared between ports.
    token = (_token(request) or request.cookies.get(name) or keys.new_token())[:200]
    response, secure = answer(request, {"token": token}), request.url.scheme == "https"
    keep: dict[str, Any] = {"path": request.url.path, "httponly": True, "samesite": "strict"}
    response.set_cookie(name, token, COOKIE_SECONDS, secure=secure, **keep)
    return response


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=405):
            error = Refused(405, "wrong_method", _("This route does not take that method."))
        case HTTPException():
            error = no_route()
        case ClientDisconnect():
            error = Refused(400, "bad_body", _("The body was cut short."))
    return refusing(request, refusal(error))
