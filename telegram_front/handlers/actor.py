"""Who sent an update, from where, and in which language to answer."""

import contextlib
from collections.abc import Iterable

from msgspec import Struct
from telegram import Message, Update, User

from telegram_front.notify.profiles import Profiles
from telegram_front.render.words import ChatWords
from telegram_front.transport import Place
from telegram_front.transport.places import FRONT, home_of, is_private, person_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.commands import Request
from tichu_core.table.events import Event
from tichu_core.table.names import clean_name
from tichu_core.text import language_of


class Actor(Struct, frozen=True):
    user: int | None  # None for an anonymous admin or a channel
    name: str
    place: Place
    channel: bool
    title: str  # of the group
    words: ChatWords  # the chat's
    own_words: ChatWords  # the person's, for what only they see
    id: str  # the same if the update comes again
    message: int
    anonymous_admin: bool = False  # writes in the name of the group itself

    @property
    def person(self) -> str:
        if self.user is None:
            raise Refusal("telegram.refusal.anonymous")
        return person_of(self.user)

    @property
    def sender(self) -> int:
        return self.user or self.place.chat

    @property
    def home(self) -> str:
        return home_of(self.place)

    @property
    def private(self) -> bool:
        return is_private(self.place)

    async def submit(self, arbiter: Arbiter, request: Request, id: str = "") -> list[Event]:
        # Only a private chat shows that the bot can reach the person.
        once = f"{id or self.id} {type(request).__name__}"
        return await arbiter.submit(self.person, request, once, FRONT if self.private else "")


async def actor_of(update: Update, profiles: Profiles) -> Actor | None:
    query = update.callback_query
    message = query.message if query else update.effective_message
    chat, topic, user = update.effective_chat, None, update.effective_user
    if chat is None:
        return None
    if isinstance(message, Message):
        topic = message.message_thread_id if message.is_topic_message else None
        user = None if message.sender_chat and not query else user
    place = Place(chat.id, None if chat.type == chat.PRIVATE else topic)
    if is_private(place) and isinstance(message, Message):
        with contextlib.suppress(StoreError):
            await profiles.change(chat.id, topic=topic, started=True)
    heard = language_of(user.language_code) if user and user.language_code else ""
    if heard and (is_private(place) or not (await profiles.of(chat.id)).heard):
        with contextlib.suppress(StoreError):
            await profiles.change(chat.id, heard=heard)
    own = await profiles.words(user.id if user else chat.id, heard)
    return Actor(
        user.id if user else None,
        _name(user, own),
        place,
        chat.type == chat.CHANNEL,
        _cleaned(chat.title),
        await profiles.words(chat.id, own.language),
        own,
        f"{chat.id} {update.update_id}",
        message.message_id if message else 0,
        user is None and isinstance(message, Message) and message.sender_chat == chat,
    )


def _name(user: User | None, words: ChatWords) -> str:
    return name_from((user.first_name, user.last_name, user.username) if user else (), words)


def name_from(names: Iterable[str | None], words: ChatWords) -> str:
    """The first that can be shown."""
    return next(filter(None, map(_cleaned, names)), str(words.label("nameless")))


def _cleaned(name: str | None) -> str:
    try:
        return clean_name(name or "")
    except Refusal:
        return ""
