"""Runs club nights: takes sign-ups, seats everyone, and fills free seats from the waiting list."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import naming, real_cards, signups
from tichu_core.club import night as rules
from tichu_core.club.calendar import Plan
from tichu_core.club.night import Night, table_id
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.clubs.changes import NightChanged, NightOpened, NightSettled, SeatFree, sheet_changes
from tichu_core.host.clubs.reconciler import RETRY, Reconciler
from tichu_core.host.clubs.seats import Seats, lineup_at
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.tables import free_seats
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events, outcomes, ratings, statistics
from tichu_core.store.database import StoreError
from tichu_core.table.events import Closed, GameOver
from tichu_core.table.pace import DAY
from tichu_core.table.source import AtNight
from tichu_core.table.state import Status

PARTNERS_REMEMBERED = 30 * DAY
_LATEST = 500  # nights that have ended, among which a start looks for sheets that are still to lapse
_log = logging.getLogger(__name__)


def is_night(id: str) -> bool:
    """A sign-up's button outlasts what it was for, and is then refused in the words for that."""
    return id.startswith(naming.NIGHT)


class Nights(Reconciler[Night]):
    def __init__(self, seats: Seats) -> None:
        super().__init__(seats, partial(events.current, kind=Night), events.change)
        self._announced: dict[str, set[str]] = {}  # by home, the tables whose free seat has been told of
        self._lapsing: set[str] = set()  # the ended nights whose sheets are watched

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with super().running():
            await self._host.key_value.keep_loaded(self._load_ended)
            yield

    async def open(self, sender: Sender, name: str = "") -> Night:
        """The night that is on or, from an organiser, a new one."""
        async with self._changing(sender.home):
            if (night := self.states.get(sender.home)) is None:
                await sender.require_organiser()
                id = naming.new_id(naming.NIGHT, sender.id)
                night = Night(
                    id,
                    sender.home,
                    sender.club,
                    self._host.now(),
                    title=sender.title,
                    name=naming.event_name(name),
                )
                await self._store(sender.home, night)
            elif name and naming.folded(name) != naming.folded(night.name):
                raise Refusal("club.refusal.one_night")
        return night

    async def open_planned(self, club: str, plan: Plan) -> None:
        id = naming.new_id(naming.NIGHT, plan.home, plan.at.isoformat())
        async with self._changing(plan.home):
            if running := self.states.get(plan.home):  # It serves as this one, and so must not lapse now.
                await self.save(running := replace(running, touched=self._host.now()))
                self._tell(NightOpened(running))
            elif not await self._host.store.read(events.find, id):
                night = Night(id, plan.home, club, self._host.now(), title=plan.title)
                if plan.weekly:
                    found = await self._host.store.long_read(events.at, plan.home)
                    cards = rules.weekly_cards((it for it in found if isinstance(it, Night)), plan.at)
                    night = replace(night, weekly=plan.at, cards=cards)
                await self._store(plan.home, night)
                self._tell(NightOpened(night))

    async def submit(self, sender: Sender, command: do.OnNight) -> str:
        """Returns the name of its receipt, if it has one."""
        await sender.require_right(command)
        home = sender.home
        if not sender.club and isinstance(command, do.LeftOver | do.DropOut):
            home = next((it.home for it in self.states.values() if it.id == command.id), home)
        async with self._changing(home):
            night, now = self.states.get(home), self._host.now()
            if night is None or night.id != command.id:
                raise Refusal("club.refusal.night_over")
            match command:
                case do.End(sure=sure):
                    if sure:
                        await self._finish(night)
                    return ""
                case do.SetCards(cards=cards):
                    night, receipt = real_cards.with_cards(night, cards), ""
                case do.SeatAll():
                    night, receipt = await self._seat_everyone(night, command), "seating"
                case do.LeftOver(computers=computers):
                    night = rules.choose(night, sender.person, computers, now)
                    receipt = "computers" if computers else "waiting"
                case _:
                    entered, receipt = sender.signed_up(night.signups, command, rules.MOST_PEOPLE)
                    night = rules.with_signups(night, entered, sender.person)
                    if receipt == "dropped_out" and sender.person in night.playing:
                        receipt = "last_game"
                    elif receipt == "signed_up" and sender.person in night.waiting:
                        receipt = "waiting"
                    elif receipt == "signed_up" and night.real:
                        receipt = "sheet.toast.signed_up"
            await self.save(replace(night, touched=now))
        return receipt

    def find(self, sender: Sender, id: str) -> Night:
        if (night := self.states.get(sender.home)) is None or night.id != id:
            raise Refusal("club.refusal.night_over")
        return night

    @contextlib.asynccontextmanager
    async def editing(self, sender: Sender, id: str) -> AsyncIterator[Night]:
        async with self._changing(sender.home):
            yield self.find(sender, id)

    @contextlib.asynccontextmanager
    async def editing_any(self, night: Night) -> AsyncIterator[Night]:
        """The latest state of one that is on or, since its sheets outlast it, of one that has ended."""
        async with self._changing(night.home):
            latest = await self._host.store.read(events.find, night.id)
            if not isinstance(latest, Night) or latest.home != night.home:
                raise Refusal("club.refusal.changed")
            yield latest

    async def save_any(self, before: Night, night: Night) -> None:
        if (running := self.states.get(night.home)) and running.id == night.id:
            await self.save(night)
            return
        await self._host.store.write(events.change, before, night)
        self._watch_sheets(night)
        for change in (changes := sheet_changes(before, night)):
            self._tell(change)
        if real_cards.is_in_play(before) or any(it.after.finished for it in changes):
            await self.review(night)

    async def review(self, night: Night | None) -> None:
        """Tells a night's result anew, if it has one."""
        if night and (outcome := await self._host.store.long_read(outcomes.of, night)).status == "over":
            self._tell(NightSettled(outcome))

    async def unreachable(self, night: Night) -> set[str]:
        """Those who have signed up, and cannot be sent their cards."""
        persons = (it.person for it in signups.members(night.signups) if not night.real)
        return {it for it in persons if not await self._seats.can_reach(it)}

    def reached(self, person: str) -> None:
        """To be called when the front can reach someone who was out of its reach."""
        for home, night in self.states.items():
            if signups.find(night.signups, person):
                self._wake(home)

    async def move(self, old: str, new: str) -> None:
        async with self._lock(old), self._changing(new):
            if night := self.states.get(old):
                await self._store(new, replace(night, home=new, club=new))
                del self.states[old]

    def _follow(self, change: Change) -> None:
        arbiter = change.arbiter
        if isinstance(arbiter.source, AtNight) and (night := self.states.get(arbiter.home)):
            noted = any(it.lineup == lineup_at(arbiter) for it in night.tables)
            if not noted or arbiter.view(None).status is not Status.PLAYING:
                self._wake(arbiter.home)
        if isinstance(arbiter.source, AtNight) and any(
            isinstance(it, GameOver | Closed) for it in change.events
        ):
            night = self.states.get(arbiter.home)
            if not (night and _is_at(night, arbiter)):
                self._tasks.start(self._settle(arbiter))

    async def _settle(self, arbiter: Arbiter) -> None:
        """A night that was ended with games in play has its result when the last of them is over."""
        if arbiter.closed and (game := arbiter.view(None).game) and game.winner is not None:
            return  # It had ended before it was closed.
        read = self._host.store.long_read
        for night in (it for it in await read(events.at, arbiter.home) if isinstance(it, Night)):
            if _is_at(night, arbiter):
                await self.review(night)

    async def _forget(self, state: Night, person: str) -> None:
        await self.save(rules.forget(state, person))

    async def _seat_everyone(self, night: Night, command: do.SeatAll) -> Night:
        if command.seatings != night.seatings:
            raise Refusal("club.refusal.done_already")
        self._host.admission.require_room("", solo=False)
        read = self._host.store.long_read
        return rules.seat_everyone(
            night,
            command.method,
            self._host.chance,
            await read(ratings.points_by_person, night.club),
            await read(statistics.recent_partners, night.club, self._host.wall() - PARTNERS_REMEMBERED),
            await self._seats.in_play(night.home) | self._host.banned,
            await self.unreachable(night),
        )

    async def _unavailable(self, night: Night) -> set[str]:
        return await self._seats.in_play(night.home) | self._host.banned | await self.unreachable(night)

    async def _step(self, home: str) -> float | None:
        host = self._host
        if self.states[home].real:
            return await self._step_with_real_cards(self.states[home])
        await self._open_and_read_tables(self.states[home])
        busy = await self._unavailable(self.states[home])
        await self._fill_seats(self.states[home], busy)
        await self._open_and_read_tables(self.states[home])
        await self.save(night := rules.seat_waiting(self.states[home], host.chance, host.now(), busy))
        self._tell(NightChanged(night, night))
        if not all(it.opened for it in night.tables):
            return host.now()
        if night.tables or host.now() < night.touched + rules.LIFE:
            return night.computers_at or max(night.touched, host.now() if night.tables else 0) + rules.LIFE
        await self._finish(night)
        return None

    async def _step_with_real_cards(self, night: Night) -> float | None:
        host = self._host
        options = await host.store.read(clubs.default_options, night.club)
        night = rules.seat_waiting(night, host.chance, host.now(), await self._unavailable(night))
        await self.save(night := real_cards.open_tables(night, options, host.wall()))
        self._tell(NightChanged(night, night))
        if host.now() < night.touched + rules.LIFE:
            return night.touched + rules.LIFE
        await self.save(night := real_cards.lapsed(night))
        await self._finish(night)
        return None

    async def _load_ended(self) -> None:
        for it in await self._host.store.long_read(events.last_nights, _LATEST):
            if isinstance(it, Night):
                self._watch_sheets(it)

    def _watch_sheets(self, ended: Night) -> None:
        if ended.real and ended.tables and ended.id not in self._lapsing and not self._stopped:
            self._lapsing.add(ended.id)
            self._tasks.start(self._lapse(ended.id, ended.touched + rules.LIFE))

    async def _lapse(self, id: str, at: float) -> None:
        """An ended night's sheets lapse when the night itself would have."""
        host = self._host
        while True:
            await asyncio.sleep(max(0.01, at - host.now()))
            try:
                if not isinstance(found := await host.store.read(events.find, id), Night):
                    break
                async with self.editing_any(found) as night:
                    if host.now() >= (at := night.touched + rules.LIFE):
                        if (after := real_cards.lapsed(night)) != night:
                            await self.save_any(night, after)
                        break
            except (StoreError, Refusal) as error:
                _log.warning("A night's sheets could not lapse, which is tried again: %s", error)
                at = host.now() + RETRY
        self._lapsing.discard(id)

    async def _open_and_read_tables(self, night: Night) -> None:
        if new := [it for it in night.tables if not it.opened]:
            options = await self._host.store.read(clubs.default_options, night.club)
            name = partial((await self._seats.words_at(night.home)).text, "club.night.table")
            tables = {table_id(night, it.number): (name(number=it.number), it.lineup) for it in new}
            await self._seats.open(night.home, AtNight(night.club), options, tables)
        for table in night.tables:
            arbiter = await self._host.table(table_id(night, table.number))
            if arbiter:
                night = rules.with_table(night, table.number, lineup_at(arbiter))
            if arbiter is None or arbiter.view(None).status is not Status.PLAYING:
                night = replace(rules.with_table(night, table.number, None), touched=self._host.now())
        await self.save(night)

    async def _fill_seats(self, night: Night, busy: set[str]) -> None:
        """A given-up seat goes to whoever has waited longest, and a computer's to one who chose those."""
        waiting = [it.members[0] for it in night.queue(busy) if len(it.members) == 1]
        announced = self._announced.setdefault(night.home, set())
        for table in night.tables:
            if (arbiter := await self._host.table(table_id(night, table.number))) is None:
                continue
            for member in list(waiting):
                seats = free_seats(arbiter.view(None))
                if member.person in night.for_computers:
                    seats += [seat for seat, it in enumerate(lineup_at(arbiter)) if it is None]
                if await self._seats.put_anywhere(arbiter, seats, member):
                    waiting.remove(member)
            if not free_seats(arbiter.view(None)):
                announced.discard(arbiter.id)
            elif arbiter.id not in announced:
                announced.add(arbiter.id)
                self._tell(SeatFree(arbiter))

    async def save(self, night: Night) -> None:
        if night != (before := self.states[night.home]):
            await self._store(night.home, night)
            self._tell(NightChanged(before, night))
            for change in sheet_changes(before, night):
                self._tell(change)

    async def _finish(self, night: Night) -> None:
        await self._store(night.home, None, night := replace(night, ended=self._host.wall()))
        self._announced.pop(night.home, None)
        self._watch_sheets(night)
        self._tell(NightChanged(night, None))


def _is_at(night: Night, arbiter: Arbiter) -> bool:
    return any(table_id(night, it.number) == arbiter.id for it in night.tables)
