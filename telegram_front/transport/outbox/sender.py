"""Sends one queued job with one request to Telegram, and keeps track of the live messages."""

import inspect
import logging
from collections.abc import Callable, Hashable

from cachetools import LRUCache
from telegram import Bot
from telegram.error import BadRequest

from telegram_front.transport.front import KeyValueStore, Place
from telegram_front.transport.outbox.chat import Chat, Shown
from telegram_front.transport.outbox.content import Content, addressed, edit, send
from telegram_front.transport.outbox.errors import (
    CHAT_CLOSED,
    MESSAGE_GONE,
    TEXT_ONLY,
    TOO_OLD_TO_DELETE,
    UNCHANGED,
    says,
)
from telegram_front.transport.outbox.jobs import Edit, Job, Live, Once, Pin, Placement, Remove
from tichu_core.store.database import StoreError

log = logging.getLogger(__name__)

SPACE = "telegram.live"


def live_name(place: Place, key: str) -> str:
    return f"{place.chat}:{place.topic or ''}:{key}"


class Sender:
    def __init__(
        self, bot: Bot, key_value: KeyValueStore, follow_up: Callable[[Place, Remove | Pin], None]
    ) -> None:
        self._bot, self._key_value, self._follow_up = bot, key_value, follow_up
        self.pinned: LRUCache[tuple[int, int], bool] = LRUCache(4096)
        """By chat and message, for each that the bot has tried to pin."""
        self.messages: LRUCache[Hashable, int | None] = LRUCache(16384)
        """By name, the ids of live messages. They outlast an idle chat."""

    async def prepare(self, chat: Chat, job: Job) -> Content | Remove | Pin | None:
        """Draws the latest content. None means that Telegram need not be called."""
        operation = job.operation
        if isinstance(operation, Remove | Pin):
            return operation
        shown = await self._recall(chat, job) if isinstance(operation, Live) else None
        drawn = operation.draw()
        content = await drawn if inspect.isawaitable(drawn) else drawn
        if isinstance(operation, Live) and shown:
            if content is None and shown.message_id:
                self._follow_up(job.place, Remove(shown.message_id))
            unchanged = content is not None and content.digest() == shown.digest and not job.moves
            if content is None or (unchanged and operation.last):
                await self.forget(chat, job.name)
            if unchanged:
                return None
        if isinstance(operation, Once) or job.moves:
            await self._note_moves(chat, job)
        return content

    async def deliver(self, chat: Chat, job: Job, content: Content | Remove | Pin, to: Place) -> None:
        """`to` is where a new message goes."""
        digest = content.digest() if isinstance(content, Content) else 0
        if isinstance(content, Content) and chat.id < 0:
            content = addressed(content, self._bot.username)
        match job.operation, content:
            case Live() as live, Content() as content:
                await self._show(chat, job, live, content, digest, to)
            case Once() as once, Content() as content:
                await self._send(chat, job, once, content, to)
            case Edit(message_id), Content() as content:
                await self._edit(job.place, message_id, content)
            case _, Remove() as remove:
                await self._delete(chat, job, remove)
            case _, Pin() as pin:
                await self._pin(chat, pin)

    async def forget(self, chat: Chat, name: object) -> None:
        chat.shown.pop(name, None)
        self.messages.pop(name, None)
        try:
            await self._key_value.delete(SPACE, str(name))
        except StoreError as error:
            log.warning("A finished message stays noted: %s", error)

    async def _recall(self, chat: Chat, job: Job) -> Shown:
        if job.name not in chat.shown:
            try:
                message_id = await self._key_value.get(SPACE, str(job.name), int)
            except StoreError:
                message_id = None  # A doubled panel is better than none.
            must_move = message_id is not None and message_id < 0
            chat.shown[job.name] = Shown(message_id and abs(message_id), must_move=must_move)
            self.messages[job.name] = chat.shown[job.name].message_id
        return chat.shown[job.name]

    async def _note_moves(self, chat: Chat, sending: Job) -> None:
        """Saves as negative the id of each live message that is about to move to the bottom.

        After a crash it then still moves, and what is at the bottom is never a dead panel.
        """
        for job in [each for each in (sending, *chat.jobs.values()) if each.moves]:
            shown = await self._recall(chat, job)
            if shown.message_id and not shown.must_move:
                shown.must_move = True
                await self._save(job, -shown.message_id)

    async def _save(self, job: Job, message_id: int | None) -> bool:
        try:
            await self._key_value.put(SPACE, str(job.name), message_id)
        except StoreError as error:
            log.warning("A panel may be doubled if the bot restarts now: %s", error)
            return False
        return True

    async def _show(self, chat: Chat, job: Job, live: Live, content: Content, digest: int, to: Place) -> None:
        shown = chat.shown[job.name]
        old, shown.digest = shown.message_id, None  # If the call fails, nobody knows what is shown.
        if old is None or job.moves or shown.must_move:
            shown.message_id = await send(self._bot, to, content, live.placement is not Placement.RING)
            shown.saved = shown.must_move = False
            if old:
                self._follow_up(job.place, Remove(old))
        elif not await self._edit(job.place, old, content):
            shown.message_id = self.messages[job.name] = None
            chat.put_back(job)
            return
        shown.digest, self.messages[job.name] = digest, shown.message_id
        if (id := shown.message_id) and live.pin:
            if live.last and self.pinned.pop((chat.id, id), True):
                self._follow_up(job.place, Pin(id, on=False))
            elif not live.last and (chat.id, id) not in self.pinned:
                self._follow_up(job.place, Pin(id, on=True))
        if live.last:
            await self.forget(chat, job.name)
        elif not shown.saved:
            shown.saved = await self._save(job, shown.message_id)

    async def _send(self, chat: Chat, job: Job, once: Once, content: Content, to: Place) -> None:
        try:
            message_id = await send(self._bot, to, content, once.silent)
        except BadRequest as error:
            if not says(error, TEXT_ONLY):
                raise
            if content.text:  # A group that allows only text still gets the caption.
                job.operation = Once(lambda: Content(content.text, content.buttons), once.silent, keep=True)
                chat.put_back(job)
        else:
            if once.sent:
                once.sent(message_id)

    async def _edit(self, place: Place, message_id: int, content: Content) -> bool:
        """False if the message is gone."""
        try:
            await edit(self._bot, place, message_id, content)
        except BadRequest as error:
            # Only a send tells a closed chat from one that has become a supergroup.
            if says(error, MESSAGE_GONE + CHAT_CLOSED):
                return False
            if not says(error, UNCHANGED):
                raise
        return True

    async def _delete(self, chat: Chat, job: Job, remove: Remove) -> None:
        try:
            if remove.buttons_only:
                await self._bot.edit_message_reply_markup(chat.id, remove.message_id)
            else:
                await self._bot.delete_message(chat.id, remove.message_id)
        except BadRequest as error:
            if says(error, TOO_OLD_TO_DELETE):  # After 48 hours, a bot can only edit.
                job.operation = Remove(remove.message_id, buttons_only=True)
                chat.put_back(job)
            elif not says(error, MESSAGE_GONE + UNCHANGED):
                raise

    async def _pin(self, chat: Chat, pin: Pin) -> None:
        try:
            if pin.on:
                await self._bot.pin_chat_message(chat.id, pin.message_id, disable_notification=True)
            else:
                await self._bot.unpin_chat_message(chat.id, pin.message_id)
        except BadRequest:  # Most groups give a bot no right to pin.
            self.pinned[chat.id, pin.message_id] = False
        else:
            self.pinned[chat.id, pin.message_id] = pin.on
