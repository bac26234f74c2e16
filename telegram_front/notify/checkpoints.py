"""Knows which tables' messages may be out of date, so that a restart redraws those and no others.

A table's checkpoint is the last change that all its chats are known to show. It is written only once the
table has gone quiet, so a live game costs no writes, and a crash always leaves it behind the table.
"""

import asyncio
import contextlib
from collections.abc import Callable

from telegram_front.notify.chats import Chats
from tichu_core.host.arbiter import Arbiter
from tichu_core.store.database import StoreError

QUIET = 20.0
_SPACE = "telegram.shown"


class Checkpoints:
    def __init__(self, chats: Chats, is_shown: Callable[[Arbiter], bool]) -> None:
        self._host, self._is_shown = chats.host, is_shown
        self._dirty: dict[str, float] = {}

    async def register(self, table: str) -> None:
        """Before any chat is shown the table."""
        await self._host.key_value.put(_SPACE, table, -1)

    def mark_dirty(self, table: str) -> None:
        if table not in self._dirty:
            self._host.spawn(self._settle(table))
        self._dirty[table] = self._host.now()

    async def stale(self) -> list[str]:
        """The most recently played first, and last those that have closed."""
        shown = await self._host.key_value.all(_SPACE, int)
        behind = [it.id for it in await self._host.tables() if shown.pop(it.id, it.seq) != it.seq]
        return [*behind, *shown]

    async def _settle(self, table: str) -> None:
        while table in self._dirty:
            await asyncio.sleep(QUIET)
            if self._host.now() - self._dirty[table] >= QUIET / 2:
                with contextlib.suppress(StoreError):  # It is tried again.
                    await self._write(table)

    async def _write(self, table: str) -> None:
        arbiter, marked = await self._host.table(table), self._dirty[table]
        if arbiter and not self._is_shown(arbiter):
            return
        if arbiter is None or (view := arbiter.view(None)).closed:
            await self._host.key_value.delete(_SPACE, table)
        else:
            await self._host.key_value.put(_SPACE, table, view.seq)
        if self._dirty[table] == marked:
            del self._dirty[table]
