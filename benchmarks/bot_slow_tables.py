"""Starts the real bot on a store of slow games in progress, and measures its start and its memory.

python -m benchmarks.bot_slow_tables [--tables N] [--players N]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.bot.usage import cpu_seconds, megabytes
from telegram_front.transport import Place
from telegram_front.transport.places import FRONT, home_of, person_of
from tests import simulated_time
from tests.tables import PEOPLE, play_out, seated
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.tichu_cli.bot_process import bot_process
from tichu_core.host.host import Host
from tichu_core.rules.view import awaited
from tichu_core.store import tables
from tichu_core.store.key_value import put_value
from tichu_core.store.store import Store
from tichu_core.table.ahead import is_certain_pass
from tichu_core.table.names import new_code
from tichu_core.table.options import Timer
from tichu_core.table.pace import HOUR
from tichu_core.table.source import Casual

SHOWN = "telegram.shown"


async def positions():
    """Games that are up to eight rounds old."""
    found = []
    async with Host.open(None, FRONT, pace=0, chance=Random(1)) as host:
        arbiter = await seated(host, *PEOPLE, target=10_000)
        slow = replace(arbiter.view(None).options, timer=Timer.SLOW)
        while len(arbiter.export().archive) < 8:
            await play_out(arbiter, 13)
            waiting = arbiter.view(None).game.waiting
            if waiting and not is_certain_pass(arbiter.view(PEOPLE[waiting[0]]).game):
                found.append(replace(arbiter.export(), options=slow, since=0, touched=0))
    return found


def fill(sql, telegram, games, count, stale):
    """Returns the person awaited at each table."""
    chance, asked = Random(0), []
    for number in range(count):
        people = [telegram.person(name.title()) for name in PEOPLE]
        table, home = chance.choice(games), home_of(Place(telegram.group("Club", *people).id))
        for seat, person in enumerate(people):
            person.chat.started = True
            table = table.changed(seat, person=person_of(person.id), fronts=(FRONT,))
        table = replace(table, id=f"{number:016x}", code=new_code(chance), home=home, source=Casual(home))
        tables.put(sql, FRONT, table, 16 * HOUR)
        put_value(sql, SHOWN, table.id, table.seq - stale)
        asked.append(people[awaited(table.game)[0]])
    return asked


async def take_turn(person, after):
    await asyncio.sleep(after)
    person.say("/hand")
    await person.chat.until(lambda: tapping.turn(person))
    await asyncio.sleep(1.5)
    panel = tapping.turn(person)
    assert not (await person.tap(panel, tapping.moves(panel)[0])).text


async def measure(args, games, data, stale):
    async with FakeTelegram(latency=0.15, history=False) as telegram:
        store = await Store.open(data)
        asked = await store.write(fill, telegram, games, args.tables, stale)
        await store.close()
        first, *others = Random(0).sample(asked, args.players + 1)
        first.say("/hand")
        began = time.perf_counter()
        async with bot_process(telegram, data) as bot:
            await first.chat.until(lambda: tapping.turn(first))
            started, cpu, at_start = time.perf_counter() - began, cpu_seconds(bot.pid), megabytes(bot.pid)
            await asyncio.gather(*(take_turn(person, number / 3) for number, person in enumerate(others)))
            print(
                f"{args.tables} slow tables, {'all out of date' if stale else 'up to date'}:",
                f"first panel after {started:.1f} s ({cpu:.1f} s of CPU), {at_start:.0f} MB;",
                f"peak {megabytes(bot.pid, 'VmHWM'):.0f} MB after moves at {args.players} of them;",
                f"{len(telegram.too_fast)} 429s",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--players", type=int, default=300)
    args, games = parser.parse_args(), simulated_time.run(positions())
    for stale in False, True:
        with tempfile.TemporaryDirectory() as data:
            asyncio.run(measure(args, games, Path(data), stale))


if __name__ == "__main__":
    main()
