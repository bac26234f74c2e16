"""The real network: WebSockets and the page on one port, and zeroconf."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from typing import Self

import aiohttp
from aiohttp import web

from lan_node.discovery import mdns as discovery
from lan_node.discovery.addresses import EVERYWHERE, own_addresses
from lan_node.net import open_files
from lan_node.net.listener import listening
from lan_node.net.polling import Polling
from lan_node.net.routes import Routes
from lan_node.net.websocket import WebSocket
from lan_node.protocol import encrypted, limits
from lan_node.protocol.links import Endpoint
from lan_node.protocol.transport import Socket
from tichu_core.host.tasks import BackgroundTasks

_CONNECT_TIMEOUT = 3.0  # seconds


class Sockets:
    """A `Network`, for use in `async with`. It listens only once `listen` has been called."""

    def __init__(self, bind: str = EVERYWHERE, *, zeroconf: bool = True) -> None:
        self.port = 0
        self._bind = bind
        self._zeroconf = zeroconf
        self._announcer: discovery.Announcer | None = None
        self._writers = BackgroundTasks()

    async def __aenter__(self) -> Self:
        # The host tells the others to look for this node at the address that it comes from.
        source = None if self._bind == EVERYWHERE else (self._bind, 0)
        connector = aiohttp.TCPConnector(limit=0, local_addr=source, use_dns_cache=False)
        self._client = aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._writers.finish(0.5)
        await self._client.close()

    def addresses(self) -> list[str]:
        return own_addresses(self._bind)

    async def connect(self, endpoint: Endpoint) -> Socket:
        """An encrypted socket. It never falls back to a plain one, which a stranger could bring about."""
        try:
            async with asyncio.timeout(_CONNECT_TIMEOUT):
                opened = await self._client.ws_connect(
                    f"ws://{endpoint}{encrypted.PATH}", max_msg_size=limits.HOST_FRAME_SIZE
                )
        except (OSError, ValueError, aiohttp.ClientError) as error:
            raise ConnectionError from error
        socket = WebSocket(opened, endpoint.address)
        self._writers.start(socket.run())
        try:
            async with asyncio.timeout(limits.SILENCE):
                return await encrypted.EncryptedSocket.as_client(socket)
        except BaseException as error:
            socket.close()
            if isinstance(error, TimeoutError):
                raise ConnectionError from error
            raise

    def announce(self, tables: set[str]) -> None:
        if self._announcer:
            self._announcer.announce(tables)

    async def browse(self) -> AsyncGenerator[tuple[str, Endpoint]]:
        if self._zeroconf:
            async with contextlib.aclosing(discovery.browse(self._bind)) as sightings:
                async for sighting in sightings:
                    yield sighting

    @contextlib.asynccontextmanager
    async def listen(
        self, serve: Callable[[Socket], Awaitable[None]], ports: Sequence[int]
    ) -> AsyncIterator[None]:
        """Listens at the first of these ports that is free. Raises `Refusal`."""
        app = web.Application()
        Polling(serve).add_to(app)
        Routes(serve).add_to(app)
        async with (
            listening(app, self._bind, ports, open_files.shares().lan) as self.port,
            BackgroundTasks() as tasks,
        ):
            if self._zeroconf:
                self._announcer = discovery.Announcer(self._bind, self.port)
                tasks.start(self._announcer.run())
            yield
