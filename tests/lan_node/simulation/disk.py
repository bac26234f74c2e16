"""A machine's disk: real SQLite in memory, which is slow, can be full, and outlasts the process."""

import asyncio

from tichu_core.store.database import StoreError
from tichu_core.store.migrations import schema
from tichu_core.store.sqlite import Sqlite
from tichu_core.store.store import Store


class Disk:
    def __init__(self, chance):
        self.database = Sqlite(None)
        schema.migrate(self.database)
        self.chance = chance
        self.full = False
        self.store = None

    async def mount(self):
        """Stands in for `Store.open`."""
        self.store = SlowStore(self)
        return self.store


class SlowStore(Store):
    def __init__(self, disk):
        super().__init__(disk.database, None)
        self.disk = disk
        self.alive = True
        self.busy_until = 0.0

    async def _transact(self, work, *, writing):
        """A write can be on the disk though its process did not live to hear so."""
        loop, done = asyncio.get_running_loop(), asyncio.Future()
        seconds = self.disk.chance.choice((0.001, 0.003, 0.03)) if writing else 0.0001
        self.busy_until = max(self.busy_until, loop.time()) + seconds

        def transact():
            try:
                if not self.alive or (writing and self.disk.full):
                    raise StoreError("The disk is full, or the process is dead.")
                outcome = done.set_result, self.database.transact(work, writing=writing)
            except Exception as error:
                outcome = done.set_exception, error
            loop.call_later(seconds / 2, lambda: done.done() or outcome[0](outcome[1]))

        loop.call_at(self.busy_until - seconds / 2, transact)
        return await done

    async def close(self):
        pass
