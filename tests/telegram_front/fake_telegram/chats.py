"""A chat as its users see it, and the log of all that the bot ever did there."""

import asyncio
import itertools
from dataclasses import dataclass, field

from .limits import Window


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None


@dataclass(frozen=True)
class Message:
    """A message at one moment. An edit makes a new one, so the old can be tapped as on a lagging phone."""

    chat: "Chat" = field(repr=False)
    id: int
    sent: float
    text: str = ""
    """The text or caption, as it is read."""
    html: str = field(default="", repr=False)
    keyboard: tuple[tuple[Button, ...], ...] = ()
    photo: bytes | None = field(default=None, repr=False)
    document: tuple[str, bytes] | None = field(default=None, repr=False)
    topic: int | None = None
    author: object = None
    """The person who wrote it, or None for the bot."""
    silent: bool = False

    @property
    def buttons(self):
        return [button for row in self.keyboard for button in row]

    def button(self, label):
        """The button with this label, or else the first whose label holds it, or None."""
        exact = (button for button in self.buttons if button.text == label)
        partial = (button for button in self.buttons if label in button.text)
        return next(itertools.chain(exact, partial), None)


@dataclass(frozen=True)
class Entry:
    time: float
    action: str
    """`send`, `edit` or `delete`"""
    message: Message


class Chat:
    def __init__(self, telegram, id, type, title, forum=False):
        self.telegram, self.id, self.type, self.title, self.forum = telegram, id, type, title, forum
        self.messages = {}
        """What is there now, people's messages too, by id."""
        self.log = []
        self.listeners = []
        """Each is called with every new entry of the log."""
        self.members, self.admins, self.banned = set(), set(), set()
        self.topics, self.closed_topics = set(), set()
        """None stands for the General topic."""
        self.anonymous = set()
        """The admins who remain anonymous."""
        self.pinned, self.pin_notices = set(), []
        self.other_bot_wrote_last = self.muted = False
        self.inaccessible = set()
        """Messages that the bot is no longer shown when they are tapped, by id."""
        self.started = not self.private
        self.closed = self.text_only = False
        self.bot_is_admin = type == "channel"
        self.migrated_to = None
        self.paid_until, self.minute = 0, Window(60)
        self.ids = itertools.count(1)
        self._changed = asyncio.Event()

    def __repr__(self):
        return f"<{self.type} {self.title}>"

    @property
    def private(self):
        return self.type == "private"

    @property
    def from_bot(self):
        """The bot's messages that are there now, oldest first."""
        return [message for message in self.messages.values() if message.author is None]

    @property
    def last(self):
        """The bot's newest message, or None."""
        return next((message for message in reversed(self.messages.values()) if message.author is None), None)

    def showing(self, label):
        """The newest message with such a button, or None."""
        return next((message for message in reversed(self.from_bot) if message.button(label)), None)

    def saying(self, words):
        """The bot's newest message that holds these words, or None."""
        return next((message for message in reversed(self.from_bot) if words in message.text), None)

    async def changed(self):
        """Waits until the bot next sends, edits or deletes here."""
        await self._changed.wait()

    async def until(self, found, within=120):
        """Waits for `found()` to give something, and returns it."""
        try:
            async with asyncio.timeout(within):
                while not (result := found()):
                    await self.changed()
        except TimeoutError:
            raise AssertionError(f"waited {within} s in vain; {self} shows {self.from_bot[-3:]}") from None
        return result

    def delete(self, message):
        """A person deletes a message, and the bot is not told."""
        del self.messages[message.id]

    def pin(self, message_id):
        """Telegram posts a notice of it each time, which the bot is sent too."""
        self.pinned.add(message_id)
        wire, notice = self.telegram.wire, Message(self, next(self.ids), self.telegram.now())
        self.pin_notices.append(notice)
        pinned = wire.message(self.messages[message_id])
        self.telegram.updates.push("message", wire.message(notice) | {"pinned_message": pinned})

    def new_topic(self):
        self.topics.add(topic := next(self.ids))
        return topic

    def reopen_topic(self, topic, by):
        self.closed_topics.remove(topic)
        notice = self.telegram.wire.message(self.add(author=by, topic=topic))
        self.telegram.updates.push("message", notice | {"forum_topic_reopened": {}})

    def unmute_bot(self, by):
        self.muted = False
        self.telegram.updates.membership(self, by, "member", before="member")

    def kick_bot(self, by):
        self.closed = True
        self.telegram.updates.membership(self, by, "kicked")

    def add_bot(self, by):
        self.closed = False
        self.telegram.updates.membership(self, by, "member")

    def ban(self, person):
        self.members.discard(person)
        self.banned.add(person)

    def post(self, text):
        """A channel's owner writes in it."""
        message = self.add(text=text, html=text, author=self)
        self.telegram.updates.push("channel_post", self.telegram.wire.message(message))

    def migrate(self, tell=True):
        """The group becomes a supergroup, which is returned."""
        new = self.migrated_to = self.telegram.group(self.title)
        new.members, new.admins, new.banned = self.members, self.admins, self.banned
        if tell:
            notice = self.telegram.wire.message(self.add(author=next(iter(self.admins))))
            self.telegram.updates.push("message", notice | {"migrate_to_chat_id": new.id})
        return new

    def add(self, **fields):
        message = Message(self, next(self.ids), self.telegram.now(), **fields)
        self.messages[message.id] = message
        return message

    def note(self, action, message):
        self.other_bot_wrote_last &= action != "send"
        entry = Entry(self.telegram.now(), action, message)
        if self.telegram.history:
            self.log.append(entry)
        for listener in self.listeners:
            listener(entry)
        self._changed.set()
        self._changed = asyncio.Event()
