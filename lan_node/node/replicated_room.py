"""The room of the table that a node itself hosts.

It sends the voters their backups, and holds a game that it may no longer be the only host of.
"""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from lan_node.node.failover.ballots import voter_of
from lan_node.node.failover.keys import Device, Key, Keys
from lan_node.node.state import NodeStore
from lan_node.protocol.frames import NamedDevice, Standing, Welcome
from lan_node.protocol.links import Endpoint
from lan_node.server.identity import FRONT
from lan_node.server.room import Room
from lan_node.server.session import Session
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Leave, Request, Rewind
from tichu_core.table.events import Event
from tichu_core.table.state import Status

_RETRY = 2.0  # seconds until a key that could not be saved is tried again


class ReplicatedRoom(Room):
    def __init__(
        self,
        host: Host,
        arbiter: Arbiter,
        rooms: dict[str, Room],
        store: NodeStore,
        on_update: Callable[[Sequence[Event]], None],
    ) -> None:
        """`on_update` is called whenever updates have been sent, with their events."""
        self.epoch = store.state.epoch
        self.keys = Keys(store.state.key)
        self.alone = False  # no voter is heard, so they may have elected another host
        self.held = False
        self.told_of_end: set[str] = set()
        self._devices: tuple[NamedDevice, ...] = ()
        self._store = store
        self._on_update = on_update
        self._backed: dict[Session, object] = {}  # what each voter's last backup was made of
        self._activating: asyncio.Task[None] | None = None
        super().__init__(host, arbiter, rooms)

    @property
    def backup(self) -> bool:
        return bool(self.keys.active.shares)

    @property
    def present(self) -> int:
        """How many of the seated people would see a move made now."""
        own = self._store.state.person in self.arbiter.people.values()
        return own + sum(self.keys.is_required(_voter(session)) for session in self.seated.values())

    def kept(self, session: Session, offer: int) -> None:
        self.keys.kept(_voter(session), offer)
        self.send_updates()

    def leave(self, session: Session) -> None:
        self._backed.pop(session, None)
        super().leave(session)

    async def submit(self, person: str, request: Request, id: str, front: str = FRONT) -> None:
        if self.held and not isinstance(request, Leave):
            raise Refusal("lan.refusal.held")
        await super().submit(person, request, id, front)

    def send_updates(self, events: Sequence[Event] = ()) -> None:
        table, keys = self.arbiter.export(), self.keys
        keys.rotate_if_needed(table)
        if keys.accepted and self._activating is None:
            self._activating = self.host.spawn(self._activate(keys.accepted))
        self.alone = not keys.rules_out_election([_voter(session) for session in self.seated.values()])
        if self.held != (self.alone and table.status is Status.PLAYING):
            self.held = not self.held
            self.arbiter.hold(self.held)
            if not self.held:
                self.host.spawn(self._rewind())
        self._devices = self._named_devices()
        super().send_updates(events)
        ended = table.status in (Status.OVER, Status.CLOSED)
        self.told_of_end = self.told_of_end | self.seated.keys() if ended else set()
        self._on_update(events)

    def close(self) -> None:
        if self._activating:
            self._activating.cancel()
        self.arbiter.hold(True)
        super().close()

    def _welcome(self, session: Session) -> Welcome:
        if (device := _device(session)) and not session.waiting:
            self.keys.add_device(device)
        return Welcome(self.arbiter.id, self.epoch, self._store.state.redealt, self.host.pace)

    def _prepare_update(self, session: Session) -> bool:
        table, keys, local = self.arbiter.export(), self.keys, session.connection.local
        # A node on this machine is reached by others at the address at which they reach the host.
        successors = (
            Endpoint(local.address, it.port) if self._beside(it, local) else it for it in keys.successors
        )
        standing = Standing("", self.backup, self.held, tuple(map(str, successors)))
        self._send_standing(session, replace(standing, devices=self._devices))
        if (device := _device(session)) is None or session.waiting or table.seat_of(session.person) is None:
            return True
        stamp = table.seq, keys.active.id, keys.offered and keys.offered.id
        if self._backed.get(session) != stamp:
            self._backed[session] = stamp
            session.connection.send(keys.backup(table, self.epoch, device))
        return keys.is_required(_voter(session)) or table.status is not Status.PLAYING

    def _named_devices(self) -> tuple[NamedDevice, ...]:
        seats, keys = self.arbiter.view(None).seats, self.keys
        names = {who: it.name for seat, who in self.arbiter.people.items() if (it := seats[seat])}
        voters = keys.active.devices | (keys.offered.devices if keys.offered else {})
        return (
            NamedDevice(names.get(self._store.state.person or "", ""), "", laptop=True),
            *(NamedDevice(names.get(it.person, ""), id, it.place is not None) for id, it in voters.items()),
        )

    @staticmethod
    def _beside(successor: Endpoint, local: Endpoint) -> bool:
        return successor.is_loopback and not local.is_loopback

    def expect(self, person: str) -> None:
        if person != self._store.state.person:
            super().expect(person)

    def _close_if_empty(self) -> None:
        """It stays open with nobody in it."""

    async def _activate(self, key: Key) -> None:
        while not await self._store.save(key=key):  # noqa: ASYNC110
            await asyncio.sleep(_RETRY)
        self._activating = None
        self.keys.activate(key)
        self.send_updates()

    async def _rewind(self) -> None:
        with contextlib.suppress(Refusal):
            await self.arbiter.order(Rewind())


def _device(session: Session) -> Device | None:
    return Device(session.person, session.proof, session.place) if session.person else None


def _voter(session: Session) -> str:
    return voter_of(session.proof) if session.person else ""
