import asyncio
from random import Random

from tests.tables import play_out, seated
from tichu_core.host.host import Host
from tichu_core.host.upkeep import Upkeep
from tichu_core.store import history, statistics
from tichu_core.table.pace import DAY

TODAY = 1_800_000_000


async def run_for(place, days, date):
    """Starts a host on that date, and returns how many games it has kept after running for some days."""
    async with Host.open(place, "test", chance=Random(1)) as host:
        upkeep, start = Upkeep(host, 30), host.now()
        host.wall = lambda: TODAY + date * DAY + host.now() - start
        await upkeep.once()
        for _ in range(days):
            await asyncio.sleep(DAY)
            await upkeep.once()
        assert (await host.store.read(statistics.career, "ann")).games == 1
        return len(await host.store.read(history.games_of, "ann", 9))


async def play_today(place):
    async with Host.open(place, "test", chance=Random(1)) as host:
        host.wall = lambda: TODAY
        await play_out(await seated(host, "ann", target=1))


async def test_old_games_are_dropped_and_careers_kept(place, caplog):
    await play_today(place)
    assert await run_for(place, 29, date=0) == 1
    assert await run_for(place, 0, date=30.5) == 0
    assert "date" not in caplog.text


async def test_a_start_with_a_date_a_year_ahead_drops_nothing_and_says_so(place, caplog):
    await play_today(place)
    assert await run_for(place, 3, date=365) == 1
    assert caplog.text.count("365 days later") == 1
    assert await run_for(place, 3, date=3) == 1


async def test_after_a_long_break_pruning_catches_up(tmp_path):
    await play_today(tmp_path)
    assert await run_for(tmp_path, 14, date=100) == 1
    assert await run_for(tmp_path, 2, date=114) == 0


async def test_a_start_with_a_date_in_the_past_does_not_stop_pruning_afterwards(tmp_path):
    await play_today(tmp_path)
    assert await run_for(tmp_path, 29, date=0) == 1
    assert await run_for(tmp_path, 0, date=-9000) == 1
    assert await run_for(tmp_path, 1, date=30) == 0
