"""A laptop or a phone, with the person who plays on it. Its process can be killed and started again."""

import asyncio
import contextlib
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from lan_node.node.node import Node, host_state
from lan_node.node.state import NodeState, node_states
from lan_node.protocol.links import Endpoint
from lan_node.server.identity import FRONT
from tests.lan_node.simulation.disk import Disk
from tests.lan_node.simulation.fake_network import PORT, Adapter
from tichu_core.host.host import Host
from tichu_core.rules.cards import card_of, gather, is_special, spread
from tichu_core.rules.choices import Give, Grand, Pass, Tichu
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Stage, shuffled
from tichu_core.table.commands import Begin, Choose, React, Return
from tichu_core.table.resume import Resume
from tichu_core.table.state import Reaction, Status
from tichu_core.table.view import TableView

TABLE, CODE = "table", "CODE"


@dataclass(frozen=True)
class Seen:
    at: float
    epoch: int
    hosting: bool
    view: TableView


class Machine:
    def __init__(self, network, number, *, phone=False, seated=True, people=4, quick=True, code=CODE):
        self.network = network
        self.address = f"10.0.0.{number}"
        self.name = f"P{number}" if seated else None
        self.phone = phone
        self.people = people
        self.quick = quick
        self.code = code
        self.chance = Random(network.chance.random())
        self.disk = Disk(self.chance)
        self.adapter = self.node = self.process = None
        self.seen = []
        self.forgotten = []  # what it saw in the moments before it was killed
        self.changes = []  # (epoch, seq, entry) of each that it saved as a host
        self.adopted = {}  # the table that it began each of its epochs with
        self.keys = {}  # that it sealed with
        self.playing = True
        self.was_full = False

    @property
    def alive(self):
        return self.adapter.alive

    @property
    def view(self):
        return self.seen[-1].view if self.seen else None

    def start(self, options=None):
        """With `options`, it opens the table."""
        self.adapter = Adapter(self.network, self.address, listening=not self.phone)
        self.process = asyncio.create_task(self._live(self.adapter, options, self.process))

    def kill(self, *, powered=True):
        self.adapter.die(powered=powered)
        if self.disk.store:
            self.disk.store.alive = False
        self.process.cancel()
        # A backup is saved within a moment of its coming, if there is room.
        since = 0 if self.was_full else self.network.loop.time() - 0.5
        self.forgotten += [it for it in self.seen if it.at >= since]
        self.seen = [it for it in self.seen if it.at < since]
        self.node = None

    async def _live(self, adapter, options, last_life):
        if last_life:
            await asyncio.wait([last_life])
        chance = self.chance
        dealer = (lambda: quick_deal(chance)) if self.quick else (lambda: shuffled(chance))
        async with Host.open(self.disk, FRONT, pace=0.1, chance=chance, dealer=dealer, start=False) as host:
            self._watch(host)
            while True:  # as a person would, who is turned away
                self.node = node = self._node(host, adapter, await self._state(host, options))
                adapter.receive, options = node.gateway.serve, None
                if await node.store.save():
                    with contextlib.suppress(Refusal):
                        await self._follow(node)
                await asyncio.sleep(1)

    def _node(self, host, adapter, state):
        return Node(host, adapter, state)

    async def _state(self, host, options):
        if options:
            sheet = Resume(options, (5, 0), ("?",) * 4)  # a head start, for these deals often tie
            return await host_state(await host.open_table(None, resume=sheet, code=CODE, id=TABLE), self.name)
        for state in await node_states(host.key_value):
            return replace(state, backup=None) if self.phone and not state.voted else state
        token = self.chance.randbytes(16) if self.name else b""
        return NodeState(TABLE, self.code, token, self.name or "", places=(Endpoint("10.0.0.1", PORT),))

    def _watch(self, host):
        adopt = host.adopt

        def changed(change):
            if self.node:
                self.changes.append((self.node.store.state.epoch, change.arbiter.seq, change.entry))

        async def adopting(table):
            if self.node:
                self.adopted[self.node.store.state.epoch + 1] = table
            return await adopt(table)

        async def deciding(_level, view, _seed, _seconds=None):
            return self._choice(view) if view.asked else None

        if self.quick:
            host.thinker.decide = deciding
        host.adopt = adopting
        host.subscribe(changed)

    async def _follow(self, node):
        news = asyncio.Event()
        tasks = [asyncio.create_task(node.run()), asyncio.create_task(self._play(node, news))]
        try:
            async for update in node.updates():
                if node.hosting:
                    key = node.role.room.keys.active
                    self.keys[node.store.state.epoch, key.id] = key
                if node is self.node and (update.connected or node.hosting):
                    self.seen.append(
                        Seen(self.network.loop.time(), node.store.state.epoch, node.hosting, update.view)
                    )
                    news.set()
        finally:
            for task in tasks:
                task.cancel()

    async def _play(self, node, news):
        while True:
            await news.wait()
            news.clear()
            if self.playing and self._next_request():
                await asyncio.sleep(self.chance.random() * 0.4)
                try:
                    if request := self._next_request():
                        await node.send(React(Reaction.SORRY) if self.chance.random() < 0.06 else request)
                except Refusal:
                    await asyncio.sleep(1)
                news.set()

    def _next_request(self):
        table = self.view
        game = table.game
        if table.status is Status.LOBBY:
            return Begin() if table.may_begin and sum(map(bool, table.seats)) == self.people else None
        if table.status is not Status.PLAYING or table.seat is None or table.paused:
            return None
        if table.seats[table.seat].stand_in:
            return Return()
        return Choose(table.decision, self._choice(game)) if game.asked else None

    def _choice(self, game):
        if game.can_call and self.chance.random() < 0.01:
            return Tichu()
        if game.stage is Stage.GRAND:
            return Grand(False)
        if game.stage is Stage.EXCHANGE:
            return Give(tuple(card for card in spread(game.hand) if not is_special(card))[:3])
        if game.plays:
            return max(game.plays, key=lambda play: play.size)
        return Pass() if game.can_pass else game.choices[0]


def quick_deal(chance):
    """Each seat has one card of every rank and a special one, so that a round takes a few long straights."""
    hands = [[special] for special in chance.sample((0, 1, 54, 55), 4)]
    for rank in range(2, 15):
        for hand, suit in zip(hands, chance.sample(range(4), 4), strict=True):
            hand.append(card_of(rank, suit))
    return Deal(tuple(gather(hand[:8]) for hand in hands), tuple(map(gather, hands)))
