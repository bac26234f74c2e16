"""Table talk, for players who share no group."""

import contextlib
import re
from difflib import get_close_matches

from cachetools import LRUCache

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.words import lines
from telegram_front.transport import Content, Place, Urgency
from telegram_front.transport.places import group_of, place_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.present import is_asked
from tichu_core.records.phrase import ASIDES
from tichu_core.records.tokens import tokens
from tichu_core.records.vocabulary import plain, vocabulary
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import printable
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.tickets.ticket import is_ticket

LONGEST = 200  # characters
INTERVAL, BURST = 10.0, 5  # Each line costs the others a message, which their panels need.
MOST_MUTED = 16  # tables


def has_listeners(actor: Actor, arbiter: Arbiter) -> bool:
    return not group_of(arbiter.home) and bool(_listeners(actor, arbiter))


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
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats) -> None:
        self._chats = chats
        self._lines = KeyedRateLimit(INTERVAL, BURST)
        self._told_how: LRUCache[tuple[Place, str], None] = LRUCache(4096)

    async def say(self, actor: Actor, arbiter: Arbiter, text: str) -> None:
        chats, table = self._chats, arbiter.view(actor.person)
        if not has_listeners(actor, arbiter) or table.seat is None:
            raise Refusal(f"telegram.talk.{'in_group' if group_of(arbiter.home) else 'nobody'}")
        if is_ticket(text):
            raise Refusal("telegram.refusal.ticket_here")
        if not 0 < len(text := printable(text)) <= LONGEST:
            raise Refusal("telegram.talk.length", limit=LONGEST)
        if not self._lines.take(actor.person, chats.host.now()):
            raise Refusal("too_fast")
        for place in _listeners(actor, arbiter):
            if arbiter.id in (await chats.profiles.of(place.chat)).muted or chats.is_blocked(place):
                continue
            words = await chats.profiles.words(place.chat)
            how = "" if (place, arbiter.id) in self._told_how else words.line("talk.how")
            line = words.line("talk.line", name=words.names(table)[table.seat], text=text)
            self._told_how[place, arbiter.id] = chats.scrolled[place] = None
            chats.outbox.send(place, Content(lines(line, how)), Urgency.WAITING, keep=True)

    async def mute(self, actor: Actor, arbiter: Arbiter) -> None:
        """Switches the table's talk off for this person, or on again."""
        before = (await self._chats.profiles.of(actor.place.chat)).muted
        after = (
            tuple(it for it in before if it != arbiter.id) if arbiter.id in before else (*before, arbiter.id)
        )
        await self._chats.profiles.change(actor.place.chat, muted=after[-MOST_MUTED:])
        self._chats.say(
            actor.place, actor.words.line(f"talk.{'muted' if arbiter.id in after else 'unmuted'}"), "mute"
        )


def _listeners(actor: Actor, arbiter: Arbiter) -> list[Place]:
    return [place for it in arbiter.people.values() if it != actor.person and (place := place_of(it))]
