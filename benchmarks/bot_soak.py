"""Plays many games through the Bot API stand-in over simulated days, and watches what the bot holds on to.

python -m benchmarks.bot_soak [--games N] [--target N]
"""

import argparse
import asyncio
import gc
import os
import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.bot.usage import megabytes
from tests import simulated_time
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.tichu_cli.bot_process import bot_process
from tichu_core.store import history
from tichu_core.store.sqlite import FILE_NAME
from tichu_core.table.pace import DAY, HOUR

AT_ONCE, A_DAY, REGULARS = 10, 200, 60


async def alone(telegram, person, target):
    before = person.chat.last
    person.say(f"/play {target}")
    await person.chat.until(lambda: person.chat.last is not before and not tapping.is_over(person))
    await finish(person)


async def finish(person):
    rematch = tapping.label(person, "rematch")
    try:
        async with asyncio.timeout(3 * HOUR):
            await tapping.play(person, until=lambda: person.chat.showing(rematch))
    except TimeoutError:
        raise AssertionError(f"a game froze at {person.chat.from_bot[-5:]}") from None


async def together(telegram, people, target):
    group = telegram.group("Club", *people)
    await tapping.gather(people, group, target)
    await people[0].chat.until(lambda: tapping.turn(people[0]))
    await asyncio.gather(*map(finish, people))


async def evening(telegram, regulars, chance, target):
    """Ten games at once, one of them a newcomer's. One time in five, four people meet in a new group."""
    people = [*chance.sample(regulars, 4 + AT_ONCE - 2), telegram.person("New", "ko")]
    first = (
        together(telegram, people[:4], target)
        if chance.random() < 0.2
        else alone(telegram, people[0], target)
    )
    games = [first, *(alone(telegram, it, target) for it in people[4:])]
    await asyncio.gather(*games)
    await asyncio.sleep(DAY * AT_ONCE / A_DAY)
    # The stand-in's own memory must not count. The bot takes such chats for cleared.
    for chat in telegram.chats.values():
        chat.messages.clear()
        chat.minute.times.clear()
    assert not telegram.mistakes, telegram.mistakes[0]
    assert not telegram.too_fast, telegram.too_fast[0]
    telegram.refusals.clear()


async def soak(args, data, early):
    chance = Random(0)
    async with FakeTelegram(history=False) as telegram, tapping.serving(telegram, data, pace=0) as bot:
        decide = bot.host.thinker.decide  # A search would take most of the time, in another process.
        bot.host.thinker.decide = lambda level, *facts: decide("normal", *facts)
        regulars = [telegram.person(f"Player {n}", chance.choice(["en", "ko"])) for n in range(REGULARS)]
        print("games  days     MB  objects  tasks  files  tables")
        for games in range(AT_ONCE, args.games + 1, AT_ONCE):
            await evening(telegram, regulars, chance, args.target)
            if games % max(AT_ONCE, args.games // 10) == 0:
                _report(games, telegram.now() / DAY, len(await bot.host.tables()))
                if games <= max(AT_ONCE, args.games // 10):
                    _copy(data, early)
        await asyncio.sleep(2.1 * DAY)  # until the last tables have expired, and only their games are kept
        await _report_bytes(bot.host.store)


def _report(games, days, tables):
    gc.collect()
    memory, objects = megabytes(os.getpid()), len(gc.get_objects())
    tasks, files = len(asyncio.all_tasks()), len(list(Path("/proc/self/fd").iterdir()))
    print(f"{games:5} {days:5.1f} {memory:6.1f} {objects:8} {tasks:6} {files:6} {tables:7}", flush=True)


def _copy(data, copy):
    file = data / FILE_NAME
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy / file.name)) as target:
        source.backup(target)


async def _report_bytes(store):
    def ask(query):
        return store.read(lambda sql: list(sql(query)))

    ids = [id for (id,) in await ask("SELECT id FROM games WHERE LENGTH(record) > 0")]
    rounds = sum([len((await store.read(history.past_game, id)).rounds) for id in ids])
    ((used,),) = await ask(
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    print(f"{len(ids)} games of {rounds / len(ids):.1f} rounds: {used // len(ids)} bytes a game in the store")
    print("left over:", await ask("SELECT space, count(*) FROM notes GROUP BY space"), end=" ")
    print(await ask("SELECT 'tables', count(*) FROM tables"))


async def speeds(data):
    """Seconds from starting the real bot to its first answer, and then for each `/stats`."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(data, Path(scratch) / "data")
        async with FakeTelegram(limits=UNLIMITED) as telegram:
            regular, times = telegram.person("Player 0"), []
            began = time.perf_counter()
            async with bot_process(telegram, copy):
                for _ in range(9):
                    regular.say("/stats")
                    await regular.chat.changed()
                    times.append(time.perf_counter() - began)
                    await asyncio.sleep(1.1)
                    began = time.perf_counter()
            assert regular.chat.saying("Player 0"), regular.chat.last
    return times[0], statistics.median(times[1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--target", type=int, default=1, help="1 makes most games one round")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as early:
        simulated_time.run(soak(args, Path(data), Path(early)))
        runs = [[asyncio.run(speeds(Path(place))) for place in (early, data)] for _ in range(3)]
    for name, results in zip(("a tenth of the games", "all the games"), zip(*runs, strict=True), strict=True):
        start, stats = map(min, zip(*results, strict=True))
        print(f"with {name}: start-up {start:.2f} s, /stats {1000 * stats:.1f} ms")


if __name__ == "__main__":
    main()
