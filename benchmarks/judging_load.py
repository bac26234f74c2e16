"""Whether judging makes a move late: live tables with `strong` computers, without a backlog and with one.

It runs on the real clock, so the machine should be quiet.
"""

import argparse
import asyncio
import statistics
import tempfile
from pathlib import Path
from random import Random

from tests.tables import play_out, seated
from tichu_core.host.admission import MOST_LIVE_TABLES
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.host import Host
from tichu_core.players.levels import decide
from tichu_core.rules.engine import engine
from tichu_core.rules.refusal import Refusal
from tichu_core.store import losses
from tichu_core.table.commands import Act, Choose
from tichu_core.table.options import Level
from tichu_core.table.pace import computer_turn

THINKING = 2.0  # seconds for a person's move


async def person_at(arbiter: Arbiter, person: str) -> None:
    while True:
        await asyncio.sleep(THINKING)
        table = arbiter.view(person)
        if table.game and table.game.asked and (choice := decide("normal", table.game, 0)):
            try:
                await arbiter.submit(person, Choose(table.decision, choice))
            except Refusal:
                continue


async def fill_backlog(host: Host, rounds: int) -> None:
    host.pace = 0
    games = [await seated(host, "a", "b", "c", "d", level=Level.EASY, rounds=1) for _ in range(rounds // 4)]
    await asyncio.gather(*map(play_out, games))
    assert sum((await host.store.read(losses.backlog)).values()) >= rounds // 4 * 4
    host.pace = 1


async def measure(tables: int, seconds: float, judging: bool) -> None:
    late: list[float] = []
    dues: dict[str, float] = {}

    def follow(change: Change) -> None:
        id, command = change.arbiter.id, change.entry.command
        if isinstance(command, Act) and id in dues:
            late.append(max(0, host.now() - dues[id]))
        turn = computer_turn(change.arbiter.export(), 1)
        dues.pop(id, None)
        if turn and not turn.otherwise:
            dues[id] = max(turn.at, host.now())

    with tempfile.TemporaryDirectory() as folder:
        async with Host.open(Path(folder), "bot", chance=Random(1)) as host:
            await fill_backlog(host, round(4 * seconds) * judging)
            for number in range(tables):
                host.spawn(person_at(await seated(host, f"p{number}"), f"p{number}"))
                await asyncio.sleep(THINKING / tables)
            if judging:
                host.spawn(host.judging.run())
            await asyncio.sleep(5)  # in which the workers start
            skipped, _ = host.thinker.searches_skipped, host.subscribe(follow)
            await asyncio.sleep(seconds)
            cuts = statistics.quantiles(late, n=100, method="inclusive")
            print(
                f"{'with' if judging else 'without'} judging: {len(late)} computers' moves, "
                f"late by {1000 * cuts[49]:.0f} ms at the median, {1000 * cuts[98]:.0f} ms at p99 "
                f"and {1000 * max(late):.0f} ms at most; {host.thinker.searches_skipped - skipped} searches "
                f"skipped, {host.judging.judged} rounds judged"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=MOST_LIVE_TABLES)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    print(f"engine: {engine()}")
    for judging in (False, True):
        asyncio.run(measure(args.tables, args.seconds, judging))


if __name__ == "__main__":
    main()
