"""A laptop at a table. It follows the host or is the host, and changes between the two by itself."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Iterator

from msgspec.structs import replace

from lan_node.node.election import Candidate
from lan_node.node.failover.keys import Key
from lan_node.node.follower import Follower
from lan_node.node.hosting import Hosting
from lan_node.node.state import NodeState, NodeStore
from lan_node.protocol import frames
from lan_node.protocol.links import Endpoint, page_link, read_address
from lan_node.protocol.transport import Network
from lan_node.server.gateway import Gateway, TakeTicket
from lan_node.server.identity import FRONT, new_token, person_of
from lan_node.server.site import local_site
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.client import Update
from tichu_core.host.host import Host
from tichu_core.present.broadcast import Broadcast
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, Leave, Request, Sit
from tichu_core.table.state import Status
from tichu_core.text import Words
from tichu_core.tickets.hand_back import write_file

REQUEST_TIMEOUT = 15.0  # seconds for which a request is sent again, while the host is out of reach
FIRST_WAIT = 90.0  # seconds for which a node that has just started waits for its table
_NOTICE_LIFE = 10.0  # seconds for which a notice is still news
_UNSEATED = {"table_closed", "table_full", "already_begun", "seat_declined", "table_locked"}
_UNSEATED |= {f"lan.refusal.{it}" for it in ("unknown_seat", "declined")}
# After these the token is kept, or the device would be someone new to that table.
_OUT = {"barred", "knows_a_hand", "lan.refusal.left", "lan.refusal.seat_moved"}
_BAD_CODE = {
    f"lan.refusal.{it}"
    for it in ("wrong_code", "slow_down", "seat_code_void", "seat_code_spent", "two_seats")
}


async def host_state(arbiter: Arbiter, name: str | None) -> NodeState:
    """The state to host a new table with, having sat down at it if there is a `name`."""
    table = arbiter.view(None)
    state = NodeState(table.id, table.code, title=table.name, hosting=True)
    if name is None:
        return state
    token = new_token()
    person = person_of(token)
    await arbiter.submit(person, Sit(name), front=FRONT)
    await arbiter.order(Admit(person, token_hash(token)))  # for the day that another node hosts
    return replace(state, token=token, name=name, person=person)


class Node:
    """A `TableClient`, while `run` runs. Connections to its port go to `gateway.serve`."""

    def __init__(
        self,
        host: Host,
        network: Network,
        state: NodeState,
        language: str = "",
        take_ticket: TakeTicket | None = None,
    ) -> None:
        """`language` is that of the broadcast, for a node with no seat."""
        self._language = language
        self.store = NodeStore(host, state)
        self.role: Hosting | Follower | None = None
        self._host = host
        self._network = network
        self._candidate = Candidate(self.store, host.dealer)
        self.gateway = Gateway(
            host,
            local_site(network),
            hear_claim=self._candidate.hear,
            take_ticket=take_ticket,
            host_moved=lambda: self.host_moved,
        )
        self.latest: Update | None = None
        self._notice = "", 0.0  # the last notice, and until when a screen that opens late is told it
        self._error: Exception | None = None
        self._leaving = False
        self._queues: list[asyncio.Queue[Update | Exception]] = []
        self._has_role = asyncio.Event()  # set while there is a role

    async def run(self) -> None:
        """Returns when this node has no place at the table any more; `updates` then raises why."""
        notice = ""
        try:
            while True:
                if self.store.state.hosting:
                    await self._lead(notice)
                    notice = "lan.notice.new_host"
                else:
                    await self._follow(notice)
                    notice = "lan.notice.redealt" if self.store.state.redealt else "lan.notice.hosting"
        except Refusal as refusal:
            known = self.store.state.pace is not None  # a host has welcomed it
            if known and refusal.code in _OUT | _BAD_CODE:
                await self.store.save(**({"over": True} if refusal.code in _OUT else {"code": ""}))
            elif refusal.code in _UNSEATED | _OUT | _BAD_CODE:
                await self.store.delete()
            closed = self.latest and self.latest.view.closed
            left = self._leaving and refusal.code == "lan.refusal.left"
            if not (closed or left):  # the screen knows these
                self._fail(refusal)
        except Exception as error:
            self._fail(error)
        finally:
            self.gateway.close()

    async def updates(self) -> AsyncGenerator[Update]:
        queue: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._queues.append(queue)
        try:
            if latest := self.latest:
                notice, until = self._notice
                fresh = latest.connected and self._host.now() < until
                yield Update(latest.view, notice=notice) if fresh else latest
            while not (self._error and queue.empty()):
                try:
                    async with asyncio.timeout(None if self.latest else FIRST_WAIT):
                        item = await queue.get()
                except TimeoutError:
                    raise Refusal("lan.refusal.never_back", name=self.store.state.title) from None
                if isinstance(item, Update):
                    yield item
            raise self._error
        finally:
            self._queues.remove(queue)

    async def send(self, request: Request) -> None:
        frame = frames.Request(secrets.token_hex(8), request)
        self._leaving |= isinstance(request, Leave)
        async with _request_timeout():
            while True:
                await self._has_role.wait()
                role = self.role
                if isinstance(role, Hosting):
                    await role.send(request, frame.id)
                    break
                with contextlib.suppress(ConnectionError):  # this node has become the host
                    assert role is not None
                    await role.ask(frame)
                    break
        # A host with no backup keeps its state, for the others have no one else to wait for.
        if isinstance(request, Leave) and (self.backup or not self.hosting):
            await self.store.delete()

    def rounds(self) -> list[RoundRecord]:
        if isinstance(self.role, Hosting):
            return self.role.room.arbiter.rounds()
        return self.role.rounds if self.role else []

    @property
    def game_file(self) -> bytes:
        """What takes a carried game back to its bot. A guest has it only once the game has stopped."""
        if room := self.gateway.rooms.get(self.store.state.table):
            return write_file(table) if (table := room.arbiter.export()).from_tickets else b""
        return self.role.game_file if isinstance(self.role, Follower) else b""

    @property
    def hosting(self) -> bool:
        return isinstance(self.role, Hosting)

    @property
    def backup(self) -> bool:
        if isinstance(self.role, Hosting):
            return self.role.room.backup
        return self.role is not None and self.role.standing.backup

    @property
    def urls(self) -> list[str]:
        """The links that let a newcomer in; none while the host is still sought."""
        if isinstance(self.role, Follower) or not self.store.state.hosting:
            url = self.role.standing.url if isinstance(self.role, Follower) else ""
            return [url] if url else []
        return self._links(self.store.state.code)

    @property
    def host_moved(self) -> Refusal | None:
        """For one who comes to this node by an old link or a ticket, while another hosts its table."""
        if not (isinstance(self.role, Follower) and self.role.standing.url):
            return None
        return Refusal("lan.refusal.host_moved", place=str(read_address(self.role.standing.url).endpoint))

    @property
    def broadcast(self) -> Broadcast | None:
        if isinstance(self.role, Hosting) and not self.store.state.person:
            return self._host.audience.broadcast(Words(self._language or "en"), self.role.room.arbiter)
        return self.role.broadcast if isinstance(self.role, Follower) else None

    async def respond(self, choice: str) -> None:
        """Cheers or predicts. Raises `Refusal`."""
        if isinstance(self.role, Hosting):
            await self._host.audience.respond(self.role.room.arbiter, "host", self.store.state.name, choice)
        elif self.role:
            async with _request_timeout():
                await self.role.ask(frames.Ask(secrets.token_hex(8), frames.Topic.RESPOND, choice=choice))

    async def seat_link(self, seat: Seat) -> str:
        if isinstance(self.role, Follower):
            async with _request_timeout():
                ask = frames.Ask(secrets.token_hex(8), frames.Topic.INVITE, seat=seat)
                return (await self.role.ask(ask)).url
        assert self.role is not None
        arbiter, own = self.role.room.arbiter, self.store.state.person
        code = self.gateway.codes.issue(arbiter, seat, own if arbiter.may_move_seat(own, seat) else None)
        return self._links(code)[0]

    def _links(self, code: str) -> list[str]:
        return [
            page_link(Endpoint(address, self._network.port), code) for address in self._network.addresses()
        ]

    async def _lead(self, notice: str) -> None:
        state = self.store.state
        self._host.pace = self._host.pace if state.pace is None else state.pace
        arbiter = await self._host.table(state.table)
        if arbiter is None:
            await self.store.delete()
            raise Refusal("lan.refusal.lost_table")
        hosting = Hosting(self._host, self._network, self.gateway, self.store, arbiter, self._show, notice)
        self._candidate.end_election()
        with self._in_role(hosting):
            await hosting.run()

    async def _follow(self, notice: str) -> None:
        """Returns once this node has been elected."""
        follower = Follower(self._network, self.store, self._show, notice, self._language)
        follower.rounds = self.rounds()
        tasks = asyncio.create_task(follower.run()), asyncio.create_task(self._stand_by())
        try:
            with self._in_role(follower):
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            task.result()

    async def _stand_by(self) -> None:
        while True:
            result = await self._candidate.win()
            state = self.store.state
            with contextlib.suppress(Refusal):  # a full disk, which has been logged
                arbiter = await self._host.adopt(result.table)
                arbiter.hold(True)
                own = {"person": arbiter.holder_of(state.token), "key": Key(), "redealt": result.redealt}
                if await self.store.save(hosting=True, epoch=state.epoch + 1, backup=None, voted=None, **own):
                    return
            self._candidate.end_election()
            await asyncio.sleep(REQUEST_TIMEOUT)  # which leaves the next successor its turn

    @contextlib.contextmanager
    def _in_role(self, role: Hosting | Follower) -> Iterator[None]:
        self.role = role
        self._has_role.set()
        try:
            yield
        finally:
            self._has_role.clear()

    def _show(self, update: Update) -> None:
        view = update.view
        over = view.status in (Status.OVER, Status.CLOSED)
        self.store.change(code=view.code, title=view.name, over=over)
        self.latest = Update(view, (), update.connected, update.notice)
        if update.notice and update.connected:
            self._notice = update.notice, self._host.now() + _NOTICE_LIFE
        for queue in self._queues:
            queue.put_nowait(update)

    def _fail(self, error: Exception) -> None:
        self._error = error
        for queue in self._queues:
            queue.put_nowait(error)


@contextlib.asynccontextmanager
async def _request_timeout() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(REQUEST_TIMEOUT):
            yield
    except (TimeoutError, ConnectionError):
        raise Refusal("lan.refusal.offline") from None
