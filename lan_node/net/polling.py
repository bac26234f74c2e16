"""The protocol's frames over plain HTTP requests, for a browser whose WebSockets will not open."""

import asyncio
import hmac
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web

from lan_node.protocol import limits
from lan_node.protocol.encrypted import EncryptedSocket
from lan_node.protocol.links import Endpoint
from lan_node.protocol.noise import Handshake, NoiseError, encrypted_size
from lan_node.protocol.transport import Socket
from tichu_core.host.tasks import BackgroundTasks

# A page that has lost its host asks the successors, which are other origins. There are no cookies.
_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
_PREFLIGHT = {**_HEADERS, "Access-Control-Allow-Methods": "DELETE"}


class PolledSocket:
    def __init__(self, request: web.Request, secret: bytes = b"") -> None:
        """With a `secret`, each request must prove that its sender knows it."""
        self.peer = request.remote or ""
        self.local = Endpoint(*(request.get_extra_info("sockname") or ("", 0))[:2])
        self.unsent = 0
        self.closed = False
        self._secret = secret
        self._requests: Counter[str] = Counter()  # by method
        self._incoming: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._outgoing: list[bytes] = []
        self._ready = asyncio.Event()

    def send(self, data: bytes) -> None:
        if not self.closed:
            self._outgoing.append(data)
            self.unsent += len(data)
            self._ready.set()

    async def receive(self) -> bytes:
        if self.closed or (data := await self._incoming.get()) is None:
            raise ConnectionError
        return data

    def close(self, reason: str = "") -> None:
        self.closed = True
        self._incoming.put_nowait(None)
        self._ready.set()

    def accept_proof(self, method: str, proof: str) -> bool:
        """Whether it is the proof for that method's next request. A listener sees it, so it is good once."""
        if not self._secret:
            return not proof
        expected = hmac.digest(self._secret, f"{method} {self._requests[method]}".encode(), "sha256")
        if accepted := proof.isascii() and hmac.compare_digest(expected[:16].hex(), proof):
            self._requests[method] += 1
        return accepted

    def put(self, data: bytes) -> None:
        """A frame from the client, which must not send faster than the host reads."""
        if self._incoming.qsize() >= limits.POLLED_BACKLOG:
            self.close()
        elif not self.closed:
            self._incoming.put_nowait(data)

    async def take(self) -> list[bytes]:
        """The frames for the client, once there are any; none if the socket is closed."""
        while not (self._outgoing or self.closed):
            self._ready.clear()
            await self._ready.wait()
        taken, self._outgoing, self.unsent = self._outgoing, [], 0
        return taken


class Polling:
    def __init__(self, serve: Callable[[Socket], Awaitable[None]]) -> None:
        self._serve = serve
        self._sockets: dict[str, PolledSocket] = {}
        self._tasks = BackgroundTasks()

    def add_to(self, app: web.Application) -> None:
        """Before `Routes.add_to`."""
        app.router.add_post("/poll", self._open)
        app.router.add_post("/poll/noise", self._open_encrypted)
        app.router.add_route("*", "/poll/{id}", self._exchange)
        app.router.add_route("*", "/poll/{id}/{proof}", self._exchange)
        app.on_shutdown.append(lambda _: self._tasks.finish(0))

    async def _open(self, request: web.Request) -> web.Response:
        socket = PolledSocket(request)
        return web.Response(text=self._start(socket, socket), headers=_HEADERS)

    async def _open_encrypted(self, request: web.Request) -> web.Response:
        first, secret = await request.clone(client_max_size=limits.FRAME_SIZE).read(), secrets.token_bytes(32)
        try:
            second, channel = Handshake().answer(first, secret)
        except NoiseError:
            raise web.HTTPBadRequest(headers=_HEADERS) from None
        socket = PolledSocket(request, secret)
        opened = {"id": self._start(socket, EncryptedSocket(socket, channel)), "handshake": second}
        return web.Response(body=msgspec.msgpack.encode(opened), headers=_HEADERS)

    def _start(self, polled: PolledSocket, served: Socket) -> str:
        if len(self._sockets) >= limits.CONNECTIONS:
            raise web.HTTPServiceUnavailable(headers=_HEADERS)
        id = secrets.token_hex(16)
        self._sockets[id] = polled
        self._tasks.start(self._run(id, served))
        return id

    async def _run(self, id: str, socket: Socket) -> None:
        try:
            await self._serve(socket)
            await asyncio.sleep(limits.SILENCE)  # for the client to fetch the last frames
        finally:
            self._sockets.pop(id).close()

    async def _exchange(self, request: web.Request) -> web.Response:
        if request.method == "OPTIONS":
            return web.Response(headers=_PREFLIGHT)
        socket = self._sockets.get(request.match_info["id"])
        if socket is None:
            raise web.HTTPGone(headers=_HEADERS)
        if not socket.accept_proof(request.method, request.match_info.get("proof", "")):
            raise web.HTTPForbidden(headers=_HEADERS)
        if request.method == "POST":
            socket.put(await request.clone(client_max_size=encrypted_size(limits.VOTE_SIZE) + 1).read())
            return web.Response(headers=_HEADERS)
        if request.method == "GET" and (frames := await socket.take()):
            return web.Response(body=msgspec.msgpack.encode(frames), headers=_HEADERS)
        socket.close()
        raise web.HTTPGone(headers=_HEADERS)
