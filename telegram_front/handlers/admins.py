"""Who is an admin of a group or a channel."""

import contextlib

from telegram import ChatMember
from telegram.error import BadRequest, TelegramError

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from tichu_core.rules.refusal import Refusal

_ASKING = 3  # seconds


async def is_admin(chats: Chats, actor: Actor) -> bool:
    """Asked of Telegram every time, so that one who is no longer an admin is refused at once."""
    if actor.user is None or actor.private:
        return actor.anonymous_admin
    try:
        # A bot that is no admin itself may be refused this, or told that an anonymous admin has left.
        with contextlib.suppress(BadRequest):
            member = await chats.bot.get_chat_member(actor.place.chat, actor.user, read_timeout=_ASKING)
            if member.status != ChatMember.LEFT:
                return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
        admins = await chats.bot.get_chat_administrators(actor.place.chat, read_timeout=_ASKING)
    except TelegramError:
        raise Refusal("club.refusal.cannot_ask") from None
    return any(it.user.id == actor.user for it in admins)
