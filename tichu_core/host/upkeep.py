"""What a long-running host does besides playing: the operator's orders, its clock, and old games.

The operator's commands run in another process, so they leave their orders in the store.
"""

import asyncio
import contextlib
import logging
from typing import NoReturn

from tichu_core.host import history, shelf
from tichu_core.host.database import Sql, StoreError, StoreLost
from tichu_core.host.host import BANS, Host
from tichu_core.host.notes import put_note
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Close, Remove
from tichu_core.table.pace import DAY, HOUR
from tichu_core.table.state import Closing

ORDERS = "orders"  # the space of notes; a key is a verb, a space, and what it applies to
POLL = 2  # seconds
CLOCK_SAVED = 60  # so a crash gives players back at most this much of a turn's time
_log = logging.getLogger(__name__)


def ask_end(sql: Sql, table_id: str) -> None:
    put_note(sql, ORDERS, f"end {table_id}", True)


def ask_rescan(sql: Sql) -> None:
    put_note(sql, ORDERS, "rescan ", True)


def set_banned(sql: Sql, person: str, banned: bool) -> None:
    if banned:
        put_note(sql, BANS, person, True)
    else:
        sql("DELETE FROM notes WHERE space = ? AND key = ?", BANS, person)
    put_note(sql, ORDERS, f"review {person}", True)


class Upkeep:
    def __init__(self, host: Host, keep_days: int) -> None:
        self.trouble: StoreError | None = None  # the store's last answer, if that was a failure
        self._host = host
        self._keep = keep_days * DAY
        self._clock_saved = self._pruned = -float(HOUR)

    async def run(self) -> NoReturn:
        """Raises `StoreLost` if another process has taken over."""
        while True:
            try:
                await self.once()
                self.trouble = None
            except StoreLost:
                raise
            except StoreError as error:
                if self.trouble is None:
                    _log.error("%s", error)
                self.trouble = error
            await asyncio.sleep(POLL)

    async def once(self) -> None:
        host, now = self._host, self._host.now()
        for order in await host.notes.all(ORDERS, bool):
            with contextlib.suppress(Refusal):
                await self._obey(*order.split(" ", 1))
            await host.notes.delete(ORDERS, order)
        if now - self._clock_saved >= CLOCK_SAVED:
            await host.store.write(shelf.set_clock, host.role, now)
            self._clock_saved = now
        if now - self._pruned >= HOUR:
            await host.store.write(history.prune, host.wall() - self._keep)
            self._pruned = now

    async def _obey(self, verb: str, subject: str) -> None:
        host = self._host
        host.banned = set(await host.notes.all(BANS, bool))
        if verb == "rescan":
            await host.start()
        elif verb == "end" and (arbiter := await host.table(subject)):
            await arbiter.order(Close(Closing.OPERATOR))
        elif subject in host.banned:
            for listing in await host.tables(person=subject):
                if (arbiter := await host.table(listing.id)) and (
                    seat := arbiter.view(subject).seat
                ) is not None:
                    await arbiter.order(Remove(seat))
