"""A node that hosts on the loopback, and clients that speak to it frame by frame, as any other could."""

import asyncio
import contextlib
import secrets
from functools import partial
from random import Random

import msgpack
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from lan_node.net.sockets import Sockets
from lan_node.node.node import Node, host_state
from tichu_core.host.host import Host
from tichu_core.table.options import Options

CODE = "TIGER7"


class Client:
    """`frames` holds all that it was sent but pings, as plain data; `sizes` has each one's length."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.sizes = []
        self.view = None
        self.token = None
        self._news = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def send(self, type, **fields):
        await self.socket.send(msgpack.packb({"type": type, **fields}))

    async def until(self, holds):
        async with asyncio.timeout(120):
            while not (found := holds()):
                assert not self.reading.done(), self.frames[-1:]
                self._news.clear()
                await self._news.wait()
        return found

    async def frame(self, *types, **fields):
        """The last such frame, once there is one."""
        fitting = lambda it: it["type"] in types and fields.items() <= it.items()  # noqa: E731
        return await self.until(lambda: next(filter(fitting, reversed(self.frames)), None))

    async def request(self, command, id=None, **fields):
        await self.send(
            "request", id=(id := id or secrets.token_hex(4)), request={"command": command, **fields}
        )
        return await self.frame("answer", "refused", id=id)

    async def choose(self, choice, **fields):
        return await self.request(
            "choose", decision=self.view["decision"], choice={"choice": choice, **fields}
        )

    async def ask(self, about, **fields):
        await self.send("ask", id=(id := secrets.token_hex(4)), about=about, **fields)
        return await self.frame("answer", "refused", id=id)

    async def close_reason(self):
        """Why the host closed the connection."""
        bye = await self.frame("bye")
        await self.reading
        assert self.socket.close_reason == bye["code"] and bye["text"]
        return bye["code"].removeprefix("lan.refusal.")

    async def _read(self):
        with contextlib.suppress(ConnectionClosed):
            async for data in self.socket:
                frame = msgpack.unpackb(data)
                with contextlib.suppress(ConnectionClosed):
                    if frame["type"] == "ping":
                        await self.send("pong")
                    elif frame.get("offer"):
                        await self.send("kept", offer=frame["offer"])
                if frame["type"] == "ping":
                    continue
                self.view = frame.get("view", self.view)
                self.frames.append(frame)
                self.sizes.append(len(data))
                self._news.set()
        self._news.set()


class Clients:
    def __init__(self, port):
        self.port = port
        self.all = []

    async def socket(self, source="127.0.0.1", **more):
        return await connect(
            f"ws://127.0.0.1:{self.port}/ws", proxy=None, ping_interval=None, local_addr=(source, 0), **more
        )

    async def connect(self, source="127.0.0.1", **more):
        self.all.append(Client(await self.socket(source, **more)))
        return self.all[-1]

    async def hello(self, source="127.0.0.1", forwarded=None, **fields):
        client = await self.connect(source, additional_headers=forwarded and {"X-Forwarded-For": forwarded})
        client.token = fields.get("token")
        await client.send("hello", **{"version": 1, **fields})
        await client.frame("update", "bye")
        return client

    async def sit(self, name, code=CODE, **fields):
        return await self.hello(code=code, name=name, token=secrets.token_bytes(16), **fields)

    async def close(self):
        for client in self.all:
            client.socket.transport.abort()
            await client.reading


@contextlib.asynccontextmanager
async def hosted(name=None, dealer=None, pace=0.0, table=None, **options):
    """Yields the `Clients` of a table, with its `node` and its `arbiter`."""
    async with (
        Host.open(None, "lan", pace=pace, chance=Random(1), dealer=dealer, start=False) as host,
        Sockets("127.0.0.1", zeroconf=False) as network,
    ):
        opening = partial(host.open_table, None, name="Cabin", options=Options(**options), code=CODE)
        arbiter = await (host.adopt(table) if table else opening())
        node = Node(host, network, await host_state(arbiter, name))
        async with network.listen(node.gateway.serve, [0]):
            running, clients = asyncio.create_task(node.run()), Clients(network.port)
            clients.node, clients.arbiter = node, arbiter
            try:
                yield clients
            finally:
                await clients.close()
                running.cancel()
                await asyncio.wait([running])
