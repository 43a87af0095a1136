"""Listening on a port."""

import errno
import os
import socket
import sys
from contextlib import suppress

import uvicorn

from pigpig.engine import PigError
from pigpig.service import limits
from pigpig.web.addresses import Addresses
from pigpig.web.build import Build
from pigpig.web.http.app import create_app
from pigpig.web.http.protocols import HttpProtocol, SocketProtocol

THIS_MACHINE = "127.0.0.1,::1,::ffff:127.0.0.1"  # Whence a proxy's forwarded address is believed.


class PortTaken(PigError):
    """Another program is listening on the port."""


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Raises `PortTaken`, or `PigError` for an address that is not ours."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's delay off only if the protocol is named.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "linux":  # Elsewhere it would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except (OSError, TypeError, ValueError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortTaken(f"Port {port} is in use. Choose another with --port.") from None
        reason = getattr(error, "strerror", None) or error
        raise PigError(
            f"Cannot listen on {host!r:.60}, port {port}: {reason}. Check --host and --port."
        ) from None
    return listener


def create_server(addresses: Addresses, app: Build | None = None) -> uvicorn.Server:
    """A server, ready to `run` on a listening socket. Raises `CannotWrite` or `Damaged`."""
    allow_many_files()
    config = uvicorn.Config(
        create_app(addresses, app),
        # Windows' usual loop stops listening after one failed accept (CPython issue 93821).
        loop="winloop:new_event_loop" if sys.platform == "win32" else "asyncio",
        http=HttpProtocol,
        ws=SocketProtocol,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        ws_ping_timeout=20,
        limit_concurrency=limits.CONNECTIONS,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", THIS_MACHINE),
        lifespan="on",
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
    )
    return uvicorn.Server(config)


def allow_many_files() -> None:
    """Raise this process's limit on open files, which is as low as 256 on some systems."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (4096, 10_240, limits.CONNECTIONS + 100):
            with suppress(ValueError, OSError):
                if 0 <= now < wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
