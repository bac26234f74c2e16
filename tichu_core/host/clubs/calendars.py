"""Keeps each club's calendar, and closes its seasons when their time has come."""

import contextlib
import zlib
from collections.abc import AsyncIterator
from datetime import date

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import seasons
from tichu_core.club.calendar import Calendar
from tichu_core.club.seasons import ONE_DAY, Season, season_on
from tichu_core.host.arbiter import Change
from tichu_core.host.clubs.changes import SeasonClosed
from tichu_core.host.clubs.reconciler import Reconciler
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club import typed_dates
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs
from tichu_core.store import seasons as stored
from tichu_core.table.events import GameOver
from tichu_core.table.pace import HOUR

_RECHECK = HOUR  # Dates are on the wall clock, which can be set while a timer runs.


class Calendars(Reconciler[Calendar]):
    def __init__(self, seats: Seats) -> None:
        super().__init__(seats, clubs.calendars, clubs.change_calendar)

    def of(self, club: str) -> Calendar:
        return self.states.get(club) or Calendar(club)

    def today(self, club: str) -> date:
        return self.of(club).local(self._host.wall()).date()

    async def set_zone(self, sender: Sender, text: str) -> None:
        async with self._editing(sender) as it:
            await self._store(it.club, replace(it, zone=typed_dates.read_zone(text)))

    async def read_season(self, sender: Sender, text: str) -> list[tuple[date, date]]:
        """The dates that the organiser may mean, to be put to them."""
        await sender.require_organiser()
        own, today = self.of(sender.club).seasons, self.today(sender.club)
        possible, refusals = [], []
        for span in typed_dates.read_span(text, today, season_on(own, today).first):
            try:
                seasons.with_dates(own, *span, today)
                possible.append(span)
            except Refusal as refusal:
                refusals.append(refusal)
        if not possible:
            raise refusals[0]
        return possible

    async def submit(self, sender: Sender, command: do.OnSeason) -> None:
        async with self._editing(sender) as it:
            today = self.today(it.club)
            match command:
                case do.SetSeason(first, last):
                    own = seasons.with_dates(
                        it.seasons, date.fromordinal(first), date.fromordinal(last), today
                    )
                case do.SetMinimum(games):
                    own = seasons.with_minimum(it.seasons, games, today)
            await self._store(it.club, replace(it, seasons=own, watched=today))

    def note_result(self, club: str) -> None:
        """A club that has results has a season to close."""
        if club not in self.states:
            self._tasks.start(self._begin(club))

    def note_correction(self, club: str) -> None:
        """The last season is announced again if it now has other winners."""
        self._tasks.start(self._review(club))

    async def move(self, old: str, new: str) -> None:
        async with self._lock(old), self._changing(new):
            if it := self.states.get(old):
                await self._store(new, replace(it, club=new))
                del self.states[old]

    @contextlib.asynccontextmanager
    async def _editing(self, sender: Sender) -> AsyncIterator[Calendar]:
        if not sender.club:
            raise Refusal("club.refusal.unknown_button")
        await sender.require_organiser()
        async with self._changing(sender.club):
            yield self.of(sender.club)

    async def _load(self) -> None:
        """A restore can replace a calendar, as well as bring one."""
        for club, it in (await self._host.store.read(clubs.calendars)).items():
            if self.states.get(club) != it:
                self.states[club] = it
                self._wake(club)

    async def _begin(self, club: str) -> None:
        async with self._changing(club):
            await self._store(club, self.of(club))

    async def _review(self, club: str) -> None:
        async with self._lock(club):
            if (it := self.of(club)).watched and it.champions:
                last = season_on(it.seasons, season_on(it.seasons, it.watched).first - ONE_DAY)
                await self._close(it, last, again=True)

    def _follow(self, change: Change) -> None:
        if change.arbiter.club and any(isinstance(it, GameOver) for it in change.events):
            self.note_result(change.arbiter.club)

    async def _forget(self, state: Calendar, person: str) -> None:
        """A calendar names nobody."""

    async def _step(self, key: str) -> float | None:
        it, today = self.states[key], self.today(key)
        if it.watched is None:
            await self._store(key, replace(it, watched=today))
        elif (season := season_on(it.seasons, it.watched)).last < today:
            await self._close(replace(it, watched=today), season)
        _, end = it.span(season_on(it.seasons, today))
        return self._host.now() + min(_RECHECK, end - self._host.wall())

    async def _close(self, it: Calendar, season: Season, again: bool = False) -> None:
        rows = await self._host.store.long_read(stored.table, it, season)
        champions = 1 + zlib.crc32(repr(sorted(one.person for one in seasons.winners(rows))).encode())
        await self._store(it.club, replace(it, champions=champions))
        if champions != it.champions if again else rows:
            self._tell(
                SeasonClosed(it.club, season, rows, season_on(it.seasons, season.last + ONE_DAY), again)
            )
