"""Tries each kind of message that the bot uses in a real chat, and reports what Telegram said."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from telegram import Bot
from telegram.error import TelegramError

from telegram_front.buttons.actions import Main
from telegram_front.render.lesson import lesson_page
from telegram_front.render.rulebook import PAGES, rules_page
from telegram_front.render.words import words_for
from telegram_front.transport import Content, Document, Place
from telegram_front.transport.outbox.chat import GROUP_INTERVAL, PRIVATE_INTERVAL
from telegram_front.transport.outbox.content import edit, send

T = TypeVar("T")


async def try_chat(bot: Bot, chat: int, language: str) -> list[tuple[bool, str]]:
    """Whether each step worked, and a line on it. Whatever was sent is deleted again."""
    words, place = words_for(language), Place(chat)
    findings: list[tuple[bool, str]] = []

    async def attempt(verb: str, kind: str, request: Awaitable[T]) -> T | None:
        say, result = words.plain.say, None
        step = say(f"telegram_pages.check.{verb}", kind=say(f"telegram_pages.check.{kind}"))
        try:
            result = await request
            findings.append((True, say("telegram_pages.check.worked", step=step)))
        except TelegramError as error:
            findings.append((False, say("telegram_pages.check.refused", step=step, cause=error.message)))
        await asyncio.sleep(PRIVATE_INTERVAL if chat > 0 else GROUP_INTERVAL)
        return result

    file = Document("tichu.tch", b"Tichu\n")
    kinds = {
        "panel": (lesson_page(words, 0, Main()), lesson_page(words, 4, Main())),
        "picture": (await rules_page(words), await rules_page(words, PAGES[1])),
        "file": (Content(words.line("record", rounds=1), document=file), None),
    }
    for kind, (first, second) in kinds.items():
        if message := await attempt("send", kind, send(bot, place, first, silent=True)):
            if second:
                await attempt("edit", kind, edit(bot, place, message, second))
            await attempt("delete", kind, bot.delete_message(chat, message))
        elif kind == "panel":
            return [*findings, (False, words.plain.say("telegram_pages.check.no_access"))]
    return findings
