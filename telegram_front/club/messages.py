"""Keeps the club's live messages up to date, and in sight in a group that talks."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from cachetools import LRUCache

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Place, Placement, Urgency
from telegram_front.transport.places import place_of

Draw: TypeAlias = Callable[[ChatWords], Content | Awaitable[Content | None] | None]

# In privacy mode a bot does not hear the talk, so it cannot tell when a message has scrolled away.
BRING_DOWN_AFTER = 120.0


class Messages:
    def __init__(self, chats: Chats) -> None:
        self._chats = chats
        self._placed: LRUCache[tuple[Place, str], float] = LRUCache(4096)

    def show(
        self,
        home: str,
        key: str,
        draw: Draw,
        placement: Placement = Placement.IN_PLACE,
        urgency: Urgency = Urgency.BOARD,
        last: bool = False,
    ) -> None:
        """In a group it is pinned or, where the bot may not pin, goes to the bottom now and then."""
        place = place_of(home)
        if place is None or (self._chats.is_blocked(place) and not last):
            return
        if not last and self.is_buried(home, key):
            placement = max(placement, Placement.ANEW)
        if placement is not Placement.IN_PLACE or (place, key) not in self._placed:
            self._placed[place, key] = self._chats.host.now()
        if last:
            del self._placed[place, key]
        pin = place.chat < 0
        self._chats.outbox.redraw(
            place, key, self._drawing(place, draw), urgency, placement, last=last, pin=pin
        )

    def remove(self, home: str, key: str) -> None:
        self.show(home, key, lambda _: None, urgency=Urgency.REPLY, last=True)

    def is_buried(self, home: str, key: str) -> bool:
        place, now = place_of(home), self._chats.host.now()
        if place is None or place.chat > 0 or self._chats.outbox.is_pinned(place, key):
            return False
        return now - self._placed.get((place, key), now) >= BRING_DOWN_AFTER

    def announce(
        self, home: str, key: str, draw: Draw, ring: bool = False, urgency: Urgency = Urgency.WAITING
    ) -> None:
        """Tells a group, or a person, something once."""
        if (place := place_of(home)) and not self._chats.is_blocked(place):
            self._chats.scrolled[place] = None
            drawing = self._drawing(place, draw)
            self._chats.outbox.send(place, drawing, urgency, silent=not ring, keep=True, key=key)

    def reply(self, actor: Actor, content: Content, anew: bool = False) -> None:
        """Answers a tap in place of the message that was tapped or, `anew`, in a message of its own."""
        if anew:
            self._chats.say(actor.place, content, f"menu {actor.sender}")
        else:
            self._chats.outbox.edit(actor.place, actor.message, content)

    def dismiss(self, actor: Actor) -> None:
        self._chats.outbox.remove(actor.place, actor.message)

    def _drawing(self, place: Place, draw: Draw) -> Callable[[], Awaitable[Content | None]]:
        async def drawn() -> Content | None:
            content = draw(await self._chats.profiles.words(place.chat))
            return await content if inspect.isawaitable(content) else content

        return drawn
