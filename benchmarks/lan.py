"""How fast a table is found and a move arrives, and what the host weighs: `python -m benchmarks.lan`.

It needs the right to make network namespaces. The host and its clients are on two machines of one bridge.
"""

import asyncio
import contextlib
import json
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lan_node.client.nearby import nearby
from lan_node.net.sockets import Sockets
from lan_node.protocol import codec, frames
from lan_node.protocol.links import read_address
from lan_node.server.identity import new_token
from tests.lan_node.namespaces import Hotspot
from tichu_core.players.levels import decide
from tichu_core.table.commands import Choose

SEARCHES = 21
MOVES = 1000
PING, PONG = codec.encode(frames.Ping()), codec.encode(frames.Pong())


class Client:
    """Notes when each update comes, and reads it only later, so that no client's work delays another's."""

    def __init__(self, connection):
        self.connection = connection
        self.update, self.at = b"", 0.0
        self.news = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        while True:
            data = await self.connection.receive()
            if data == PING:
                self.connection.send(PONG)
            elif data[6:].startswith(b"\xa6update"):
                self.update, self.at = data, time.perf_counter()
                self.news.set()
            elif data[6:].startswith(b"\xa6backup") and (offer := codec.from_host(data).offer):
                self.connection.send(codec.encode(frames.Kept(offer)))


async def time_searches():
    seconds = []
    for _ in range(SEARCHES):
        await asyncio.sleep(1.5)  # a responder repeats no answer within a second
        started = time.perf_counter()
        async with Sockets() as network, contextlib.aclosing(nearby(network, 10)) as tables:
            await anext(tables)
            seconds.append(time.perf_counter() - started)
    return seconds


async def time_moves(url, spectators):
    """From sending a move to the last client having it. Two seats are nodes, and two are phones."""
    place, code, *_ = read_address(url)
    kinds = [
        {"port": 9, "records": True},
        {"language": "en"},
        {"port": 10, "records": True},
        {"language": "ko"},
    ]
    hellos = [frames.Hello(code=code, token=new_token(), name="P", **kind) for kind in kinds]
    hellos += [frames.Hello(code=code, language=("en", "ko")[n % 2]) for n in range(spectators)]
    clients, seconds = [], []
    async with Sockets() as network:
        for hello in hellos:
            clients.append(Client(await network.connect(place)))
            clients[-1].connection.send(codec.encode(hello))
            await clients[-1].news.wait()
        while len(seconds) < MOVES:
            await asyncio.sleep(0.02)
            views = [codec.from_host(it.update).view for it in clients[:4]]
            table = next((it for it in views if it.game and it.game.asked), None)
            if table is None or len({it.seq for it in views}) > 1:
                continue
            move = frames.Request(str(len(seconds)), Choose(table.decision, decide("normal", table.game, 0)))
            for it in clients:
                it.news.clear()
            started = time.perf_counter()
            clients[table.seat].connection.send(codec.encode(move))
            for it in clients:
                await it.news.wait()
            seconds.append(max(it.at for it in clients) - started)
    return seconds


def measure(hotspot, *what):
    """The seconds that a client on another machine measures, the host's peak MB, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as data:
        flags = "--headless", "--json", "--players", 4, "--target", 10_000, "--pace", 0
        host = hotspot.machine().tichu("host", *flags, data=data)
        url = host.wait_for("listening")["url"]
        starting = cpu_seconds(host.popen.pid)
        client = hotspot.machine().start(sys.executable, "-m", "benchmarks.lan", url, *what)
        seconds = client.wait_for("measured", timeout=900)["seconds"]
        peak = peak_mb(host.popen.pid)
        cpu = cpu_seconds(host.popen.pid) - starting
        host.kill()
    return seconds, peak, cpu


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main():
    met = True
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with Hotspot() as hotspot:
        seconds, *_ = measure(hotspot)
        median = 1000 * statistics.median(seconds)
        print(
            f"finding a table: median {median:.0f} ms, worst {1000 * max(seconds):.0f} (target: median 300)"
        )
        met &= median < 300
        for spectators, target in ((0, 20), (100, 100)):
            seconds, peak, cpu = measure(hotspot, spectators)
            cuts = [1000 * it for it in statistics.quantiles(seconds, n=100)]
            print(
                f"a move to 4 seats and {spectators} spectators: median {cuts[49]:.1f} ms, 99th percentile "
                f"{cuts[98]:.1f} (target: {target}); the host's peak: {peak:.0f} MB (target: 100), "
                f"and {1000 * cpu / MOVES:.1f} ms of CPU a move"
            )
            met &= cuts[98] < target and peak < 100
    return not met


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    work = time_moves(sys.argv[1], int(sys.argv[2])) if sys.argv[2:] else time_searches()
    print(json.dumps({"event": "measured", "seconds": asyncio.run(work)}))
