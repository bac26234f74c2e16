"""Many tables on the page at once: `python -m benchmarks.page_load [--tables N] [--postgres]`.

The real `tichu telegram --public-url` runs as one process, against the stand-in for Telegram. Each table has
four people on the page, who take 5 s a turn on average, and four spectators. A move's time runs from its
sending until the last of the four seats has it. Then every page closes at once, and play goes on by buttons.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import aiohttp
import msgspec
from msgspec import Raw, Struct

from benchmarks.lan import cpu_seconds, peak_mb
from lan_node.protocol import codec, frames
from lan_node.protocol.limits import VERSION
from telegram_front.transport.places import FRONT, person_of
from tests import postgres
from tests.lan_node.page.caddy import free_ports
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram, launch_data
from tests.tichu_cli.bot_process import bot_process, logged, python_of
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.players.levels import decide
from tichu_core.rules.round import Stage, shuffled
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.seating import new_table
from tichu_core.table.step import step

TURN = 5.0  # seconds
TARGET_MS, TARGET_MB = 100, 500
PONG = codec.encode(frames.Pong())
# Run by the checkout that is measured, so that the store has its format.
STORE_TABLES = """
import asyncio, pathlib, random, sys, types
from benchmarks.page_load import FRONT, in_play
from tichu_core.host.host import Host

