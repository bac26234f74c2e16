"""Opens tables that have their players already, and puts people into seats."""

import contextlib
import hashlib

from tichu_core.club.seating import Lineup
from tichu_core.club.signups import Member
from tichu_core.host.admission import Admission
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table import commands as do
from tichu_core.table.options import Options, Timer
from tichu_core.table.source import Source
from tichu_core.table.state import Status

from ..chats import Chats
from ..notify.notifier import Notifier
from ..places import FRONT

NIGHT, TOURNAMENT, QUEUE = "n", "t", "q"  # how the ids of these begin


def new_id(kind: str, *parts: object) -> str:
    """The same for the same parts, so that doing something again opens nothing twice."""
    return (kind + hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest())[:16]


def lineup_at(arbiter: Arbiter) -> Lineup:
    table, people = arbiter.view(None), arbiter.people
    a, b, c, d = (
        Member(people[seat], it.name) if (it := table.seats[seat]) and seat in people else None
        for seat in SEATS
    )
    return a, b, c, d


def free_seats(arbiter: Arbiter) -> list[Seat]:
    """Those that are empty in a lobby, or have been given up in a game."""
    table = arbiter.view(None)
    if table.status not in (Status.LOBBY, Status.PLAYING):
        return []
    return [seat for seat, it in enumerate(table.seats) if it is None or it.vacated]


class Seats:
    def __init__(self, chats: Chats, notifier: Notifier, limits: Admission) -> None:
        self.limits = limits
        self._chats, self._notifier, self._host = chats, notifier, chats.host

    async def open(
        self, id: str, name: str, home: str, source: Source, options: Options, lineup: Lineup
    ) -> Arbiter:
        """Begins a game, or finds the one that this has begun before."""
        if (arbiter := await self._host.table(id)) is None:
            await self._notifier.checkpoints.register(id)
            arbiter = await self._host.open_table(
                None, name=name, options=options, home=home, source=source, id=id
            )
        table = arbiter.view(None)
        if table.status is Status.LOBBY and not table.games:
            with self._notifier.muted(id):
                for seat, member in enumerate(lineup):
                    if member and seat not in arbiter.people and member.person not in self._host.banned:
                        await self.put(arbiter, seat, member)
                await arbiter.order(do.Begin())
        return arbiter

    async def put(self, arbiter: Arbiter, seat: Seat, member: Member) -> None:
        await arbiter.order(do.Place(member.person, member.name, seat, FRONT))

    async def put_anywhere(self, arbiter: Arbiter, seats: list[Seat], member: Member) -> bool:
        """False if they may have none of these seats, as when they know another hand of that game."""
        for seat in seats:
            with contextlib.suppress(Refusal):
                await self.put(arbiter, seat, member)
                return True
        return False

    async def in_play(self, home: str) -> set[str]:
        """The people in a chat's games, but for those that take days."""
        listings = await self._host.tables(home=home)
        live = (it for it in listings if it.status is Status.PLAYING and it.timer is not Timer.SLOW)
        return {person for arbiter in await self._chats.arbiters(live) for person in arbiter.people.values()}
