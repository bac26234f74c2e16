"""A club's group and a running bot. Ann owns the group."""

import asyncio
import math
from unittest.mock import patch

from msgspec.structs import replace

from telegram_front.transport.places import person_of
from tests.tables import play_out
from tests.telegram_front import tapping
from tests.telegram_front.game.harness import BotHarness
from tichu_core.host import clock
from tichu_core.store import clubs, ratings
from tichu_core.store.sqlite import copy_files
from tichu_core.table.options import Options, Timer
from tichu_core.table.state import Status

MORE_NAMES = (
    *("Ed", "Flo", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lea", "Mo", "Nia"),
    *("Oli", "Pia", "Quin", "Rae", "Sam", "Tia", "Uli", "Vic", "Wen", "Yan", "Zoe"),
)


class ClubHarness(BotHarness):
    def __init__(self, telegram, place):
        super().__init__(telegram)
        self.place = place

    @property
    def home(self):
        return f"tg:{self.group.id}"

    async def quiet(self):
        await asyncio.sleep(0.4)  # in which the bot may ask Telegram who is an admin
        await super().quiet()

    async def skip(self, seconds):
        """Lets hours go by at once, which by sleeping would take a poll for every half minute."""
        await self.quiet()
        with patch.object(clock, "_LATE", math.inf):  # or the host would take the jump for a freeze
            asyncio.get_running_loop().now += seconds
            await asyncio.sleep(30)
        await self.quiet()

    async def members(self, count, started=True):
        """The first so many of the group, who have each started the bot."""
        for name in MORE_NAMES[len(self.people) - 4 : max(0, count - 4)]:
            self.people.append(self.telegram.person(name))
        self.group.members.update(self.people)
        for person in self.people[:count] if started else ():
            if not person.chat.started:
                person.say("/start")
        await self.quiet()
        return self.people[:count]

    async def defaults(self, **options):
        options = Options(**{"timer": Timer.NONE, "hints": False} | options)
        await self.host.store.write(clubs.set_default_options, self.home, options)

    async def command(self, person, text, **options):
        """Sends it to the group, and gives the first message that the bot sends there afterwards."""
        seen = len(self.group.log)
        await self.say(person, text, self.group, **options)
        return next((it.message for it in self.group.log[seen:] if it.action == "send"), None)

    async def press(self, person, *labels):
        """Taps each on the group's newest message that has it, and gives the last toast."""
        for label in labels:
            message = self.group.showing(label)
            assert message, f"no {label!r} in {self.group.from_bot[-3:]}"
            toast = await self.tap(person, label, on=message)
        return toast

    async def all_press(self, people, label):
        message = self.group.showing(label)
        for answer in [person.tap(message, label) for person in people]:
            await answer
        await self.quiet()

    async def new_table(self, people, begin=True):
        message = await self.command(people[0], "/newgame")
        for person in people:
            await self.follow(person, (await person.tap(message, message.buttons[0])).url)
        if begin:
            await self.command(people[0], "/begin")
        return await self.table_of(people[0])

    async def table_of(self, person):
        listings = await self.host.tables(person=person_of(person.id))
        listing = next((it for it in listings if it.status is not Status.OVER), None)
        return listing and await self.host.table(listing.id)

    async def playing(self):
        return [it for it in await self.host.tables() if it.status is Status.PLAYING]

    async def finish(self, arbiter, winner=0):
        """Gives a team a lead that one round cannot undo, and plays that round."""
        table = arbiter.export()
        totals = (0, table.options.target + 900)[:: 1 if winner else -1]
        arbiter = await self.host.adopt(table.with_current(game=replace(table.game, totals=totals)))
        await play_out(arbiter)
        await self.quiet()
        return arbiter

    async def records(self):
        """Each rated person's wins and losses, by name."""
        top = await self.host.store.read(ratings.top, self.home, 99)
        return {it.name: (it.wins, it.games - it.wins) for it in top}

    async def crash(self):
        """Starts again from the files as they were at one instant, as after `kill -9`."""
        self.telegram.go_down()
        old, self.place = self.place, self.place.with_name(f"{self.place.name}-again")
        self.place.mkdir()
        await self.host.store.read(lambda _: copy_files(old, self.place))
        await self.stop()
        self.telegram.come_back()
        await self.start(self.place, seed=1)


async def keep_playing(person, think=1.0):
    """Plays every game that the person is dealt into, by taps, until cancelled."""
    await tapping.play(person, think, until=lambda: False)


async def keep_talking(group, people, gap=4.0):
    while True:
        for person in people:
            person.say("Nice one! Who has the Dragon?", group)
            await asyncio.sleep(gap)
