"""A network in memory. As with TCP, a lost packet makes a frame late, and a break loses the rest."""

import asyncio
from collections import deque

from lan_node.protocol.links import Endpoint

PORT = 8424
RETRANSMISSION = 0.2
CONNECT_TIMEOUT = 3  # seconds, as with real sockets
DOUBLING = 0.2  # of requests, answers, votes and acknowledgements, even with no fault


class FakeNetwork:
    def __init__(self, chance, delay=0.002):
        self.chance = chance
        self.loop = asyncio.get_running_loop()
        self.adapters = {}  # by address
        self.cuts = set()  # (from, to)
        self.loss = 0.0
        self.delay = self.usual_delay = delay
        self.doubling = DOUBLING
        self.ends = {}  # a set that keeps its order, so that a seed always runs the same way
        self.taps = []  # called with (from, to, bytes) as each frame is sent

    def passes(self, source, target):
        return (source, target) not in self.cuts

    def latency(self):
        seconds, wait = self.delay * (0.5 + self.chance.random()), RETRANSMISSION
        while self.loss and self.chance.random() < self.loss:
            seconds, wait = seconds + wait, 2 * wait
        return seconds

    def mend(self, cuts=None):
        self.cuts -= self.cuts if cuts is None else cuts
        for end in list(self.ends):
            end.flush()


class Adapter:
    """One run of one machine's `Network`."""

    def __init__(self, network, address, *, listening=True):
        self.network = network
        self.address = address
        self.port = PORT if listening else 0
        self.receive = None
        self.announced = set()
        self.alive = True
        self.powered = True
        self.serving = {}
        network.adapters[address] = self

    def addresses(self):
        return [self.address]

    def announce(self, tables):
        self.announced = tables

    async def browse(self):
        while True:
            for it in list(self.network.adapters.values()):
                if it.alive and self.network.passes(it.address, self.address):
                    for table in it.announced:
                        yield table, Endpoint(it.address, it.port)
            await asyncio.sleep(2)

    async def connect(self, endpoint):
        network = self.network
        seconds = network.latency()
        await asyncio.sleep(min(seconds, CONNECT_TIMEOUT))
        if seconds > CONNECT_TIMEOUT:
            raise ConnectionError
        other = network.adapters.get(endpoint.address)
        through = network.passes(self.address, endpoint.address) and network.passes(
            endpoint.address, self.address
        )
        if not (self.alive and through and other and other.powered):
            await asyncio.sleep(CONNECT_TIMEOUT)
            raise ConnectionError
        if not (other.alive and other.receive and other.port == endpoint.port):
            raise ConnectionError
        near, far = End(self, endpoint.address), End(other, self.address)
        near.other, far.other = far, near
        task = asyncio.create_task(other.receive(far))
        other.serving[task] = None
        task.add_done_callback(other.serving.pop)
        return near

    def die(self, *, powered):
        """A killed process has its connections reset; a machine with no power says nothing."""
        for end in list(self.network.ends):
            if end.adapter is self:
                end.flying.clear()
                end.close() if powered else end.vanish()
        self.alive, self.powered = False, powered
        for task in list(self.serving):
            task.cancel()


class End:
    unsent = 0

    def __init__(self, adapter, peer):
        self.adapter = adapter
        self.network = adapter.network
        self.peer = peer
        self.local = Endpoint(adapter.address, adapter.port)
        self.other = None
        self.open = True
        self.flying = deque()  # (when it is due, the frame or None for the end)
        self.arrived = asyncio.Queue()
        self.timer = None
        self.network.ends[self] = None

    def send(self, data):
        if self.open:
            for tap in self.network.taps:
                tap(self.adapter.address, self.peer, data)
            self._launch(data)
            doubled = self.network.chance.random() < self.network.doubling
            if doubled and data[6:14].startswith((b"\xa7request", b"\xa4kept", b"\xa4vote", b"\xa6answer")):
                late = self.network.chance.choice((0, 4))
                self.network.loop.call_later(late, lambda: self.open and self._launch(data))

    async def receive(self):
        if (data := await self.arrived.get()) is None:
            self.arrived.put_nowait(None)
            raise ConnectionError
        return data

    def close(self, reason=""):
        if self.open:
            self._launch(None)
            self.open = False
            self.arrived.put_nowait(None)

    def vanish(self):
        self.open = False
        self.network.ends.pop(self, None)

    def reset(self):
        """Breaks the connection at this end, losing what is on its way. The other end is not told."""
        self.flying.clear()
        self.vanish()
        self.arrived.put_nowait(None)

    def flush(self):
        network = self.network
        while self.flying and network.passes(self.adapter.address, self.peer):
            due, data = self.flying[0]
            if due > network.loop.time() + 1e-6:
                self.timer = self.timer or network.loop.call_at(due, self._wake)
                return
            self.flying.popleft()
            if self.other.open:
                self.other.arrived.put_nowait(data)
            if data is None:
                network.ends.pop(self, None)

    def _launch(self, data):
        self.flying.append((self.network.loop.time() + self.network.latency(), data))
        self.flush()

    def _wake(self):
        self.timer = None
        self.flush()
