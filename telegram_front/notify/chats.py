"""Writes to each chat in its language, and to none that has blocked the bot."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeAlias

from cachetools import LRUCache

from telegram_front.buttons.links import Links
from telegram_front.notify.profiles import Profiles
from telegram_front.notify.settings import Settings
from telegram_front.render.menu import Invitations
from telegram_front.render.panel import bare_panel
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Outbox, Place, Placement, Transport, Urgency
from telegram_front.transport.places import FRONT, group_of, person_of, place_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.present.guard import guarded
from tichu_core.store.tables import Listing
from tichu_core.text import Words

DrawTable: TypeAlias = Callable[[ChatWords, Arbiter], Content | None]

_REMEMBERED = 4096  # chats; forgetting one costs a message at most


class Chats:
    tickets: Tickets

    def __init__(self, host: Host, transport: Transport, settings: Settings) -> None:
        self.settings = settings
        self.host = host
        self.outbox: Outbox = transport.outbox
        self.bot = transport.bot
        self.profiles = Profiles(host.key_value, settings.language)
        self.clubs = Clubs(host, FRONT, self._words_at, self.can_reach, settings.find)
        self.dailies = Dailies(host)
        self.links = Links(host, lambda: transport.bot.username)
        self.blocked: LRUCache[Place | int, None] = LRUCache(_REMEMBERED)
        """Closed topics, and the ids of chats in which the bot cannot write at all."""
        self.scrolled: LRUCache[Place, None] = LRUCache(_REMEMBERED)
        """Chats in which something has been written below the panel."""

    async def load(self) -> None:
        await self.host.key_value.keep_loaded(self.links.load)
        self.tickets = await Tickets.open(self.host)

    def is_blocked(self, place: Place) -> bool:
        return place in self.blocked or place.chat in self.blocked

    async def can_reach(self, person: str) -> bool:
        """A bot may not write to a person who has never started it, or has blocked it."""
        if (place := place_of(person)) is None or self.is_blocked(place):
            return False
        profile = await self.profiles.of(place.chat)
        return profile.started or bool(profile.heard)

    async def arbiters(self, listings: Iterable[Listing]) -> list[Arbiter]:
        return [arbiter for listing in listings if (arbiter := await self.host.table(listing.id))]

    def invitations(self, arbiter: Arbiter) -> Invitations:
        ours = arbiter.home and not group_of(arbiter.home)
        return Invitations(
            self.links.bot(), self.links.open(arbiter.id) if ours else "", self.settings.public_url
        )

    def say(self, place: Place, what: str | Content, key: str | None = None) -> None:
        """Answers someone. Of several answers with one key that are waiting, only the last is sent."""
        self.scrolled[place] = None
        self.outbox.send(place, what if isinstance(what, Content) else Content(str(what)), key=key)

    def announce(
        self,
        place: Place,
        key: str,
        draw: Callable[[ChatWords], Awaitable[Content]],
        urgency: Urgency,
        sent: Callable[[int], None] | None = None,
    ) -> None:
        async def drawn() -> Content:
            return await draw(await self.profiles.words(place.chat))

        if not self.is_blocked(place):
            self.outbox.send(place, drawn, urgency, silent=True, keep=True, key=key, sent=sent)

    def redraw(
        self,
        place: Place,
        key: str,
        table: str,
        draw: DrawTable,
        urgency: Urgency,
        placement: Placement = Placement.IN_PLACE,
        last: bool = False,
    ) -> None:
        """The table is looked up at the chat's turn, so that a long queue keeps none in memory."""

        async def drawn() -> Content | None:
            if last and placement is Placement.IN_PLACE and not self.outbox.live_message(place, key):
                return None  # It had its last redraw before a restart.
            words, arbiter = await self.profiles.words(place.chat), await self.host.table(table)
            if arbiter is None:
                return None
            drawing = guarded(lambda: [draw(words, arbiter)])
            return drawing[0] if drawing else bare_panel(words, arbiter.view(person_of(place.chat)))

        if last or not self.is_blocked(place):  # The last one also lets the outbox forget the message.
            self.outbox.redraw(place, key, drawn, urgency, placement, last=last)

    async def _words_at(self, home: str) -> Words:
        place = group_of(home)
        return (await self.profiles.words(place.chat if place else 0)).plain
