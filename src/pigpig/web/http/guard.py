"""What every request passes first: Host, Origin, version and size. Answers get strict headers."""

from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pigpig.messages import _, paragraph
from pigpig.room.refusal import Refused
from pigpig.service import limits
from pigpig.service.refusals import too_big
from pigpig.web.addresses import Addresses
from pigpig.web.build import Build
from pigpig.web.http.answers import refusing

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_SERVE = "pigpig serve --url ADDRESS"
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache, private"),
]


class Guard:
    """ASGI middleware. A request with no Origin comes from a script, and is let through."""

    def __init__(
        self, app: ASGIApp, addresses: Addresses, body_bytes: Mapping[str, int], build: Build | None
    ) -> None:
        self._app, self._addresses, self._body_bytes = app, addresses, body_bytes
        self._version = build.version.encode() if build else None
        policy = f"{build.policy}; frame-ancestors 'none'" if build else POLICY
        self._headers = [(b"content-security-policy", policy.encode()), *_HEADERS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        refused = None if scope["type"] == "lifespan" else self._check(scope)
        if refused is None:
            await self._app(scope, receive, send_strictly if scope["type"] == "http" else send)
        elif scope["type"] == "http":
            await refusing(HTTPConnection(scope), refused)(scope, receive, send_strictly)
        else:
            await send({"type": "websocket.close"})  # Before the handshake, this is a 403.

    def _check(self, scope: Scope) -> Refused | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"localhost").decode("latin-1")
        if not self._addresses.answers_to(host):
            fix = _("Use its IP address, or start it with: {command}", command=_SERVE)
            return Refused(
                403, "wrong_host", paragraph(_("The server does not go by that name."), fix)
            )
        origin = headers.get(b"origin")
        if origin is not None and not self._addresses.allows(origin.decode("latin-1"), host):
            fix = _("Behind a proxy, start it with: {command}", command=_SERVE)
            return Refused(
                403, "wrong_origin", paragraph(_("Other sites may not use this server."), fix)
            )
        if headers.get(b"pigpig-app", self._version) != self._version:
            said = _("The server has another version of Pig Pig. This page will now load it.")
            return Refused(409, "other_version", said)
        length = headers.get(b"content-length", b"").lstrip(b"0")[:20]
        limit = self._body_bytes.get(scope["path"], limits.BODY_BYTES)
        return too_big(limit) if length.isdigit() and int(length) > limit else None


def address_of(request: HTTPConnection) -> str:
    """What a request's limits are counted against."""
    return _site(request.client.host[:100]) if request.client else ""


@lru_cache(4096)
def _site(host: str) -> str:
    """With IPv6, one home or school has a whole /48 to choose its addresses from."""
    try:
        address = ip_address(host)
    except ValueError:  # What a proxy forwarded is no address, and must not buy an allowance.
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 48), strict=False))
    return host
