"""Lays a puzzle, the lesson or a position out at a person's practice table."""

from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.transport.places import FRONT
from tichu_core.host.practice import practise
from tichu_core.table.exercise import Exercise, Theme


async def lay_out(chats: Chats, notifier: Notifier, actor: Actor, wanted: Exercise | Theme | None) -> None:
    """In a private chat. Raises `Refusal`."""
    arbiter = await practise(chats.host, actor.person, actor.name, wanted, home=actor.home, front=FRONT)
    notifier.panels.send(arbiter, actor.person)
    await notifier.checkpoints.register(arbiter.id)
    await chats.profiles.change(actor.place.chat, table=arbiter.id)
