"""Who is in a group, for one who asks from outside it."""

import asyncio
import contextlib
from typing import Literal, TypeAlias

from cachetools import TTLCache
from telegram import ChatMember, ChatMemberRestricted, Message
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from telegram_front.buttons.links import PERSONAL_LIFE
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from tichu_core.host.home.part import Role
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError

RECENT = 60.0  # seconds for which Telegram's answer serves for what the person did not just ask for
_ASKING, _AT_ONCE = 3, 16  # seconds; questions
_REMEMBERED = 16_384

_Pair: TypeAlias = tuple[int, int]  # a user and a group
_Told: TypeAlias = Role | Literal["outsider", "untold"]


class Roles:
    def __init__(self, chats: Chats) -> None:
        self._chats, now = chats, chats.host.now
        self._told: TTLCache[_Pair, _Told] = TTLCache(_REMEMBERED, RECENT, now)
        self._seen: TTLCache[_Pair, None] = TTLCache(_REMEMBERED, PERSONAL_LIFE, now)
        self._asking = asyncio.Semaphore(_AT_ONCE)

    async def note(self, actor: Actor, message: Message | None) -> None:
        """To be called with every update, and the message if it is one."""
        group = actor.place.chat
        if actor.private or actor.channel:
            return
        if message and message.left_chat_member:
            self._seen.pop((message.left_chat_member.id, group), None)
            self._told[message.left_chat_member.id, group] = "outsider"
            await self._chats.profiles.drop_group(message.left_chat_member.id, group)
        elif actor.user:
            self._seen[actor.user, group] = None
            self._told.pop((actor.user, group), None)
        with contextlib.suppress(StoreError):
            await self._chats.profiles.change(group, title=actor.title)

    async def of(self, user: int, group: int, recent: bool) -> Role | None:
        """None for an outsider. With `recent`, an answer of the last minute will do. Raises `Refusal`."""
        told = self._told.get((user, group)) if recent else None
        if told is None:
            told = self._told[user, group] = await self._ask(user, group)
        if told != "untold":
            return None if told == "outsider" else told
        if (user, group) not in self._seen:
            raise Refusal("home.refusal.unproven", minutes=PERSONAL_LIFE // 60)
        return Role.MEMBER

    async def groups_of(self, user: int, within: float | None = None) -> dict[int, bool]:
        """Those in which they have used the bot and may still be, each with whether that is proven."""

        async def is_member(group: int) -> bool | None:
            with contextlib.suppress(Refusal, TimeoutError):
                async with asyncio.timeout(within):
                    return await self.of(user, group, recent=True) is not None
            return None

        groups = await self._chats.profiles.groups_of(user)
        known = zip(groups, await asyncio.gather(*map(is_member, groups)), strict=True)
        return {group: bool(member) for group, member in known if member is not False}

    async def _ask(self, user: int, group: int) -> _Told:
        try:
            async with self._asking:
                return await self._answer(user, group)
        except Forbidden:  # The bot is no longer in it.
            return "outsider"
        except ChatMigrated as moved:
            await self._chats.profiles.change(group, successor=moved.new_chat_id)
            return "outsider"
        except TelegramError:
            raise Refusal("home.refusal.no_answer") from None

    async def _answer(self, user: int, group: int) -> _Told:
        """Telegram promises an answer only to a bot that is an admin. To any other, a tap is the proof."""
        bot, member = self._chats.bot, None
        with contextlib.suppress(BadRequest):
            member = await bot.get_chat_member(group, user, read_timeout=_ASKING)
        if member and member.status != ChatMember.LEFT:
            if member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
                return Role.ORGANISER
            gone = isinstance(member, ChatMemberRestricted) and not member.is_member
            return "outsider" if gone or member.status == ChatMember.BANNED else Role.MEMBER
        with contextlib.suppress(BadRequest):  # An anonymous admin may be said to have left.
            admins = await bot.get_chat_administrators(group, read_timeout=_ASKING)
            if any(it.user.id == user for it in admins):
                return Role.ORGANISER
        return "outsider" if member else "untold"
