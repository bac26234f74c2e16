"""Sends a player a round's summary with their own points lost, which are added later if the coach is slow."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from telegram_front.notify.chats import Chats
from telegram_front.render.words import ChatWords, paragraphs
from telegram_front.transport import Content, Place, Urgency
from tichu_core.coach.losses import Losses
from tichu_core.host.arbiter import Arbiter
from tichu_core.present.losses import lost_line
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.state import Table

WAIT = 1.5  # seconds for which the summary waits, within the pause between rounds


class OwnSummary:
    def __init__(
        self,
        chats: Chats,
        place: Place,
        draw: Callable[[ChatWords], Awaitable[Content]],
        arbiter: Arbiter,
        person: str,
    ) -> None:
        self._chats, self._place, self._draw = chats, place, draw
        self._judged = chats.host.spawn(self._judge(arbiter.export(), person))
        self._complete = False

    def send(self, key: str, urgency: Urgency) -> None:
        self._chats.announce(self._place, key, self._drawn, urgency, self._sent)

    async def _judge(self, table: Table, person: str) -> list[Losses | None]:
        """Nothing where there is nothing to say."""
        try:
            return [await self._chats.host.judging.of(table, len(table.archive), person)]
        except (Refusal, StoreError):
            return []

    async def _drawn(self, words: ChatWords) -> Content:
        summary = await self._draw(words)
        await asyncio.wait([self._judged], timeout=WAIT * self._chats.host.pace)
        self._complete = self._judged.done() and not self._judged.cancelled()
        lost = [f"🎯 {lost_line(words, it)}" for it in self._judged.result()] if self._complete else []
        return replace(summary, text=paragraphs(summary.text, *lost))

    def _sent(self, message: int) -> None:
        if not self._complete:
            self._chats.host.spawn(self._add(message))

    async def _add(self, message: int) -> None:
        if await self._judged:
            words = await self._chats.profiles.words(self._place.chat)
            self._chats.outbox.edit(self._place, message, partial(self._drawn, words), Urgency.WATCHER)
