"""Finds and saves the sheets of nights and tournaments with real cards, and signs their guests up."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tichu_core.club import directing, naming, real_cards, signups
from tichu_core.club import night as night_rules
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.sheets import guests, own
from tichu_core.club.sheets.sheet import Sheet, event_of
from tichu_core.club.sheets.typed import Vocabulary
from tichu_core.club.signups import Member
from tichu_core.host.clubs.nights import Nights, is_night
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.tournaments import Tournaments
from tichu_core.present.club.events import name_of
from tichu_core.rules.refusal import Refusal
from tichu_core.store import events
from tichu_core.table.names import clean_name
from tichu_core.text import LANGUAGES, Words

_LATEST_NIGHTS = 20  # that have ended, among which a game that is still going on is looked for


@dataclass
class Draft:
    """A sheet under its lock. What it holds at the end is saved."""

    sheet: Sheet


class EventSheets:
    """An event's sheets are open to its chat, and in private to their own players."""

    def __init__(self, seats: Seats, nights: Nights, tournaments: Tournaments) -> None:
        self._host, self._nights, self._tournaments = seats.host, nights, tournaments
        self._words_at = seats.words_at

    def running(self) -> list[Event]:
        found: list[Event] = [*self._nights.states.values(), *self._tournaments.states.values()]
        return [it for it in found if it.real]

    async def event(self, sender: Sender, id: str) -> Event:
        found = next((it for it in self.running() if it.id == id), None)
        found = found or await self._host.store.read(events.find, id)
        if found is None or (sender.club and found.home != sender.home):
            raise Refusal("sheet.refusal.gone")
        return found

    async def find(self, sender: Sender, id: str) -> Sheet:
        return _sheet_in(await self.event(sender, event_of(id)), sender, id)

    async def of(self, sender: Sender) -> list[Sheet]:
        """The sender's own. Those of a night that has ended are soon left alone."""
        ended = await self._host.store.read(events.last_nights, _LATEST_NIGHTS)
        ended = [it for it in ended if self._host.wall() - it.ended < own.IN_USE]
        found = (it for it in (*self.running(), *ended) if not sender.club or it.home == sender.home)
        return [sheet for it in found for sheet in it.sheets if sheet.belongs_to(sender.person)]

    @contextlib.asynccontextmanager
    async def editing(self, sender: Sender, id: str) -> AsyncIterator[Draft]:
        host, event = self._host, await self.event(sender, event_of(id))
        if isinstance(event, Night):
            async with self._nights.editing_any(event) as night:
                yield (draft := Draft(before := _sheet_in(night, sender, id)))
                if draft.sheet != before:
                    after = real_cards.after_game(night, draft.sheet, host.now(), host.wall())
                    await self._nights.save_any(night, after)
        else:
            async with self._tournaments.editing(sender, event.id) as it:
                yield (draft := Draft(before := _sheet_in(it, sender, id)))
                if draft.sheet != before:
                    await self._tournaments.save(
                        real_cards.after_match(it, draft.sheet, host.now(), host.wall())
                    )
                    draft.sheet = _sheet_in(self._tournaments.states[it.id], sender, id)

    async def add_guests(self, sender: Sender, text: str, words: Vocabulary) -> tuple[Event, list[Member]]:
        """An organiser's. In a tournament that has started they become reserves."""
        await sender.require_organiser()
        event, text = await self._meant(sender, text)
        names = guests.read_guests(text, words)
        called = partial(guests.guest, sender.club, await self._known(sender.club))
        if is_night(event.id):
            async with self._nights.editing(sender, event.id) as night:
                entered = guests.sign_up(_real(night).signups, names, night_rules.MOST_PEOPLE, called)
                for one in signups.members(entered):
                    if not signups.find(event.signups, one.person):
                        night = night_rules.with_signups(night, entered, one.person)
                await self._nights.save(event := replace(night, signups=entered, touched=self._host.now()))
        else:
            async with self._tournaments.editing(sender, event.id) as it:
                playing = {naming.folded(one.name) for team in it.entrants for one in team}
                if taken := [name for team in names for name in team if naming.folded(name) in playing]:
                    raise Refusal("sheet.refusal.guest_entered", name=taken[0])
                limit = directing.MOST_RESERVES if it.round else it.most_people
                event = replace(it, signups=guests.sign_up(_real(it).signups, names, limit, called))
                await self._tournaments.save(event)
        return event, [one for one in signups.members(event.signups) if guests.is_guest(one.person)]

    async def find_guest(self, sender: Sender, name: str) -> Member:
        """An organiser's: the guest of this name in any of the club's events."""
        known = await self._known(sender.club)
        if (found := guests.guest(sender.club, known, clean_name(name))).person not in known:
            raise Refusal("sheet.refusal.no_guest", name=found.name)
        await sender.require_organiser()
        return found

    async def require_guest(self, sender: Sender, person: str) -> None:
        """Refuses all but an organiser of the club whose guest that is."""
        await sender.require_organiser()
        if not (guests.is_guest(person) and person in await self._known(sender.club)):
            raise Refusal("club.refusal.done_already")

    async def _known(self, club: str) -> set[str]:
        found = await self._host.store.long_read(events.of_club, club)
        return {person for it in found if it.real for person in events.persons(it)}

    async def _meant(self, sender: Sender, text: str) -> tuple[Event, str]:
        """The one that is named before a colon, or else the only one that takes guests."""
        found = [
            it for it in self.running() if it.home == sender.home and (isinstance(it, Night) or not it.over)
        ]
        name, colon, rest = text.replace("：", ":").rpartition(":")
        if named := [it for it in found if colon and naming.folded(name) in _names(it)]:
            return named[0], rest
        if not found:
            raise Refusal("sheet.refusal.no_event")
        taking = [it for it in found if isinstance(it, Night) or not it.round] or found
        if colon or taking[1:]:
            words = await self._words_at(sender.home)
            raise Refusal("sheet.refusal.which_event", names=", ".join(name_of(words, it) for it in found))
        return taking[0], text


def _names(event: Event) -> set[str]:
    """One that was given no name is called by its kind, in any language."""
    return {naming.folded(name_of(Words(it), event)) for it in LANGUAGES}


def _real(event: Event) -> Event:
    if not event.real:
        raise Refusal("sheet.refusal.no_event")
    return event


def _sheet_in(event: Event, sender: Sender, id: str) -> Sheet:
    for it in event.sheets:
        if it.id == id and (sender.club or it.belongs_to(sender.person)):
            return it
    raise Refusal("sheet.refusal.gone")
