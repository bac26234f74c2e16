"""A host's clubs, as a front meets them. Every method that takes a `Sender` raises `Refusal`."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from tichu_core import present
from tichu_core.club import commands as do
from tichu_core.club.outcomes import Outcome
from tichu_core.club.sheets.sheet import event_of
from tichu_core.club.tournament import unstarted
from tichu_core.host import forgetting
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.calendars import Calendars
from tichu_core.host.clubs.changes import (
    ClubChange,
    NightChanged,
    NightSettled,
    SheetChanged,
    TournamentChanged,
)
from tichu_core.host.clubs.director import Director
from tichu_core.host.clubs.event_sheets import EventSheets
from tichu_core.host.clubs.finder import Finder
from tichu_core.host.clubs.nights import Nights
from tichu_core.host.clubs.organiser import Organiser
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.sheets import Sheets
from tichu_core.host.clubs.tournaments import Tournaments
from tichu_core.host.host import Host
from tichu_core.present.club import presets
from tichu_core.present.club.export import write_csv
from tichu_core.present.club.tables import option_key
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events, outcomes
from tichu_core.store.export import club_results
from tichu_core.table.commands import Rehome
from tichu_core.table.pace import Conditions
from tichu_core.table.seating import new_table
from tichu_core.table.source import AtNight
from tichu_core.table.view import TableView, table_view
from tichu_core.text import Words

_log = logging.getLogger(__name__)


class Clubs:
    def __init__(
        self,
        host: Host,
        front: str,
        words_at: Callable[[str], Awaitable[Words]],
        can_reach: Callable[[str], Awaitable[bool]],
        find: bool = True,
    ) -> None:
        """People are dealt in at `front`, if it `can_reach` them. `words_at` gives a home's language."""
        self._host, self._words_at = host, words_at
        self._listeners: list[Callable[[ClubChange], None]] = []
        seats = Seats(host, front, words_at, can_reach, self._tell)
        self.nights, self.tournaments, self.finder = Nights(seats), Tournaments(seats), Finder(seats, find)
        self.calendars = Calendars(seats, self.nights)
        self.director = Director(seats, self.nights, self.tournaments, self.calendars)
        self.sheets = Sheets(seats, EventSheets(seats, self.nights, self.tournaments))
        self.organiser = Organiser(seats, self.nights, self.tournaments)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with (
            self.nights.running(),
            self.tournaments.running(),
            self.finder.running(),
            self.calendars.running(),
        ):
            yield

    def subscribe(self, listener: Callable[[ClubChange], None]) -> Callable[[], None]:
        """Returns what ends that."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def has_event(self, club: str) -> bool:
        """Whether a night or a tournament is on."""
        cups = (it.club for it in self.tournaments.states.values() if not it.over)
        return club in (*cups, *(it.club for it in self.nights.states.values()))

    def feeds(self, arbiter: Arbiter) -> dict[str, str]:
        """What a spectator can follow from a table, as names by id: its club, and its tournament."""
        night, cup = self.nights.states.get(arbiter.home), self.tournaments.of_table(arbiter)
        if night and isinstance(arbiter.source, AtNight):
            return {night.club: night.title}
        if cup:
            return {cup.club: cup.title, cup.id: f"🏆 {cup.name or cup.title}"}
        return {arbiter.club: arbiter.view(None).name} if arbiter.club else {}

    def feed_with(self, code: str) -> tuple[str, str] | None:
        """The id and the name of the tournament that is on with this code, if it allows spectators."""
        it = self.tournaments.states.get(code.strip().lower())
        return (it.id, f"🏆 {it.name or it.title}") if it and it.options.watchers and not it.over else None

    def has_ended(self, feed: str) -> bool:
        """Whether it is a tournament's that is over. A club's id has a colon, and its feed never ends."""
        return ":" not in feed and ((it := self.tournaments.states.get(feed)) is None or it.over)

    async def outcome(self, sender: Sender, id: str) -> Outcome:
        """Of any event of the sender's club, however old."""
        event = await self._host.store.read(events.find, id)
        if event is None or event.club != sender.club:
            raise Refusal("club.refusal.unknown_button")
        return await self._host.store.long_read(outcomes.of, event)

    async def options(self, sender: Sender, scope: do.Scope, id: str) -> TableView:
        """The presenter words options for a table, so those of no table are given as a lobby's."""
        if scope == "table":
            table = (await self.organiser.table(sender, id)).view(None)
            if table.locked:
                raise Refusal("club.refusal.locked")
            return replace(table, manages=True)
        if scope == "tournament":
            options = unstarted(self.tournaments.find(sender, id)).options
        else:
            options = await self._host.store.read(clubs.default_options, sender.club)
        return table_view(new_table("", "", "", options, "organiser", 0), "organiser", Conditions(0))

    async def set_option(self, sender: Sender, command: do.SetOption) -> None:
        await sender.require_right(command)
        table = await self.options(sender, command.scope, command.id)
        fields = present.options_form(await self._words_at(sender.home), table)
        requests = {option_key(v.request): v.request for it in fields if it.editable for v in it.values}
        if (request := requests.get(command.key)) is None:
            raise Refusal("club.refusal.changed")
        if command.scope == "table":
            await (await self.organiser.table(sender, command.id)).order(request)
        elif command.scope == "tournament":
            await self.tournaments.set_options(sender, command.id, request.options)
        else:
            await self._host.store.write(clubs.set_default_options, sender.club, request.options)

    async def set_preset(self, sender: Sender, command: do.SetPreset) -> None:
        if not sender.club:
            raise Refusal("club.refusal.unknown_button")
        await sender.require_right(command)
        options = await self._host.store.read(clubs.default_options, sender.club)
        options = presets.applied(options, command.preset)
        await self._host.store.write(clubs.set_default_options, sender.club, options)

    async def forget(self, person: str) -> bool:
        """Takes a person out of all that the host keeps. False, with nothing done, while they play."""
        if await forgetting.is_playing(self._host, person):
            return False
        await self.calendars.hold_places(person)
        for each in (self.nights, self.tournaments, self.finder):
            await each.forget(person)
        await forgetting.forget(self._host, person)
        await self.calendars.forget(person)
        return True

    async def forget_guest(self, sender: Sender, person: str) -> None:
        """A guest has no account to ask with, so an organiser asks."""
        await self.sheets.events.require_guest(sender, person)
        await self.forget(person)

    async def move(self, old: str, new: str) -> None:
        """A club has a new id, and takes all that it has along. It is safe to repeat."""
        await self._host.store.write(clubs.move, old, new)
        await self.nights.move(old, new)
        await self.tournaments.move(old, new)
        await self.calendars.move(old, new)
        for listing in await self._host.tables(home=old):
            if arbiter := await self._host.table(listing.id):
                with contextlib.suppress(Refusal):  # It has closed since.
                    await arbiter.order(Rehome(new, new))
        await self._host.store.write(clubs.move, old, new)  # for a game or an event that ended meanwhile

    async def export(self, sender: Sender) -> bytes:
        """The club's results as a CSV file."""
        calendar, words = self.calendars.of(sender.club), await self._words_at(sender.home)
        found = await self._host.store.long_read(club_results, calendar, self.calendars.today(sender.club))
        return await asyncio.to_thread(write_csv, words, calendar, found)

    def _tell(self, change: ClubChange) -> None:
        if isinstance(change, TournamentChanged) and change.before != change.after and change.after.round:
            self.calendars.note_result(change.after.club)
            if change.corrects or change.after.over != change.before.over:
                self.calendars.note_correction(change.after.club, change.after.id)
        if isinstance(change, SheetChanged) and change.after.ended:
            self.calendars.note_result(change.club)
            if change.before and change.before.ended:
                self.calendars.note_correction(change.club, event_of(change.after.id))
        if isinstance(change, NightChanged) and change.after is None:
            self.calendars.note_correction(change.before.club, change.before.id)
        if isinstance(change, NightSettled):  # Its season may wait for it, or have closed without its points.
            self.calendars.note_correction(change.outcome.event.club, change.outcome.event.id)
        for listener in list(self._listeners):
            try:
                listener(change)
            except Exception:
                _log.exception("A front failed to follow a club.")
