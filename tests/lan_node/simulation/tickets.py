"""One seeded game that leaves its bot by tickets and comes back by a file, with faults on both sides."""

import asyncio
import contextlib
import io
from argparse import Namespace
from collections import Counter
from random import Random

from lan_node.node.node import Node
from lan_node.node.state import NODE_STATES, NodeState, node_states
from lan_node.protocol.frames import HandIn
from lan_node.protocol.links import Endpoint
from lan_node.server.identity import FRONT
from lan_node.tickets.receiver import TicketReceiver, Willing
from lan_node.tickets.sender import COLLECTING, TicketSender
from tests import simulated_time
from tests.lan_node.simulation.disk import Disk
from tests.lan_node.simulation.fake_network import PORT, FakeNetwork
from tests.lan_node.simulation.faults import Faults
from tests.lan_node.simulation.invariants import require
from tests.lan_node.simulation.machine import Machine, quick_deal
from tests.lan_node.simulation.trial import strictly, until
from tichu_cli.lan.laptop import Laptop
from tichu_cli.lan.resuming import unfinished
from tichu_cli.process.running import first_of
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.records.replay import replay
from tichu_core.records.writing import write_tch
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.options import Level, Options
from tichu_core.table.state import Status

FLAGS = {"carry": True, "headless": True, "stay": True, "new": False, "bind": "10.0.0.1"}
FLAGS |= dict.fromkeys(("code", "table", "resume", "hand_back", "data", "screen"))


class Bot:
    """The cloud's side, whose process can be killed at any await."""

    def __init__(self, chance, people, player):
        self.chance, self.player = chance, player
        self.people = [f"tg:{number}" for number in range(people)]
        self.disk = Disk(chance)
        self.process = self.arbiter = None

    async def start(self):
        self.arbiter = None
        self.process = asyncio.create_task(self._live())
        await until(lambda: self.arbiter, "the bot starts")

    async def kill(self):
        self.disk.store.alive = False
        self.process.cancel()
        await asyncio.wait([self.process])

    async def crashing(self, work):
        """Does the work, or in one case of three is killed about then and started again."""
        task = asyncio.create_task(work)
        if self.chance.random() < 1 / 3:
            await asyncio.sleep(self.chance.choice((0, 0.001, 0.003, 0.02)))
            await self.kill()
            await asyncio.gather(task, return_exceptions=True)
            return await self.start()
        return await task

    async def play(self, moves, after_each=lambda: None):
        while moves and self.arbiter.view(None).status is Status.PLAYING:
            asked = [it for it in self.people if self.arbiter.view(it).game.asked]
            if asked:
                view = self.arbiter.view(person := self.chance.choice(asked))
                with contextlib.suppress(Refusal):
                    await self.arbiter.submit(person, do.Choose(view.decision, self.player(view.game)))
            else:
                await asyncio.sleep(0.1)
            moves -= 1
            after_each()

    async def _live(self):
        async def deciding(_level, view, _seed, _seconds=None):
            return self.player(view) if view.asked else None

        settings = {"pace": 0.1, "chance": self.chance, "dealer": lambda: quick_deal(self.chance)}
        async with Host.open(self.disk, "telegram", start=False, tickets=True, **settings) as self.host:
            self.host.thinker.decide = deciding
            self.tickets = await Tickets.open(self.host)
            arbiter = await self.host.open_table(
                None, options=Options(300, level=Level.EASY, rounds=4), id="t"
            )
            if not arbiter.people:
                for person in self.people:
                    await arbiter.submit(person, do.Sit(person))
                await arbiter.order(do.Begin())
            self.arbiter = arbiter
            await asyncio.Event().wait()


