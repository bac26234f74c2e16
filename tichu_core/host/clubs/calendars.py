"""Keeps each club's calendar, and opens its nights and closes its seasons when their time has come."""

import contextlib
import zlib
from collections.abc import AsyncIterator
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import seasons
from tichu_core.club.calendar import MOST_PLANS, WEEK, Calendar, Plan, with_plan
from tichu_core.club.seasons import ONE_DAY, Row, Season, season_on
from tichu_core.host.arbiter import Change
from tichu_core.host.clubs.changes import SeasonClosed
from tichu_core.host.clubs.nights import Nights
from tichu_core.host.clubs.reconciler import Reconciler
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club import typed_dates
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs
from tichu_core.store import seasons as stored
from tichu_core.table.events import GameOver
from tichu_core.table.pace import HOUR

_TOO_LATE = 6 * HOUR  # to open a night that the host was down for
_AHEAD = timedelta(366)  # that a night can be set
_LONGEST_WAIT = timedelta(7)  # for the result of a season's last night
_RECHECK = HOUR  # Dates are on the wall clock, which can be set while a timer runs.


class Calendars(Reconciler[Calendar]):
    def __init__(self, seats: Seats, nights: Nights) -> None:
        super().__init__(seats, clubs.calendars, clubs.change_calendar)
        self._nights = nights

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
            watched = min(today, season_on(it.seasons, it.watched or today).last)  # It may wait for a night.
            await self._store(it.club, replace(it, seasons=own, watched=watched))

    async def read_night(self, sender: Sender, text: str) -> tuple[list[datetime], bool] | None:
        """The times that the organiser may mean, and whether those stand in for one that is past.

        None for a text that is no time, and so is a name.
        """
        now = self.of(sender.club).local(self._host.wall()).replace(tzinfo=None)
        if (read := typed_dates.read_times(text, now)) is None:
            return None
        await sender.require_organiser()
        if coming := [it for it in read if now < it <= now + _AHEAD]:
            return coming[:4], False
        if read[-1] > now:
            raise Refusal("club.refusal.night_form")
        return [_next_weekly(read[-1], now)], True

    async def plan(self, sender: Sender, command: do.PlanNight) -> None:
        async with self._editing(sender) as it:
            at = datetime.fromordinal(command.day) + timedelta(minutes=command.minute)
            new = Plan(at, sender.home, command.how in ("weekly", "off"), sender.title)
            if command.how in ("off", "off_once"):
                # A weekly night's button is for the week in which it was drawn, and for those after it.
                plans = [each for each in it.plans if each.weekly != new.weekly or not new.holds(each)]
            elif it.instant(at) <= self._host.wall():
                raise Refusal("club.refusal.time_past")
            elif len(plans := with_plan(it.plans, new)) > MOST_PLANS:
                raise Refusal("club.refusal.many_plans", limit=MOST_PLANS)
            await self._store(it.club, replace(it, plans=tuple(sorted(plans))))

    def note_result(self, club: str) -> None:
        """A club that has results has a season to close."""
        if club not in self.states:
            self._tasks.start(self._begin(club))

    def note_correction(self, club: str, event: str = "") -> None:
        """The last season is announced if it waited for this, and again if it now has other winners.

        `event` is the id of the one that has changed, if any. Another season's says nothing of this one.
        """
        self._tasks.start(self._review(club, event))

    async def hold_places(self, person: str) -> None:
        """Comes before anything of theirs is erased, and `forget` after all of it."""
        read = self._host.store.long_read
        for club in sorted(await read(stored.clubs_of, person)):
            async with self._changing(club):
                it = self.of(club)
                if all(each.person != person for each in it.held):
                    places = await read(stored.places_of, it, person, self.today(club))
                    await self._store(club, replace(it, held=it.held + places))

    async def move(self, old: str, new: str) -> None:
        async with self._lock(old), self._changing(new):
            if it := self.states.get(old):
                await self._store(new, it.moved(new))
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

    async def _review(self, club: str, event: str) -> None:
        async with self._changing(club):
            if (it := self.of(club)).watched and it.champions:
                last = _season_before(it, it.watched)
                if not event or await self._host.store.long_read(stored.has_event, it, last, event):
                    await self._close(it, last, again=True)

    def _follow(self, change: Change) -> None:
        if change.arbiter.club and any(isinstance(it, GameOver) for it in change.events):
            self.note_result(change.arbiter.club)

    async def _forget(self, state: Calendar, person: str) -> None:
        """A champion who has lost their name is no new champion."""
        held = tuple(replace(it, person="") if it.person == person else it for it in state.held)
        if held == state.held:
            return
        it = replace(state, held=held)
        if it.watched and it.champions:
            rows = await self._host.store.long_read(stored.table, it, _season_before(it, it.watched))
            it = replace(it, champions=_champions(rows))
        await self._store(it.club, it)

    async def _step(self, key: str) -> float | None:
        it, today = self.states[key], self.today(key)
        if it.watched is None:
            await self._store(key, replace(it, watched=today))
        elif await self._is_over(it, season := season_on(it.seasons, it.watched), today):
            await self._close(replace(it, watched=today), season)
        await self._open_nights(self.states[key])
        _, end = it.span(season_on(it.seasons, today))
        end = min([end, *(it.instant(each.at) for each in self.states[key].plans)])
        return self._host.now() + min(_RECHECK, end - self._host.wall())

    async def _is_over(self, it: Calendar, season: Season, today: date) -> bool:
        if season.last < today <= season.last + _LONGEST_WAIT:
            return not await self._host.store.long_read(stored.is_unsettled, it, season)
        return season.last < today

    async def _open_nights(self, it: Calendar) -> None:
        """The night comes first, and opening it again after a crash does nothing."""
        wall = self._host.wall()
        due, now = (
            [each for each in it.plans if it.instant(each.at) <= wall],
            it.local(wall).replace(tzinfo=None),
        )
        for plan in due:
            at = _next_weekly(plan.at, now) - WEEK if plan.weekly else plan.at
            if wall - it.instant(at) < _TOO_LATE:
                await self._nights.open_planned(it.club, replace(plan, at=at))
        again = (replace(each, at=_next_weekly(each.at, now)) for each in due if each.weekly)
        plans = sorted([*(each for each in it.plans if each not in due), *again])
        await self._store(it.club, replace(it, plans=tuple(plans)))

    async def _close(self, it: Calendar, season: Season, again: bool = False) -> None:
        rows = await self._host.store.long_read(stored.table, it, season)
        champions = _champions(rows)
        await self._store(it.club, replace(it, champions=champions))
        if champions != it.champions if again else rows:
            self._tell(
                SeasonClosed(it.club, season, rows, season_on(it.seasons, season.last + ONE_DAY), again)
            )


def _season_before(it: Calendar, day: date) -> Season:
    return season_on(it.seasons, season_on(it.seasons, day).first - ONE_DAY)


def _champions(rows: list[Row]) -> int:
    return 1 + zlib.crc32(repr(sorted(one.person for one in seasons.winners(rows))).encode())


def _next_weekly(at: datetime, now: datetime) -> datetime:
    return at + WEEK * max(1, (now - at) // WEEK + 1)
