"""The page and its socket as aiohttp routes, for the LAN's listener or any other."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from aiohttp import web

from lan_node.net.accepted import TcpConnection
from lan_node.net.client_limits import ClientLimits
from lan_node.net.websocket import CLOSE_TIMEOUT, AcceptedWebSocket
from lan_node.protocol import encrypted, limits
from lan_node.protocol.noise import encrypted_size
from lan_node.protocol.transport import Socket
from lan_node.server.page_files import served
from tichu_core.rules.refusal import Refusal


class Routes:
    def __init__(
        self, serve: Callable[[Socket], Awaitable[None]], public: ClientLimits | None = None
    ) -> None:
        """`serve` is given each connection, and closes it. `public` has the limits of a public address."""
        self._serve = serve
        self._public = public

    def add_to(self, app: web.Application) -> None:
        """Takes every GET for which the application has no route of its own."""
        app.router.add_get("/{path:.*}", self._get)

    async def _get(self, request: web.Request) -> web.StreamResponse:
        headers, public = request.headers, self._public
        client = public.client(request) if public else request.remote or ""
        if headers.get("Upgrade", "").lower() == "websocket":
            with public.connection(client) if public else contextlib.nullcontext():
                return await self._websocket(request, client)
        wanted = request.raw_path, headers.get("Accept-Encoding", ""), headers.get("If-None-Match", "")
        page = served(*wanted, public=public is not None)
        return web.Response(status=page.status, headers=page.headers, body=page.body)

    async def _websocket(self, request: web.Request, client: str) -> web.StreamResponse:
        # The size of a compressed frame would say something of a hand.
        size = 2 * limits.FRAME_SIZE if self._public else limits.VOTE_SIZE
        serve = self._serve
        if request.path == encrypted.PATH:
            size, serve = encrypted_size(size), self._serve_encrypted
        response = web.WebSocketResponse(
            timeout=CLOSE_TIMEOUT, compress=False, autoping=False, max_msg_size=size + 1
        )
        connection = TcpConnection.of(request)
        connection.limit_unread(size + limits.UNREAD)
        await response.prepare(request)
        socket = AcceptedWebSocket(response, client, connection)
        try:
            await asyncio.gather(socket.run(), serve(socket))
        finally:
            connection.transport.abort()  # a peer that has stopped reading would keep it open
        return response

    async def _serve_encrypted(self, socket: Socket) -> None:
        try:
            socket = await encrypted.EncryptedSocket.as_host(socket)
        except (ConnectionError, TimeoutError, Refusal):
            socket.close()
        else:
            await self._serve(socket)
