"""Runs the API client, the outbox and the inbox together, and stops them in order."""

import asyncio
import contextlib
import logging
from typing import NoReturn

from aiohttp import web

from telegram_front.transport.api_client import ApiClient, cannot_run
from telegram_front.transport.front import Front, KeyValueStore
from telegram_front.transport.inbox.inbox import SPACE as INBOX_SPACE
from telegram_front.transport.inbox.inbox import Inbox
from telegram_front.transport.inbox.polling import poll
from telegram_front.transport.inbox.webhook import Webhook, receive, take
from telegram_front.transport.outbox.outbox import Outbox
from telegram_front.transport.outbox.sender import SPACE as LIVE_SPACE
from tichu_core.store.database import StoreError

log = logging.getLogger(__name__)

STOP_WITHIN = 3.0
_OWNER = ("telegram", "bot")


class Transport:
    def __init__(
        self,
        token: str,
        key_value: KeyValueStore,
        api_url: str,
        webhook: Webhook | None = None,
        drop_webhook: bool = False,
        move_store: bool = False,
    ) -> None:
        """With `move_store`, a store that belongs to another bot becomes this one's."""
        self._move_store = move_store
        self._open_inbox: Inbox | None = None
        self._key_value, self._webhook, self._drop_webhook = key_value, webhook, drop_webhook
        self.api = ApiClient(token, api_url)
        self.bot = self.api.bot
        """For questions, and `bot.username`, which is known before anything is handled or drawn."""
        self.outbox = Outbox(self.api, key_value)

    async def run(self, front: Front) -> NoReturn:
        """Serves until it is cancelled, and then sends what it still can. Raises `Refusal`."""
        self.api.subscribe(front.reachable)
        inbox = Inbox(self.bot, self._key_value, front)
        receiving = asyncio.create_task(self._receive(inbox))
        tasks = [
            receiving,
            asyncio.create_task(self.api.monitor(self._claim_store)),
            asyncio.create_task(self.outbox.run(front)),
            asyncio.create_task(self._register_menus(front)),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
            raise next(filter(None, (task.exception() for task in done)))
        finally:
            self._open_inbox = None
            receiving.cancel()
            await asyncio.wait([receiving])
            await inbox.finish(STOP_WITHIN)
            await self.outbox.drain(STOP_WITHIN if self.api.up.is_set() else 0)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.api.close()

    async def take_update(self, request: web.Request) -> web.Response:
        """The webhook's handler. Telegram sends an update again until it gets a 200."""
        if self._webhook is None or self._open_inbox is None:
            return web.Response(status=503 if self._webhook else 404)
        return await take(self.api, self._open_inbox, self._webhook.secret, request)

    async def _claim_store(self) -> None:
        """Another bot could write to none of the players, and would take them all for gone."""
        owner = await self._key_value.get(*_OWNER, tuple[int, str])
        if owner and owner[0] != self.bot.id:
            if not self._move_store:
                raise cannot_run("other_bot", owner=owner[1], name=self.bot.username)
            for space in (LIVE_SPACE, INBOX_SPACE):  # Each bot numbers its own messages and updates.
                for key in await self._key_value.all(space, object):
                    await self._key_value.delete(space, key)
        if not owner or tuple(owner) != (self.bot.id, self.bot.username):
            with contextlib.suppress(StoreError):  # A full disk must not stop the bot.
                await self._key_value.put(*_OWNER, (self.bot.id, self.bot.username))

    async def _receive(self, inbox: Inbox) -> NoReturn:
        await self.api.up.wait()
        await inbox.recover()
        if self._webhook:
            self._open_inbox = inbox
            await receive(self.api, self.take_update, self._webhook)
        if self._drop_webhook:
            await self.api.retry(self.bot.delete_webhook)
        await poll(self.api, inbox)

    async def _register_menus(self, front: Front) -> None:
        try:
            await self.api.retry(front.connected)
        except Exception as error:  # The library raises several kinds at an answer of an odd shape.
            log.warning("Telegram refused the bot's menus: %s", error)
