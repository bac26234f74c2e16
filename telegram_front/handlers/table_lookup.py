"""Finds the table that a message is about."""

from telegram import MaybeInaccessibleMessage, Message

from telegram_front.buttons.actions import read_press
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.transport.places import person_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.present import is_asked
from tichu_core.rules.refusal import Refusal
from tichu_core.table.source import Kind
from tichu_core.table.state import Status
from tichu_core.table.view import TableView


class Replayed(Exception):
    """A message has come again after a crash, and has had its effect."""


async def tables_of(chats: Chats, actor: Actor) -> list[Arbiter]:
    """A person's tables, the present one first; or a group's, the sender's own first."""
    if actor.private:
        return await seated_at(chats, actor.place.chat)
    tables = await chats.arbiters(await chats.host.tables(home=actor.home))
    person = None if actor.user is None else actor.person
    return sorted(tables, key=lambda it: _distance(it.view(person)))


async def seated_at(chats: Chats, user: int) -> list[Arbiter]:
    present, listings = (await chats.profiles.of(user)).table, await chats.host.tables(person=person_of(user))
    return await chats.arbiters(sorted(listings, key=lambda it: it.id != present))


async def table_of(chats: Chats, actor: Actor) -> Arbiter:
    if not (tables := await tables_of(chats, actor)):
        raise no_table(actor)
    return tables[0]


async def resolve_table(chats: Chats, actor: Actor, message: Message, moving: bool = False) -> Arbiter:
    """The table that a message is to change. If it comes again, it cannot fall on another."""
    chat, stamp = actor.place.chat, (int(message.date.timestamp()), message.message_id)
    date, id, aimed = (await chats.profiles.of(chat)).aimed
    if stamp == (date, id) and (arbiter := await chats.host.table(aimed)):
        return arbiter
    if stamp <= (date, id):
        raise Replayed
    if not (tables := await tables_of(chats, actor)):
        raise no_table(actor)
    meant = [it for it in tables if it.id == _table_shown(message.reply_to_message)]
    if moving and not meant:
        meant = [it for it in _in_mind(tables) if is_asked(it.view(actor.person))]
    if len(meant) > 1:
        raise Refusal("telegram.refusal.which_table")
    arbiter = (meant or tables)[0]
    await chats.profiles.change(chat, aimed=(*stamp, arbiter.id))
    return arbiter


def no_table(actor: Actor) -> Refusal:
    return Refusal("telegram.refusal.no_table" if actor.private else "telegram.refusal.no_group_table")


def data_on(message: MaybeInaccessibleMessage | None) -> list[str]:
    """What the buttons of one of the bot's messages hold."""
    rows = (
        message.reply_markup.inline_keyboard if isinstance(message, Message) and message.reply_markup else ()
    )
    return [str(button.callback_data) for row in rows for button in row]


def _in_mind(tables: list[Arbiter]) -> list[Arbiter]:
    """A puzzle or a daily deal that was put aside neither takes a game's move nor stands in its way."""
    present, *others = tables
    busy = present.view(None).status is Status.PLAYING
    aside = (Kind.PRACTICE, Kind.DAILY) if busy else (Kind.PRACTICE,)
    return [present, *(it for it in others if it.source.kind not in aside)]


def _distance(table: TableView) -> tuple[bool, ...]:
    return table.status is Status.OVER, table.seat is None, not table.manages


def _table_shown(message: Message | None) -> str:
    try:
        return read_press("".join(data_on(message)[-1:])).table
    except Refusal:
        return ""
