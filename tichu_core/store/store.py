"""An open database, worked on by one thread so that the event loop never waits for a disk."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from tichu_core.store.batches import Batches
from tichu_core.store.database import Database, Sql, StoreDamaged, StoreError, StoreLost, StoreUnreachable
from tichu_core.store.migrations import schema
from tichu_core.store.sqlite import Sqlite

P = ParamSpec("P")
T = TypeVar("T")

RECONNECT_WAIT = 8.0  # seconds for which a job waits for a database that has gone, before it is refused
# A job that comes this soon after a refusal was queued behind that one, at its table or in its chat.
# It has done its waiting, so it does not get another 8 seconds.
_QUEUED_WITHIN = 1.0
_RECONNECT_POLL = 0.2
_STANDBY_POLL = 0.5
_LONG_READS = 2  # at once, so that one which takes seconds does not hold up all others
_log = logging.getLogger(__name__)


class Store:
    def __init__(self, database: Database, thread: ThreadPoolExecutor) -> None:
        self.database = database
        self._thread = thread
        self._batches = Batches(database)
        self._long_reads, self._scrubbing = asyncio.Semaphore(_LONG_READS), asyncio.Lock()
        self._closed = False
        self._damage: StoreDamaged | None = None
        self._write_error: StoreError | None = None
        self._disconnected: StoreError | None = None
        self._reconnecting: asyncio.Task[None] | None = None
        self._refused_at = -math.inf

    @classmethod
    async def open(cls, place: Path | str | None, *, claim: bool = True, read_only: bool = False) -> "Store":
        """Opens a data directory, a PostgreSQL URL or, for None, a store in memory.

        Only the process that claims a store runs its tables. A second claim on a directory is refused;
        on PostgreSQL it waits for the first to end. With `read_only`, the store keeps its format.
        """
        thread = ThreadPoolExecutor(1, "store")
        database = await asyncio.get_running_loop().run_in_executor(thread, _connect, place, read_only)
        store = cls(database, thread)
        try:
            await store._call(lambda: schema.version(database))
            if claim and not await store._call(database.claim):
                _log.warning("Another process is running on %s; standing by.", database.name)
                while not await store._call(database.claim):  # noqa: ASYNC110
                    await asyncio.sleep(_STANDBY_POLL)
            if not read_only:
                await store._call(lambda: schema.migrate(database))
        except BaseException:
            await store.close()
            raise
        return store

    @property
    def fault(self) -> StoreError | None:
        """What is known to be wrong now: a lost connection, damage, or the failure of the last write."""
        return self._disconnected or self._damage or self._write_error

    async def read(self, work: Callable[Concatenate[Sql, P], T], *args: P.args, **named: P.kwargs) -> T:
        return await self._transact(lambda sql: work(sql, *args, **named), writing=False)

    async def long_read(self, work: Callable[Concatenate[Sql, P], T], *args: P.args, **named: P.kwargs) -> T:
        """On a thread and a connection of its own, so that it neither waits for moves nor holds them up."""
        if self.database.in_memory:
            return await self.read(work, *args, **named)

        def job() -> T:
            with contextlib.closing(self.database.another()) as database:
                return database.transact(lambda sql: work(sql, *args, **named), writing=False)

        async with self._long_reads:
            return await asyncio.to_thread(job)

    async def write(self, work: Callable[Concatenate[Sql, P], T], *args: P.args, **named: P.kwargs) -> T:
        return await self._transact(lambda sql: work(sql, *args, **named), writing=True)

    async def check(self) -> None:
        """Reads the whole store, beside the other jobs. Raises `StoreDamaged`."""
        try:
            await asyncio.get_running_loop().run_in_executor(None, self.database.check)
        except StoreDamaged as error:
            self._damage = error
            raise

    async def scrub(self) -> None:
        """Clears what has been deleted out of the database's own files, as far as it can."""
        async with self._scrubbing, contextlib.AsyncExitStack() as stack:
            for _ in range(_LONG_READS):  # or the store's thread would wait for one
                await stack.enter_async_context(self._long_reads)
            await self._call(self.database.scrub)

    async def close(self) -> None:
        if not self._closed:
            if self._reconnecting:
                self._reconnecting.cancel()
            closing = self._call(self.database.close)
            self._closed = True
            await closing
            self._thread.shutdown()

    async def _transact(self, work: Callable[[Sql], T], *, writing: bool) -> T:
        now = asyncio.get_running_loop().time()
        queued = now < self._refused_at + _QUEUED_WITHIN
        deadline = self._refused_at + 2 * _RECONNECT_POLL if queued else now + RECONNECT_WAIT
        while True:
            if self._disconnected and (error := await self._wait_for_connection(deadline)):
                if not queued:
                    self._refused_at = deadline
                raise type(error)(str(error))
            try:
                result = await self._attempt(work, writing=writing)
            except StoreUnreachable as error:
                if not self._disconnected and not self._closed:
                    self._disconnected = error
                    self._reconnecting = asyncio.create_task(self._reconnect())
            except StoreDamaged as error:
                self._damage = error
                raise
            except StoreError as error:
                self._write_error = error if writing else self._write_error
                raise
            else:
                self._write_error = None if writing else self._write_error
                return result

    async def _attempt(self, work: Callable[[Sql], T], *, writing: bool) -> T:
        if not writing:
            return await self._call(lambda: self.database.transact(work, writing=False))
        outcome = self._batches.add(work)
        try:
            return await self._call(lambda: self._batches.finish(outcome))
        finally:
            outcome.cancel()

    async def _wait_for_connection(self, deadline: float) -> StoreError | None:
        """Returns why there still is none."""
        assert self._reconnecting is not None
        await asyncio.wait([self._reconnecting], timeout=max(0, deadline - asyncio.get_running_loop().time()))
        return self._disconnected

    async def _reconnect(self) -> None:
        while True:
            try:
                await self._call(self.database.reconnect)
            except StoreError as error:
                self._disconnected = error
                if isinstance(error, StoreLost):
                    return
                await asyncio.sleep(_RECONNECT_POLL)
            else:
                self._disconnected = None
                return

    def _call(self, job: Callable[[], T]) -> asyncio.Future[T]:
        if self._closed:
            raise StoreError(f"Cannot use {self.database.name}: it has been closed.")
        return asyncio.get_running_loop().run_in_executor(self._thread, job)


def _connect(place: Path | str | None, read_only: bool) -> Database:
    if not isinstance(place, str):
        return Sqlite(place, read_only)
    try:
        from tichu_core.store.postgres import Postgres
    except ImportError:
        raise StoreError("--database needs the postgres extra: pip install '.[postgres]'") from None
    return Postgres(place)
