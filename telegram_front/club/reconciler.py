"""Saved states, each with a step that brings the tables into line with it.

A night, a tournament or the queue is saved first, and its tables are opened and read afterwards by a step
that is safe to repeat. So a crash at any moment is mended by running the step again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import Sql, StoreError

T = TypeVar("T")

RETRY = 5.0  # seconds
_log = logging.getLogger(__name__)


class Reconciler(Generic[T]):
    def __init__(
        self,
        host: Host,
        read: Callable[[Sql], dict[str, T]],
        write: Callable[[Sql, T | None, T | None], None],
        step: Callable[[str], Awaitable[float | None]],
    ) -> None:
        """`write` is given the state before and after.

        `step` is given a key, under its lock, and returns when it is to run next, on the host's clock.
        """
        self.states: dict[str, T] = {}
        self._host, self._read, self._write, self._step = host, read, write, step
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks = BackgroundTasks()
        self._stopped = False

    async def load(self) -> None:
        """Takes up the stored states that it lacks."""
        for key, state in (await self._host.store.read(self._read)).items():
            if key not in self.states:
                self.states[key] = state
                self.wake(key)

    async def stop(self) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        await self._tasks.finish(0)

    def lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def save(self, key: str, state: T | None) -> None:
        """To be called under the key's lock."""
        if state == (before := self.states.get(key)):
            return
        await self._host.store.write(self._write, before, state)
        if state is None:
            del self.states[key]
            await self.load()  # A restore may have brought another, which has waited behind it.
        else:
            self.states[key] = state

    def wake(self, key: str, after: float = 0) -> None:
        """Runs the step within that many seconds."""
        loop, timer = asyncio.get_running_loop(), self._timers.get(key)
        if self._stopped or (timer and timer.when() <= loop.time() + after):
            return
        if timer:
            timer.cancel()
        self._timers[key] = loop.call_later(after, self._start, key)

    def _start(self, key: str) -> None:
        del self._timers[key]
        self._tasks.start(self._run(key))

    async def _run(self, key: str) -> None:
        try:
            async with self.lock(key):
                at = await self._step(key) if key in self.states else None
        except (StoreError, Refusal) as error:
            _log.warning("A step of a club's failed, and is tried again: %s", error)
            self.wake(key, RETRY)
        else:
            if at is not None:
                self.wake(key, max(0.01, at - self._host.now()))
