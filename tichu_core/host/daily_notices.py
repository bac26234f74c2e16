"""Says when a person's reminder or a group's evening ranking is due. Nobody gets either without asking."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from datetime import datetime, time, timedelta
from typing import NoReturn

from msgspec.structs import replace

from tichu_core.club.calendar import Calendar
from tichu_core.coach.daily import Wishes, day_at
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.store import daily as stored
from tichu_core.store.daily import Evening
from tichu_core.store.database import Sql, StoreError
from tichu_core.store.key_value import get_value, put_value
from tichu_core.table.pace import DAY, HOUR

EVENING = 21  # o'clock, on the club's clocks
_RECHECK = 600.0  # seconds. The wall clock can be set, and a club's time zone too.


class DailyNotices:
    def __init__(
        self,
        host: Host,
        dailies: Dailies,
        calendar_of: Callable[[str], Calendar],
        remind: Callable[[str], Awaitable[None]],
        post: Callable[[str, str, int], Awaitable[None]],
    ) -> None:
        """`remind` is given a person, and `post` a club, its home and a day."""
        self._host, self._calendar_of, self._remind, self._post = host, calendar_of, remind, post
        self._changed = asyncio.Event()
        dailies.wish_listeners.append(self._changed.set)

    async def has_evenings(self, club: str) -> bool:
        return await self._host.key_value.get(stored.EVENINGS, club, Evening) is not None

    async def set_evenings(self, club: str, home: str, on: bool) -> None:
        if on:
            await self._host.key_value.put(stored.EVENINGS, club, Evening(home, self._last_evening(club)))
        else:
            await self._host.key_value.delete(stored.EVENINGS, club)
        self._changed.set()

    async def run(self) -> NoReturn:
        await self._host.key_value.keep_loaded(self._wake)
        while True:
            self._changed.clear()
            dues = [self._host.wall() + _RECHECK]
            with contextlib.suppress(StoreError):  # which the upkeep reports
                dues = [*await self._reminders(), *await self._evenings()]
            wait = max(1, min(_RECHECK, min(dues) - self._host.wall())) if dues else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._changed.wait()

    async def _wake(self) -> None:
        self._changed.set()

    async def _reminders(self) -> list[float]:
        """Sends those that are due, and returns when each is next."""
        host, dues = self._host, list[float]()
        for person, it in (await host.key_value.all(stored.WISHES, Wishes)).items():
            if it.reminder is None:
                continue
            day = day_at(host.wall() - it.reminder)
            dues.append((day + 1) * DAY + it.reminder)
            if it.reminded < day == day_at(host.wall()) and person not in host.banned:
                wanted = await host.store.write(_take_reminder, person, day)
                if wanted:
                    await self._remind(person)
        return dues

    async def _evenings(self) -> list[float]:
        host, dues = self._host, []
        for club, it in (await host.key_value.all(stored.EVENINGS, Evening)).items():
            last = self._last_evening(club)
            at = self._calendar_of(club).instant(datetime.combine(datetime.fromordinal(last), time(EVENING)))
            dues.append(at + DAY)
            if it.posted < last and await host.store.write(_take_evening, club, last):
                # Where the evening falls early in a UTC day, it is the day before that has been played.
                await self._post(club, it.home, day_at(at - 12 * HOUR))
        return dues

    def _last_evening(self, club: str) -> int:
        return (self._calendar_of(club).local(self._host.wall()) - timedelta(hours=EVENING)).toordinal()


def _take_reminder(sql: Sql, person: str, day: int) -> bool:
    """Notes it as sent. Says whether it is still wanted."""
    if (it := stored.wishes(sql, person)).reminder is None:
        return False
    put_value(sql, stored.WISHES, person, replace(it, reminded=day))
    return not stored.has_tried(sql, day, person)


def _take_evening(sql: Sql, club: str, evening: int) -> bool:
    if it := get_value(sql, stored.EVENINGS, club, Evening):
        put_value(sql, stored.EVENINGS, club, replace(it, posted=evening))
    return it is not None
