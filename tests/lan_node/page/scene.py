"""A real host on loopback with a rigged deal, at which a test moves the other three players itself."""

import asyncio
from contextlib import asynccontextmanager
from unittest import mock

from lan_node.server.updates import Updates
from lan_node.serving import serve_lan
from tests.dealing import deal, dealer
from tests.lan_node.page.phone import PATIENCE, Phone
from tests.quick_coach import quick_losses
from tichu_core.coach.moments import Review, Verdict, moments
from tichu_core.host.host import Host
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import WorkerPool
from tichu_core.players.levels import decide
from tichu_core.records.notation import read_choice
from tichu_core.rules.choices import Take
from tichu_core.table import commands as do
from tichu_core.table.options import Options

# Each gives away the last three, so that South ends with an extra 4, 10 and Jack.
DEAL = deal(
    south="1 Ph Dr 9 9 9 9 5● 6▲ 7■ 8★ 2 2 3",
    east="3 4 5 6 7 8 10 10 J Q K 4 2 3",
    north="Dog 5 6 7 8 Q Q K A A J 2 10 3",
    west="4 5 6 7 8 J Q K K A A 4 10 J",
)
GIFTS = ("2 2 3", "2 3 4", "2 10 3", "J 4 10")
NAMES = ("Jun", "Sora", "Theo")


class Scene:
    def __init__(self, browser, host, lan, arbiter):
        self.browser, self.host, self.lan, self.arbiter = browser, host, lan, arbiter
        self.url = lan.url(arbiter)

    async def phone(self, url=None, **device):
        return await Phone.open(self.browser, url or self.url, **device)

    async def seated(self, name="Mina", others=NAMES, **device):
        """A phone that has opened the table in seat 0, and the others beside it."""
        phone = await self.phone(**device)
        await phone.sit(name)
        for seat, other in enumerate(others, 1):
            await self.send(seat, do.Sit(other, seat))
        await self.shown(phone)
        return phone

    async def shown(self, phone):
        return await phone.until(lambda view: view.seq >= self.arbiter.seq)

    async def until(self, holds):
        """Waits for a state of the table that no phone can be asked about."""
        async with asyncio.timeout(PATIENCE):
            while not holds(self.arbiter.view(None)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def send(self, seat, request):
        await self.arbiter.submit(self.arbiter.people.get(seat, f"test:{seat}"), request)

    async def play(self, seat, *moves):
        """Typed moves, by this seat and then by each next one."""
        for at, move in enumerate(moves, seat):
            view = self.arbiter.view(self.arbiter.people[at % 4])
            choice = read_choice(move, view.game) if isinstance(move, str) else move
            await self.send(at % 4, do.Choose(view.decision, choice))

    async def to_first_lead(self, phone):
        await self.send(0, do.Begin())
        await self.play(0, *["no"] * 4, *GIFTS)
        await self.shown(phone)

    async def take(self):
        """Shuts the window for bombs."""
        table = self.arbiter.view(None)
        await self.arbiter.order(do.Act(table.game.owner, table.decision, Take()))

    async def play_on(self, until):
        """Everyone plays as the `normal` computer would."""
        while not until(game := self.arbiter.view(None).game):
            await asyncio.sleep(0)  # for the heartbeats
            if game.waiting:
                seat = game.waiting[0]
                await self.play(seat, decide("normal", self.arbiter.view(self.arbiter.people[seat]).game, 0))
            else:
                await self.take()
        return game

    async def finish_round(self):
        """At once: the pages are sent only its end, which spares a browser drawing every move."""
        with mock.patch.object(Updates, "send"):
            game = await self.play_on(until=lambda game: game.result)
        for room in self.lan.rooms.values():
            room.send_updates()
        return game


async def quick_review(_thinker, round_, seat, situation):
    """In the real one's shape. That takes seconds of search, and has tests of its own."""
    choices = ((view, made) for view, made in moments(round_, seat, situation) if view.plays)
    verdicts = [Verdict(view, view.plays[-1], made, 12, ()) for view, made in choices]
    return Review(tuple(verdicts[:2]), verdicts[-1])


async def quick_notes(thinker, round_, situation):
    return (await quick_review(thinker, round_, 0, situation)).mistakes


@asynccontextmanager
async def staged(browser, pace=100, place=None, port=0, id="cabin", deals=(DEAL,), resume=None, **options):
    """At this pace the table waits for the test: it takes no trick and deals no round by itself."""
    async with (
        Host.open(place, "lan", pace=pace, dealer=dealer(*deals)) as host,
        serve_lan(host, "127.0.0.1", port, zeroconf=False) as lan,
    ):
        arbiter = await host.open_table(
            None, name="Cabin", options=Options(**options), code="K7M2QX", id=id, resume=resume
        )
        # Worker processes take long to start, and on a loaded machine they are the last to get a turn.
        with (
            mock.patch.object(WorkerPool, "run", lambda _, job: asyncio.to_thread(job)),
            mock.patch.multiple(Thinker, review=quick_review, notes=quick_notes, losses=quick_losses),
        ):
            yield Scene(browser, host, lan, arbiter)
