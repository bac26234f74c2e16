"""What people send in private that is no command: a move, a pasted code, or a game's file."""

import contextlib
import re

from telegram import Document, Message
from telegram.error import TelegramError

from telegram_front.handlers.actor import Actor
from telegram_front.handlers.commands import Commands
from telegram_front.handlers.moves import Moves
from telegram_front.handlers.table_lookup import resolve_table
from telegram_front.handlers.talk import has_listeners, is_talk
from telegram_front.notify.chats import Chats
from telegram_front.notify.panels import Panels
from tichu_core.records.notation import Ambiguous
from tichu_core.records.vocabulary import plain, vocabulary
from tichu_core.rules.refusal import Refusal
from tichu_core.table.resume import read_code
from tichu_core.table.state import Status
from tichu_core.tickets.hand_back import MAX_FILE
from tichu_core.tickets.ticket import is_ticket

_RESUME = re.compile(r"(?im)^/resume(?:@\w+)?\s+(.+)$")


def is_move(command: str) -> bool:
    """`/pass` and `/tichu`, in any language. No command spends a card."""
    meaning = vocabulary().meanings.get(plain(command))
    return meaning is not None and meaning.part == "choice"


class Typed:
    def __init__(self, chats: Chats, panels: Panels, commands: Commands) -> None:
        self._chats, self._panels, self._commands = chats, panels, commands

    async def handle(self, actor: Actor, message: Message) -> None:
        """Raises `Refusal`."""
        text = message.text or message.caption or ""
        if message.document:
            await self._take_back(actor, message.document)
        elif pasted := _RESUME.search(text):  # in a summary or a score sheet, copied or forwarded whole
            await self._commands.run(actor, "resume", pasted[1])
        elif not message.text:
            raise Refusal("telegram.refusal.not_text")
        elif is_ticket(text):
            raise Refusal("telegram.refusal.ticket_here")
        else:
            await self._move(actor, message, text)

    async def _move(self, actor: Actor, message: Message, text: str) -> None:
        """A move comes first, since a long one could pass for a code."""
        arbiter, note = None, ""
        try:
            arbiter = await resolve_table(self._chats, actor, message, moving=True)
            await Moves(self._panels).type(actor, arbiter, text)
        except Ambiguous as doubt:
            assert arbiter is not None
            self._panels.offer(arbiter, actor.person, f"❓ {actor.words.refusal(doubt)}", doubt.readings)
            return
        except Refusal as refusal:
            if await self._use_code(actor, text):
                return
            if arbiter and has_listeners(actor, arbiter) and is_talk(text, arbiter.view(actor.person)):
                await self._commands.say(actor, arbiter, text)
                return
            if arbiter is None or arbiter.view(None).status is not Status.PLAYING:
                raise
            note = f"⚠️ {actor.words.refusal(refusal)}"
            if refusal.code == "unreadable" and has_listeners(actor, arbiter):
                note += f" {actor.words.line('talk.use_say')}"
        self._panels.send(arbiter, actor.person, note)

    async def _use_code(self, actor: Actor, text: str) -> bool:
        """Says whether the text was a resume code or a table's."""
        if table := await self._commands.watching.table_with(text):
            await self._commands.watching.watch(actor, table)
            return True
        resume = None
        with contextlib.suppress(Refusal):
            resume = read_code(text) if len(text.split()) in (1, 4, 6) else None
        if resume:
            await self._commands.run(actor, "resume", text)
        return resume is not None

    async def _take_back(self, actor: Actor, document: Document) -> None:
        if (document.file_size or 0) > MAX_FILE:
            raise Refusal("file_too_large", limit=MAX_FILE >> 10)
        try:
            data = await (await self._chats.bot.get_file(document.file_id)).download_as_bytearray()
        except TelegramError:
            raise Refusal("telegram.refusal.file_lost") from None
        _, new = await self._chats.tickets.receive(actor.person, bytes(data))
        if not new:
            raise Refusal("telegram.refusal.file_known")
