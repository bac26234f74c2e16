"""Hands updates to the front, in order for each user and each chat, and knows when one may be confirmed."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from telegram import Bot, Update

from telegram_front.transport import metrics
from telegram_front.transport.front import Front, KeyValueStore
from telegram_front.transport.inbox.flood import FloodGuard, Verdict
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.store.database import StoreError

log = logging.getLogger(__name__)

SPACE = "telegram.inbox"
KINDS = ("message", "callback_query", "my_chat_member", "channel_post")
# Most updates are done by then, which saves writing them down; the rest must not hold up the next poll.
QUICK = 0.04
HANDLE_WITHIN = 120.0
REMEMBERED = 10_000


def read_update(fields: Any, bot: Bot) -> Update | None:
    try:
        update = Update.de_json(fields, bot)
        ids = [update.update_id, *_parties(update)]
    except Exception:  # The library trusts its input, and fails in many ways on what it does not expect.
        return None
    return update if all(type(id) is int for id in ids) else None


def _parties(update: Update) -> set[int]:
    return {party.id for party in (update.effective_sender, update.effective_chat) if party}


class Inbox:
    def __init__(self, bot: Bot, key_value: KeyValueStore, front: Front) -> None:
        self._bot, self._key_value, self._front = bot, key_value, front
        self._tasks = BackgroundTasks()
        self._flood = FloodGuard()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._unsafe: dict[int, asyncio.Task[None]] = {}
        """Those that are neither handled nor written down."""
        self._last: dict[int, asyncio.Task[None]] = {}
        """The update that each busy user or chat has in hand last."""

    async def recover(self) -> None:
        """Takes up the updates that were confirmed, but not handled, before the last stop."""
        saved = await self._key_value.all(SPACE, dict)
        for key in sorted(saved, key=int):
            if update := read_update(saved[key], self._bot):
                self._tasks.start(self._delete_when_done(key, self._start(update)))
            else:
                log.error("The saved update %s cannot be read, and is dropped.", key)
                await self._key_value.delete(SPACE, key)

    async def accept(self, updates: Sequence[Update]) -> None:
        """When this returns, a crash cannot lose any of them."""
        for update in updates:
            self._admit(update)
        unsafe = {task: update for update in updates if (task := self._unsafe.get(update.update_id))}
        if unsafe:
            _, slow = await asyncio.wait(unsafe, timeout=QUICK)
            await asyncio.gather(*(self._save(unsafe[task], task) for task in slow))

    async def finish(self, within: float) -> None:
        await self._tasks.finish(within)

    def _admit(self, update: Update) -> None:
        if update.update_id in self._seen:
            metrics.UPDATES.labels("repeated").inc()
            return
        verdict = self._flood.judge(update, asyncio.get_running_loop().time())
        if verdict is Verdict.ADMIT:
            self._unsafe[update.update_id] = self._start(update)
            return
        metrics.UPDATES.labels("flood").inc()
        if verdict is Verdict.WARN:
            self._front.flooded(update)

    def _start(self, update: Update) -> asyncio.Task[None]:
        self._seen[update.update_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        parties = _parties(update)
        before = {self._last[party] for party in parties if party in self._last}
        task = self._tasks.start(self._handle(update, parties, before))
        self._last.update(dict.fromkeys(parties, task))
        return task

    async def _handle(self, update: Update, parties: set[int], before: set[asyncio.Task[None]]) -> None:
        try:
            if before:
                await asyncio.wait(before)
            async with asyncio.timeout(HANDLE_WITHIN):
                await self._front.handle(update)
            metrics.UPDATES.labels("handled").inc()
        except Exception:  # It is confirmed all the same, or it would come back for ever.
            metrics.UPDATES.labels("failed").inc()
            log.exception("Update %d could not be handled", update.update_id)
        finally:
            self._unsafe.pop(update.update_id, None)
            for party in parties:
                if self._last.get(party) is asyncio.current_task():
                    del self._last[party]

    async def _save(self, update: Update, task: asyncio.Task[None]) -> None:
        key = str(update.update_id)
        try:
            await self._key_value.put(SPACE, key, update.to_dict())
        except StoreError:
            await asyncio.wait([task])
        else:
            self._unsafe.pop(update.update_id, None)
            self._tasks.start(self._delete_when_done(key, task))

    async def _delete_when_done(self, key: str, task: asyncio.Task[None]) -> None:
        await asyncio.wait([task])
        try:
            if not task.cancelled():
                await self._key_value.delete(SPACE, key)
        except StoreError as error:
            log.warning("Update %s will be looked at again after a restart: %s", key, error)
