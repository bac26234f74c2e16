"""Takes each new connection: answers a seek, checks a hello, and passes the client to its table's room."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from lan_node.protocol import limits
from lan_node.protocol.frames import HandIn, Hello, Here, Seek
from lan_node.protocol.transport import Socket
from lan_node.server.answers import Answers
from lan_node.server.authentication import Authentication
from lan_node.server.codes import Codes
from lan_node.server.connection import Connection
from lan_node.server.identity import FRONT
from lan_node.server.receive_loop import receive_loop
from lan_node.server.room import Room
from lan_node.server.session import Session
from lan_node.server.site import Site
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

_log = logging.getLogger(__name__)

TakeTicket: TypeAlias = Callable[[Connection, HandIn], Awaitable[None]]


class Gateway:
    """A node's gateway serves the one room that it is given. A `shared` one serves all the host's tables."""

    def __init__(
        self,
        host: Host,
        site: Site,
        *,
        shared: bool = False,
        beside: "Gateway | None" = None,
        hear_claim: Callable[[Connection, Seek], Awaitable[None]] | None = None,
        take_ticket: TakeTicket | None = None,
        host_moved: Callable[[], Refusal | None] = lambda: None,
    ) -> None:
        """A second gateway of one host must be `beside` the first, so that they have the same rooms.

        `host_moved` says where a newcomer should go, once another node hosts the table.
        """
        self.rooms: dict[str, Room] = beside.rooms if beside else {}
        self.codes = Codes(host)
        self._hear_claim, self._take_ticket, self._host_moved = hear_claim, take_ticket, host_moved
        self._host = host
        self._site = site
        self._shared = shared
        self._authentication = Authentication(host, self.codes, self._table, shared=shared)
        self._answers = Answers(host, self.codes)
        self._connections = 0
        self._closing = contextlib.ExitStack()
        if beside is None:
            self._closing.callback(self._close_rooms)
            self._closing.callback(host.subscribe(self._follow))
            host.audience.listeners.append(self._audience_responded)
            self._closing.callback(host.audience.listeners.remove, self._audience_responded)
            host.watch_checks.append(self._is_watched)
            self._closing.callback(host.watch_checks.remove, self._is_watched)

    async def serve(self, socket: Socket) -> None:
        connection = Connection(socket, self._site)
        self._connections += 1
        try:
            if self._site.is_local and self._connections > limits.CONNECTIONS:
                raise Refusal("lan.refusal.crowded")
            await self._handshake(connection)
        except Refusal as refusal:
            connection.close(refusal)
        except StoreError:
            connection.close(Refusal("not_saved"))
        except ConnectionError:
            pass
        except Exception:
            _log.exception("A connection failed.")
        finally:
            self._connections -= 1
            connection.close()

    def close(self) -> None:
        self._closing.close()

    def _close_rooms(self) -> None:
        for room in list(self.rooms.values()):
            room.close()

    def _audience_responded(self, arbiter: Arbiter) -> None:
        if room := self.rooms.get(arbiter.id):
            room.show_responses_soon()

    def _is_watched(self, id: str) -> bool:
        return id in self.rooms and bool(self.rooms[id].watchers)

    async def _handshake(self, connection: Connection) -> None:
        frame = await _first_frame(connection)
        if isinstance(frame, Seek):
            here = await self._here(frame)
            if here is None and frame.plea and self._hear_claim:
                return await self._hear_claim(connection, frame)
            if here is None:
                raise Refusal("lan.refusal.elsewhere")
            connection.send(here)
            frame = await _first_frame(connection)
        if isinstance(frame, HandIn) and len(frame.token) == limits.TOKEN_SIZE:
            connection.set_language(frame.language)
            if self._take_ticket is None:
                raise Refusal("lan.refusal.no_carry")
            return await self._take_ticket(connection, frame)
        if not isinstance(frame, Hello) or len(frame.token) not in (0, limits.TOKEN_SIZE):
            raise Refusal("lan.refusal.wrong_shape")
        connection.set_language(frame.language)
        if not frame.table and (moved := self._host_moved()):
            raise moved
        return await self._attend(frame, connection)

    async def _attend(self, hello: Hello, connection: Connection) -> None:
        await self._at_table(hello, connection, *await self._admit(hello, connection))

    async def _at_table(
        self, hello: Hello, connection: Connection, arbiter: Arbiter, person: str | None
    ) -> None:
        await receive_loop(self._room(arbiter), Session(connection, hello, person), self._answers)

    async def _here(self, seek: Seek) -> Here | None:
        arbiter = await self._table(seek.table, seek.epoch)
        if arbiter is None:
            return Here("", 0, "", 0) if self._shared and not seek.table else None
        table, room = arbiter.view(None), self.rooms.get(arbiter.id)
        return Here(table.id, room.epoch if room else 0, table.name, _free_seats(table))

    async def _table(self, id: str, epoch: int) -> Arbiter | None:
        if self._shared:
            return await self._host.table(id) if id else None
        fitting = (it for it in self.rooms.values() if id in ("", it.arbiter.id) and epoch <= it.epoch)
        return next((room.arbiter for room in fitting), None)

    async def _admit(self, hello: Hello, connection: Connection) -> tuple[Arbiter, str | None]:
        """The table, and the person that the client is there; None for a spectator. Raises `Refusal`."""
        return await self._authentication.admit(hello, connection.peer)

    def _room(self, arbiter: Arbiter) -> Room:
        if self._shared and arbiter.id not in self.rooms:
            return Room(self._host, arbiter, self.rooms)
        if arbiter.id not in self.rooms:
            raise Refusal("lan.refusal.elsewhere")
        return self.rooms[arbiter.id]

    def _follow(self, change: Change) -> None:
        arbiter = change.arbiter
        if room := self.rooms.get(arbiter.id):
            room.follow(change)
        elif self._shared and arbiter.reached_through(FRONT):
            self._room(arbiter)  # it finds those whose connections ended with an earlier process


async def _first_frame(connection: Connection) -> object:
    """The next frame, which pongs cannot put off."""
    try:
        async with asyncio.timeout(2 * limits.SILENCE):
            return await connection.receive()
    except TimeoutError:
        raise Refusal("lan.refusal.silent") from None


def _free_seats(table: TableView) -> int:
    if table.status is Status.LOBBY:
        return sum(it is None or it.computer for it in table.seats)
    return 0 if table.closed else sum(1 for it in table.seats if it and it.vacated)
