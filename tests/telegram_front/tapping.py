"""Runs the bot on the stand-in, with people who play only by reading their chat and tapping.

async with FakeTelegram() as telegram, serving(telegram) as bot:   # bot.host, bot.transport
    ann = telegram.person("Ann")
    ann.say("/play 300")
    await play(ann)                                           # until the game is won
    await gather(people, group)                               # /newgame, Join, Start, /begin
"""

import asyncio
import contextlib
from random import Random
from types import SimpleNamespace

from telegram_front.bot import Bot
from telegram_front.notify.settings import Settings
from telegram_front.render.words import words_for
from telegram_front.transport import Transport
from tichu_core.host.host import Host
from tichu_core.text import language_of

ASKED = "👉"


@contextlib.asynccontextmanager
async def serving(telegram, place=None, settings=None, *, seed=0, pace=1.0, **options):
    async with (
        Host.open(place, "telegram", pace=pace, chance=Random(seed), tickets=True, **options) as host,
        fronting(telegram, host, settings) as bot,
    ):
        yield bot


@contextlib.asynccontextmanager
async def fronting(telegram, host, settings=None):
    transport = Transport(telegram.token, host.key_value, telegram.url)
    bot = Bot(host, transport, settings or Settings())
    task = asyncio.create_task(bot.run())
    try:
        yield SimpleNamespace(host=host, transport=transport, mini_app=bot.mini_app)
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


def label(person, key):
    """A button's label in the person's language."""
    return words_for(language_of(person.language)).button(key)


def turn(person):
    """The newest panel that asks the person for a decision, or None."""
    recent = reversed(person.chat.messages.values())
    panel = next((it for it in recent if len(it.keyboard) > 1 and it.author is None), None)
    return panel if panel and ASKED in panel.text and moves(panel) else None


def moves(panel):
    """The buttons that make a move with one tap. They are the coloured ones."""
    return [button for button in panel.buttons if button.style and not button.text.startswith(("▸", "✓"))]


def at_random(chance):
    return lambda panel: chance.choice(moves(panel))


def is_over(person):
    last = person.chat.last
    return bool(last and last.button(label(person, "rematch")))


async def play(person, think=0.5, *, choose=None, until=None, patience=10.0):
    """Plays until the game is won, or `until()` holds, and returns the number of taps.

    `think` is seconds, or a function that gives them; `choose(panel)` gives a button. A tap that changes
    nothing within `patience` seconds, as when the bot is down, is made again.
    """
    choose, taps = choose or at_random(Random(person.id)), 0
    until = until or (lambda: is_over(person))
    while not until():
        if back := person.chat.last and person.chat.last.button(label(person, "return")):
            panel, button = person.chat.last, back
        elif turn(person):
            await asyncio.sleep(think() if callable(think) else think)
            if until() or not (panel := turn(person)):
                continue
            button = choose(panel)
        else:
            await _changed(person.chat, patience)
            continue
        person.tap(panel, button)
        taps += 1
        deadline = person.telegram.now() + patience
        while (
            person.chat.messages.get(panel.id) is panel and (left := deadline - person.telegram.now()) > 0.01
        ):
            await _changed(person.chat, left)
    return taps


async def join(person, group, topic=None):
    """Taps the first button of the group's lobby, and follows the link that it answers with."""

    def lobby():
        return next((it for it in reversed(group.from_bot) if it.topic == topic and it.keyboard), None)

    message = await group.until(lobby)
    answer = await person.tap(message, message.buttons[0])
    before = person.chat.last
    person.follow(answer.url)
    await person.chat.until(lambda: person.chat.last is not before)


async def gather(people, group, target="", *, topic=None, begin=True):
    """The first person opens a table in the group; all join, in this order of seats; the first begins."""
    people[0].say(f"/newgame {target}".strip(), group, topic=topic)
    await group.changed()
    for person in people:
        await join(person, group, topic)
    if begin:
        people[0].say("/begin", group, topic=topic)


async def _changed(chat, within):
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(within):
            await chat.changed()
