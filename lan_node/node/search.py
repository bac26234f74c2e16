"""Looks for a table's host at every known endpoint at once. A voter also takes its part in elections here."""

import asyncio
import contextlib
from collections.abc import Iterable

from lan_node.client.connection import HostConnection
from lan_node.node.state import NodeStore
from lan_node.protocol.frames import CastBallot, Heard, Here, Release, RequestBallot, Seek
from lan_node.protocol.links import Endpoint
from lan_node.protocol.transport import Network
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal

RETRY = 0.5  # seconds between tries at one endpoint
_BROWSE_AFTER = 1.5  # seconds; the known endpoints nearly always answer first
_MAX_ENDPOINTS = 32


class HostSearch:
    def __init__(self, network: Network, store: NodeStore) -> None:
        self._network = network
        self._store = store
        self._found: asyncio.Future[tuple[HostConnection, Here]] = asyncio.get_running_loop().create_future()
        self._tried: set[Endpoint] = set()
        self._tasks = BackgroundTasks()

    async def find(self, endpoints: Iterable[Endpoint]) -> tuple[HostConnection, Here]:
        """A connection to the host, ready for a hello. Raises `Refusal` if the last host refuses for good."""
        for endpoint in endpoints:
            self._try(endpoint)
        self._tasks.start(self._browse())
        try:
            return await self._found
        finally:
            self._tasks.cancel()

    @property
    def _min_epoch(self) -> int:
        """The lowest epoch that will do: a voter has left its own, and a host looks for a rival."""
        state = self._store.state
        return state.epoch + (state.hosting or state.voted is not None)

    def _try(self, endpoint: Endpoint) -> None:
        if endpoint not in self._tried and len(self._tried) < _MAX_ENDPOINTS:
            self._tried.add(endpoint)
            self._tasks.start(self._keep_trying(endpoint))

    async def _browse(self) -> None:
        await asyncio.sleep(_BROWSE_AFTER)
        async with contextlib.aclosing(self._network.browse()) as sightings:
            async for table, endpoint in sightings:
                if table == self._store.state.table:
                    self._try(endpoint)

    async def _keep_trying(self, endpoint: Endpoint) -> None:
        while not self._found.done():
            try:
                await self._seek(endpoint)
            except ConnectionError:
                pass
            except Refusal as refusal:
                if (endpoint,) == self._store.state.places[:1] and not self._found.done():
                    self._found.set_exception(refusal)
            await asyncio.sleep(RETRY)

    async def _seek(self, endpoint: Endpoint) -> None:
        connection = HostConnection(await self._network.connect(endpoint), endpoint)
        store, state = self._store, self._store.state
        backup = state.backup if endpoint in state.successors else None
        try:
            connection.send(
                Seek(state.table, self._min_epoch, backup.plea if backup else b"", state.voted == endpoint)
            )
            while True:
                frame = await connection.receive()
                match frame:
                    case _ if self._found.done():
                        return
                    case Here(epoch=epoch) if epoch >= self._min_epoch:
                        self._found.set_result((connection, frame))
                        return
                    case RequestBallot() if backup and store.state.voted is None:
                        if await store.save(voted=endpoint):
                            connection.send(CastBallot(backup.ballot))
                    case Release() if store.state.voted == endpoint:
                        store.change(voted=None)
                        return
                    case RequestBallot():
                        pass  # the vote is out with another node
                    case Heard():
                        pass
                    case _:
                        return
        finally:
            if not self._is_result(connection):
                connection.close()

    def _is_result(self, connection: HostConnection) -> bool:
        found = self._found
        return (
            found.done()
            and not found.cancelled()
            and not found.exception()
            and found.result()[0] is connection
        )
