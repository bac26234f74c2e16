"""Runs the daily deals: draws them, gives each person their one try, and says how a day stands."""

import asyncio
import contextlib
import hmac
import logging
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn

from msgspec.structs import replace

from tichu_core.coach import daily
from tichu_core.coach.daily import DEALS, Entry, Ranking, Stand, Standing, Wishes
from tichu_core.coach.losses import coach_id
from tichu_core.coach.progress import Progress, progress
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.host.workers import JobFailed
from tichu_core.players.levels import weights_are_whole
from tichu_core.rules.game import MAX_TARGET
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal
from tichu_core.store import daily as stored
from tichu_core.store import losses
from tichu_core.store.daily import Try
from tichu_core.store.database import Sql, StoreError
from tichu_core.store.key_value import get_value
from tichu_core.table import commands as do
from tichu_core.table.names import clean_name
from tichu_core.table.options import Options
from tichu_core.table.pace import DAY
from tichu_core.table.source import Daily, SetDeals
from tichu_core.table.state import Closing, Status

SHOWN = 10  # rows of a ranking
_OPTIONS = Options(MAX_TARGET, rounds=DEALS, watchers=False, hints=False)
_RECHECK = 600.0  # seconds. Days are on the wall clock, which can be set while a timer runs.
_log = logging.getLogger(__name__)


