"""Table talk, for players who share no group."""

import contextlib
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from cachetools import LRUCache, TTLCache

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.notify.panels import Panels
from telegram_front.render.words import lines, words_for
from telegram_front.transport import Content, Place, Urgency
from telegram_front.transport.places import group_of, place_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.present import is_asked
from tichu_core.present.home import beside
from tichu_core.records.phrase import ASIDES
from tichu_core.records.tokens import tokens
from tichu_core.records.vocabulary import plain, vocabulary
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import printable
from tichu_core.table.pace import HOUR
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.tickets.ticket import is_ticket

LONGEST = 200  # characters
INTERVAL, BURST = 10.0, 5  # Each line costs the others a message, which their panels need.
MOST_MUTED = 16  # tables
KEPT = 20  # lines


def has_listeners(actor: Actor, arbiter: Arbiter) -> bool:
    return _has_talk(actor.person, arbiter)


def is_talk(text: str, table: TableView) -> bool:
    """Whether a line is plainly no move. A mistyped one would show cards to the opponents."""
    if table.status is not Status.PLAYING:
        return True
    words = text[:LONGEST].split()
    cards = sum(map(_may_name_cards, words))
    if not cards:
        return len(words) > 1 or not is_asked(table)
    return len(words) - cards >= max(3, 2 * cards)


def _may_name_cards(word: str) -> bool:
    with contextlib.suppress(Refusal):
        return any(it.part not in ASIDES for it in tokens(word))
    word, meanings = plain(word), vocabulary().meanings
    names = [
        name for name, it in meanings.items() if it.part in ("rank", "plural", "special", "kind") and name[1:]
    ]
    near = get_close_matches(word, names, cutoff=0.75) or any(not it.isascii() and it in word for it in names)
    return bool(near or re.search(r"\d|^\W*[jqkat]{2}.?$", word))


class Talk:
    """Each method raises `Refusal`. The last lines are kept for the page, in memory only."""

    def __init__(self, chats: Chats, panels: Panels) -> None:
        self._chats, self._panels = chats, panels
        self._lines = KeyedRateLimit(INTERVAL, BURST)
        self._told_how: LRUCache[tuple[Place, str], None] = LRUCache(4096)
        self._heard: TTLCache[tuple[str, str], tuple[beside.Line, ...]] = TTLCache(4096, HOUR, chats.host.now)
        self._said: LRUCache[tuple[str, str], None] = LRUCache(4096)  # by person and id
        self._followers: list[Callable[[str, str], None]] = []

    async def say(self, actor: Actor, arbiter: Arbiter, text: str) -> None:
        if not 0 < len(printable(text)) <= LONGEST and has_listeners(actor, arbiter) and not is_ticket(text):
            raise Refusal("telegram.talk.length", limit=LONGEST)
        await self.tell(arbiter, actor.person, text, actor.id)

    async def tell(self, arbiter: Arbiter, person: str, text: str, id: str) -> None:
        """A line goes to the chat of each listener whose page is not in view."""
        chats, table = self._chats, arbiter.view(person)
        if not _has_talk(person, arbiter) or table.seat is None:
            raise Refusal(f"telegram.talk.{'in_group' if group_of(arbiter.home) else 'nobody'}")
        if is_ticket(text):
            raise Refusal("telegram.refusal.ticket_here")
        if not 0 < len(text := printable(text)) <= LONGEST:
            raise Refusal("home.refusal.talk_length", limit=LONGEST)
        if (person, id) in self._said:
            return
        if not self._lines.take(person, chats.host.now()):
            raise Refusal("too_fast")
        self._said[person, id] = None
        name = words_for(chats.settings.language).names(table)[table.seat]
        self._keep(person, arbiter, name, text, own=True)
        for listener, place in _listeners(person, arbiter).items():
            if arbiter.id in (await chats.profiles.of(place.chat)).muted:
                continue
            self._keep(listener, arbiter, name, text)
            if (listener, arbiter.id) in self._panels.resting or chats.is_blocked(place):
                continue
            words = await chats.profiles.words(place.chat)
            how = "" if (place, arbiter.id) in self._told_how else words.line("talk.how")
            line = words.line("talk.line", name=name, text=text)
            self._told_how[place, arbiter.id] = chats.scrolled[place] = None
            chats.outbox.send(place, Content(lines(line, how)), Urgency.WAITING, keep=True)

    async def heard_by(self, arbiter: Arbiter, person: str) -> beside.Talk | None:
        if not (_has_talk(person, arbiter) and (place := place_of(person))):
            return None
        muted = arbiter.id in (await self._chats.profiles.of(place.chat)).muted
        return beside.Talk(self._heard.get((person, arbiter.id), ()), muted, LONGEST)

    def follow(self, follower: Callable[[str, str], None]) -> Callable[[], None]:
        """It is told each person and table whose talk has changed. Returns what ends that."""
        self._followers.append(follower)
        return partial(self._followers.remove, follower)

    async def mute(self, actor: Actor, arbiter: Arbiter) -> None:
        """Switches the table's talk off for this person, or on again."""
        on = arbiter.id not in (await self._chats.profiles.of(actor.place.chat)).muted
        await self.set_muted(arbiter, actor.person, on)
        self._chats.say(actor.place, actor.words.line(f"talk.{'muted' if on else 'unmuted'}"), "mute")

    async def set_muted(self, arbiter: Arbiter, person: str, on: bool) -> None:
        if place := place_of(person):
            others = [it for it in (await self._chats.profiles.of(place.chat)).muted if it != arbiter.id]
            await self._chats.profiles.change(place.chat, muted=(*others, *[arbiter.id] * on)[-MOST_MUTED:])
            self._changed(person, arbiter)

    def _keep(self, person: str, arbiter: Arbiter, name: str, text: str, own: bool = False) -> None:
        before = self._heard.get((person, arbiter.id), ())
        line = beside.Line(before[-1].number + 1 if before else 1, name, text, own)
        self._heard[person, arbiter.id] = (*before, line)[-KEPT:]
        self._changed(person, arbiter)

    def _changed(self, person: str, arbiter: Arbiter) -> None:
        for follower in self._followers:
            follower(person, arbiter.id)


def _has_talk(person: str, arbiter: Arbiter) -> bool:
    return not group_of(arbiter.home) and bool(_listeners(person, arbiter))


def _listeners(person: str, arbiter: Arbiter) -> dict[str, Place]:
    return {it: place for it in arbiter.people.values() if it != person and (place := place_of(it))}
