"""A transport on the stand-in, with a front that only takes note."""

import asyncio
import contextlib

import msgspec

from telegram_front.transport import Transport
from tichu_core.store.database import StoreError


class MemoryKeyValue:
    def __init__(self):
        self.values, self.broken = {}, False

    def of(self, space):
        return [value for (its_space, _), value in self.values.items() if its_space == space]

    async def get(self, space, key, kind):
        return self.values.get((space, key))

    async def put(self, space, key, value):
        if self.broken:
            raise StoreError("the disk is full")
        self.values[space, key] = msgspec.msgpack.decode(msgspec.msgpack.encode(value))

    async def delete(self, space, key):
        self.values.pop((space, key), None)

    async def all(self, space, kind):
        return {key: value for (its_space, key), value in self.values.items() if its_space == space}


class RecordingFront:
    """A message such as `slow 5` takes that many seconds to handle, and `fail` raises."""

    def __init__(self):
        self.handled, self.told, self.failing_chats = [], [], set()

    async def connected(self):
        self.told.append("connected")

    async def handle(self, update):
        words = update.callback_query.data if update.callback_query else update.effective_message.text
        if words is None:  # one of Telegram's own notices
            return
        if words.startswith("slow"):
            await asyncio.sleep(float(words.split()[1]))
        if words == "fail":
            raise RuntimeError("a bug in the front")
        self.handled.append(words)

    def flooded(self, update):
        self.told.append("flooded")

    async def closed(self, place, topic_only):
        self.told.append(("topic closed" if topic_only else "closed", place))

    async def migrated(self, old, new):
        self.told.append(("migrated", old, new))

    def reachable(self, reachable):
        self.told.append(("reachable", reachable))

    def chat_works(self, chat, works):
        (self.failing_chats.discard if works else self.failing_chats.add)(chat)

    async def topic_of(self, chat):
        return None


@contextlib.asynccontextmanager
async def running(telegram, key_value=None, **options):
    """Gives the transport, with its `front` and `task`."""
    transport = Transport(telegram.token, key_value or MemoryKeyValue(), telegram.url, **options)
    transport.front = RecordingFront()
    transport.task = asyncio.create_task(transport.run(transport.front))
    await asyncio.sleep(1)
    try:
        yield transport
    finally:
        transport.task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await transport.task


def started(telegram, name):
    person = telegram.person(name)
    person.chat.started = True
    return person
