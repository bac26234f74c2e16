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

import aiohttp
import msgspec
from msgspec import Raw, Struct

from benchmarks.lan import cpu_seconds, peak_mb
from lan_node.protocol import codec, frames
from telegram_front.transport.places import FRONT, person_of
from tests import postgres
from tests.lan_node.page.caddy import free_ports
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram, launch_data
from tests.tichu_cli.bot_process import bot_process, logged
from tichu_core.host.host import Host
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
        self.decision = 0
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
        await socket.send_bytes(codec.encode(frames.Hello(language=("en", "ko")[index % 2], **who)))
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
        await self.run.playing.wait()
        await asyncio.sleep(self.run.chance.uniform(0.5, 1.5) * TURN)
        if self.seqs[seat] != frame.view.seq:
            return
        choices = [it for it in msgspec.msgpack.decode(frame.view.game.choices) if it["choice"] != "tichu"]
        choice = msgspec.msgpack.decode(frame.wording.gift) or self.run.chance.choice(choices)
        request = {"command": "choose", "decision": frame.view.decision, "choice": choice}
        self.sent = time.perf_counter(), frame.view.seq
        await socket.send_bytes(
            msgspec.msgpack.encode({"type": "request", "id": str(frame.view.seq), "request": request})
        )


class Run:
    def __init__(self, telegram):
        self.telegram, self.chance = telegram, Random(1)
        self.seconds, self.refused, self.dropped = [], 0, 0
        self.playing, self.tasks = asyncio.Event(), BackgroundTasks()


async def warm_up(run):
    """A table's first move sends its four panels a ticket, which tables long in play would have had."""
    run.playing.set()
    await asyncio.sleep(0.1)
    run.playing.clear()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(20 + len(run.telegram.people) / 25):
            while not all(person.chat.messages for person in run.telegram.people.values()):  # noqa: ASYNC110
                await asyncio.sleep(1)
    run.playing.set()
    await asyncio.sleep(2 * TURN)


async def on_the_page(run, tables, http, pid, seconds):
    sockets = []
    async with run.tasks:
        for table in tables:
            for index in range(8):
                sockets.append(await table.connect(http, index))
                run.tasks.start(table.follow(sockets[-1], index))
        gc.freeze()
        await warm_up(run)
        run.seconds.clear()
        cpu = cpu_seconds(pid)
        await asyncio.sleep(seconds)
        cpu, times = cpu_seconds(pid) - cpu, list(run.seconds)
        run.playing.clear()
        await asyncio.sleep(2 * TURN)
        dropped = run.dropped
    await asyncio.gather(*(it.close() for it in sockets))
    cuts = [1000 * it for it in statistics.quantiles(times, n=100)]
    print(
        f"{len(times) / seconds:.0f} moves a second: median {cuts[49]:.0f} ms, "
        f"99th percentile {cuts[98]:.0f} (target: {TARGET_MS}); {run.refused} refused, {dropped} dropped\n"
        f"peak {(peak := peak_mb(pid)):.0f} MB (target: {TARGET_MB}); "
        f"{1000 * cpu / len(times):.1f} ms of CPU a move, {100 * cpu / seconds:.0f}% of a core: "
        f"one core is full at about {len(tables) * seconds / cpu:.0f} tables",
        flush=True,
    )
    return cuts[98] < TARGET_MS and peak < TARGET_MB and not (run.refused or dropped)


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
            await asyncio.sleep(TURN)

    started = time.monotonic()
    _, stuck = await asyncio.wait([asyncio.create_task(goes_on(it)) for it in tables], timeout=600)
    seconds = time.monotonic() - started
    print(f"on buttons: {len(tables) - len(stuck)} of {len(tables)} tables went on in {seconds:.0f} s")
    return not stuck


def public_at(port):
    return "--public-url", "https://tichu.test", "--webhook-bind", "127.0.0.1", "--webhook-port", str(port)


async def measure(place, args):
    async with FakeTelegram() as telegram:
        run, (port,) = Run(telegram), free_ports(1)
        tables = [Table(n, [telegram.person(f"P{n}") for _ in range(4)], run) for n in range(args.tables)]
        for person in telegram.people.values():
            person.chat.started = True
        async with Host.open(place, FRONT, start=False) as host:
            for table in tables:
                (await host.adopt(in_play(table.number, table.people, run.chance))).hold(True)
        async with (
            bot_process(telegram, place, *public_at(port)) as bot,
            aiohttp.ClientSession(
                f"http://127.0.0.1:{port}", connector=aiohttp.TCPConnector(limit=0)
            ) as http,
        ):
            await logged(bot, "Connected")
            met = await on_the_page(run, tables, http, bot.pid, args.seconds)
            return (args.no_buttons or await on_buttons(tables, http)) and met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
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
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        return not asyncio.run(measure(place, args))


if __name__ == "__main__":
    sys.exit(main())
