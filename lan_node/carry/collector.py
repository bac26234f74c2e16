"""Takes tickets from pages and nodes, tells each whose are in, and opens the table when all are."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum, auto

from cachetools import LRUCache
from msgspec.structs import replace

from lan_node.carry.opening import open_carried, open_redealt, readmit
from lan_node.hosting import Hosting
from lan_node.node import Node
from lan_node.node_state import NodeState
from lan_node.protocol.frames import Carried, Gathering, HandIn, Redeal
from lan_node.server.connection import Connection
from tichu_core.fallback.collection import Collection, replaces, seat_of
from tichu_core.fallback.ticket import Ticket, read_link
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.store.database import StoreError
from tichu_core.table.names import new_code, printable
from tichu_core.table.state import Status
from tichu_core.text import Words

_TABLES = 4  # whose tickets are kept at once


class Willing(Enum):
    """Whether this laptop takes a game over by tickets."""

    NO = auto()
    IF_ASKED = auto()
    YES = auto()


@dataclass
class _Group:
    """The tickets of one table, and the devices that handed them in."""

    tickets: Collection = field(default_factory=Collection)
    tokens: dict[Seat, bytes] = field(default_factory=dict)
    agreed: set[Seat] = field(default_factory=set)  # to a new deal
    failure: Refusal | None = None  # why all the tickets together did not open
    opened: bool = False

    def seat(self, token: bytes) -> Seat | None:
        return next((seat for seat, it in self.tokens.items() if it == token), None)


class TicketCollector:
    """Each table that it opens comes out of `opened`. Whoever then runs it calls `attach`."""

    def __init__(self, host: Host, willing: Willing, name: str = "", code: str | None = None) -> None:
        self.opened: asyncio.Queue[NodeState] = asyncio.Queue()
        self.consented = asyncio.Event()  # by this laptop's player, where they must be asked
        self.changed = asyncio.Event()  # replaced after each time that it is set
        self.code = printable(code or "") or new_code(host.chance)
        self.own_token = b""  # of this laptop's player, who is no connection
        self._host = host
        self._name = name
        self._willing = willing
        self.node: Node | None = None  # that runs on this laptop
        self._groups: LRUCache[str, _Group] = LRUCache(_TABLES)
        self._group = _Group()
        self._waiting: dict[Connection, bytes] = {}
        self._lock = asyncio.Lock()

    @property
    def asker(self) -> str:
        """Who has brought a ticket that this laptop's player has yet to say yes to."""
        clear = self._group.tickets.latest
        asking = clear and self._waiting and not (self._may_open or self._group.opened)
        return clear.shown[next(iter(self._group.tokens), clear.seat)] if clear and asking else ""

    def attach(self) -> None:
        """`node` has its table now. Those who have a seat there are sent on, and the rest hand in again."""
        self.consented.clear()
        if self._group.opened:
            self._group, self.own_token = _Group(), b""
            self._groups.clear()
        for connection, token in self._waiting.items():
            if not self._send_on(connection, token):
                connection.close(Refusal("lan.refusal.elsewhere"))
        self._tell()

    async def serve(self, connection: Connection, frame: HandIn) -> None:
        """Until the table is open. Raises `Refusal`."""
        ticket, arbiter = read_link(frame.ticket), self._arbiter
        if arbiter and (seat := seat_of(arbiter.export(), ticket)) is not None:
            await readmit(arbiter, seat, frame.token)
        if not (arbiter and replaces(arbiter.export(), ticket)) and self._send_on(connection, frame.token):
            return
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

    async def hand_in(self, text: str, token: bytes) -> None:
        """The ticket of this laptop's own player. Raises `Refusal`."""
        self._add(read_link(text), token)
        self.own_token = token
        await self.advance()

    async def agree(self, token: bytes) -> None:
        if (seat := self._group.seat(token)) is not None:
            self._group.agreed.add(seat)
            await self.advance()

    def status(self, words: Words, token: bytes) -> Gathering:
        group, clear = self._group, self._group.tickets.latest
        if clear is None:
            return Gathering("", ("", "", "", ""), (False,) * 4, (), None, words.text("lan.carry.none"))
        seat, missing = group.seat(token), group.tickets.missing
        a, b, c, d = (bool(clear.names[it]) and it not in missing for it in SEATS)
        return Gathering(
            *(clear.table, clear.shown, (a, b, c, d), tuple(missing), seat, self._text(words)),
            may_redeal=seat is not None and self._may_open and not group.opened,
            agreed=tuple(sorted(group.agreed)),
            totals=clear.totals,
        )

    @property
    def _arbiter(self) -> Arbiter | None:
        return self.node.role.room.arbiter if self.node and isinstance(self.node.role, Hosting) else None

    @property
    def _may_open(self) -> bool:
        return self._willing is Willing.YES or self.consented.is_set()

    def _send_on(self, connection: Connection, token: bytes) -> bool:
        arbiter = self._arbiter
        if arbiter is None or arbiter.holder_of(token) is None:
            return False
        connection.send(Carried(arbiter.id, arbiter.code))
        connection.close()
        return True

    def _add(self, ticket: Ticket, token: bytes) -> None:
        if self._willing is Willing.NO:
            raise Refusal("lan.refusal.no_carry")
        if self._group.opened or (self.node and self.node.latest is None):
            raise Refusal("lan.refusal.elsewhere")  # in a moment, a table will answer
        if self._in_use(ticket):
            raise Refusal("lan.refusal.ticket_busy")
        # Tickets that nobody waits with do not shut those of another table out.
        others = self.own_token not in (b"", token) or set(self._waiting.values()) - {token}
        group = self._group if others else self._groups.setdefault(ticket.clear.table, _Group())
        group.tickets.add(ticket)
        # One device may hand in a friend's ticket before its own, and takes the seat of the last.
        group.tokens = {seat: it for seat, it in group.tokens.items() if it != token}
        group.tokens[ticket.clear.seat], group.failure, self._group = token, None, group
        for connection, it in self._waiting.items():
            if group.seat(it) is None:
                connection.close(Refusal("lan.refusal.replaced"))

    def _in_use(self, ticket: Ticket) -> bool:
        """Whether other people would lose their table to these tickets."""
        node, arbiter = self.node, self._arbiter
        if node is None or node.latest is None or (arbiter and replaces(arbiter.export(), ticket)):
            return False
        table = node.latest.view
        if table.handed_back or table.status in (Status.OVER, Status.CLOSED):
            return False
        return not isinstance(node.role, Hosting) or bool(node.role.room.seated)

    async def advance(self) -> None:
        """Opens the table if it can be opened."""
        async with self._lock:
            group = self._group
            here = {group.seat(it) for it in (*self._waiting.values(), self.own_token)} - {None}
            if self._may_open and not group.opened:
                if group.tickets.complete and group.failure is None:
                    await self._open(group, redeal=False)
                elif here and here <= group.agreed:
                    await self._open(group, redeal=True)
        self._tell()

    async def _open(self, group: _Group, *, redeal: bool) -> None:
        group.opened, tokens = True, dict(group.tokens)
        try:
            state = await (open_redealt if redeal else open_carried)(
                self._host, group.tickets, tokens, self.code, self._name
            )
        except (Refusal, StoreError) as error:
            group.opened, group.failure = False, error if isinstance(error, Refusal) else Refusal("not_saved")
            for connection in self._waiting if group.failure.code == "not_saved" else ():
                connection.close(group.failure)  # so that it comes again, and this is tried again
            return
        arbiter = await self._host.table(state.table)
        if arbiter and (person := self.own_token and arbiter.holder_of(self.own_token)):
            own = arbiter.view(person).own
            state = replace(state, token=self.own_token, person=person, name=own.name if own else "")
        self.code = new_code(self._host.chance)
        self.opened.put_nowait(state)

    def _text(self, words: Words) -> str:
        group, tickets = self._group, self._group.tickets
        assert tickets.latest is not None
        names = tickets.latest.shown
        if not self._may_open:
            return words.text("lan.carry.asking")
        if group.failure:
            return str(words.refusal(group.failure))
        if not tickets.missing:
            return words.text("lan.carry.complete" if tickets.complete else "lan.carry.no_round")
        stale = ", ".join(names[it] for it in tickets.other_key)
        lines = [
            words.text("lan.carry.missing", names=", ".join(names[it] for it in tickets.missing)),
            words.text("lan.carry.other_key", names=stale) if stale else "",
            words.text("lan.carry.agreed", names=", ".join(names[it] for it in sorted(group.agreed)))
            if group.agreed
            else "",
        ]
        return " ".join(filter(None, lines))

    def _tell(self) -> None:
        for connection, token in self._waiting.items():
            connection.send(self.status(connection.words, token))
        self.changed.set()
        self.changed = asyncio.Event()
