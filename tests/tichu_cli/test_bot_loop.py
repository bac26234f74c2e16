"""What the bot does on its own event loop, whose timers are not asyncio's."""

import asyncio

from tests.tichu_core.host.test_clubs import PEOPLE, running, sender, started, take
from tichu_cli.commands.telegram import new_loop
from tichu_core.club.tournament import Format
from tichu_core.table.state import Status


def test_a_tournament_is_dealt_though_it_is_woken_twice_at_once(caplog):
    async def dealt():
        async with running(None) as clubs, asyncio.timeout(30):
            await started(clubs, Format.SWISS)
            await asyncio.gather(*(take(clubs, sender(person), "ready") for person in PEOPLE))
            while sum(it.status is Status.PLAYING for it in await clubs.host.tables()) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(dealt())
    assert not caplog.records
