"""`tichu host --carry` in this process, on simulated time, and the devices that hand tickets in to it."""

import asyncio
import contextlib
import secrets
from argparse import Namespace

from lan_node.net.sockets import Sockets
from lan_node.node.state import NODE_STATES, NodeState
from lan_node.protocol.links import Endpoint
from lan_node.server.identity import FRONT
from lan_node.tickets.opening import BY_TICKETS
from lan_node.tickets.receiver import TicketReceiver, Willing
from tests.lan_node.harness import Clients
from tichu_cli.lan.laptop import Laptop
from tichu_cli.lan.resuming import unfinished
from tichu_cli.process.running import first_of
from tichu_core.host.host import Host
from tichu_core.text import Words

FLAGS = {"carry": True, "headless": True, "stay": True, "new": False, "bind": "127.0.0.1", "screen": False}
FLAGS |= dict.fromkeys(("code", "table", "resume", "hand_back"))


class Devices(Clients):
    laptop = None

    @property
    def node(self):
        return self.laptop.receiver.node

    @property
    def table(self):
        return self.node.role.room.arbiter.export()

    async def hand_in(self, link, token=None):
        """The device, once it has been answered. It comes again where a page would."""
        token = token or secrets.token_bytes(16)
        while True:
            device = await self.connect()
            device.token, device.link = token, link
            await device.send("ticket", version=1, ticket=link, token=token, language="en")
            device.answer = await device.frame("gathering", "carried", "bye")
            if device.answer.get("final", True):
                return device
            await asyncio.sleep(0.1)

    async def outcome(self, device):
        """Its last word from the laptop: `carried`, or a final `bye`."""
        while not (frame := await device.frame("carried", "bye")).get("final", True):
            device = await self.hand_in(device.link, device.token)
        return frame

    async def seat(self, device):
        carried = await self.outcome(device)
        return await self.hello(table=carried["table"], token=device.token, language="en")

    async def open(self, links):
        return [await self.seat(it) for it in [await self.hand_in(link) for link in links]]


@contextlib.asynccontextmanager
async def ticket_laptop(data, **flags):
    args = Namespace(**FLAGS | flags, data=data, words=Words("en"))
    async with (
        Host.open(data, FRONT, pace=100, start=False) as host,
        Sockets("127.0.0.1", zeroconf=False) as network,
    ):
        laptop = Laptop(host, network, args, TicketReceiver(host, Willing.YES))

        async def run(state):
            async with laptop.node(state):
                await asyncio.Event().wait()

        async def serve(state):
            while True:
                state = await first_of(laptop.receiver.opened.get(), *[run(state)] if state else [])

        state = await unfinished(host, args)
        async with network.listen(laptop.serve, [0]):
            serving, devices = asyncio.create_task(serve(state)), Devices(network.port)
            devices.laptop = laptop
            while state and not (devices.node and devices.node.latest):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            try:
                yield devices
            finally:
                await devices.close()
                serving.cancel()
                await asyncio.wait([serving])


@contextlib.asynccontextmanager
async def following(other, token, data):
    """A laptop whose table another has taken over."""
    table, places = other.table, (Endpoint("127.0.0.1", other.port),)
    async with Host.open(data, FRONT, start=False) as host:
        state = NodeState(table.id, table.code, token, places=places, at=host.wall(), origin=BY_TICKETS)
        await host.key_value.put(NODE_STATES, table.id, state)
    async with ticket_laptop(data, headless=False) as devices:
        yield devices
