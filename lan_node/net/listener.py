"""Listens on a port, over IPv4 and IPv6, and hands each connection to an aiohttp application."""

import asyncio
import contextlib
import errno
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable, Sequence

from aiohttp import web

from lan_node.discovery.addresses import EVERYWHERE
from lan_node.net.accepted import Accepted, TcpConnection
from lan_node.protocol import limits
from lan_node.protocol.links import Endpoint
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal

_SHUTDOWN = 1.0  # seconds in which open connections may still finish
_ACCEPT_RETRY = 0.05  # seconds
_IN_USE = (errno.EADDRINUSE, 10048)  # the second of each is Winsock's
_RESERVED = (errno.EACCES, 10013)

# aiohttp logs each malformed request with a traceback, which would scroll over a player's screen.
_quiet = logging.getLogger(__name__)
_quiet.setLevel(logging.CRITICAL)


def usual_ports(first: int = limits.DEFAULT_PORT) -> list[int]:
    """One that is easy to type and to open in a firewall if it can be had, and else any."""
    return [*range(first, first + 10), 0]


@contextlib.asynccontextmanager
async def listening(app: web.Application, bind: str, ports: Sequence[int], most: int) -> AsyncIterator[int]:
    """Serves the application at the first of these ports that is free, and yields it. Raises `Refusal`.

    It holds at most `most` connections.
    """
    accepted = Accepted(most)
    app.middlewares.append(accepted.middleware)
    async with contextlib.AsyncExitStack() as stack:
        runner = web.AppRunner(app, access_log=None, logger=_quiet, shutdown_timeout=_SHUTDOWN)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        listeners = [stack.enter_context(_first_free(bind, ports))]
        port = listeners[0].getsockname()[1]
        if bind == EVERYWHERE:
            with contextlib.suppress(OSError):  # this machine has no IPv6
                listeners.append(stack.enter_context(_bound("::", port)))
        tasks = await stack.enter_async_context(BackgroundTasks())
        http = runner.server
        assert http is not None
        for listener in listeners:
            tasks.start(_accept(listener, lambda: TcpConnection(accepted, http())))
        yield port


async def _accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """On Windows, asyncio's own server stops listening for good if a client resets during an accept."""
    loop = asyncio.get_running_loop()
    while True:
        try:
            client, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, client)
        except OSError:
            await asyncio.sleep(_ACCEPT_RETRY)


def _first_free(bind: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return _bound(bind, port)
        except OSError as error:
            # Windows reserves whole ranges of ports, and the usual one may lie in such a range.
            if error.errno not in _IN_USE and (error.errno not in _RESERVED or port == ports[-1]):
                place, reason = str(Endpoint(bind, port)), (error.strerror or str(error)).rstrip(".")
                raise Refusal("lan.refusal.cannot_listen", place=place, reason=reason) from error
    raise Refusal("lan.refusal.port_taken", port=ports[0])


def _bound(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if os.name == "posix":  # on Windows, this would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in address:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        listener.bind((address, port))
        listener.listen(limits.CONNECTIONS)
        listener.setblocking(False)
    except OSError:
        listener.close()
        raise
    return listener
