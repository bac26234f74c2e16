"""Saved states, each with a step that brings the tables into line with it.

A night, a tournament or the queue is saved first, and its tables are opened and read afterwards by a step
that is safe to repeat. So a crash at any moment is mended by running the step again.
"""

import asyncio
import contextlib
import logging
import math
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from tichu_core.host.arbiter import Change
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import Sql, StoreError

T = TypeVar("T")

RETRY = 5.0  # seconds
_log = logging.getLogger(__name__)


class Reconciler(ABC, Generic[T]):
    def __init__(
        self,
        seats: Seats,
        read: Callable[[Sql], dict[str, T]],
        write: Callable[[Sql, T | None, T | None], None],
    ) -> None:
        """`write` is given the state before and after."""
        self.states: dict[str, T] = {}  # a night by its home, and a tournament by its id
        self._seats, self._host, self._tell = seats, seats.host, seats.tell
        self._read, self._write = read, write
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Each with its time, since uvloop's handle for a call that is due at once has no `when`.
        self._timers: dict[str, tuple[float, asyncio.Handle]] = {}
        self._tasks = BackgroundTasks()
        self._stopped = False

    @abstractmethod
    def _follow(self, change: Change) -> None:
        """Wakes the state that a table's change concerns, if any."""

    @abstractmethod
    async def _step(self, key: str) -> float | None:
        """Runs under the lock, and returns when it is to run next, on the host's clock."""

    @abstractmethod
    async def _forget(self, state: T, person: str) -> None: ...

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        unsubscribe = self._host.subscribe(self._follow)
        try:
            await self._host.key_value.keep_loaded(self._load)
            yield
        finally:
            unsubscribe()
            self._stopped = True
            for _, timer in self._timers.values():
                timer.cancel()
            await self._tasks.finish(0)

    async def forget(self, person: str) -> None:
        for key in list(self.states):
            async with self._lock(key):
                if state := self.states.get(key):
                    await self._forget(state, person)

    async def _load(self) -> None:
        """Takes up the stored states that it lacks."""
        for key, state in (await self._host.store.read(self._read)).items():
            if key not in self.states:
                self.states[key] = state
                self._wake(key)

    def _lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    @contextlib.asynccontextmanager
    async def _changing(self, key: str) -> AsyncIterator[None]:
        async with self._lock(key):
            yield
        self._wake(key)

    async def _store(self, key: str, state: T | None, last: T | None = None) -> None:
        """To be called under the lock. With no state, it is put away: as it is, or as `last`."""
        if state == (before := self.states.get(key)):
            return
        await self._host.store.write(self._write, last or before, state)
        if state is None:
            del self.states[key]
            await self._load()  # A restore may have brought another, which has waited behind it.
        else:
            self.states[key] = state

    def _wake(self, key: str, after: float = 0) -> None:
        """Runs the step within that many seconds."""
        loop = asyncio.get_running_loop()
        at, (due, timer) = loop.time() + after, self._timers.get(key, (math.inf, None))
        if self._stopped or due <= at:
            return
        if timer:
            timer.cancel()
        self._timers[key] = at, loop.call_later(after, self._start, key)

    def _start(self, key: str) -> None:
        del self._timers[key]
        self._tasks.start(self._run(key))

    async def _run(self, key: str) -> None:
        try:
            async with self._lock(key):
                at = await self._step(key) if key in self.states else None
        except (StoreError, Refusal) as error:
            _log.warning("A step of a club's failed, and is tried again: %s", error)
            self._wake(key, RETRY)
        else:
            if at is not None:
                self._wake(key, max(0.01, at - self._host.now()))
