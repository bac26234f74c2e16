"""Finds the table that a message is about."""

from telegram import Message

from tichu_core.host import Arbiter
from tichu_core.rules.refusal import Refusal

from ..actions import read_press
from ..chats import Chats
from ..drawing.panel import is_asked
from .caller import Caller


class Replayed(Exception):
    """A message has come again after a crash, and has had its effect."""


class Whereabouts:
    def __init__(self, chats: Chats) -> None:
        self._host, self._profiles = chats.host, chats.profiles

    async def tables(self, caller: Caller) -> list[Arbiter]:
        """A person's tables, the present one first; or a group's."""
        if caller.private:
            present = (await self._profiles.of(caller.place.chat)).table
            listings = sorted(await self._host.tables(person=caller.person), key=lambda it: it.id != present)
        else:
            listings = await self._host.tables(home=caller.home)
        return [arbiter for it in listings if (arbiter := await self._host.table(it.id))]

    async def table(self, caller: Caller) -> Arbiter:
        if not (tables := await self.tables(caller)):
            raise no_table(caller)
        return tables[0]

    async def aim(self, caller: Caller, message: Message, moving: bool = False) -> Arbiter:
        """The table that a message is to change. If it comes again, it cannot fall on another."""
        chat, stamp = caller.place.chat, (int(message.date.timestamp()), message.message_id)
        date, id, aimed = (await self._profiles.of(chat)).aimed
        if stamp < (date, id):
            raise Replayed
        if stamp == (date, id):
            if (arbiter := await self._host.table(aimed)) is None:
                raise Replayed
            return arbiter
        if not (tables := await self.tables(caller)):
            raise no_table(caller)
        meant = [it for it in tables if it.id == _table_shown(message.reply_to_message)]
        if moving and not meant:
            meant = [it for it in tables if is_asked(it.view(caller.person))]
        if len(meant) > 1:
            raise Refusal("telegram.refusal.which_table")
        arbiter = (meant or tables)[0]
        await self._profiles.change(chat, aimed=(*stamp, arbiter.id))
        return arbiter


def no_table(caller: Caller) -> Refusal:
    return Refusal("telegram.refusal.no_table" if caller.private else "telegram.refusal.no_group_table")


def _table_shown(message: Message | None) -> str:
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    try:
        return read_press(str(rows[-1][-1].callback_data)).table if rows else ""
    except Refusal:
        return ""
