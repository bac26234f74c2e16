"""What a node keeps on disk about a table, so that after a restart it goes on where it was."""

import asyncio
import logging
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lan_node.node.failover.keys import Key
from lan_node.protocol.frames import Backup
from lan_node.protocol.links import Endpoint
from tichu_core.host.host import Host
from tichu_core.store.database import StoreError
from tichu_core.store.key_value import KeyValue

NODE_STATES = "lan.tickets.1"  # the space of notes, by table; its number is the version of their format
_SAVE_DELAY = 0.25  # seconds for which a change may stay unsaved, where nobody relies on it
_MAX_ENDPOINTS = 8

_log = logging.getLogger(__name__)


class NodeState(Struct, frozen=True, omit_defaults=True):
    table: str
    code: str = ""
    token: bytes = b""  # none for a spectator, or a host with no seat
    name: str = ""  # the player's
    title: str = ""  # the table's
    epoch: int = 0
    pace: float | None = None  # that of the last host, to go on with
    places: tuple[Endpoint, ...] = ()  # every host and successor that it has heard of, the latest host first
    port: int = 0  # at which others expect this node
    at: float = 0  # when it was last saved, in seconds since 1970
    over: bool = False  # the last game here is finished

    successors: tuple[Endpoint, ...] = ()
    backup: Backup | None = None
    voted: Endpoint | None = None  # for whom, until released

    hosting: bool = False
    person: str | None = None  # this node's own, while it hosts
    origin: str = ""  # the resume code that it opened the table from
    key: Key = Key()
    redealt: bool = False


class NodeStore:
    """Holds a `NodeState`. A change counts at once, and is on disk once `save` has returned True."""

    def __init__(self, host: Host, state: NodeState) -> None:
        self.state = state
        self._host = host
        self._saving: asyncio.Task[None] | None = None
        self._failing = False
        self._deleted = False
        self._key = state.table  # A host of many tables says which is meant only in its welcome.

    def change(self, **changes: Any) -> None:
        """Changes the state now, and saves it soon."""
        before, self.state = self.state, replace(self.state, **changes)
        if self._saving is None and self.state != before:
            self._saving = self._host.spawn(self._save_soon())

    def remember(self, *endpoints: Endpoint) -> None:
        self.change(places=tuple(dict.fromkeys((*endpoints, *self.state.places)))[:_MAX_ENDPOINTS])

    async def save(self, **changes: Any) -> bool:
        """With `changes`: they are taken back unless they could be saved."""
        before = {name: getattr(self.state, name) for name in changes}
        self.state = replace(self.state, at=self._host.wall(), **changes)
        try:
            if (self.state.table or self.state.token) and not self._deleted:
                await self._host.key_value.put(NODE_STATES, table := self.state.table, self.state)
                if table != self._key:
                    await self._host.key_value.delete(NODE_STATES, self._key)
                    self._key = table
        except StoreError as error:
            if not self._failing:
                _log.error("This seat may not outlast a restart. %s", error)
            self._failing, self.state = True, replace(self.state, **before)
            return False
        self._failing = False
        return True

    async def delete(self) -> None:
        self._deleted = True
        try:
            await self._host.key_value.delete(NODE_STATES, self.state.table)
        except StoreError as error:
            _log.warning("%s", error)

    async def _save_soon(self) -> None:
        await asyncio.sleep(_SAVE_DELAY)
        self._saving = None
        await self.save()


async def node_states(key_value: KeyValue) -> list[NodeState]:
    """The latest first."""
    return sorted((await key_value.all(NODE_STATES, NodeState)).values(), key=lambda it: -it.at)
