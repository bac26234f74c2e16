"""A table's moves while another client runs into each limit: `python -m benchmarks.limits`.

The real `tichu telegram --public-url --lan` runs on loopback against the stand-in for Telegram, with
1,024 open files, 2 GB of address space and 5 minutes of CPU. The other client is a process of its own, and
stops by itself.
"""

import argparse
import asyncio
import contextlib
import os
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import aiohttp

from benchmarks.lan import Client, cpu_seconds, peak_mb
from benchmarks.page_load import in_play
from lan_node.client.nearby import ask_at
from lan_node.net.sockets import Sockets
from lan_node.net.websocket import WebSocket
from lan_node.protocol import codec, frames
from lan_node.protocol.links import Endpoint
from telegram_front.transport.places import FRONT
from tests.lan_node.page.caddy import free_ports
from tests.needs import program
from tests.telegram_front.fake_telegram import FakeTelegram, launch_data
from tests.tichu_cli.bot_process import bot_process, logged
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.players.levels import decide
from tichu_core.table.commands import Choose

SECONDS = 10  # of each trial
TARGET_MS = 100
CAPS = "--nofile=1024:1024", f"--as={2**31}", "--cpu=300"
MANY = 1100  # connections
CLUB = {"X-Forwarded-For": "10.0.0.1"}  # the players' address, which the hasty spectator shares
WATCH = codec.encode(frames.Hello(code="T0", language="en"))
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"X-Forwarded-For: %b\r\n\r\n"
)


async def nothing(public, lan, seen):
    pass


async def pages(public, lan, seen):
    """More pages than there are open files, each from another address."""
    async with session(public) as http:
        held = []
        for n in range(MANY):
            try:
                address = {"X-Forwarded-For": f"10.1.{n >> 8}.{n & 255}"}
                held.append(await http.ws_connect("/ws", headers=address))
                seen["open"] += 1
            except aiohttp.WSServerHandshakeError as error:
                seen[f"HTTP {error.status}"] += 1
        await asyncio.sleep(SECONDS)


async def silent(public, lan, seen):
    """Connections to the LAN's port that say nothing, and then a node that asks for a table there."""
    held = [await asyncio.open_connection("127.0.0.1", lan) for _ in range(MANY)]
    async with Sockets("127.0.0.1", zeroconf=False) as network:
        seen["nodes answered"] += bool(await ask_at(network, Endpoint("127.0.0.1", lan)))
    seen["dropped"] = sum(reader.at_eof() for reader, _ in held)
    await asyncio.sleep(SECONDS)


async def pings(public, lan, seen):
    await stream(public, b"10.2.0.1", b"", b"\x89\x80" + bytes(4), seen)


async def fragments(public, lan, seen):
    await stream(public, b"10.2.0.2", b"\x02\x80" + bytes(4), b"\x00\x80" + bytes(4), seen)


async def stream(port, address, first, frame, seen):
    """1 MB a second of one small WebSocket frame, connecting again whenever it is cut off."""
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            writer.write(UPGRADE % address)
            status = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
            seen[f"HTTP {status}"] += 1
            writer.write(first)
            while status == "101":
                writer.write(frame * (10_000 // len(frame)))
                await writer.drain()
                await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)


async def spectator(public, lan, seen):
    """At the players' address, it asks as fast as it is answered, and comes back whenever it is cut off."""
    async with session(public) as http:
        while True:
            with contextlib.suppress(aiohttp.ClientError, ConnectionError):
                async with http.ws_connect("/ws", headers=CLUB) as socket:
                    await socket.send_bytes(WATCH)
                    async for message in socket:
                        seen["cut off"] += b"lan.refusal.too_fast" in message.data
                        await socket.send_bytes(codec.encode(frames.Ask("a", frames.Topic.STORY)))
            await asyncio.sleep(0.5)


TRIALS = {it.__name__: it for it in (nothing, pings, fragments, spectator, silent, pages)}


def session(port):
    return aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=aiohttp.TCPConnector(limit=0))


async def run_trial(name, public, lan):
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * MANY, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(flush=True)
    seen = Counter()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            await TRIALS[name](public, lan, seen)
    print(", ".join(f"{count} {what}" for what, count in seen.items()))


async def time_moves(seats):
    """Milliseconds from sending each move until all four seats have it."""
    times, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        await asyncio.sleep(0.03)
        assert not any(it.reading.done() for it in seats), "a player was disconnected"
        views = [codec.from_host(it.update).view for it in seats]
        table = next((it for it in views if it.game.asked), None)
        if table is None or len({it.seq for it in views}) > 1:
            continue
        move = frames.Request(str(table.seq), Choose(table.decision, decide("easy", table.game, 0)))
        for it in seats:
            it.news.clear()
        started = time.perf_counter()
        seats[table.seat].connection.send(codec.encode(move))
        async with asyncio.timeout(SECONDS):
            for it in seats:
                await it.news.wait()
        times.append(1000 * (max(it.at for it in seats) - started))
    return times


async def beside(name, seats, pid, ports):
    other = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "benchmarks.limits", "--trial", name, *ports, stdout=asyncio.subprocess.PIPE
    )
    await other.stdout.readline()
    cpu = cpu_seconds(pid)
    cuts = statistics.quantiles(times := await time_moves(seats), n=100, method="inclusive")
    cpu = cpu_seconds(pid) - cpu
    seen = (await other.communicate())[0].decode().strip()
    print(
        f"{name:10}{len(times):4} moves: median {cuts[49]:4.1f} ms, 99th percentile {cuts[98]:5.1f} "
        f"(target: {TARGET_MS}); {100 * cpu / SECONDS:2.0f}% of a core, peak {peak_mb(pid):.0f} MB; {seen}",
        flush=True,
    )
    return cuts[98] < TARGET_MS and other.returncode == 0


async def measure(place):
    public, lan = ports = [str(it) for it in free_ports(2)]
    flags = "--public-url", "https://tichu.test", "--webhook-bind", "127.0.0.1", "--webhook-port", public
    flags += "--lan", "--bind", "127.0.0.1", "--port", lan, "--no-zeroconf", "--pace", "0"
    async with FakeTelegram() as telegram:
        people = [telegram.person(f"P{n}") for n in range(4)]
        for person in people:
            person.chat.started = True
        async with Host.open(place, FRONT, start=False) as host:
            (arbiter := await host.adopt(in_play(0, people, Random(1)))).hold(True)
        async with (
            bot_process(telegram, place, *flags, prefix=[program("prlimit"), *CAPS]) as bot,
            session(public) as http,
            BackgroundTasks() as writers,
        ):
            await logged(bot, "Connected")
            seats = []
            for person in people:
                socket = WebSocket(await http.ws_connect("/ws", headers=CLUB), "")
                writers.start(socket.run())
                data = launch_data(telegram.token, person.id, "P")
                socket.send(codec.encode(frames.Hello(table=arbiter.id, init_data=data, language="en")))
                seats.append(Client(socket))
                await seats[-1].news.wait()
            met = [await beside(name, seats, bot.pid, ports) for name in TRIALS]
            for it in seats:
                it.reading.cancel()
            return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", nargs=3, help=argparse.SUPPRESS)
    if trial := parser.parse_args().trial:
        return asyncio.run(run_trial(trial[0], *map(int, trial[1:])))
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    with tempfile.TemporaryDirectory() as place:
        return not asyncio.run(measure(Path(place)))


if __name__ == "__main__":
    sys.exit(main())
