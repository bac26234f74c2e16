"""Tells each player in the Mini App what is beside their table: talk, an invitation, other tables."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from lan_node.protocol.frames import Beside
from lan_node.server.company import Company
from lan_node.server.connection import Connection
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.home.playing import tables_of
from tichu_core.host.host import Host
from tichu_core.present.home import beside, tables
from tichu_core.present.home.page import Offer
from tichu_core.table.view import TableView


@dataclass(eq=False)
class _Seated:
    connection: Connection
    arbiter: Arbiter
    waiting: dict[str, Offer] = field(default_factory=dict)  # by table
    known: set[str] = field(default_factory=set)  # the other tables that have changed since it came
    company: object = None  # stands for all of its own table that the frame depends on
    sent: Beside | None = None


class Besides:
    def __init__(self, host: Host, company: Company) -> None:
        self._host, self._company = host, company
        self._seated: dict[str, list[_Seated]] = {}

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.callback(self._host.subscribe(self._follow))
            stack.callback(self._company.follow_talk(self._follow_talk))
            yield

    @contextlib.contextmanager
    def telling(self, connection: Connection, arbiter: Arbiter, person: str) -> Iterator[None]:
        self._seated.setdefault(person, []).append(seated := _Seated(connection, arbiter))
        beginning = self._host.spawn(self._begin(seated, person))
        try:
            yield
        finally:
            beginning.cancel()
            self._seated[person].remove(seated)
            if not self._seated[person]:
                del self._seated[person]

    async def _begin(self, seated: _Seated, person: str) -> None:
        for table in await tables_of(self._host, person):
            if table.id not in (seated.arbiter.id, *seated.known):
                _note(seated, table)
        await self._send(seated, person)

    def _follow(self, change: Change) -> None:
        arbiter = change.arbiter
        people = arbiter.people
        for person in (*people.values(), *change.unseated):
            for seated in self._seated.get(person, ()):
                table = arbiter.view(person)
                if seated.arbiter.id != arbiter.id:
                    outdated = _note(seated, table)
                else:
                    company = people, table.status, table.games
                    outdated, seated.company, seated.arbiter = company != seated.company, company, arbiter
                if outdated:
                    self._host.spawn(self._send(seated, person))

    def _follow_talk(self, person: str, table: str) -> None:
        for seated in self._seated.get(person, ()):
            if seated.arbiter.id == table:
                self._host.spawn(self._send(seated, person))

    async def _send(self, seated: _Seated, person: str) -> None:
        talk = await self._company.talk_at(seated.arbiter, person)
        words, table = seated.connection.words, seated.arbiter.view(person)
        invite = beside.invitation(words, table, self._company.invitation(seated.arbiter))
        frame = Beside(tables.name_of(words, table), tuple(seated.waiting.values()), invite, talk)
        if frame != seated.sent:
            seated.sent = frame
            seated.connection.send(frame)


def _note(seated: _Seated, table: TableView) -> bool:
    """Takes in how another table stands, and says whether that changes anything."""
    seated.known.add(table.id)
    if (table.seat is not None and tables.waits(table)) == (table.id in seated.waiting):
        return False
    if seated.waiting.pop(table.id, None) is None:
        seated.waiting[table.id] = beside.waiting(seated.connection.words, table)
    return True