class Dailies:
    def __init__(self, host: Host, *, ranked: bool = True) -> None:
        """Unranked deals are made from the date, and so are not hidden."""
        self._host, self._ranked = host, ranked
        self.wish_listeners: list[Callable[[], None]] = []
        self._beginning, self._drawn = asyncio.Lock(), asyncio.Event()

    @property
    def today(self) -> int:
        return daily.day_at(self._host.wall())

    async def play(
        self,
        person: str,
        name: str,
        *,
        home: str = "",
        front: str = "",
        opening: Callable[[str], contextlib.AbstractAsyncContextManager[object]] = contextlib.nullcontext,
    ) -> Arbiter | None:
        """Begins today's deals, or finds those in play. None if the try is over. Raises `Refusal`.

        `opening` is given the id of a table that is to begin, and is held while it does. It may refuse,
        which costs no try.
        """
        host = self._host
        host.refuse_banned(person)
        async with self._beginning:
            day = await self._present_day(person)
            it = await host.store.read(stored.try_of, day, person)
            if it is None and await host.store.read(stored.has_tried, day, person):
                return None
            arbiter = await host.table(it.table_id if it else await self._table_id(day, person))
            if it is None or (arbiter and arbiter.view(None).status is Status.LOBBY):
                async with opening(id := await self._table_id(day, person)):
                    arbiter = await self._begin(id, day, person, clean_name(name), home, front)
        return arbiter if arbiter and arbiter.view(None).status is Status.PLAYING else None

    async def _ranked_in(self, day: int, person: str) -> set[str] | None:
        """The clubs that rank their try. None if they have none, or the day has closed."""
        it = await self._host.store.read(stored.try_of, day, person)
        if it is None or daily.closes(day) <= self._host.wall():
            return None
        return set(await self._host.store.read(stored.clubs_of, day, person))

    async def rank_in(self, day: int, person: str, clubs: Mapping[str, str]) -> None:
        """`clubs` has each one's name."""
        if (known := await self._ranked_in(day, person)) is not None and clubs.keys() - known:
            await self._host.store.write(stored.add_clubs, day, person, clubs)

    async def standing(self, person: str, day: int | None = None, clubs: Collection[str] = ()) -> Standing:
        """Of today, or of yesterday while its last deal is in play and can still count.

        `clubs` are those of which they are a member now. No other's ranking is shown.
        """
        day = await self._present_day(person) if day is None else day
        if (
            self._ranked
            and daily.closes(day) <= self._host.wall()
            and _hidden_by(day) not in self._host.revealed
        ):
            self._drawn.set()  # the clock has been set
        it = await self._host.store.read(stored.try_of, day, person)
        playing = it is not None and await self._is_in_play(it)
        return await self._host.store.long_read(self._standing, person, day, playing, clubs)

    async def ranking(self, day: int, club: str, title: str) -> Ranking:
        def read(sql: Sql) -> Ranking:
            members = stored.members(sql, day, club)
            return daily.ranking(title, [it for it in _entries(sql, day) if it.person in members], 3 * SHOWN)

        return await self._host.store.long_read(read)

    async def progress(self, person: str) -> Progress | None:
        """Over all their rounds, daily or not. None until one is judged."""
        return progress(await self._host.store.read(losses.of_person, person))

    async def wishes(self, person: str) -> Wishes:
        return await self._host.store.read(stored.wishes, person)

    async def set_listed(self, person: str, on: bool) -> None:
        await self._host.key_value.put(stored.WISHES, person, replace(await self.wishes(person), listed=on))

    async def set_reminder(self, person: str, on: bool) -> None:
        """For this time of day, from tomorrow."""
        at = int(self._host.wall() % DAY) if on else None
        wishes = replace(await self.wishes(person), reminder=at, reminded=self.today)
        await self._host.key_value.put(stored.WISHES, person, wishes)
        for listener in self.wish_listeners:
            listener()

    async def run(self) -> NoReturn:
        """Has the coach play each day's deals, and makes them public when the day has closed."""
        await self._host.key_value.keep_loaded(self._wake)
        while True:
            self._drawn.clear()
            wait: float | None = _RECHECK
            with contextlib.suppress(StoreError):  # which the upkeep reports
                days = await self._close_days()
                for day in days:
                    await self.play_as_coach(day)
                wait = max(1, min(_RECHECK, daily.closes(days[0]) - self._host.wall())) if days else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._drawn.wait()

    async def play_as_coach(self, day: int) -> None:
        host = self._host
        deals = await host.store.read(self._deals_of, day)
        if not deals or not weights_are_whole():
            return
        known = await host.store.read(_coach_scores, day, deals, coach_id())
        if known:
            return
        try:
            scores = tuple([await host.thinker.coach_score(deal) for deal in deals])
        except JobFailed as fault:
            _log.warning("The coach failed to play the daily deals, and will try again: %s", fault)
        else:
            await host.key_value.put(stored.SCORES, str(day), (stored.mark_of(deals), coach_id(), scores))

    async def _wake(self) -> None:
        self._drawn.set()

    async def _close_days(self) -> list[int]:
        """Returns those that stay open."""
        days = await self._host.store.read(stored.days)
        for day in (closed := [it for it in days if daily.closes(it) <= self._host.wall()]):
            await self._host.reveal(_hidden_by(day))
        return days[len(closed) :]

    async def _present_day(self, person: str) -> int:
        day = daily.day_at(self._host.wall() - daily.LATE)
        late = await self._host.store.read(stored.try_of, day, person) if day != self.today else None
        return day if late and await self._is_in_play(late, dealt=True) else self.today

    async def _is_in_play(self, it: Try, dealt: bool = False) -> bool:
        arbiter = await self._host.table(it.table_id)
        table = arbiter.view(it.person) if arbiter else None
        if table is None or table.game is None:
            return table is not None and not (dealt or table.closed)
        return table.status is Status.PLAYING and not (dealt and table.game.result)

    async def _table_id(self, day: int, person: str) -> str:
        """The same after a crash, which then opens no second table. Nobody else can work it out."""
        secret = (await self._host.key_value.secrets("daily"))[0]
        return hmac.digest(secret, f"{day} {person}".encode(), "sha256")[:8].hex()

    async def _begin(self, id: str, day: int, person: str, name: str, home: str, front: str) -> Arbiter:
        """The try is stored before a card is dealt, and each step is safe to repeat."""
        host = self._host
        if self._ranked:
            cards = await host.store.write(stored.keep_deals, day, tuple(host.dealer() for _ in range(DEALS)))
        else:
            cards = daily.deals_of_date(day)
        if self._ranked and _hidden_by(day) in host.revealed:
            raise Refusal("daily.refusal.closed")  # the clock has been set back
        deals = SetDeals(cards, _hidden_by(day) if self._ranked else "", daily.ends(day))
        arbiter = await host.open_table(None, options=_OPTIONS, home=home, source=Daily(day, deals), id=id)
        await host.store.write(stored.add_try, Try(day, person, name, id, f"{id}-1", stored.mark_of(cards)))
        await arbiter.order(do.Place(person, name, 0, front))
        await arbiter.order(do.Begin())
        self._drawn.set()
        await self._close_earlier(person, day)
        return arbiter

    async def _close_earlier(self, person: str, day: int) -> None:
        """What is unfinished there can no longer count."""
        for listing in await self._host.tables(person=person):
            arbiter = await self._host.table(listing.id)
            if arbiter and isinstance(arbiter.source, Daily) and arbiter.source.day < day:
                with contextlib.suppress(Refusal):  # It has closed since.
                    await arbiter.order(do.Close(Closing.EXPIRED))

    def _deals_of(self, sql: Sql, day: int) -> tuple[Deal, ...] | None:
        return stored.deals_of(sql, day) if self._ranked else daily.deals_of_date(day)

    def _standing(self, sql: Sql, person: str, day: int, playing: bool, clubs: Collection[str]) -> Standing:
        it, closed = stored.try_of(sql, day, person), daily.closes(day) <= self._host.wall()
        played = stored.played(sql, it) if it else ()
        if len(played) == DEALS:
            stand = Stand.DONE if all(each.losses is not None for each in played) else Stand.JUDGING
        elif playing and not closed:
            stand = Stand.PLAYING
        elif stored.has_tried(sql, day, person):
            stand = Stand.MISSED
        else:
            stand = Stand.SKIPPED if day < self.today else Stand.NEW
        deals, scores = self._deals_of(sql, day), tuple[int, ...]()
        if it and deals and it.deals == stored.mark_of(deals) and not playing:
            scores = _coach_scores(sql, day, deals)[: len(played)]
        # Others' figures say something of the deals, so only one who has no more to play is shown them.
        shown = self._ranked and stand not in (Stand.NEW, Stand.PLAYING)
        broken = stand in (Stand.MISSED, Stand.SKIPPED)
        return Standing(
            *(day, stand, it.table_id if it else "", played, scores),
            0 if broken else daily.streak(stored.finished_days(sql, person), day),
            _rankings(sql, day, person, clubs) if shown else (),
            closed,
            day < self.today,
        )


def _hidden_by(day: int) -> str:
    return f"daily {day}"


def _coach_scores(sql: Sql, day: int, deals: tuple[Deal, ...], by: str | None = None) -> tuple[int, ...]:
    mark, coach, scores = get_value(sql, stored.SCORES, str(day), tuple[str, str, tuple[int, ...]]) or (
        "",
        "",
        (),
    )
    return scores if mark == stored.mark_of(deals) and by in (None, coach) else ()


def _entries(sql: Sql, day: int) -> list[Entry]:
    deals = stored.deals_of(sql, day)
    return stored.entries(sql, day, stored.mark_of(deals)) if deals else []


def _rankings(sql: Sql, day: int, person: str, clubs: Collection[str]) -> tuple[Ranking, ...]:
    entries, found = _entries(sql, day), []
    for club, title in stored.clubs_of(sql, day, person).items():
        if club in clubs:
            members = stored.members(sql, day, club)
            found.append(daily.ranking(title, [it for it in entries if it.person in members], SHOWN, person))
    found.append(daily.ranking("", entries, SHOWN, person, stored.listed(sql)))
    return tuple(it for it in found if it.players)
