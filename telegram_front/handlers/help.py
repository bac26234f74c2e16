"""`/start` and `/help`, with only what fits where the person is."""

import contextlib

from telegram_front.handlers.actor import Actor
from telegram_front.handlers.admins import is_admin
from telegram_front.handlers.menus import available, every_command
from telegram_front.handlers.table_lookup import tables_of
from telegram_front.handlers.talk import has_listeners
from telegram_front.notify.chats import Chats
from telegram_front.render import pages
from telegram_front.transport import Content
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.table.source import Kind
from tichu_core.table.state import Status


async def welcome(chats: Chats, actor: Actor) -> Content:
    if not actor.private:
        return pages.group_welcome(actor.words)
    return pages.welcome(actor.words, seated=bool(await _unfinished(chats, actor)), find=chats.settings.find)


async def help_page(chats: Chats, actor: Actor) -> Content:
    fitting = await (_in_private if actor.private else _in_group)(chats, actor)
    return pages.help_page(actor.words, available(fitting, chats.settings), actor.private)


def all_commands(chats: Chats, actor: Actor) -> Content:
    return pages.all_commands(actor.words, every_command(actor.private, chats.settings))


async def _unfinished(chats: Chats, actor: Actor) -> list[Arbiter]:
    games = (it for it in await tables_of(chats, actor) if it.source.kind is not Kind.PRACTICE)
    return [it for it in games if it.view(None).status is not Status.OVER]


async def _in_private(chats: Chats, actor: Actor) -> str:
    tables = await _unfinished(chats, actor)
    if not tables:
        return "play daily puzzle newgame find sheet rules stats settings"
    others = "games " * (len(tables) > 1) + "say " * has_listeners(actor, tables[0])
    if (table := tables[0].view(actor.person)).status is Status.LOBBY:
        return f"{'begin ' * table.may_begin}hand {others}rules leave"
    if table.kind is Kind.DAILY:
        return f"hand score {others}rules settings leave"
    return f"hand score {others}lan rules settings {'end' if table.alone else 'leave end'}"


async def _in_group(chats: Chats, actor: Actor) -> str:
    if actor.channel:
        return "watch unwatch settings"
    playing, admin = bool(await tables_of(chats, actor)), False
    with contextlib.suppress(Refusal):  # Telegram would not say.
        admin = await is_admin(chats, actor)
    if admin:
        return f"newgame night tournament club {'tables end' if playing else 'top settings'}"
    return f"newgame {'tables score' if playing else 'watch'} top rules"
