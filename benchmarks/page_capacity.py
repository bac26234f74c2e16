"""The most tables on the page, here and in another checkout: `python -m benchmarks.page_capacity CHECKOUT`.

Both bots run at once, each with the tables of `page_load`. First they play side by side at as many tables,
for the CPU of a move, so that both meet the machine in the same state. Then they take turns, each with more
and more tables, until it misses a target twice running. The other checkout needs its own `.venv`.
"""

import argparse
import asyncio
import contextlib
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.page_load import TURN, Run, allow_many_sockets
from lan_node.protocol.limits import PUBLIC_CONNECTIONS
from tests.telegram_front.fake_telegram import FakeTelegram

MOST_CPU, LEAST_TABLES = 0.5, 1.8  # times the other's
STEP = 1.12


async def timed(name, run, moves):
    sample = await run.sample(moves * run.turn / (len(run.sockets) // 8))
    print(f"{name}: {sample}".replace("\n", "; "), flush=True)
    return sample


async def holds(name, run, moves):
    """One slow moment of the machine can spoil a sample, so a miss is tried again."""
    return (await timed(name, run, moves)).met or (await timed(name, run, moves)).met


async def search(runs, first, load, moves):
    """The most tables that each bot was seen to hold, and the next number, which it did not."""
    held = {name: it.tables if it.met else 0 for name, it in first.items()}
    trying = {name: int(it.tables * max(STEP, load * it.seconds / it.cpu)) for name, it in first.items()}
    missed = {}
    while trying := {name: min(tables, len(runs[name].tables)) for name, tables in trying.items()}:
        await asyncio.gather(*(runs[name].open_pages(tables) for name, tables in trying.items()))
        for name, tables in trying.items():
            (held if await holds(name, runs[name], moves) else missed)[name] = tables
        going_on = [name for name in trying if name not in missed and held[name] < len(runs[name].tables)]
        trying = {name: int(STEP * held[name]) + 1 for name in going_on}
    return held, missed


async def measure(args):
    async with contextlib.AsyncExitStack() as stack:

        async def started(checkout):
            place = stack.enter_context(tempfile.TemporaryDirectory())
            run = Run(await stack.enter_async_context(FakeTelegram()), args.most, args.turn)
            await stack.enter_async_context(run.bot(Path(place), checkout))
            return run

        here, other = await asyncio.gather(started(None), started(args.checkout))
        runs = {"here": here, "other": other}
        await asyncio.gather(*(it.open_pages(args.tables) for it in runs.values()))
        samples = await asyncio.gather(*(timed(name, run, args.moves) for name, run in runs.items()))
        first = dict(zip(runs, samples, strict=True))
        cpu = first["here"].cpu_ms / first["other"].cpu_ms
        print(f"here / other: CPU a move {cpu:.2f} (target: {MOST_CPU})", flush=True)
        held, missed = await search(runs, first, args.load, args.moves)
    for name in runs:
        beyond = f"and not {missed[name]}" if name in missed else "and no more were tried"
        print(f"{name} holds {held[name]} tables, {beyond}")
    tables = held["here"] / held["other"] if held["other"] else float("nan")
    print(f"here / other: tables {tables:.2f} (target: {LEAST_TABLES})")
    return cpu <= MOST_CPU and tables >= LEAST_TABLES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--tables", type=int, default=200, help="to begin with; both should hold so many")
    parser.add_argument("--most", type=int, default=PUBLIC_CONNECTIONS // 8, help="tables that are tried")
    parser.add_argument("--load", type=float, default=0.65, help="of a core, at which the search begins")
    parser.add_argument("--moves", type=int, default=1000, help="about so many make a sample")
    parser.add_argument("--turn", type=float, default=TURN, help="in seconds")
    args = parser.parse_args()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    allow_many_sockets()
    return not asyncio.run(measure(args))


if __name__ == "__main__":
    sys.exit(main())