class Collecting(Machine):
    """`tichu host --carry --headless --stay`."""

    returned = None  # the table whose game has gone back to the bot

    async def _live(self, adapter, _options, last_life):
        if last_life:
            await asyncio.wait([last_life])
        settings = {"pace": 0.1, "chance": self.chance, "dealer": lambda: quick_deal(self.chance)}
        async with Host.open(self.disk, FRONT, start=False, **settings) as host:
            self._watch(host)
            while self.disk.full:  # noqa: ASYNC110
                await asyncio.sleep(1)
            args = Namespace(**FLAGS)
            laptop = Laptop(host, adapter, args, TicketReceiver(host, Willing.YES))
            state = await unfinished(host, args)
            adapter.receive = laptop.serve
            adapter.announce({COLLECTING})
            while True:
                running = [self._at(laptop, state), self._is_left_behind(state)] if state else []
                if (state := await first_of(laptop.receiver.opened.get(), *running)) is True:
                    state = await unfinished(host, Namespace(**FLAGS | {"new": True}))
                    adapter.announce({COLLECTING})

    async def _is_left_behind(self, state):
        """A successor handed the game back, unknown to this laptop. Its owner then runs `--new`, as told."""
        while True:
            await asyncio.sleep(1)
            latest = self.node and self.node.hosting and self.node.latest
            held = latest and not (latest.connected or latest.view.handed_back)
            if held and state.table == self.returned and not self.disk.full:
                return True

    async def _at(self, laptop, state):
        async with laptop.node(state) as self.node:
            with contextlib.suppress(Refusal):
                async for _ in self.node.updates():
                    pass


class Carrying(Machine):
    """A player's laptop or phone, which hands in the ticket of their last panel."""

    link, token, table = "", b"", None

    async def _state(self, host, options):
        for state in await node_states(host.key_value):
            if state.table == self.table:
                return state
            with contextlib.suppress(Exception):
                await host.key_value.delete(NODE_STATES, state.table)
        self.adapter.receive = None
        while True:
            with contextlib.suppress(Refusal):
                handing = TicketSender(self.adapter, HandIn(self.link, self.token), lambda _: None)
                if found := await handing.run([Endpoint("10.0.0.1", PORT)], 30):
                    self.table = found[1].table
                    return NodeState(self.table, found[1].code, self.token, self.name, places=(found[0],))

    def _node(self, host, adapter, state):
        receiver = TicketReceiver(host, Willing.NO)
        receiver.node = Node(host, adapter, state, take_ticket=receiver.serve)
        return receiver.node

    def _next_request(self):
        return None if self.view.handed_back else super()._next_request()


def trial(seed):
    """Raises `invariants.Broken`. Returns a count of what happened."""
    return simulated_time.run(_trial(Random(seed)))


async def _trial(chance):
    people, counts = chance.choice((2, 3, 4, 4)), Counter()
    network = FakeNetwork(chance, chance.choice((0.002, 0.02)))
    laptop = Collecting(network, 1, seated=False)
    players = [Carrying(network, 2 + it, phone=chance.random() < 0.5) for it in range(people)]
    bot, agreed = Bot(chance, people, players[0]._choice), []
    async with strictly([laptop, *players]), contextlib.AsyncExitStack() as stack:
        await bot.start()
        stack.push_async_callback(bot.kill)
        laptop.start()
        for _ in range(chance.choice((1, 1, 2))):
            if left := await _go_out(bot, players, chance):
                await _play_offline(network, laptop, players, left, counts)
                agreed += await _come_back(bot, players, chance, counts)
                laptop.returned = players[0].table
                for player in players:
                    player.kill()
        await bot.play(5000)
        await _check(bot, agreed)
    return counts


async def _go_out(bot, players, chance):
    """Each panel lags by its own amount, but not behind a change of key. Returns the latest of them."""
    panels = []

    def redraw():
        key, view = bot.tickets.key(bot.arbiter), bot.arbiter.view(None)
        panels[:] = [it for it in panels[-3:] if it[0] == key]
        panels.append((key, view, [bot.tickets.link(bot.arbiter, it) for it in bot.people]))

    await bot.play(chance.randint(1, 60), redraw)
    if bot.arbiter.view(None).status is not Status.PLAYING:
        return None
    await bot.arbiter.submit(bot.people[0], do.GoOffline())
    last = [chance.choice(panels) for _ in players]
    for number, (player, panel) in enumerate(zip(players, last, strict=True)):
        player.link, player.token, player.table, player.seen = (
            panel[2][number],
            chance.randbytes(16),
            None,
            [],
        )
    return max((it[1] for it in last), key=lambda view: view.seq)


