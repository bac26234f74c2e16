"""The TCP connections that a listener holds: it caps them, and drops those that say nothing."""

import asyncio
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from lan_node.protocol import limits

RETRY = {"Retry-After": "5"}


def headroom(most: int) -> int:
    """The part of a listener's connections that is kept from long requests, to answer others with."""
    return max(1, most // 32)


class Accepted:
    """A connection is busy from the end of a request until its answer, and otherwise idle."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._idle: dict[TcpConnection, asyncio.TimerHandle] = {}  # the longest idle first
        self._busy: set[TcpConnection] = set()

    def add(self, connection: "TcpConnection") -> None:
        self._set_idle(connection, limits.FIRST_REQUEST)
        if len(self._idle) + len(self._busy) > self._most:
            self._drop(next(iter(self._idle)))

    def remove(self, connection: "TcpConnection") -> None:
        self._busy.discard(connection)
        if timer := self._idle.pop(connection, None):
            timer.cancel()

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if len(self._busy) >= self._most - headroom(self._most):
            raise web.HTTPServiceUnavailable(headers=RETRY)
        connection, answered = TcpConnection.of(request), False

        def arrived() -> None:
            if connection in self._idle and not answered:
                self.remove(connection)
                self._busy.add(connection)

        request.content.on_eof(arrived)  # a body that never ends must not hold a place
        try:
            return await handler(request)
        finally:
            answered = True
            if connection in self._busy:
                self._set_idle(connection, limits.NEXT_REQUEST)

    def _set_idle(self, connection: "TcpConnection", seconds: float) -> None:
        self.remove(connection)
        self._idle[connection] = asyncio.get_running_loop().call_later(seconds, self._drop, connection)

    def _drop(self, connection: "TcpConnection") -> None:
        self.remove(connection)
        connection.transport.abort()


class TcpConnection(asyncio.Protocol):
    """Stands between a socket and aiohttp, which tells of neither a connection's end nor its bytes."""

    transport: asyncio.Transport

    def __init__(self, accepted: Accepted, http: asyncio.Protocol) -> None:
        self._accepted = accepted
        self._http = http
        self._most_unread: int | None = None
        self._unread = 0
        self._stopped = False

    @staticmethod
    def of(request: web.Request) -> "TcpConnection":
        connection = request.transport.get_protocol() if request.transport else None
        if not isinstance(connection, TcpConnection):
            raise web.HTTPBadRequest  # the client has gone already
        return connection

    def limit_unread(self, most: int) -> None:
        """Ends the connection once it has sent so many bytes more than `read` was told of.

        A WebSocket can send bytes that never make a message, such as empty fragments, and they cost time too.
        """
        self._most_unread = most

    def read(self, size: int) -> None:
        self._unread = max(0, self._unread - size)

    def stop_reading(self) -> None:
        """For good, though what has been written is still delivered."""
        self._stopped = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._accepted.add(self)

    def data_received(self, data: bytes) -> None:
        if self._stopped:
            self.transport.pause_reading()
            return
        if self._most_unread is not None:
            self._unread += len(data)
            if self._unread > self._most_unread:
                self.transport.abort()
                return
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def connection_lost(self, error: Exception | None) -> None:
        self._accepted.remove(self)
        self._http.connection_lost(error)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
