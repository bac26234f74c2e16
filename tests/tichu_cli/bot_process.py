"""The real `tichu telegram`, as a process of its own, talking to the stand-in."""

import asyncio
import contextlib
import os
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

import aiohttp

from tichu_core.store import tables
from tichu_core.store.store import Store


@contextlib.asynccontextmanager
async def bot_process(telegram, place, *flags, token=None, console=False, prefix=(), checkout=None):
    """Gives the process, whose `log` fills with its standard error. It is killed at the end if need be.

    Another `checkout` runs its own code, in its own `.venv`.
    """
    store = ("--data", str(place)) if isinstance(place, Path) else ("--database", place)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TICHU_")}
    process = await asyncio.create_subprocess_exec(
        *prefix,
        *(python_of(checkout), "-m", "tichu_cli", "telegram", "--api-url", telegram.url, "--lang", "en"),
        *("--metrics", "off", *store, *flags),
        env=environment | {"TICHU_TELEGRAM_TOKEN": telegram.token if token is None else token},
        stdin=PIPE if console else DEVNULL,
        stdout=PIPE if console else DEVNULL,
        stderr=PIPE,
        cwd=checkout,
    )
    process.log = []
    reading = asyncio.create_task(_read(process))
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        await reading


def python_of(checkout):
    return checkout.resolve() / ".venv/bin/python" if checkout else sys.executable


async def logged(process, words, within=60):
    async with asyncio.timeout(within):
        while not any(words in line for line in process.log):
            assert process.returncode is None, process.log
            await asyncio.sleep(0.01)


async def all_sent(metrics_port):
    """Waits until the bot's outbox is empty."""
    async with asyncio.timeout(60), aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{metrics_port}/metrics") as response:
                if "tichu_outbox_waiting 0.0" in await response.text():
                    return
            await asyncio.sleep(0.05)


async def typed(process, line, pattern):
    """Types at the console, and returns the first group of the pattern in its answer."""
    process.stdin.write(f"{line}\n".encode())
    async with asyncio.timeout(30):
        while not (found := re.search(pattern, (await process.stdout.readline()).decode())):
            assert not process.stdout.at_eof(), process.log
    return found[1]


async def stored_logs(place):
    """Each stored table's first state and log, read beside whatever runs on the store."""
    store = await Store.open(place, claim=False)
    try:
        return [await store.read(tables.read_log, id) for id in await store.read(tables.dues, "telegram")]
    finally:
        await store.close()


async def _read(process):
    async for line in process.stderr:
        process.log.append(line.decode())