async def _play_offline(network, laptop, players, left, counts):
    for player in players:
        player.start()
    if network.chance.random() < 0.6:  # else the faults strike while the tickets come in
        await until(lambda: all(it.view for it in players), "the tickets open the table")
    faults = Faults(network, [laptop, *players])
    await faults.strike(network.chance.randint(1, 4))
    await until(lambda: all(it.node and it.view for it in players), "everyone gets their seat")
    await asyncio.sleep(network.chance.choice((0, 2, 20)))
    require(len({it.view.id for it in players}) == 1, "one game: the tickets opened two tables")
    view, rounds = players[0].view, players[0].node.rounds()
    history = rounds[0].round.history if rounds else view.game.history
    require(history[: len(left.game.history)] == left.game.history, "play goes on in the same trick")
    counts.update([*faults.done, "outings"], takeovers=max(it.seen[-1].epoch for it in players))


async def _stopped(player, on):
    """Stops the table or sets it going again, and gives the player's view and file then."""
    while True:
        node, view = player.node, player.node.latest and player.node.latest.view
        over = view and view.status is Status.OVER
        if view and (over or view.handed_back == on) and (not on or node.game_file):
            return view, node.rounds(), node.game_file
        with contextlib.suppress(Refusal):
            await node.send(do.HandBack(on))
        await asyncio.sleep(0.25)


async def _come_back(bot, players, chance, counts):
    lost = []
    async with asyncio.timeout(600):
        view, rounds, file = await _stopped(chance.choice(players), True)
        while view.status is Status.PLAYING and chance.random() < 0.3:  # it never arrives, so they play on
            lost.append(file)
            await asyncio.sleep(1)
            await _stopped(player := chance.choice(players), False)
            await asyncio.sleep(chance.choice((1, 5)))
            view, rounds, file = await _stopped(player, True)
    key = bot.tickets.key(bot.arbiter)
    for _ in range(100):
        if bot.tickets.key(bot.arbiter) != key or bot.arbiter.view(None).status is Status.OVER:
            break
        votes = bot.arbiter.view(None).votes
        if not votes or chance.random() < 0.3:
            await bot.crashing(bot.tickets.receive(chance.choice(bot.people), file))
        elif undecided := [it for seat, it in bot.arbiter.people.items() if seat not in votes[0].yes]:
            await bot.crashing(bot.arbiter.submit(chance.choice(undecided), do.Reply(votes[0].id, True)))
    back = bot.arbiter.view(None)
    require(back.came_back and back.game.totals == view.game.totals, "the offline game comes back")
    require(
        back.game.history[: len(view.game.history)] == view.game.history or view.game.result,
        "no move is lost",
    )
    for late in (*lost, file):
        with contextlib.suppress(Refusal):
            await bot.tickets.receive(chance.choice(bot.people), late)
        require(not bot.arbiter.view(None).votes, "a late or repeated file changes nothing")
    counts.update(lost_files=len(lost), ended_offline=view.status is Status.OVER)
    return [it.round for it in rounds]


async def _check(bot, offline_rounds):
    view, rounds = bot.arbiter.view(None), bot.arbiter.rounds()
    require(view.status is Status.OVER, "every game finishes")
    replayed = [it.round.tally for it in replay(io.StringIO(write_tch(rounds)))]
    require(tuple(replayed) == view.game.sheet, "the record is whole, and replays")
    require(all(it in [kept.round for kept in rounds] for it in offline_rounds), "no offline round is lost")
    games = await bot.host.store.read(lambda sql: list(sql("SELECT COUNT(*) FROM games")))
    require(games == [(1,)], "one history entry")
