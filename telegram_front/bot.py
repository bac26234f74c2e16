"""The game's front in Telegram: admits each update, and hands it to what deals with it."""

import contextlib
import re
from typing import NoReturn

from telegram import CallbackQuery, ChatMember, ChatMemberUpdated, Message, Update

from telegram_front import club
from telegram_front.buttons.actions import OnTable, read_press
from telegram_front.club.home_front import HomeFront
from telegram_front.handlers import menus
from telegram_front.handlers.actor import Actor, actor_of
from telegram_front.handlers.commands import CHANGING, Commands
from telegram_front.handlers.membership import Membership
from telegram_front.handlers.mini_app import MiniApp
from telegram_front.handlers.opening import Opening
from telegram_front.handlers.roles import Roles
from telegram_front.handlers.table_lookup import Replayed, data_on
from telegram_front.handlers.taps import Answer, Taps
from telegram_front.handlers.typed import Typed, is_move
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.notify.settings import Settings
from telegram_front.render import rulebook
from telegram_front.render.words import words_for
from telegram_front.transport import Place, Transport
from telegram_front.transport.places import FRONT, home_of, is_private, person_of
from tichu_core.host.home.home import Home
from tichu_core.host.host import Host
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.text import language_of

# A group takes 20 messages a minute, and its board needs them: one member may cause only a few.
CHATTER_INTERVAL, CHATTER_BURST = 20.0, 8
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)


