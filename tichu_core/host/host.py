"""All the tables of one process: opens them, loads them when needed, and wakes them when due."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec.structs import replace

from tichu_core.host.admission import MOST_LIVE_TABLES, MOST_TABLES, Admission
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.audience import Audience
from tichu_core.host.clock import Clock
from tichu_core.host.judging import Judging
from tichu_core.host.puzzles import Puzzles
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.host.thinking import Thinker
from tichu_core.records.packing import Damaged
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, shuffled
from tichu_core.store import revealed, tables
from tichu_core.store.database import StoreError
from tichu_core.store.key_value import KeyValue
from tichu_core.store.orders import BANS
from tichu_core.store.store import Store
from tichu_core.table import attendance, seating
from tichu_core.table.events import RoundOver
from tichu_core.table.names import MAX_CODE, new_code, plain_code, printable
from tichu_core.table.options import Options
from tichu_core.table.pace import DAY, Outage
from tichu_core.table.resume import Resume
from tichu_core.table.source import Source
from tichu_core.table.state import Status, Table

LOADED = 256  # tables kept in memory, besides those that something is using
_OUTAGES = 64
_log = logging.getLogger(__name__)


class Host:
    """Made by `Host.open`."""

    def __init__(
        self,
        store: Store,
        role: str,
        pace: float,
        chance: Random,
        dealer: Callable[[], Deal],
        clock: float,
        most_live_tables: int,
        tickets: bool,
    ) -> None:
        self.store = store
        self.key_value = KeyValue(store)
        self.role = role
        self.pace = pace
        self.chance = chance
        self.dealer = dealer
        self.wall: Callable[[], float] = time.time
        self.watch_checks: list[Callable[[str], bool]] = []  # a front's: whether a table has spectators
        self.issues_tickets = tickets
        self.audience = Audience(self.key_value, self.now)
        self.thinker = Thinker()
        self.puzzles = Puzzles(store, self.thinker, lambda: self.wall(), self.spawn)
        self.outages: tuple[Outage, ...] = ()
        self.banned: set[str] = set()
        self.revealed: set[str] = set()
        self.practice_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # by person
        self._loop = asyncio.get_running_loop()
        self._clock = Clock(clock)
        self.admission = Admission(self.now, most_live_tables)
        self.judging = Judging(store, self.thinker, self.now, lambda: self.wall())
        self._arbiters: WeakValueDictionary[str, Arbiter] = WeakValueDictionary()
        self._recent: LRUCache[str, Arbiter] = LRUCache(LOADED)
        self._loading = asyncio.Lock()
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._tasks, self._essential_tasks = BackgroundTasks(), BackgroundTasks()
        self._listeners: list[Callable[[Change], None]] = [self.audience.follow]
        self._stopped = False

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        place: Path | str | None,
        role: str,
        *,
        pace: float = 1.0,
        chance: Random | None = None,
        dealer: Callable[[], Deal] | None = None,
        start: bool = True,
        most_live_tables: int = MOST_LIVE_TABLES,
        tickets: bool = False,
    ) -> AsyncIterator["Host"]:
        """Claims a store (see `Store.open`), and runs the tables that were opened in this role.

        With `start=False`, stored tables stay still until `start` is called. With `tickets`, a table
        pauses when its people go quiet, since they may be playing on elsewhere.
        """
        store = await Store.open(place)
        try:
            chance = chance or SystemRandom()
            clock = await store.read(tables.clock, role)
            host = cls(
                store,
                role,
                pace,
                chance,
                dealer or partial(shuffled, chance),
                clock,
                most_live_tables,
                tickets,
            )
            try:
                host.banned = set(await host.key_value.all(BANS, bool))
                await host.key_value.keep_loaded(host._load_revealed)
                outages = await host.key_value.get("outages", role, tuple[Outage, ...]) or ()
                host.outages = tuple(_ended(it, clock) for it in outages)
                await host.key_value.keep_loaded(host.audience.load)
                if start:
                    await host.start()
                yield host
            finally:
                await host._stop()
        finally:
            await store.close()

    def now(self) -> float:
        return self._clock.now()

    def is_watched(self, id: str) -> bool:
        return any(check(id) for check in self.watch_checks)

    def pace_of(self, id: str) -> float:
        return self.pace * self.admission.slowdown(id)

    async def start(self) -> None:
        """Sets an alarm for each stored table that has none."""
        self._clock.keep_close_time()
        for id, due in (await self.store.read(tables.dues, self.role)).items():
            if id not in self._alarms and id not in self._arbiters:
                self.wake_at(id, due)

    def subscribe(self, listener: Callable[[Change], None]) -> Callable[[], None]:
        """Calls the listener after each saved change at any table. Returns what ends that."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    async def open_table(
        self,
        opener: str | None,
        *,
        name: str = "",
        options: Options | None = None,
        resume: Resume | None = None,
        home: str = "",
        source: Source | None = None,
        code: str | None = None,
        id: str | None = None,
    ) -> Arbiter:
        """An empty lobby, or the table that already has this `id`. Raises `Refusal`."""
        if id is not None and (found := await self.table(id)):
            return found
        self.refuse_banned(opener)
        if code is not None and not 0 < len(plain_code(code)) <= len(code) <= MAX_CODE:
            raise Refusal("bad_code", limit=MAX_CODE)
        while code is None:
            drawn = new_code(self.chance)
            code = None if await self.tables(code=drawn) else drawn
        id = id or f"{self.chance.getrandbits(64):016x}"
        table = seating.new_table(id, printable(code), name, options or Options(), opener, self.now())
        table = replace(table, home=home, source=source or table.source)
        return await self.adopt(table if resume is None else seating.resumed(table, resume))

    async def adopt(self, table: Table) -> Arbiter:
        """Runs a table from elsewhere, in place of any with its id. Its waits start afresh."""
        table = attendance.rewind(table, self.now())
        arbiter = Arbiter(self, table)
        async with self._loading, AsyncExitStack() as stack:
            if old := self._arbiters.get(table.id):
                await stack.enter_async_context(old.replaced())
            try:
                await self.store.write(tables.put, self.role, table, arbiter.wake_time(table))
            except StoreError as error:
                _log.error("A table could not be opened. %s", error)
                raise Refusal("not_saved") from error
            self._arbiters[table.id] = arbiter
        arbiter.schedule()
        return self._used(arbiter)

    async def table(self, id: str) -> Arbiter | None:
        """The table with this id, even for a while after it has closed."""
        if arbiter := self._arbiters.get(id):
            return self._used(arbiter)
        async with self._loading:
            if arbiter := self._arbiters.get(id):
                return arbiter
            try:
                table = await self.store.read(tables.load, self.role, printable(id))
            except Damaged as error:
                code = await self.store.write(tables.set_aside, id)
                _log.error("Table %s is damaged (%s), and has been set aside.", code, error)
                return None
            if table is None:
                return None
            arbiter = self._arbiters[id] = Arbiter(self, table)
        arbiter.schedule()
        return self._used(arbiter)

    async def tables(
        self, *, person: str | None = None, home: str | None = None, code: str | None = None
    ) -> list[tables.Listing]:
        """The open tables that fit, the most recently used first."""
        return await self.store.read(tables.listings, self.role, person, home, code)

    async def by_code(self, code: str) -> Arbiter | None:
        found = await self.tables(code=code)
        return await self.table(found[0].id) if found else None

    async def discard(self, arbiter: Arbiter) -> None:
        """Removes a table from the store, telling nobody."""
        arbiter.retire()  # first, or a move that is saved meanwhile would bring the table back
        try:
            await self.audience.drop(arbiter.id)
            await self.store.write(tables.discard, arbiter.id)
        finally:  # if that failed, the table is loaded afresh when it is next wanted
            self._arbiters.pop(arbiter.id, None)
            self._recent.pop(arbiter.id, None)

    def set_reachable(self, front: str, reachable: bool, person: str = "") -> None:
        """While a front cannot reach anyone, or this person, the timers wait of those who have no other."""
        now, before = self.now(), self.outages
        lasting = [it for it in before if it.end is None]
        ours = [it for it in lasting if (it.front, it.person) == (front, person)]
        if reachable:
            self.outages = tuple(_ended(it, now) if it in ours else it for it in before)
        elif not ours:
            past = [it for it in before if it.end is not None and it.end > now - 7 * DAY][-_OUTAGES:]
            self.outages = (*past, *lasting, Outage(front, now, person=person))
        if self.outages != before and not person:  # a person's own is not stored, for it would name them
            stored = [it for it in self.outages if not it.person]
            self.spawn(self.key_value.put("outages", self.role, stored), essential=True)

    async def reveal(self, name: str) -> None:
        """Makes public for good the deals that are `hidden_by` this name, at tables and in the history."""
        if name not in self.revealed:
            await self.store.write(revealed.add, name)
            self.revealed.add(name)

    async def _load_revealed(self) -> None:
        self.revealed |= await self.store.read(revealed.names)

    async def require_few_tables(self, person: str) -> None:
        if sum(it.status is not Status.OVER for it in await self.tables(person=person)) >= MOST_TABLES:
            raise Refusal("many_tables", limit=MOST_TABLES)

    def refuse_banned(self, person: str | None) -> None:
        if person in self.banned:
            raise Refusal("banned")

    def tell(self, change: Change) -> None:
        self._clock.keep_close_time()
        if any(isinstance(it, RoundOver) for it in change.events):
            self.judging.wake()
        for listener in list(self._listeners):
            try:
                listener(change)
            except Exception:
                _log.exception("A front failed to follow table %s.", change.arbiter.code)

    def wake_at(self, id: str, at: float | None) -> None:
        if alarm := self._alarms.pop(id, None):
            alarm.cancel()
        if at is not None and not self._stopped:
            self._alarms[id] = self._loop.call_at(
                self._clock.loop_time(at), lambda: self.spawn(self._wake(id))
            )

    def spawn(self, work: Coroutine[Any, Any, Any], *, essential: bool = False) -> asyncio.Task[Any]:
        """Runs work until it ends or the host stops. The host waits for what is essential."""
        task = (self._essential_tasks if essential else self._tasks).start(work)
        if self._stopped and not essential:
            task.cancel()
        return task

    async def _wake(self, id: str) -> None:
        self._alarms.pop(id, None)
        try:
            arbiter = await self.table(id)
        except StoreError:
            self.wake_at(id, self.now() + 5)
        else:
            if arbiter:
                await arbiter.wake()

    def _used(self, arbiter: Arbiter) -> Arbiter:
        self._recent[arbiter.id] = arbiter
        return arbiter

    async def _stop(self) -> None:
        self._stopped = True
        self._clock.stop()
        for alarm in self._alarms.values():
            alarm.cancel()
        while self._tasks or self._essential_tasks:
            await self._tasks.finish(0)
            await self._essential_tasks.wait()
        self.thinker.close()
        try:
            await self.store.write(tables.set_clock, self.role, self.now())
        except StoreError as error:
            _log.warning("%s", error)


def _ended(outage: Outage, now: float) -> Outage:
    return replace(outage, end=max(outage.start, now)) if outage.end is None else outage
