"""Four friends, their group and a running bot, with ways to put a chosen position on their table."""

import asyncio
import contextlib

from msgspec.structs import replace

from telegram_front.buttons.actions import Press, read_press, write_press
from telegram_front.transport.places import person_of
from tests.telegram_front.fake_telegram import Button
from tests.telegram_front.tapping import gather, serving
from tichu_core.table.options import Timer

NAMES = ("Ann", "Bob", "Cy", "Di")


class BotHarness:
    def __init__(self, telegram):
        self.telegram = telegram
        self.people = self.ann, self.bob, self.cy, self.di = [telegram.person(name) for name in NAMES]
        self.group = telegram.group("Club", *self.people)
        self._running = contextlib.AsyncExitStack()

    async def start(self, place=None, settings=None, **options):
        self.bot = await self._running.enter_async_context(serving(self.telegram, place, settings, **options))
        self.host = self.bot.host

    async def stop(self):
        await self._running.aclose()
        await asyncio.sleep(2)  # as long as a process takes to start

    async def restart(self, *arguments, **options):
        await self.stop()
        await self.start(*arguments, **options)

    async def quiet(self):
        """Until the bot has heard everything, and said all that it has to."""
        await asyncio.sleep(0.5)
        assert await self.bot.transport.outbox.drain(90)

    async def say(self, person, text, chat=None, **options):
        """Gives the bot's last message afterwards."""
        person.say(text, chat, **options)
        await self.quiet()
        return (chat or person.chat).last

    async def follow(self, person, url):
        person.follow(url)
        await self.quiet()
        return person.chat.last

    async def tap(self, person, *labels, on=None):
        """Taps each in turn on the newest message that has it, and gives the last toast."""
        for label in labels:
            message = on or person.chat.showing(label)
            assert message, f"no {label!r} in {person.chat.last}"
            answer = await person.tap(message, label)
            await self.quiet()
        return answer.text

    async def forge(self, person, action, *, on=None, table=None, decision=None):
        """Taps a button that was never offered."""
        arbiter = await self.arbiter()
        press = Press(
            action, table or arbiter.id, arbiter.export().decision if decision is None else decision
        )
        return await self.tap(person, Button("", write_press(press)), on=on or person.chat.last)

    async def arbiter(self, person=None):
        listings = await self.host.tables(person=person and person_of(person.id))
        return await self.host.table(listings[0].id)

    async def table(self, person=None):
        return (await self.arbiter(person)).export()

    async def lobby(self, people=None, target=""):
        await gather(people or self.people, self.group, target, begin=False)
        await self.quiet()

    async def game(self, position=None, people=None, timer=Timer.NONE, target=""):
        await self.lobby(people, target)
        table = await self.table()
        await self.host.adopt(replace(table, options=replace(table.options, timer=timer)))
        await self.say(self.ann, "/begin", self.group)
        if position:
            table = await self.table()
            await self.host.adopt(replace(table, decision=9, top_decision=9).with_current(game=position.game))
            for person in people or self.people:
                person.say("/hand")
            await self.quiet()

    async def trick(self, leader, *moves):
        """Types the moves round the table, and waits out the window for bombs."""
        for step, move in enumerate(moves):
            await self.say(self.people[(self.people.index(leader) + step) % 4], move)
        await asyncio.sleep(4)
        await self.quiet()

    async def history(self):
        return [move.choice for move in (await self.table()).game.round.history]


def labels(message):
    return [[button.text for button in row] for row in message.keyboard]


def coloured(message, style="primary"):
    return [button.text for button in message.buttons if button.style == style]


def panels(person):
    return [it for it in person.chat.from_bot if it.button("More") or it.button("Back")]


def ranks(panel):
    """The hand as the panel shows it."""
    lines = panel.text.splitlines()
    return " ".join(
        lines[max(at for at, line in enumerate(lines) if line[:1] in tuple("🟢⚔🟦⭐")) - 1].split()
    )


def decision(panel):
    return read_press(panel.buttons[-1].data).decision


def rings(chat, since=0):
    return [it for it in chat.log if it.action == "send" and not it.message.silent and it.time > since]
