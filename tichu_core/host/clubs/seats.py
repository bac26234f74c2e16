"""Opens tables that have their players already, and puts people into seats."""

import contextlib
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from tichu_core.club.seating import Lineup
from tichu_core.club.signups import Member
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.changes import ClubChange, TablesOpening
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table import commands as do
from tichu_core.table.options import Options, Timer
from tichu_core.table.source import Source
from tichu_core.table.state import Status
from tichu_core.text import Words


def lineup_at(arbiter: Arbiter) -> Lineup:
    table, people = arbiter.view(None), arbiter.people
    a, b, c, d = (
        Member(people[seat], it.name) if (it := table.seats[seat]) and seat in people else None
        for seat in SEATS
    )
    return a, b, c, d


@dataclass(frozen=True)
class Seats:
    host: Host
    front: str
    words_at: Callable[[str], Awaitable[Words]]
    can_reach: Callable[[str], Awaitable[bool]]
    tell: Callable[[ClubChange], None]

    async def open(
        self, home: str, source: Source, options: Options, tables: Mapping[str, tuple[str, Lineup]]
    ) -> None:
        """Begins the games that it has not begun before. `tables` has each one's name and players, by id."""
        if new := [id for id in tables if await self.host.table(id) is None]:
            self.tell(TablesOpening(home, new))
        for id, (name, lineup) in tables.items():
            arbiter = await self.host.open_table(
                None, name=name, options=options, home=home, source=source, id=id
            )
            table = arbiter.view(None)
            if table.status is Status.LOBBY and not table.games:
                for seat, member in enumerate(lineup):
                    if member and seat not in arbiter.people and member.person not in self.host.banned:
                        await self.put(arbiter, seat, member)
                await arbiter.order(do.Begin())

    async def put(self, arbiter: Arbiter, seat: Seat, member: Member) -> None:
        await arbiter.order(do.Place(member.person, member.name, seat, self.front))

    async def put_anywhere(self, arbiter: Arbiter, seats: list[Seat], member: Member) -> bool:
        """False if they may have none of these seats, as when they know another hand of that game."""
        for seat in seats:
            with contextlib.suppress(Refusal):
                await self.put(arbiter, seat, member)
                return True
        return False

    async def active(self, *, home: str | None = None, person: str | None = None) -> list[Arbiter]:
        """The lobbies and the games in play."""
        listings = await self.host.tables(home=home, person=person)
        ids = [it.id for it in listings if it.status in (Status.LOBBY, Status.PLAYING)]
        return [arbiter for id in ids if (arbiter := await self.host.table(id))]

    async def in_play(self, home: str) -> set[str]:
        """The people in a home's games, but for those that take days."""
        return {
            person
            for it in await self.active(home=home)
            if it.view(None).status is Status.PLAYING and it.view(None).options.timer is not Timer.SLOW
            for person in it.people.values()
        }
