"""Sends what a chat can export from a table: its score sheet, its record, and a seat's LAN link."""

import html
import io
from collections.abc import Sequence

import segno

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.ending import score_sheet
from telegram_front.render.story import story
from telegram_front.transport import Content, Document
from tichu_core.host.arbiter import Arbiter
from tichu_core.records.writing import RoundRecord, Scored, write_tch
from tichu_core.rules.refusal import Refusal
from tichu_core.store import history
from tichu_core.table.state import Status
from tichu_core.text import Said


def send_sheet(chats: Chats, actor: Actor, arbiter: Arbiter) -> None:
    table = arbiter.view(actor.person if actor.private else None)
    if table.game is None:
        raise Refusal("not_begun")
    if table.hidden and table.seat is None:
        raise Refusal("deals_hidden")
    chats.say(actor.place, score_sheet(actor.words, table), f"sheet {table.id}")


def send_story(chats: Chats, actor: Actor, arbiter: Arbiter) -> None:
    table = arbiter.view(actor.person if actor.private and arbiter.hidden else None)
    chats.say(actor.place, story(actor.words, table), f"story {arbiter.id}")


async def send_record(chats: Chats, actor: Actor, arbiter: Arbiter | None) -> None:
    """Of the table's game or, where it has had none, of the chat's last."""
    if arbiter and arbiter.hidden:
        raise Refusal("deals_hidden")
    game: Scored | None = arbiter.view(None).game if arbiter else None
    rounds: Sequence[RoundRecord] = arbiter.rounds() if arbiter and game else ()
    if not rounds and not (arbiter and arbiter.view(None).status is Status.PLAYING):
        read = chats.host.store.read
        past = await (
            read(history.games_of, actor.person, 1)
            if actor.private
            else read(history.games_at, actor.home, 1)
        )
        rounds, game = (past[0].rounds, past[0]) if past else ((), None)
    if not rounds:
        raise Refusal("no_round")
    document = Document("tichu.tch", write_tch(rounds, game).encode())
    chats.say(
        actor.place, Content(actor.words.line("record", rounds=len(rounds)), document=document), "record"
    )


def send_seat_link(chats: Chats, actor: Actor, link: str) -> None:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="png", scale=10, border=4)
    text = actor.words.line("lan", link=Said(html.escape(link)))
    chats.say(actor.place, Content(text, photo=picture.getvalue()), "lan")
