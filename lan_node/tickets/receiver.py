"""Takes tickets from pages and nodes: sends each to its table, or gathers them until they open one."""

import asyncio
import contextlib
from enum import Enum, auto

from cachetools import LRUCache
from msgspec.structs import replace

from lan_node.node.hosting import Hosting
from lan_node.node.node import Node
from lan_node.node.state import NodeState
from lan_node.protocol.frames import Carried, Gathering, HandIn, Redeal
from lan_node.server.connection import Connection
from lan_node.server.identity import seated_as
from lan_node.server.room import Room
from lan_node.tickets.arriving import arrive, deciders, question, why_unused
from lan_node.tickets.opening import discard_returned, open_in_the_same_trick, open_redealt, stored_table
from lan_node.tickets.waiting import WaitingTickets
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.names import new_code, printable
from tichu_core.table.state import Status
from tichu_core.text import Words
from tichu_core.tickets.belonging import belongs, is_kept, key_of
from tichu_core.tickets.ticket import Ticket, read_link

_TABLES = 4  # whose tickets are kept at once


class Willing(Enum):
    """Whether this laptop takes a game over by tickets."""

    NO = auto()
    IF_ASKED = auto()
    YES = auto()


class TicketReceiver:
    """Each table that it opens comes out of `opened`. Whoever then runs it calls `attach`."""

    def __init__(self, host: Host, willing: Willing, name: str = "", code: str | None = None) -> None:
        self.opened: asyncio.Queue[NodeState] = asyncio.Queue()
        self.consented = asyncio.Event()  # by this laptop's player, where they must be asked
        self.changed = asyncio.Event()  # replaced after each time that it is set
        self.code = printable(code or "") or new_code(host.chance)
        self.own_token = b""  # of this laptop's player, who is no connection
        self.node: Node | None = None  # that runs on this laptop
        self._own_ticket: Ticket | None = None
        self._host = host
        self._name = name
        self._willing = willing
        self._groups: LRUCache[str, WaitingTickets] = LRUCache(_TABLES)
        self._group = WaitingTickets()
        self._waiting: dict[Connection, bytes] = {}
        self._lock = asyncio.Lock()

    @property
    def asker(self) -> str:
        """Who has brought a ticket that this laptop's player has yet to say yes to."""
        return self._group.bringer if self._waiting and not (self._may_open or self._group.opened) else ""

    async def attach(self) -> None:
        """`node` has its table now. Those who have a seat there are sent on, and the rest hand in again."""
        self.consented.clear()
        group, own, token, arbiter = self._group, self._own_ticket, self.own_token, self._arbiter
        if group.opened:
            self._group, self.own_token, self._own_ticket = WaitingTickets(), b"", None
            self._groups.clear()
        for connection, it in self._waiting.items():
            if arbiter and group.opened and it in group.tokens.values() and arbiter.holder_of(it):
                _send_on(connection, arbiter)
            connection.close(Refusal("lan.refusal.elsewhere"))
        self._tell()
        if arbiter and group.opened:
            with contextlib.suppress(Refusal, StoreError):
                if own and belongs(arbiter.export(), own):
                    await self._arrive_own(own, token)
                await discard_returned(self._host, arbiter)

    async def serve(self, connection: Connection, frame: HandIn) -> None:
        """Until the device is sent to its table. Raises `Refusal`."""
        ticket, hosting = read_link(frame.ticket), self._hosting
        if hosting and belongs(hosting.room.arbiter.export(), ticket):
            return await self._serve_at(hosting.room, connection, ticket, frame.token)
        self._add(ticket, frame.token)
        self._waiting[connection] = frame.token
        try:
            await self.advance()
            while isinstance(await connection.receive(), Redeal):
                await self.agree(frame.token)
            raise Refusal("lan.refusal.wrong_shape")
        finally:
            del self._waiting[connection]
            self._tell()

    async def hand_in(self, text: str, token: bytes) -> bool:
        """The ticket of this laptop's own player. Says whether it waits for others. Raises `Refusal`."""
        ticket, arbiter = read_link(text), self._arbiter
        if arbiter and belongs(arbiter.export(), ticket):
            await self._arrive_own(ticket, token)
            return False
        self._add(ticket, token)
        self.own_token, self._own_ticket = token, ticket
        await self.advance()
        return True

    async def agree(self, token: bytes) -> None:
        self._group.agree(token)
        await self.advance()

    def status(self, words: Words, token: bytes) -> Gathering:
        return self._group.status(words, token, may_open=self._may_open)

    async def advance(self) -> None:
        """Opens the table if it can be opened."""
        async with self._lock:
            group = self._group
            if self._may_open and group.tickets.latest and not group.opened:
                try:
                    await self._open(group)
                except (Refusal, StoreError) as error:
                    group.opened = False
                    group.failure = error if isinstance(error, Refusal) else Refusal("not_saved")
                    for connection in self._waiting if group.failure.code == "not_saved" else ():
                        connection.close(group.failure)  # so that it comes again, and this is tried again
        self._tell()

    @property
    def _hosting(self) -> Hosting | None:
        return self.node.role if self.node and isinstance(self.node.role, Hosting) else None

    @property
    def _arbiter(self) -> Arbiter | None:
        return self._hosting.room.arbiter if self._hosting else None

    @property
    def _may_open(self) -> bool:
        return self._willing is Willing.YES or self.consented.is_set()

    async def _serve_at(self, room: Room, connection: Connection, ticket: Ticket, token: bytes) -> None:
        arbiter = room.arbiter

        def follow(_: object = None) -> None:
            table, words = arbiter.export(), connection.words
            if seated_as(table, token):
                unused = why_unused(table, ticket, token)
                _send_on(connection, arbiter, unused and words.text(unused))
            elif vote := question(table, token):
                names = ", ".join(deciders(table, vote))
                text = words.text("lan.carry.needs_yes" if names else "lan.carry.nobody_here", names=names)
                connection.send(Gathering("", ("", "", "", ""), (False,) * 4, (), None, text))
            else:
                connection.close(Refusal("lan.refusal.declined"))

        await arrive(arbiter, ticket, token)
        unsubscribe = self._host.subscribe(follow)
        room.askers.add(connection)
        try:
            follow()
            await connection.receive()
            raise Refusal("lan.refusal.wrong_shape")
        finally:
            room.askers.discard(connection)
            unsubscribe()

    async def _arrive_own(self, ticket: Ticket, token: bytes) -> None:
        hosting = self._hosting
        assert self.node and hosting
        token, arbiter = self.node.store.state.token or token, hosting.room.arbiter
        await arrive(arbiter, ticket, token)
        await self.node.store.save(token=token)
        seated = seated_as(arbiter.export(), token)
        hosting.tell(why_unused(arbiter.export(), ticket, token) if seated else "lan.notice.asked")

    def _add(self, ticket: Ticket, token: bytes) -> None:
        if self._willing is Willing.NO:
            raise (self.node and self.node.host_moved) or Refusal("lan.refusal.no_carry")
        if self._group.opened or (self.node and self.node.latest is None):
            raise Refusal("lan.refusal.elsewhere")  # in a moment, a table will answer
        if busy := self._busy(ticket):
            raise busy
        # Tickets that nobody waits with do not shut those of another table out.
        others = self.own_token not in (b"", token) or set(self._waiting.values()) - {token}
        group = self._group if others else self._groups.setdefault(ticket.clear.table, WaitingTickets())
        group.add(ticket, token)
        self._group = group
        for connection, it in self._waiting.items():
            if not group.holds_any(it):
                connection.close(Refusal("lan.refusal.replaced"))

    def _busy(self, ticket: Ticket) -> Refusal | None:
        """Why not, if people would lose their table to these tickets."""
        node, hosting = self.node, self._hosting
        if node is None or node.latest is None:
            return None
        view, busy = node.latest.view, Refusal("lan.refusal.ticket_busy")
        if hosting is None:
            unreturned = (view.carried_here or view.carried_before) and not view.has_game_file
            in_use = view.status in (Status.LOBBY, Status.PLAYING) and not view.handed_back
            return (node.host_moved or busy) if (unreturned or in_use) and not view.closed else None
        table = hosting.room.arbiter.export()
        if belongs(table, ticket):
            return Refusal("lan.refusal.elsewhere")  # its players have just set it going again
        same_game = (key := key_of(table)) is not None and key.table == ticket.clear.table
        in_use = is_kept(table) or (table.status is Status.LOBBY and not same_game)
        unasked = self._willing is Willing.YES and node.store.state.person and is_kept(table)
        return busy if in_use and (hosting.room.seated or unasked) else None

    async def _open(self, group: WaitingTickets) -> None:
        host, tickets, running = self._host, group.tickets, self.node.store.state.table if self.node else ""
        first = tickets.leading[0]
        state = await stored_table(host, first, running)
        if group is not self._group:
            return
        if busy := self._busy(first):
            self._group, self.own_token, self._own_ticket = WaitingTickets(), b"", None
            self._groups.clear()
            for connection in self._waiting:
                connection.close(busy)
            return
        complete = tickets.complete and group.failure is None
        if not (state or complete or group.wants_redeal([*self._waiting.values(), self.own_token])):
            return
        group.opened = True
        if state is None:
            opening = open_in_the_same_trick if complete else open_redealt
            state = await opening(host, tickets, group.tokens, self.code, self._name)
            self.code = new_code(host.chance)
        arbiter = await host.table(state.table)
        if arbiter and (person := self.own_token and arbiter.holder_of(self.own_token)):
            own = arbiter.view(person).own
            state = replace(state, token=self.own_token, person=person, name=own.name if own else "")
        self.opened.put_nowait(state)

    def _tell(self) -> None:
        for connection, token in self._waiting.items():
            connection.send(self.status(connection.words, token))
        self.changed.set()
        self.changed = asyncio.Event()


def _send_on(connection: Connection, arbiter: Arbiter, text: str = "") -> None:
    connection.send(Carried(arbiter.id, arbiter.code, text))
    connection.close()
