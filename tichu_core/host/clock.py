"""A host's clock. It stands still while the process is down, frozen or asleep, so nobody loses that time."""

import asyncio

# Seconds between checks that the process is running. A freeze can cost a player at most one of these.
BUSY_TICK, IDLE_TICK = 1.0, 600.0
BUSY_FOR = 180.0  # seconds after a change, which is longer than any live turn
_LATE = 3.0  # seconds by which a busy loop may miss a tick


class Clock:
    def __init__(self, start: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._offset = start - self._loop.time()
        self._latest, self._busy_until = start, 0.0
        self._tick = self._loop.call_later(IDLE_TICK, self._schedule)

    def now(self) -> float:
        if (time := self._loop.time()) > self._tick.when() + _LATE:
            self._schedule()
        if (now := self._offset + time) > self._latest:
            self._latest = now
        return self._latest

    def loop_time(self, at: float) -> float:
        return at - self.now() + self._loop.time()

    def keep_close_time(self) -> None:
        """To be called when a turn's timer may have started."""
        now = self._loop.time()
        self._busy_until = now + BUSY_FOR
        if self._tick.when() > now + BUSY_TICK:
            self._schedule()

    def stop(self) -> None:
        self._tick.cancel()

    def _schedule(self) -> None:
        now = self._loop.time()
        if (late := now - self._tick.when()) > _LATE:
            self._offset -= late
            self._busy_until += late
        self._tick.cancel()
        self._tick = self._loop.call_at(
            now + (BUSY_TICK if now < self._busy_until else IDLE_TICK), self._schedule
        )
