"""A bot's table without Telegram: it issues tickets, and takes a game's file back."""

import asyncio
import contextlib
from random import Random

from tests.tables import move, seated
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.table.commands import GoOffline, Reply
from tichu_core.table.options import Level


class Cloud:
    def __init__(self, host, tickets, arbiter):
        self.host, self.tickets, self.arbiter = host, tickets, arbiter
        self.people = list(arbiter.people.values())

    @property
    def view(self):
        return self.arbiter.view(None)

    def links(self):
        return [self.tickets.link(self.arbiter, it) for it in self.people]

    async def play_until(self, reached):
        while not reached(self.view.game):
            if any(self.arbiter.view(it).game.asked for it in self.people):
                await move(self.arbiter)
            else:
                await asyncio.sleep(0.001)

    async def cut_off(self):
        """Each person's last ticket."""
        await self.arbiter.submit(self.people[0], GoOffline())
        return self.links()

    async def take_back(self, file):
        await self.tickets.receive(self.people[0], file)
        for person in self.people:
            for vote in self.view.votes:
                await self.arbiter.submit(person, Reply(vote.id, True))


@contextlib.asynccontextmanager
async def cloud(*people, seed=0, pace=0, **options):
    async with Host.open(None, "telegram", tickets=True, pace=pace, chance=Random(seed)) as host:
        tickets = await Tickets.open(host)
        yield Cloud(host, tickets, await seated(host, *people, **{"level": Level.EASY, **options}))