async def store(place, *ids):
    people, chance = [types.SimpleNamespace(id=int(it)) for it in ids], random.Random(1)
    async with Host.open(place if "://" in place else pathlib.Path(place), FRONT, start=False) as host:
        for number in range(len(people) // 4):
            (await host.adopt(in_play(number, people[4 * number :][:4], chance))).hold(True)

asyncio.run(store(*sys.argv[1:]))
"""


class Game(Struct):
    waiting: list[int]
    choices: Raw


class View(Struct):
    seq: int
    decision: int
    seat: int | None
    game: Game | None


class Wording(Struct):
    gift: Raw


class Frame(Struct):
    """As little as a player needs, so that the clients leave the machine to the bot."""

    type: str
    view: View | None = None
    wording: Wording | None = None
    code: str = ""


READ = msgspec.msgpack.Decoder(Frame).decode


def in_play(number, people, chance):
    """A table somewhere in its first three rounds."""
    table = new_table(f"{number:016x}", f"T{number}", "", Options(target=10_000), person_of(people[0].id), 0)
    for person in people:
        table, _ = step(table, do.Entry(do.Sit(f"P{person.id}"), 0, person_of(person.id), front=FRONT))
    table, _ = step(table, do.Entry(do.Begin(), 0, deal=shuffled(chance)))
    for _ in range(chance.randrange(250)):
        if stage_of(table.game) is Stage.OVER:
            command = do.NextRound()
        else:
            seat = awaited(table.game)[0]
            command = do.Act(seat, table.decision, decide("easy", view(table.game, seat), 0))
        table, _ = step(table, do.Entry(command, 0, deal=shuffled(chance)))
    return table


class Table:
    def __init__(self, number, people, run):
        self.number, self.people, self.run = number, people, run
        self.seqs = [0] * 4
        self.decision, self.moved = 0, False
        self.sent = None  # when the move that is on its way was sent, and the seq before it

    async def connect(self, http, index):
        """The first four are the seats."""
        if index < 4:
            data = launch_data(self.run.telegram.token, self.people[index].id, "P")
            who = {"init_data": data, "table": f"{self.number:016x}"}
        else:
            who = {"code": f"T{self.number}"}
        address = f"10.{index}.{self.number >> 8}.{self.number & 255}"
        socket = await http.ws_connect("/ws", headers={"X-Forwarded-For": address})
        # Release 2 sends a page all that it shows only if that names its revision.
        hello = {"type": "hello", "version": VERSION, "revision": 2, "language": ("en", "ko")[index % 2]}
        await socket.send_bytes(msgspec.msgpack.encode(hello | who))
        return socket

    async def follow(self, socket, seat):
        async for message in socket:
            if message.data[6:].startswith(b"\xa4ping"):
                await socket.send_bytes(PONG)
            elif seat < 4:
                self._take(READ(message.data), socket, seat)
        self.run.dropped += 1

    def _take(self, frame, socket, seat):
        if frame.type == "refused":
            self.run.refused += 1
        if (table := frame.view) is None:
            return
        self.seqs[seat], self.decision = table.seq, table.decision
        if self.sent and min(self.seqs) > self.sent[1]:
            self.run.seconds.append(time.perf_counter() - self.sent[0])
            self.sent = None
        # Where several are asked at once, they take turns, so that each move is timed alone.
        if table.game.waiting[:1] == [seat]:
            self.run.tasks.start(self._move(socket, seat, frame))

    async def _move(self, socket, seat, frame):
        await self.run.think(first=not self.moved)
        self.moved = True
        if self.seqs[seat] != frame.view.seq:
            return
        choices = [it for it in msgspec.msgpack.decode(frame.view.game.choices) if it["choice"] != "tichu"]
        choice = msgspec.msgpack.decode(frame.wording.gift) or self.run.chance.choice(choices)
        request = {"command": "choose", "decision": frame.view.decision, "choice": choice}
        self.sent = time.perf_counter(), frame.view.seq
        await socket.send_bytes(
            msgspec.msgpack.encode({"type": "request", "id": str(frame.view.seq), "request": request})
        )


class Sample(NamedTuple):
    """Of some seconds of play."""

    tables: int
    seconds: float
    cpu: float
    times: list[float]
    peak: float  # MB
    refused: int
    dropped: int

    def ms(self, percentile):
        return 1000 * statistics.quantiles(self.times, n=100)[percentile - 1]

    @property
    def cpu_ms(self):
        return 1000 * self.cpu / len(self.times)

    @property
    def met(self):
        return self.ms(99) < TARGET_MS and self.peak < TARGET_MB and not (self.refused or self.dropped)

    def __str__(self):
        return (
            f"{self.tables} tables, {len(self.times) / self.seconds:.0f} moves a second: "
            f"median {self.ms(50):.0f} ms, 99th percentile {self.ms(99):.0f} (target: {TARGET_MS}); "
            f"{self.refused} refused, {self.dropped} dropped\n"
            f"peak {self.peak:.0f} MB (target: {TARGET_MB}); {self.cpu_ms:.1f} ms of CPU a move, "
            f"{100 * self.cpu / self.seconds:.0f}% of a core"
        )


class Run:
    """One bot and its stored tables. They are still but for the time of a sample."""

    def __init__(self, telegram, tables, turn=TURN):
        self.telegram, self.chance, self.turn = telegram, Random(1), turn
        self.tables = [Table(n, [telegram.person(f"P{n}") for _ in range(4)], self) for n in range(tables)]
        for person in telegram.people.values():
            person.chat.started = True
        self.seconds, self.refused, self.dropped = [], 0, 0
        self.playing, self.tasks, self.sockets = asyncio.Event(), BackgroundTasks(), []
        self.http = self.pid = None

    @contextlib.asynccontextmanager
    async def bot(self, place, checkout=None):
        ids = [str(person.id) for table in self.tables for person in table.people]
        storing = await asyncio.create_subprocess_exec(
            python_of(checkout), "-c", STORE_TABLES, str(place), *ids, cwd=checkout
        )
        assert not await storing.wait()
        (port,), connector = free_ports(1), aiohttp.TCPConnector(limit=0)
        async with (
            bot_process(self.telegram, place, *public_at(port), checkout=checkout) as bot,
            aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connector) as self.http,
            self.tasks,
        ):
            await logged(bot, "Connected")
            self.pid = bot.pid
            yield

    async def open_pages(self, tables):
        """Up to so many. A first move sends four panels a ticket, which tables long in play would have."""
        new = self.tables[len(self.sockets) // 8 : tables]
        for table in new:
            for index in range(8):
                self.sockets.append(await table.connect(self.http, index))
                self.tasks.start(table.follow(self.sockets[-1], index))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(20 + len(new) / 6):
                while not all(it.chat.messages for table in new for it in table.people):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
        gc.freeze()

    async def close_pages(self):
        await self.tasks.finish(0)
        await asyncio.gather(*(it.close() for it in self.sockets))

    async def think(self, first):
        await asyncio.sleep(self.chance.uniform(0.5, 1.5) * self.turn * (0.2 if first else 1))
        while not (first or self.playing.is_set()):
            await self.playing.wait()
            # Somewhere in a turn, as if the table had never stood still.
            await asyncio.sleep(self.chance.triangular(0.5, 1.5, 1.2) * self.turn * self.chance.random())

    async def sample(self, seconds):
        self.playing.set()
        await asyncio.sleep(self.turn / 2)
        self.seconds.clear()
        cpu = cpu_seconds(self.pid)
        await asyncio.sleep(seconds)
        cpu = cpu_seconds(self.pid) - cpu
        self.playing.clear()
        times, now = list(self.seconds), time.perf_counter()
        # A bot that has fallen behind must not gain by the moves that it has yet to answer.
        times += [now - it.sent[0] for it in self.tables if it.sent and now - it.sent[0] > TARGET_MS / 1000]
        tables = len(self.sockets) // 8
        return Sample(tables, seconds, cpu, times, peak_mb(self.pid), self.refused, self.dropped)


async def on_buttons(tables, http):
    """Every table's next move is made by a tap, and then a spectator checks that it has gone on."""

    async def one_move(table):
        while not (asked := [it for it in table.people if tapping.turn(it)]):  # noqa: ASYNC110
            await asyncio.sleep(1)
        panel = tapping.turn(asked[0])
        with contextlib.suppress(AssertionError):  # a tap that gets no answer in time is made again
            await asked[0].tap(panel, tapping.moves(panel)[0])

    async def seq_of(table):
        async with await table.connect(http, 4) as socket:
            while not (frame := READ((await socket.receive()).data)).view:
                pass
        return frame.view.seq

    async def goes_on(table):
        while await seq_of(table) <= max(table.seqs):
            await one_move(table)
            await asyncio.sleep(table.run.turn)

    started = time.monotonic()
    _, stuck = await asyncio.wait([asyncio.create_task(goes_on(it)) for it in tables], timeout=600)
    seconds = time.monotonic() - started
    print(f"on buttons: {len(tables) - len(stuck)} of {len(tables)} tables went on in {seconds:.0f} s")
    return not stuck


def public_at(port):
    return "--public-url", "https://tichu.test", "--webhook-bind", "127.0.0.1", "--webhook-port", str(port)


def allow_many_sockets():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def measure(place, args):
    async with FakeTelegram() as telegram:
        run = Run(telegram, args.tables, args.turn)
        async with run.bot(place, args.checkout):
            await run.open_pages(args.tables)
            print(sample := await run.sample(args.seconds), flush=True)
            if args.no_buttons:
                return sample.met
            await asyncio.sleep(1)  # for the moves that are on their way
            await run.close_pages()
            return await on_buttons(run.tables, run.http) and sample.met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--turn", type=float, default=TURN, help="seconds; a busy bot needs fewer tables")
    parser.add_argument("--checkout", type=Path, help="run the bot of another one, which has its own .venv")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--no-buttons", action="store_true", help="leave the second half out")
    args = parser.parse_args()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    with contextlib.ExitStack() as stack:
        if args.postgres:
            server = stack.enter_context(postgres.running())
            # The tests' server never syncs its disk, and a real one does.
            server.run("restart", "-l", "log", "-o", f"-p {server.port} -h 127.0.0.1 -k {server.directory}")
            place = server.new_database()
        else:
            place = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        allow_many_sockets()
        return not asyncio.run(measure(place, args))


if __name__ == "__main__":
    sys.exit(main())
