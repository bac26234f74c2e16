"""One seed: happenings strike a club for some minutes, everyone finishes in peace, and the laws watch."""

import asyncio
import contextlib
import gc
import io
import secrets
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest import mock

import aiohttp

from tests.simulation import happenings, inside, laws, machines
from tests.simulation.stand_in import Telegram
from tests.simulation.world import MIDNIGHT, World

_DATE = 1_800_000_000 - MIDNIGHT  # on 15 January, which is far from the end of a quarter
_MEMORY = Path("/dev/shm")


@dataclass(frozen=True)
class Outcome:
    seed: int
    broken: dict  # what was seen, by law and promise
    story: list
    counts: Counter

    def __str__(self):
        faults = (f"{law}: {promise}: {seen}" for (law, promise), seen in self.broken.items())
        return "\n".join([*self.story, f"seed {self.seed}", *faults])


def trial(seed, *, only=(), to_the_end=False):
    """Stops at the first broken law, unless it is to go on `to_the_end`. `only` names happenings."""
    world = _run(seed, only, to_the_end)
    if world.unseen_scores is not None:
        twin = _run(seed, only, to_the_end, twin=True)
        for law in laws.ALL:
            law(world).twinned(twin)
    return Outcome(seed, world.broken, world.story, world.counts)


def _run(seed, only, to_the_end, twin=False):
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        with (
            tempfile.TemporaryDirectory(dir=_MEMORY if _MEMORY.is_dir() else None) as folder,
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            return machines.run(_trial(Random(seed), Path(folder), only, to_the_end, twin))
    finally:
        gc.set_threshold(*usual)


async def _trial(chance, folder, only, to_the_end, twin):
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(mock.patch.object(time, "time", lambda: _DATE + loop.time()))
        stack.enter_context(mock.patch.object(secrets, "token_bytes", Random(chance.random()).randbytes))
        telegram = await stack.enter_async_context(Telegram(latency=chance.choice((0.02, 0.15))))
        client = await stack.enter_async_context(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()))
        world = World(chance, telegram, folder, client, twin)
        stack.enter_context(inside.rigged(world))
        world.laws = [stack.enter_context(law(world)) for law in laws.ALL]
        stack.push_async_callback(_shut_down, world)
        course = world.start(_course(world, only))
        while not course.done() and (to_the_end or not world.broken) and not (twin and world.unseen_scores):
            await asyncio.wait([course], timeout=5)
            world.tell("tick")
        world.counts["simulated seconds"] = round(world.now())
    return world


async def _course(world, only):
    world.bot.start()
    for person in world.people:
        person.user.say("/start")
        world.start(person.live())
    await asyncio.sleep(3)
    running = await happenings.strike(world, only)
    world.note("The faults stop, and everyone finishes")
    world.calm.set()
    await asyncio.gather(*running)
    for chore in happenings.CHORES:
        world.start(chore(world))
    for law in world.laws:
        await law.finish()


async def _shut_down(world):
    world.laws = []
    for page in list(world.pages):
        page.close()
    for task in list(world.tasks):
        task.cancel()
    await asyncio.gather(*world.tasks, return_exceptions=True)
    world.telegram.come_back()
    for machine in (world.bot, world.laptop):
        await machine.stop()
        machine.close()
