"""Runs the host's one queue for a game with anyone."""

import secrets

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import queue as rules
from tichu_core.club import signups
from tichu_core.club.queue import Queue
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.clubs.changes import SearchChanged
from tichu_core.host.clubs.reconciler import Reconciler
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.queue import Search, Stage
from tichu_core.present.club.tables import free_seats
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs
from tichu_core.table.options import Timer
from tichu_core.table.source import FromQueue
from tichu_core.table.state import Status

HOME = "queue"  # of the tables that it opens


class Finder(Reconciler[Queue]):
    def __init__(self, seats: Seats, on: bool) -> None:
        super().__init__(
            seats,
            lambda sql: {HOME: it} if (it := clubs.queue(sql)) else {},
            lambda sql, _, it: clubs.set_queue(sql, it or Queue()),
        )
        self.on = on
        self._needy: dict[str, bool] = {}  # the tables with a seat for anyone, and whether each is slow
        self._short = False  # the queue lacks just one person for a table

    @property
    def _queue(self) -> Queue:
        return self.states.get(HOME, Queue())

    async def submit(self, sender: Sender, command: do.OnQueue, token: str = "") -> None:
        """With a `token`, the sender joins the friend who was given it."""
        if command != do.Find("stop"):
            if not self.on:
                raise Refusal("club.refusal.find_off")
            await self._host.require_few_tables(sender.person)
        async with self._changing(HOME):
            await self._save(await self._changed(sender, command, token))

    async def search(self, person: str) -> Search | None:
        """None for one who is not looking."""
        queue, own = self._queue, await self._own_table(person)
        if (party := queue.party_of(person)) is None:
            return Search("on_call") if person in queue.persons else None
        stage: Stage = "invitation" if party.signup.seeking else "slow" if party.slow else "queued"
        return Search(
            stage, party, min(4, queue.waiting(party.slow)), party.slow in self._needy.values(), own
        )

    async def _changed(self, sender: Sender, command: do.OnQueue, token: str) -> Queue:
        queue, member, now = self._queue, sender.member, self._host.now()
        match command:
            case do.Advertise(table):
                if not table or table != await self._own_table(sender.person):
                    raise Refusal("club.refusal.changed")
                return replace(rules.leave(queue, sender.person), tables=tuple({*queue.tables, table}))
            case do.Find("invite"):
                return rules.invite(queue, member, secrets.token_hex(8), now)
            case do.Find("computers"):
                self._host.admission.take_opening(sender.person)
                self._host.admission.require_room("", solo=True)
                return rules.draw_with_computers(queue, sender.person, secrets.token_hex(8))
            case do.Find("call_me"):
                return rules.call_later(queue, member, now)
            case do.Find("stop"):
                return rules.leave(queue, sender.person)
            case do.Find("slow" | "live" as pace):
                return rules.set_pace(queue, member, pace == "slow", now)
            case do.Find("free_seat"):
                party = queue.party_of(sender.person)
                for id in [id for id, slow in self._needy.items() if slow == bool(party and party.slow)]:
                    needy = await self._host.table(id)
                    if needy is None or sender.person in needy.people.values():
                        continue
                    if await self._seats.put_anywhere(needy, free_seats(needy.view(None)), member):
                        return rules.leave(queue, sender.person)
        return rules.accept(queue, member, token, now) if token else rules.enter(queue, member, now)

    async def _own_table(self, person: str) -> str:
        """One that this person runs, outside any club, and that has a seat free."""
        for arbiter in await self._seats.active(person=person):
            if not arbiter.club and arbiter.view(person).manages and _is_needy(arbiter):
                return "" if arbiter.id in self._queue.tables else arbiter.id
        return ""

    def _follow(self, change: Change) -> None:
        it = change.arbiter
        if it.id in self._queue.tables and (it.closed or _is_needy(it) != (it.id in self._needy)):
            self._wake(HOME)

    async def _forget(self, state: Queue, person: str) -> None:
        await self._save(rules.leave(state, person))

    async def _step(self, home: str) -> float | None:
        before, now = rules.leave(self._queue, *self._host.banned) if self.on else Queue(), self._host.now()
        queue, full = rules.aged(before, now), False
        for person in (person for it in before.parties for person in it.signup.persons):
            if queue.party_of(person) is None:
                self._tell(SearchChanged(person, "nobody_came"))
        try:
            self._host.admission.require_room("", solo=False)
            queue = rules.draw(queue, secrets.token_hex(8))
        except Refusal:
            full = bool(queue.parties)
        await self._save(queue)
        for drawn in queue.drawn:
            await self._seats.open(HOME, FromQueue(), drawn.options, {drawn.id: ("", drawn.lineup)})
        tables = [await self._host.table(id) for id in (*queue.tables, *(it.id for it in queue.drawn))]
        open_ = [it for it in tables if it and _stays_on_offer(it)]
        await self._call(replace(queue, drawn=(), tables=tuple(it.id for it in open_)), open_)
        if max(self._queue.waiting(slow) for slow in (False, True)) >= 4:
            return now + 5 * full
        return rules.next_change(self._queue)

    async def _call(self, queue: Queue, tables: list[Arbiter]) -> None:
        """Calls those on call when a table comes to need someone."""
        needy = {it.id: it.view(None).options.timer is Timer.SLOW for it in tables if _is_needy(it)}
        short, new = queue.waiting(slow=False) == 3, needy.keys() - self._needy.keys()
        news = any(not needy[id] for id in new) or (short and not self._short)
        queue, called = rules.call(queue, self._host.now()) if news else (queue, [])
        await self._save(queue)
        for slow in set(needy.values()) ^ set(self._needy.values()):
            for member in signups.members(queue.ready(slow)):
                self._tell(SearchChanged(member.person, "offered" if slow in needy.values() else "changed"))
        self._needy, self._short = needy, short
        for member in called:
            self._tell(SearchChanged(member.person, "needed"))

    async def _save(self, queue: Queue) -> None:
        if queue == (before := self._queue):
            return
        await self._store(HOME, queue)
        old, new = before.persons, queue.persons
        for person in old - new:
            self._tell(SearchChanged(person, "ended"))
        for person in new:
            was, party = before.party_of(person), queue.party_of(person)
            if (
                party != was
                or person not in old
                or (party and queue.waiting(party.slow) != before.waiting(party.slow))
            ):
                offered = party and was and party.offered and not was.offered
                self._tell(SearchChanged(person, "offered" if offered else "changed"))


def _is_needy(arbiter: Arbiter) -> bool:
    return bool(free_seats(arbiter.view(None)))


def _stays_on_offer(arbiter: Arbiter) -> bool:
    """A table of friends is on offer only until it is full."""
    if isinstance(arbiter.source, FromQueue):
        return arbiter.view(None).status is not Status.CLOSED
    return _is_needy(arbiter)
