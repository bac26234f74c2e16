"""What a long-running host does besides playing: the operator's orders, its clock, and the store's care."""

import asyncio
import contextlib
import logging
import math
from typing import NoReturn

from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store import retention, tables
from tichu_core.store.database import StoreError, StoreLost, StoreUnreachable
from tichu_core.store.orders import BANS, ORDERS
from tichu_core.table.commands import Close, Remove, Rewind
from tichu_core.table.pace import DAY, HOUR
from tichu_core.table.state import Closing

POLL = 2  # seconds
CLOCK_SAVED = 60  # so a crash gives players back at most this much of a turn's time
_log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, host: Host, keep_days: int) -> None:
        self._host = host
        self._keep = keep_days * DAY
        self._clock_saved = self._maintained = -math.inf
        self._last_error: StoreError | None = None
        self._date_warned = False

    @property
    def fault(self) -> StoreError | None:
        """What is wrong with the store now."""
        return self._host.store.fault or self._last_error

    async def run(self) -> NoReturn:
        """Raises `StoreLost` if another process has taken over."""
        logged = ""
        while True:
            try:
                if not isinstance(self._host.store.fault, StoreUnreachable):
                    await self.once()
                self._last_error = None
            except StoreLost:
                raise
            except StoreError as error:
                self._last_error = error
            if (fault := str(self.fault or "")) and not logged:
                _log.error("%s", fault)
            logged = fault
            await asyncio.sleep(POLL)

    async def once(self) -> None:
        host, now = self._host, self._host.now()
        for order in await host.key_value.all(ORDERS, bool):
            with contextlib.suppress(Refusal):
                await self._carry_out(*order.split(" ", 1))
            await host.key_value.delete(ORDERS, order)
        # After a failed write, this one finds out when writing works again.
        if now - self._clock_saved >= CLOCK_SAVED or host.store.fault:
            await host.store.write(tables.set_clock, host.role, now)
            self._clock_saved = now
        if now - self._maintained >= HOUR:
            self._maintained = now
            await host.store.check()
            await self._prune(now)

    async def _prune(self, now: float) -> None:
        host = self._host
        ahead = await host.store.write(retention.prune, host.role, host.wall(), now, self._keep)
        if ahead and not self._date_warned:
            _log.warning(
                "The date is %d days later than this store last knew it. If the bot was not off for that "
                "long, set the clock right. Old games are dropped only as the new date proves to last.",
                round(ahead / DAY),
            )
        self._date_warned = bool(ahead)

    async def _carry_out(self, verb: str, subject: str) -> None:
        host = self._host
        host.banned = set(await host.key_value.all(BANS, bool))
        if verb == "rescan":
            await host.start()
            await host.key_value.reload()
        elif verb == "rewind" and (arbiter := await host.table(subject)):
            await arbiter.order(Rewind())  # a restore knows the host's clock only as it was last saved
        elif verb == "end" and (arbiter := await host.table(subject)):
            await arbiter.order(Close(Closing.OPERATOR))
        elif subject in host.banned:
            for listing in await host.tables(person=subject):
                if (arbiter := await host.table(listing.id)) and (
                    seat := arbiter.view(subject).seat
                ) is not None:
                    await arbiter.order(Remove(seat))
