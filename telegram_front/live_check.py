"""Tries each kind of message that the bot uses in a real chat, and reports what Telegram said."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from telegram import Bot
from telegram.error import TelegramError

from telegram_front.buttons.actions import Main
from telegram_front.render.bare_table import bare_table
from telegram_front.render.menu import Invitations
from telegram_front.render.panel import panel
from telegram_front.render.rulebook import PAGES, rules_page
from telegram_front.render.words import ChatWords, words_for
from telegram_front.transport import Content, Document, Place
from telegram_front.transport.outbox.chat import GROUP_INTERVAL, PRIVATE_INTERVAL
from telegram_front.transport.outbox.content import edit, send
from tichu_core.coach.lesson import guided_deal
from tichu_core.records.turning import after_moves
from tichu_core.rules.view import view
from tichu_core.table.exercise import PLAYER

T = TypeVar("T")

_TO_THE_WISH = 10  # moves of the lesson, after which a panel has many buttons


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
        "panel": (_sample_panel(words, 0), _sample_panel(words, _TO_THE_WISH)),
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


def _sample_panel(words: ChatWords, moves: int) -> Content:
    lesson = guided_deal()
    names = [words.plain.text(f"core.computer.{seat}") for seat in range(4)]
    game = view(after_moves(lesson.start, lesson.script[:moves]), PLAYER)
    return panel(words, bare_table("sample", names, game), Main(), (), Invitations(""))
