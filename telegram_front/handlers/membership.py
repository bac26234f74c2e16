"""Chats that block the bot, let it back in, move to a new id, or ask to be forgotten."""

import contextlib

from telegram import ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from telegram_front.handlers.actor import Actor
from telegram_front.handlers.table_lookup import tables_of
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.transport import Place, Placement, Urgency
from telegram_front.transport.outbox.sender import SPACE as LIVE_SPACE
from telegram_front.transport.places import FRONT, home_of, is_private, person_of, place_of
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Reach


async def is_outsider(chats: Chats, actor: Actor, group: int) -> bool:
    """Telegram promises this answer only to a bot that is an admin, so silence admits."""
    try:
        member = await chats.bot.get_chat_member(group, actor.sender, read_timeout=3)
    except TelegramError:
        return False
    gone = isinstance(member, ChatMemberRestricted) and not member.is_member
    return gone or member.status in (ChatMember.LEFT, ChatMember.BANNED)


class Membership:
    def __init__(self, chats: Chats, notifier: Notifier) -> None:
        self._chats, self._host, self._boards = chats, chats.host, notifier.boards
        self._following = notifier.following

    async def lost(self, place: Place, topic_only: bool = False) -> None:
        """The game goes on without that chat or topic."""
        self._chats.blocked[place if topic_only else place.chat] = None
        for watcher in {*self._boards.watching, *self._following.followed}:
            if watcher == place or (watcher.chat == place.chat and not topic_only):
                await self._boards.unwatch(watcher)
                await self._following.remove(watcher)
        if is_private(place):
            await self._reach(person_of(place.chat), False)

    async def found(self, actor: Actor) -> None:
        for place in (actor.place, actor.place.chat):
            self._chats.blocked.pop(place, None)
        if actor.private:
            await self._reach(actor.person, True)
        else:
            for arbiter in await tables_of(self._chats, actor):
                self._boards.redraw(actor.place, arbiter.id, Urgency.BOARD, Placement.IN_PLACE)

    async def migrate(self, old: int, new: int) -> None:
        before, after = Place(old), Place(new)
        await self._chats.profiles.migrate(old, new)
        await self._chats.clubs.move(home_of(before), home_of(after))
        await self._following.migrate(before, after)
        if table := self._boards.watching.get(before):
            await self._boards.unwatch(before)
            if arbiter := await self._host.table(table):
                with contextlib.suppress(Refusal):
                    await self._boards.watch(after, arbiter)

    async def forget(self, person: str) -> None:
        if place := place_of(person):
            await self._boards.unwatch(place)
            await self._following.remove(place)
            await self._chats.profiles.forget(place.chat)
            await self._host.key_value.delete_prefix(LIVE_SPACE, f"{place.chat}:")

    async def _reach(self, person: str, on: bool) -> None:
        for arbiter in await self._chats.arbiters(await self._host.tables(person=person)):
            with contextlib.suppress(Refusal):  # The person has left, or it has closed, since.
                await arbiter.order(Reach(person, FRONT, on))
