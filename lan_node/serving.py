"""Serves all the tables of a host that another front shares. These wait for their host: none has a backup."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from lan_node.discovery.addresses import EVERYWHERE
from lan_node.net.listener import usual_ports
from lan_node.net.sockets import Sockets
from lan_node.protocol.links import Endpoint, page_link, private_link
from lan_node.protocol.transport import Network
from lan_node.server.gateway import Gateway
from lan_node.server.identity import new_token
from lan_node.server.site import local_site
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.host import Host
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit

ANNOUNCED = 16  # tables, the most recently used; the others are reached by address and code
_ANNOUNCING = 1.0  # seconds between changes to what is announced


class Lan:
    def __init__(self, network: Network, gateway: Gateway) -> None:
        self.rooms = gateway.rooms
        self._network = network

    @property
    def port(self) -> int:
        return self._network.port

    def url(self, arbiter: Arbiter | None = None) -> str:
        """The page's address; for a table, with its code."""
        return page_link(self._endpoint(), arbiter.code if arbiter else "")

    async def seat_link(self, arbiter: Arbiter, person: str) -> str:
        """A private link with which a page, or `tichu join`, acts as this seated person. Raises `Refusal`.

        It outlasts restarts, and holds for as long as it is among the seat's last eight.
        """
        token = new_token()
        await arbiter.order(Admit(person, token_hash(token)))
        return private_link(self._endpoint(), arbiter.id, token)

    def _endpoint(self) -> Endpoint:
        return Endpoint(self._network.addresses()[0], self.port)


@contextlib.asynccontextmanager
async def serve_lan(
    host: Host,
    bind: str = EVERYWHERE,
    port: int | None = None,
    *,
    zeroconf: bool = True,
    beside: Gateway | None = None,
) -> AsyncIterator[Lan]:
    """With no `port`, takes the usual one or the next that is free. Raises `Refusal`.

    `beside` is the gateway of the host's public address, if it has one.
    """
    async with Sockets(bind, zeroconf=zeroconf) as network:
        gateway = Gateway(host, local_site(network), shared=True, beside=beside)
        async with contextlib.AsyncExitStack() as stack:
            stack.callback(gateway.close)
            await stack.enter_async_context(
                network.listen(gateway.serve, usual_ports() if port is None else [port])
            )
            if zeroconf:
                stack.callback(host.spawn(_announce(host, network)).cancel)
            yield Lan(network, gateway)


async def _announce(host: Host, network: Network) -> None:
    recent = dict.fromkeys(it.id for it in reversed((await host.tables())[:ANNOUNCED]))

    def follow(change: Change) -> None:
        recent.pop(change.arbiter.id, None)
        if not change.arbiter.closed:
            recent[change.arbiter.id] = None
        if len(recent) > ANNOUNCED:
            del recent[next(iter(recent))]

    unsubscribe = host.subscribe(follow)
    try:
        while True:
            network.announce(set(recent))
            await asyncio.sleep(_ANNOUNCING)
    finally:
        unsubscribe()
