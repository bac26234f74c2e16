"""Sends everything that the bot says, as soon as Telegram's limits allow and the most urgent first."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from functools import partial
from typing import NoReturn

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from telegram_front.transport import metrics
from telegram_front.transport.api_client import ApiClient, seconds_of
from telegram_front.transport.front import Front, KeyValueStore, Place
from telegram_front.transport.outbox.chat import Chat
from telegram_front.transport.outbox.chat_queue import ChatQueue
from telegram_front.transport.outbox.content import Content
from telegram_front.transport.outbox.errors import CHAT_CLOSED, TOPIC_CLOSED, says
from telegram_front.transport.outbox.jobs import (
    Draw,
    Edit,
    Job,
    Live,
    Once,
    Operation,
    Pin,
    Placement,
    Remove,
    Urgency,
)
from telegram_front.transport.outbox.sender import Sender, live_name
from telegram_front.transport.outbox.stalls import Stalls
from telegram_front.transport.outbox.toasts import answer
from tichu_core.host.rate_limit import RateLimit
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.store.database import StoreError

log = logging.getLogger(__name__)

# Evenly spaced, so that a turn never waits behind a burst; 31 messages take 1.05 s, to allow for jitter.
OVERALL_INTERVAL, OVERALL_BURST = 1 / 27.5, 2
SLOW_DRAWING = 0.02
IDLE_AFTER = 300.0
_SHORTEST_SLEEP = 0.001  # uvloop would spin through a shorter one
HELD = 2.0  # seconds; Telegram holds a request that is a little too fast, instead of answering 429


class Outbox:
    """No method waits: each queues a job, and `run` sends it."""

    def __init__(self, api: ApiClient, key_value: KeyValueStore) -> None:
        self._api = api
        self._sender = Sender(api.bot, key_value, self._follow_up)
        self._chats: dict[int, Chat] = {}
        self._queue = ChatQueue(self._chats)
        self._overall = RateLimit(OVERALL_INTERVAL, OVERALL_BURST)
        self._tasks = BackgroundTasks()
        self._work = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._started = self._loop.time()
        metrics.WAITING.set_function(lambda: self.waiting)
        metrics.CHATS.set_function(lambda: len(self._chats))

    def redraw(
        self,
        place: Place,
        key: str,
        draw: Draw,
        urgency: Urgency,
        placement: Placement = Placement.IN_PLACE,
        *,
        last: bool = False,
        pin: bool = False,
    ) -> None:
        """Keeps one message up to date. `draw` is called at the chat's turn; None removes the message.

        After a `last` redraw the message stays as it is, and the key is forgotten. With `pin`, it is
        pinned until then, where the bot may pin.
        """
        self._enqueue(live_name(place, key), place, Live(key, draw, placement, last, pin), urgency)

    def send(
        self,
        place: Place,
        content: Content | Draw,
        urgency: Urgency = Urgency.REPLY,
        *,
        silent: bool = False,
        keep: bool = False,
        key: str | None = None,
        sent: Callable[[int], None] | None = None,
    ) -> None:
        """Sends a message once. Unless it is one to `keep`, it is dropped when it has waited too long.

        It replaces a message with the same `key` that is still waiting. `sent` is given its id.
        """
        name = (place.topic, key) if key else object()
        self._enqueue(name, place, Once(_drawing(content), silent, keep, sent), urgency)

    def edit(
        self, place: Place, message_id: int, content: Content | Draw, urgency: Urgency = Urgency.REPLY
    ) -> None:
        """Changes a message that was sent once, such as the one whose button was tapped."""
        self._enqueue(message_id, place, Edit(message_id, _drawing(content)), urgency)

    def remove(self, place: Place, message_id: int) -> None:
        self._follow_up(place, Remove(message_id))

    def answer(self, query_id: str, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        """Answers a tap at once, outside all budgets. The text is plain, and is cut to fit."""
        self._tasks.start(answer(self._api, query_id, text, alert, url))

    def live_message(self, place: Place, key: str) -> int | None:
        """The message that this key keeps up to date, if it has been drawn since the bot started."""
        return self._sender.messages.get(live_name(place, key))

    def is_pinned(self, place: Place, key: str) -> bool:
        return self._sender.pinned.get((place.chat, self.live_message(place, key) or 0), False)

    def is_idle(self, place: Place) -> bool:
        """Whether all that was queued for this chat has been sent."""
        chat = self._chats.get(place.chat)
        return chat is None or not (chat.busy or chat.jobs)

    @property
    def waiting(self) -> int:
        return sum(len(chat.jobs) for chat in list(self._chats.values()))

    async def drain(self, within: float) -> bool:
        """Waits until all is sent, and says whether it was."""
        deadline = self._loop.time() + within
        while self._tasks or self.waiting:
            if self._loop.time() >= deadline:
                return False
            await asyncio.sleep(0.05)
        return True

    async def run(self, front: Front) -> NoReturn:
        stalls = Stalls(partial(self._api.report, "sends"), front.chat_works)
        try:
            while True:
                await self._work.wait()
                await self._api.up.wait()
                now = self._loop.time()
                if (pause := self._overall.ready_at() - now) > 1e-6:
                    await asyncio.sleep(max(pause, _SHORTEST_SLEEP))
                elif not (chat := self._queue.next(now)):
                    self._work.clear()
                elif job := chat.take(now + 1e-5):
                    chat.busy = True
                    self._overall.spend(now)
                    self._tasks.start(self._serve(chat, job, front, stalls, now))
                    await asyncio.sleep(0)  # An unchanged message gives its share back at once.
                else:  # What was waiting has grown stale.
                    self._schedule(chat)
                    stalls.note(chat.id, chat.stalled, now)
        finally:
            await self._tasks.finish(0)
            for chat in self._chats.values():
                if chat.timer:
                    chat.timer.cancel()

    def _follow_up(self, place: Place, operation: Remove | Pin) -> None:
        name = operation.message_id if isinstance(operation, Remove) else ("pin", operation.message_id)
        self._enqueue(name, place, operation, Urgency.WAITING)

    def _enqueue(self, name: Hashable, place: Place, operation: Operation, urgency: Urgency) -> None:
        if not (chat := self._chats.get(place.chat)):
            chat = self._chats[place.chat] = Chat(place.chat, self._started)
        chat.add(Job(name, place, operation, urgency, self._loop.time()))
        self._schedule(chat)

    def _schedule(self, chat: Chat) -> None:
        """Queues the chat, or sets its timer for when it will be ready, or will be forgotten."""
        if chat.timer:
            chat.timer.cancel()
            chat.timer = None
        if chat.busy:
            return
        if not chat.jobs:
            chat.timer = self._loop.call_later(IDLE_AFTER, self._chats.pop, chat.id)
            return
        now = self._loop.time() + 1e-5  # A timer may fire a hair early.
        times = [(chat.ready_at(job), job) for job in chat.jobs.values()]
        if ready := [job for time, job in times if time <= now]:
            self._queue.join(chat, min(ready, key=lambda job: (job.urgency, job.since)))
            self._work.set()
        if later := [time for time, _ in times if time > now]:
            chat.timer = self._loop.call_at(min(later), self._schedule, chat)

    async def _serve(self, chat: Chat, job: Job, front: Front, stalls: Stalls, started: float) -> None:
        topic = job.place.topic
        try:
            content = await self._sender.prepare(chat, job)
            now = self._loop.time()
            if content is None:
                if now - started <= SLOW_DRAWING:
                    self._overall.refund()
                return
            if now - started > SLOW_DRAWING:  # Its moment has passed, and sending now could make a burst.
                pause = self._overall.ready_at() - now
                self._overall.spend(now)
                await asyncio.sleep(pause)
            try:
                sent = self._loop.time()
                topic = await front.topic_of(chat.id) if chat.id > 0 else topic
                await self._sender.deliver(chat, job, content, Place(chat.id, topic))
                stalls.succeeded()
                if self._loop.time() - sent > HELD and not _is_upload(content):
                    chat.slow_down(self._loop.time(), 0)
                else:
                    chat.speed_up()
                metrics.WAIT.labels(job.urgency.name.lower()).observe(self._loop.time() - job.since)
            finally:
                # Counted from the answer, by when Telegram has surely counted it too.
                chat.budget.spend(self._loop.time())
        except TelegramError as error:
            await self._recover(chat, job, front, error, topic)
        except StoreError:  # What was to be drawn could not be loaded.
            chat.try_later(job, self._loop.time())
        finally:
            chat.busy = False
            self._schedule(chat)
            stalls.note(chat.id, chat.stalled, self._loop.time())

    async def _recover(
        self, chat: Chat, job: Job, front: Front, error: TelegramError, topic: int | None
    ) -> None:
        match error:
            case RetryAfter():
                metrics.TOO_FAST.inc()
                chat.slow_down(self._loop.time(), seconds_of(error))
                chat.put_back(job)
            case ChatMigrated(new_chat_id=new):
                await front.migrated(chat.id, new)
                for each in await self._empty(chat, job, topic_only=False):
                    self._move(each, Place(new))
            case Forbidden():
                await self._close(chat, job, front, topic_only=False)
            case BadRequest() if says(error, CHAT_CLOSED):
                await self._close(chat, job, front, topic_only=False)
            case BadRequest() if says(error, TOPIC_CLOSED) and chat.id > 0 and topic:
                await front.closed(Place(chat.id, topic), topic_only=True)
                chat.put_back(job)
            case BadRequest() if says(error, TOPIC_CLOSED):
                await self._close(chat, job, front, topic_only=True)
            case BadRequest():
                metrics.DROPPED.labels("refused").inc()
                log.error("Telegram refused a message to chat %d: %s", chat.id, error.message)
            case _:
                self._api.suspect_outage()
                chat.try_later(job, self._loop.time())

    async def _close(self, chat: Chat, job: Job, front: Front, topic_only: bool) -> None:
        metrics.DROPPED.labels("closed").inc(len(await self._empty(chat, job, topic_only)))
        await front.closed(job.place, topic_only)

    async def _empty(self, chat: Chat, failed: Job, topic_only: bool) -> list[Job]:
        """Takes out the jobs for the failed one's chat or topic, and forgets its live messages."""
        chat.put_back(failed)
        jobs = [job for job in chat.jobs.values() if not topic_only or job.place == failed.place]
        for job in jobs:
            del chat.jobs[job.name]
        prefix = live_name(failed.place, "") if topic_only else ""
        names = {*chat.shown, *(job.name for job in jobs if isinstance(job.operation, Live))}
        for name in names:
            if str(name).startswith(prefix):
                await self._sender.forget(chat, name)
        return jobs

    def _move(self, job: Job, place: Place) -> None:
        if isinstance(job.operation, Live):
            self._enqueue(live_name(place, job.operation.key), place, job.operation, job.urgency)
        elif isinstance(job.operation, Once):
            self._enqueue(job.name, place, job.operation, job.urgency)


def _is_upload(content: Content | Remove | Pin) -> bool:
    return isinstance(content, Content) and bool(content.photo or content.document)


def _drawing(content: Content | Draw) -> Draw:
    return (lambda: content) if isinstance(content, Content) else content