class Bot:
    def __init__(self, host: Host, transport: Transport, settings: Settings | None = None) -> None:
        self._host, self._transport, self._outbox = host, transport, transport.outbox
        self._settings = settings = settings or Settings()
        self._chats = chats = Chats(host, transport, settings)
        self._notifier = notifier = Notifier(chats)
        self._membership = Membership(chats, notifier)
        self._club = club.Club(chats, notifier, self._membership)
        self._opening = Opening(chats, notifier, self._club.overview.opened)
        self._roles = Roles(chats)
        self._commands = Commands(chats, notifier, self._opening, self._roles, settings)
        self._taps = Taps(chats, notifier, self._opening, self._commands, self._run_command)
        self._typed = Typed(chats, notifier.panels, self._commands)
        front = HomeFront(chats, self._roles, self._opening, self._commands, self._commands.daily)
        home = Home(host, chats.clubs, chats.dailies, front)
        self.mini_app = MiniApp(chats, notifier.panels, self._commands.talk, home)
        self._chatter = KeyedRateLimit(CHATTER_INTERVAL, CHATTER_BURST)

    async def load(self) -> None:
        """Reads the bot's secrets. `run` does so too, but the page and the tables need them before that."""
        await self._chats.load()

    async def run(self) -> NoReturn:
        """Serves until it is cancelled. Raises `Refusal`."""
        await self.load()
        for each in (self._notifier.boards, self._notifier.following, self._chats.profiles):
            await self._host.key_value.keep_loaded(each.load)
        async with contextlib.AsyncExitStack() as ending:
            await ending.enter_async_context(self._club.running())
            ending.callback(self._host.subscribe(self._notifier.notify))
            ending.callback(self._host.subscribe(self._opening.follow))
            await ending.enter_async_context(self._commands.daily.running())
            stale = await self._notifier.checkpoints.stale()
            ending.callback(self._host.spawn(self._notifier.catch_up(stale)).cancel)
            await self._transport.run(self)

    async def connected(self) -> None:
        await menus.register(self._transport.bot, self._settings)

    async def handle(self, update: Update) -> None:
        if (actor := await actor_of(update, self._chats.profiles)) is None:
            return
        await self._roles.note(actor, update.message)
        if update.my_chat_member:
            await self._status_changed(actor, update.my_chat_member)
        elif update.callback_query:
            await self._tap(actor, update.callback_query)
        elif (message := update.effective_message) is None:
            return
        elif message.migrate_to_chat_id:
            await self.migrated(message.chat_id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self.migrated(message.migrate_from_chat_id, message.chat_id)
        elif message.forum_topic_reopened:
            await self._membership.found(actor)
        else:
            await self._message(actor, message)

    def flooded(self, update: Update) -> None:
        if query := update.callback_query:
            words = words_for(language_of(query.from_user.language_code))
            self._outbox.answer(query.id, words.plain.refusal(Refusal("too_fast")))

    async def closed(self, place: Place, topic_only: bool) -> None:
        if topic_only and is_private(place):
            await self._chats.profiles.change(place.chat, topic=None)
        else:
            await self._membership.lost(place, topic_only)

    async def migrated(self, old: int, new: int) -> None:
        self._club.overview.moved(home_of(Place(old)), home_of(Place(new)))
        await self._membership.migrate(old, new)

    def reachable(self, reachable: bool) -> None:
        self._host.set_reachable(FRONT, reachable)

    def chat_works(self, chat: int, works: bool) -> None:
        self._host.set_reachable(FRONT, works, person_of(chat))

    async def topic_of(self, chat: int) -> int | None:
        return (await self._chats.profiles.of(chat)).topic

    async def _status_changed(self, actor: Actor, change: ChatMemberUpdated) -> None:
        gone = (ChatMember.LEFT, ChatMember.BANNED)
        if change.new_chat_member.status in gone:
            await self._membership.lost(actor.place)
            return
        await self._membership.found(actor)
        if change.old_chat_member.status in gone and not (actor.private or actor.channel):
            try:
                await self._admit(actor)
                await self._commands.run(actor, "start")
            except Refusal as refusal:
                self._chats.say(actor.place, actor.words.refusal(refusal), "refusal")

    async def _tap(self, actor: Actor, query: CallbackQuery) -> None:
        data = query.data or ""
        try:
            await self._admit(actor)
            if not data.startswith(club.PREFIX) and self._is_chattering(actor):  # The club has its own limit.
                raise Refusal("too_fast")
            press = None if data.startswith((club.PREFIX, rulebook.PREFIX)) else read_press(data)
            # A made-up button must not turn a group's board into some other page.
            harmless = actor.private or (press and isinstance(press.action, OnTable))
            if not harmless and data not in data_on(query.message):
                known = query.message and query.message.is_accessible
                raise Refusal(f"telegram.refusal.{'unknown_button' if known else 'old_message'}")
            answer = Answer()
            if press:
                answer = await self._taps.press(actor, press)
            elif data.startswith(rulebook.PREFIX):
                self._outbox.edit(actor.place, actor.message, lambda: rulebook.rules_page(actor.words, data))
            else:
                answer = await self._club.tap(actor, data)
        except (Refusal, StoreError) as error:
            answer = Answer(actor.own_words.plain.refusal(_refusal(error)))
        self._outbox.answer(query.id, answer.text, alert=answer.alert, url=answer.url)

    async def _message(self, actor: Actor, message: Message) -> None:
        command = _COMMAND.fullmatch((message.text or "").strip())
        name, addressee, argument = command.groups("") if command else ("", "", "")
        name, username = name.lower(), self._transport.bot.username
        if addressee.lower() not in ("", username.lower()):
            return
        if not actor.private and not addressee and name not in menus.KNOWN:
            return  # It is talk, or for another bot.
        if not message.text and not message.effective_attachment:
            return  # It is one of Telegram's own notices.
        chattering = name != "round" and self._is_chattering(actor)  # A sheet's redraws merge.
        if chattering and name != "result":  # An organiser enters a whole round's at once.
            return
        self._chats.scrolled[actor.place] = None
        try:
            await self._admit(actor)
            if await self._club.command(actor, name, argument):
                return
            if name in CHANGING:
                await self._commands.change(actor, name, message)
            elif name and (name in menus.KNOWN or not (actor.private and is_move(name))):
                await self._commands.run(actor, name, argument)
            elif not await self._club.typed(actor, message.text or ""):
                await self._typed.handle(actor, message)
        except (Refusal, StoreError) as error:
            refusal, chattering = (
                _refusal(error),
                self._is_chattering(actor) if name == "round" else chattering,
            )
            if actor.private or not (chattering or refusal.code == "banned"):
                self._chats.say(actor.place, actor.words.refusal(refusal), f"refusal {name}")
        except Replayed:
            pass

    async def _run_command(self, actor: Actor, name: str) -> None:
        if not await self._club.command(actor, name, ""):
            await self._commands.run(actor, name)

    def _is_chattering(self, actor: Actor) -> bool:
        return not actor.private and not self._chatter.take(actor.sender, self._host.now())

    async def _admit(self, actor: Actor) -> None:
        if actor.user is not None:
            self._host.refuse_banned(person_of(actor.user))
        groups, chat = self._settings.groups, actor.place.chat
        known_as = {chat, (await self._chats.profiles.of(chat)).former}
        if groups and not actor.private and groups.isdisjoint(known_as):
            raise Refusal("telegram.refusal.other_group", id=chat)
        if actor.user and not (actor.private or actor.channel):
            await self._chats.profiles.note_group(actor.user, chat)
        if self._chats.is_blocked(actor.place):
            await self._membership.found(actor)


def _refusal(error: Refusal | StoreError) -> Refusal:
    return error if isinstance(error, Refusal) else Refusal("not_saved")
