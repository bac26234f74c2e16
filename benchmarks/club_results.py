"""How long a move's save takes while a club of 10,000 games has a correction, a recount or a restore.

python -m benchmarks.club_results
"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from tests.tables import PEOPLE, play_out, seated
from tichu_core.club.commands import Enter, NextRound, Ready, SignUp
from tichu_core.host import forgetting
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.host import Host
from tichu_core.store import ratings, results, statistics
from tichu_core.store.backup import backup
from tichu_core.store.restore import restore
from tichu_core.store.results import Counts, Result
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.text import Words

GAMES, MEMBERS = 10_000, 25


async def yes(*_):
    return True


async def english(_):
    return Words("en")


def sender(person, id):
    return Sender(person, person, "club", "club", "Club", id, yes)


async def first_match(host, clubs):
    """A rated final, which all the club's other games come after."""
    cup = await clubs.tournaments.open(sender("0", "open"))
    await clubs.tournaments.set_options(sender("0", "options"), cup.id, Options(300, hints=False))
    for command, persons in ((SignUp(cup.id), "0123"), (NextRound(cup.id, 0), "0"), (Ready(cup.id), "0123")):
        for person in persons:
            await clubs.tournaments.submit(sender(person, repr(command)), command)
    await asyncio.sleep(0.5)
    (listing,) = await host.tables(home="club")
    await play_out(await host.table(listing.id))
    await asyncio.sleep(0.5)
    return clubs.tournaments.states[cup.id]


def fill(sql):
    chance, now = Random(1), time.time()
    for game in range(GAMES):
        winner = chance.randrange(2)
        for seat, person in enumerate(map(str, chance.sample(range(MEMBERS), 4))):
            facts = (now + game / 1000, seat, True, seat % 2 == winner, True, False)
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
    async with (
        Host.open(directory, "telegram", pace=0) as host,
        (clubs := Clubs(host, "telegram", english, yes)).running(),
    ):
        store, arbiter, cup = host.store, await seated(host, *PEOPLE), await first_match(host, clubs)
        await store.write(fill)

        async def correct():
            """Turns the match round, and counts all that follows from it anew."""
            before, match = await store.long_read(ratings.top, "club", 99), cup.match(1)
            await clubs.tournaments.submit(
                sender("0", "enter"), Enter(cup.id, 1, match.edits, match.result.score[::-1])
            )
            assert await store.long_read(ratings.top, "club", 99) != before
            await clubs.export(sender("0", "export"))

        async def void():
            await store.write(results.set_voided, "game-0", True)
            await store.long_read(ratings.top, "club", 15)

        await beside(arbiter, "nothing", asyncio.sleep(2))
        await beside(arbiter, "the first count of the ratings", store.long_read(ratings.top, "club", 15))
        await beside(arbiter, "a later count", store.long_read(ratings.top, "club", 15))
        await beside(arbiter, "correcting the first match, and the ratings, season and export", correct())
        await beside(arbiter, "voiding the first game, and a count", void())
        await beside(arbiter, "the pairs", store.long_read(statistics.pairs, "club", 15))
        await beside(arbiter, "a career", store.long_read(statistics.career, "0"))
        await beside(arbiter, "a backup", store.long_read(backup, directory / "backup"))
        await beside(arbiter, "forgetting a member", forgetting.forget(host, "0"))
        await beside(arbiter, "restoring the backup", restore(store, directory / "backup"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
