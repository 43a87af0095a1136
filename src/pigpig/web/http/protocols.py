"""The limits on a connection that uvicorn has no setting for.

They need its protocol classes, which are not public, so pyproject.toml bounds its version.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from pigpig.files.records import BACKUP_BYTES
from pigpig.service import limits


class _CutWhenStalled(asyncio.Protocol):
    """Cuts a connection that has stopped reading. Merely closing it would wait for ever."""

    transport: asyncio.Transport
    _stall: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = asyncio.get_running_loop().call_later(limits.STALL_TIME, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()
            self._stall = None


class SocketProtocol(_CutWhenStalled, WebSocketsSansIOProtocol):
    """A WebSocket's connection."""


class HttpProtocol(_CutWhenStalled, HttpToolsProtocol):
    """Also cuts a connection whose request is endless, or never comes."""

    _unfinished = 0  # Bytes received since the last whole request.
    _in_body = False
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(0)
        self._set_deadline()

    def data_received(self, data: bytes) -> None:
        steps = self._unfinished // limits.REQUEST_STEP
        self._unfinished += len(data)
        if steps < self._unfinished // limits.REQUEST_STEP and self._unfinished < BACKUP_BYTES:
            self._clear_deadline()  # A large backup is getting on, however slow the Wi-Fi.
        super().data_received(data)
        if self._unfinished:
            self._set_deadline()
        if self._unfinished > limits.HEAD_BYTES and not self._in_body:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._in_body = True  # Too long a body is refused with a 413, and the rest of it dropped.
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._unfinished, self._in_body = 0, False
        self._clear_deadline()
        super().on_message_complete()

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _set_deadline(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(limits.REQUEST_TIME, self.transport.abort)
