"""Serves the page at a bot's public address, where only Telegram's signature gives anyone a seat."""

import contextlib
import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from lan_node.net import open_files
from lan_node.net.accepted import headroom
from lan_node.net.client_limits import LOOPBACK, ClientLimits
from lan_node.net.listener import listening
from lan_node.net.routes import Routes
from lan_node.protocol import limits
from lan_node.protocol.frames import Hello
from lan_node.server.beside import Besides
from lan_node.server.company import Company
from lan_node.server.connection import Connection
from lan_node.server.gateway import Gateway
from lan_node.server.site import Site
from lan_node.server.visits import Visits
from tichu_core.club.signups import Member
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.home.home import Home
from tichu_core.host.host import Host
from tichu_core.host.pauses import short_pauses
from tichu_core.rules.refusal import Refusal

_WEBHOOK_BODY = 256 * 1024  # bytes
_log = logging.getLogger(__name__)


class Users(Company, Protocol):
    """What the page needs of the bot."""

    @property
    def home(self) -> Home: ...

    def sign_in(self, init_data: str) -> Member:
        """Whom this launch data is signed for. Raises `Refusal`."""

    async def table_for(self, person: str, table: str, or_home: bool) -> Arbiter | None:
        """That table of theirs or, with no id, the likeliest. None for the home. Raises `Refusal`."""

    def set_in_view(self, person: str, table: str, in_view: bool) -> None: ...

    def ticket(self, arbiter: Arbiter, person: str) -> str:
        """The link that carries this seat offline, or nothing."""


class PublicGateway(Gateway):
    def __init__(self, host: Host, url: str, users: Users, clients: ClientLimits) -> None:
        site = Site(
            link=lambda _, code: f"{url.rstrip('/')}/#code={quote(code, safe='')}",
            front=host.role,
            heartbeat=limits.PUBLIC_HEARTBEAT,
            silence=limits.PUBLIC_SILENCE,
            ticket=users.ticket,
            set_in_view=users.set_in_view,
            is_local=False,
            company=users,
        )
        super().__init__(host, site, shared=True)
        self.clients = clients
        self._users, self._visits, self._besides = users, Visits(host, users.home), Besides(host, users)
        self._closing.enter_context(self._visits.running())
        self._closing.enter_context(self._besides.running())

    async def _handshake(self, connection: Connection) -> None:
        connection.shared_limit = self.clients.frames(connection.peer)
        await super()._handshake(connection)

    async def _attend(self, hello: Hello, connection: Connection) -> None:
        if not hello.init_data and hello.page is not None:
            return await self._visits.serve(connection, "", "", hello.page)
        if not hello.init_data:
            return await super()._attend(hello, connection)
        member = self._users.sign_in(hello.init_data)
        person, at_home = member.person, hello.page is not None
        arbiter = None if at_home else await self._users.table_for(person, hello.table, hello.or_home)
        connection.shared_limit = None  # nobody else at their address can cost a player the connection
        if arbiter is None:
            return await self._visits.serve(connection, person, member.name, hello.page or "")
        with self._besides.telling(connection, arbiter, person):
            return await self._at_table(hello, connection, arbiter, person)

    async def _admit(self, hello: Hello, connection: Connection) -> tuple[Arbiter, str | None]:
        if not hello.code:
            raise Refusal("lan.refusal.needs_telegram")
        known = await self._table(hello.table, 0)
        return await self._authentication.by_code(hello.code, connection.peer, known), None


@dataclass(frozen=True)
class Public:
    port: int
    gateway: Gateway


@contextlib.asynccontextmanager
async def serve_public(
    host: Host,
    bind: str,
    port: int,
    url: str,
    users: Users,
    webhook: Handler | None = None,
    proxies: Sequence[str] = LOOPBACK,
) -> AsyncIterator[Public]:
    """`url` is where a proxy shows this listener's root, and `webhook` takes every POST. Raises `Refusal`.

    `proxies` are the networks whose `X-Forwarded-For` is believed.
    """
    app = web.Application(client_max_size=_WEBHOOK_BODY, handler_args={"auto_decompress": False})
    if webhook:
        app.router.add_post("/{path:.*}", webhook)
    most = open_files.shares().public
    sockets = min(limits.PUBLIC_CONNECTIONS, most - 2 * headroom(most))  # the webhook needs room too
    if sockets < limits.PUBLIC_CONNECTIONS:
        _log.warning(
            "The limit on open files leaves room for %d pages, not %d. Raise its hard limit (LimitNOFILE).",
            sockets,
            limits.PUBLIC_CONNECTIONS,
        )
    clients = ClientLimits(proxies, sockets)
    with contextlib.closing(PublicGateway(host, url, users, clients)) as gateway, short_pauses(host):
        Routes(gateway.serve, clients).add_to(app)
        app.on_shutdown.append(lambda _: _close(gateway))
        async with listening(app, bind, [port], most) as bound:
            yield Public(bound, gateway)


async def _close(gateway: Gateway) -> None:
    gateway.close()
