"""An aiohttp WebSocket, of a server or a client, as a `Socket` whose `send` never waits."""

import asyncio
import contextlib
from collections import deque
from typing import Any

from aiohttp import ClientError, ClientWebSocketResponse, WSCloseCode, WSMsgType, web

from lan_node.net.accepted import TcpConnection
from lan_node.protocol import limits
from lan_node.protocol.links import Endpoint
from tichu_core.host.rate_limit import RateLimit
from tichu_core.rules.refusal import Refusal

CLOSE_TIMEOUT = 6.0  # seconds in which a lossy network may still deliver the last frames
_HEADERS = 64  # bytes that a message may take beside its data, even in a few fragments
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)


class WebSocket:
    """`run` does the writing, and must run for as long as the socket is in use."""

    def __init__(self, socket: "web.WebSocketResponse | ClientWebSocketResponse[Any]", peer: str) -> None:
        self.peer = peer
        self.local = Endpoint(*(socket.get_extra_info("sockname") or ("", 0))[:2])
        self._socket = socket
        self._queue: deque[bytes] = deque()
        self._queued = 0
        self._changed = asyncio.Event()
        self._close_reason: str | None = None
        self._deadline: asyncio.Timeout | None = None

    @property
    def unsent(self) -> int:
        return self._queued

    def send(self, data: bytes) -> None:
        if self._close_reason is None:
            self._queue.append(data)
            self._queued += len(data)
            self._changed.set()

    async def receive(self) -> bytes | str:
        message = await self._socket.receive()
        if message.type not in _DATA:
            raise ConnectionError
        data: bytes | str = message.data
        return data

    def close(self, reason: str = "") -> None:
        if self._close_reason is None:
            self._close_reason = reason
            self._changed.set()
            if self._deadline:
                self._deadline.reschedule(asyncio.get_running_loop().time() + CLOSE_TIMEOUT)

    async def run(self) -> None:
        """Returns once the socket is closed or broken."""
        try:
            with contextlib.suppress(OSError, ClientError):
                async with asyncio.timeout(None) as self._deadline:
                    await self._write()
        finally:
            self._deadline = None

    async def _write(self) -> None:
        while self._close_reason is None or self._queue:
            await self._changed.wait()
            self._changed.clear()
            while self._queue:
                await self._socket.send_bytes(self._queue[0])
                self._queued -= len(self._queue.popleft())
        # aiohttp waits for the other end's closing frame only if nobody is still in `receive`.
        await asyncio.sleep(0.01)
        code = WSCloseCode.POLICY_VIOLATION if self._close_reason else WSCloseCode.OK
        await self._socket.close(code=code, message=self._close_reason.encode())


class AcceptedWebSocket(WebSocket):
    """A server's end, for which aiohttp's `autoping` and compression must be off."""

    def __init__(self, socket: web.WebSocketResponse, peer: str, tcp: TcpConnection) -> None:
        super().__init__(socket, peer)
        self._tcp = tcp
        self._frames = bytearray()  # that were sent in this turn of the loop
        self._loop = asyncio.get_running_loop()
        self._pings = RateLimit(1 / limits.PING_RATE, limits.PING_BURST)

    @property
    def unsent(self) -> int:
        return len(self._frames) + self._tcp.transport.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        """Straight to the transport: aiohttp sends only from a task, and waking one costs as much again."""
        if self._close_reason is None:
            if not self._frames:  # later, or the reader would interrupt the making of the others' frames
                self._loop.call_soon(self._flush)
            self._frames += _binary_header(len(data)) + data

    def _flush(self) -> None:
        frames, self._frames = self._frames, bytearray()
        if not (self._socket.closed or self._tcp.transport.is_closing()):
            self._tcp.transport.write(frames)

    async def receive(self) -> bytes | str:
        """Raises `Refusal` at too many pings."""
        while True:
            message = await self._socket.receive()
            if message.type not in _DATA and message.type not in (WSMsgType.PING, WSMsgType.PONG):
                raise ConnectionError
            data: bytes | str = message.data
            self._tcp.read(len(data) + _HEADERS)
            if message.type in _DATA:
                return data
            if not self._pings.take(self._loop.time()):
                # Or aiohttp would go on reading them while it waits for the closing frame.
                self._tcp.stop_reading()
                raise Refusal("lan.refusal.too_fast")
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)


def _binary_header(size: int) -> bytes:
    """Of a whole message from a server, by RFC 6455."""
    if size < 126:
        return bytes((0x82, size))
    return b"\x82\x7e" + size.to_bytes(2) if size < 1 << 16 else b"\x82\x7f" + size.to_bytes(8)
