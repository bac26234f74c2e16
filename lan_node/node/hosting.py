"""A node in the role of host, until it finds that another has been elected."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from lan_node.node.failover.keys import Key
from lan_node.node.replicated_room import ReplicatedRoom
from lan_node.node.search import HostSearch
from lan_node.node.state import NodeStore
from lan_node.protocol.transport import Network
from lan_node.server.gateway import Gateway
from lan_node.server.identity import FRONT, seated_as
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.client import Update
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, Reach, Request
from tichu_core.table.events import Event, SeatMoved

_LINGER = 15.0  # seconds
_POLL = 0.1


class Hosting:
    def __init__(
        self,
        host: Host,
        network: Network,
        gateway: Gateway,
        store: NodeStore,
        arbiter: Arbiter,
        show: Callable[[Update], None],
        notice: str,
    ) -> None:
        """Opens the table to its sessions. `notice` goes with the first update."""
        self._host = host
        self._network = network
        self._store = store
        self._show = show
        self._notice = notice
        self._shown: object = None
        self._seeking: asyncio.Task[None] | None = None
        self._stepped_down = asyncio.Event()
        if store.state.person and seated_as(arbiter.export(), store.state.token) != store.state.person:
            store.change(person=None)  # the seat moved just before a restart
        self.room = ReplicatedRoom(host, arbiter, gateway.rooms, store, self._follow)
        arbiter.hold(False)
        self.room.send_updates()
        network.announce({arbiter.id})

    async def run(self) -> None:
        """Returns when this node has stepped down."""
        arbiter, person = self.room.arbiter, self._store.state.person
        try:
            if person:
                await self._be_present(person)
            await self._stepped_down.wait()
        finally:
            if self._seeking:
                self._seeking.cancel()
            self.room.close()
            self._network.announce(set())
        if await self._store.save():
            with contextlib.suppress(StoreError):
                await self._host.discard(arbiter)

    async def send(self, request: Request, id: str) -> None:
        if person := self._store.state.person:
            await self.room.submit(person, request, id)
        else:
            await self.room.arbiter.order(request)

    def tell(self, notice: str) -> None:
        """Brings this laptop's own screen up to date, with a notice."""
        self._notice, self._shown = notice, None
        self._follow(())

    async def linger(self) -> None:
        """After a game, gives a player who has just dropped out the time to come back and hear its end."""
        arbiter = self.room.arbiter
        seats = arbiter.view(None).seats
        missing = {who for seat, who in arbiter.people.items() if (it := seats[seat]) and not it.stand_in}
        missing -= {self._store.state.person}
        for _ in range(int(_LINGER / _POLL)):
            missing -= self.room.told_of_end
            if not missing:
                return
            await asyncio.sleep(_POLL)

    def _follow(self, events: Sequence[Event]) -> None:
        room = self.room
        if room.alone and self._seeking is None:
            self._seeking = self._host.spawn(self._seek_elected_host())
        elif self._seeking and not room.alone:
            self._seeking.cancel()
            self._seeking = None
        if any(isinstance(it, SeatMoved) for it in events):
            self._give_up_moved_seat()
        self._take_up_seat()
        now = room.arbiter.seq, self._store.state.person, room.backup, room.held, room.present
        if now != self._shown:
            notice = "lan.notice.held" if room.held else self._notice
            self._shown, self._notice = now, ""
            self._show(
                Update(room.arbiter.view(self._store.state.person), tuple(events), not room.held, notice)
            )

    async def serve_pages(self) -> None:
        """For as long as a player's page is open, since it fetches the file for the bot from here."""
        while any(it.worded for it in self.room.seated.values()):  # noqa: ASYNC110
            await asyncio.sleep(_POLL)

    async def _be_present(self, person: str) -> None:
        arbiter, token = self.room.arbiter, self._store.state.token
        with contextlib.suppress(Refusal):
            if arbiter.holder_of(token) is None and seated_as(arbiter.export(), token) == person:
                await arbiter.order(Admit(person, token_hash(token)))
            await arbiter.order(Reach(person, FRONT))

    def _take_up_seat(self) -> None:
        """A ticket can give this laptop's player a seat at a table that it hosts already."""
        state, table = self._store.state, self.room.arbiter.export()
        if state.token and not state.person and (person := seated_as(table, state.token)):
            name = next(it.name for it in table.people.values() if it.person == person)
            self._store.change(person=person, name=name)
            self.room.stop_expecting(person)
            self._host.spawn(self._be_present(person))

    def _give_up_moved_seat(self) -> None:
        """This laptop goes on hosting when its own player's seat has gone to another device."""
        state = self._store.state
        if state.person and seated_as(self.room.arbiter.export(), state.token) is None:
            self._store.change(person=None, token=b"")
            self._notice = "lan.refusal.seat_moved"
            self.room.expect(state.person)

    async def _seek_elected_host(self) -> None:
        store = self._store
        store.remember(*self.room.keys.successors)
        while True:
            with contextlib.suppress(Refusal):
                connection, here = await HostSearch(self._network, store).find(store.state.places)
                break
            await asyncio.sleep(1)  # another release of the program is there
        connection.close()
        self._seeking = None
        self.room.close()
        store.remember(connection.endpoint)
        store.change(hosting=False, epoch=here.epoch, person=None, key=Key(), redealt=False)
        self._stepped_down.set()
