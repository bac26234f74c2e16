"""How long a move's save takes while a club of 10,000 games is recounted, forgets someone, or is restored.

python -m benchmarks.club_results
"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from tests.tables import PEOPLE, seated
from tichu_core.host import forgetting
from tichu_core.host.host import Host
from tichu_core.store import ratings, results, statistics
from tichu_core.store.backup import backup
from tichu_core.store.restore import restore
from tichu_core.store.results import Counts, Result
from tichu_core.table import commands as do

GAMES, MEMBERS = 10_000, 25


def fill(sql):
    chance = Random(1)
    for game in range(GAMES):
        winner = chance.randrange(2)
        for seat, person in enumerate(map(str, chance.sample(range(MEMBERS), 4))):
            facts = (game, seat, True, seat % 2 == winner, True, False)
            results.add(sql, Result(f"game-{game}", seat, person, person, "club", *facts), Counts(10))


async def beside(arbiter, name, work):
    task, began, saves = asyncio.ensure_future(work), time.perf_counter(), []
    while not task.done():
        start = time.perf_counter()
        await arbiter.submit("ann", do.Pause(not arbiter.view(None).paused))
        saves.append(time.perf_counter() - start)
        await asyncio.wait([task], timeout=0.01)
    await task
    took = time.perf_counter() - began
    print(
        f"{name}: {took:.2f} s; the slowest of {len(saves)} moves beside it took {1000 * max(saves):.0f} ms"
    )


async def main(directory):
    async with Host.open(directory, "telegram") as host:
        store, arbiter = host.store, await seated(host, *PEOPLE)
        await store.write(fill)

        async def void():
            await store.write(results.set_voided, "game-0", True)
            await store.long_read(ratings.top, "club", 15)

        await beside(arbiter, "nothing", asyncio.sleep(2))
        await beside(arbiter, "the first count of the ratings", store.long_read(ratings.top, "club", 15))
        await beside(arbiter, "a later count", store.long_read(ratings.top, "club", 15))
        await beside(arbiter, "voiding the first game, and a count", void())
        await beside(arbiter, "the pairs", store.long_read(statistics.pairs, "club", 15))
        await beside(arbiter, "a career", store.long_read(statistics.career, "0"))
        await beside(arbiter, "a backup", store.long_read(backup, directory / "backup"))
        await beside(arbiter, "forgetting a member", forgetting.forget(host, "0"))
        await beside(arbiter, "restoring the backup", restore(store, directory / "backup"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
