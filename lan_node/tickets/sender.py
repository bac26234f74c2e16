"""A node's side of the tickets: finds the laptop that collects them, and waits there with its own."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from lan_node.client.connection import HostConnection
from lan_node.discovery.host_name import NAME
from lan_node.node.search import RETRY
from lan_node.node.state import NodeState
from lan_node.protocol.frames import Carried, Gathering, HandIn, Redeal
from lan_node.protocol.links import Endpoint, read_address
from lan_node.protocol.transport import Network
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import printable
from tichu_core.tickets.ticket import MAX_TEXT

COLLECTING = "tickets"  # is announced in place of a table's id by a host that waits for them
_NAME_FIRST = 2.5  # seconds for which the owner of the tickets' name is waited for, as phones go to it
_MOST_HOSTS = 32
_NOT_HERE = ("no_carry", "ticket_busy")


class TicketSender:
    def __init__(self, network: Network, frame: HandIn, show: Callable[[Gathering | None], None]) -> None:
        """`show` is given each status, and None when the host is lost."""
        self._network = network
        self._frame = frame
        self._show = show
        self._connection: HostConnection | None = None

    def agree(self) -> None:
        """To a new deal from the score."""
        if self._connection:
            self._connection.send(Redeal())

    async def run(self, known: Sequence[Endpoint], seconds: float) -> tuple[Endpoint, Carried] | None:
        """None if no host takes tickets within `seconds`; one that has is waited for. Raises `Refusal`."""
        loop, refusal = asyncio.get_running_loop(), None
        start, ranks = loop.time(), dict.fromkeys(known, 0)
        browsing = asyncio.create_task(self._browse(ranks))
        try:
            while loop.time() < start + seconds:
                patient = loop.time() < start + _NAME_FIRST
                for endpoint in sorted(
                    (it for it in ranks if not (patient and ranks[it])), key=ranks.__getitem__
                ):
                    try:
                        return endpoint, await self._wait_at(endpoint)
                    except ConnectionError:
                        if self._connection:
                            self._connection, seconds = None, float("inf")
                            self._show(None)
                    except Refusal as error:
                        if error.code == "lan.refusal.host_moved" and len(ranks) < _MOST_HOSTS:
                            ranks[read_address(str(error.facts["place"])).endpoint] = 0
                            continue
                        if error.code.removeprefix("lan.refusal.") not in _NOT_HERE:
                            raise
                        refusal = refusal or (
                            error if "ticket" in error.code or "carry" in error.code else None
                        )
                if refusal and not patient:
                    raise refusal
                await asyncio.sleep(RETRY / 2)
        finally:
            browsing.cancel()
        return None

    async def _browse(self, ranks: dict[Endpoint, int]) -> None:
        async with contextlib.aclosing(self._network.browse()) as sightings:
            async for table, endpoint in sightings:
                rank = {NAME: 0, COLLECTING: 1}.get(table, 2)  # any table may be the one that was carried
                if len(ranks) < _MOST_HOSTS:
                    ranks[endpoint] = min(rank, ranks.get(endpoint, rank))

    async def _wait_at(self, endpoint: Endpoint) -> Carried:
        connection = await HostConnection.open(self._network, endpoint, self._frame)
        with contextlib.closing(connection):
            while not isinstance(frame := await connection.receive(), Carried):
                if isinstance(frame, Gathering):
                    self._connection = connection
                    self._show(frame)
        return frame


async def pass_on(network: Network, state: NodeState, ticket: str, language: str) -> None:
    """Hands a seated node's later ticket to its host, to take the game further. Raises `Refusal`."""
    try:
        frame = HandIn(ticket[: MAX_TEXT + 1], state.token, language)
        connection = await HostConnection.open(network, state.places[0], frame)
        with contextlib.closing(connection):
            answer = await connection.receive()
    except ConnectionError:
        raise Refusal("lan.refusal.offline") from None
    if isinstance(answer, Carried | Gathering) and answer.text:
        raise Refusal("lan.refusal.other", text=printable(answer.text))
