import asyncio
from random import Random

import pytest

from tests.tables import move, seated
from tichu_core.host.admission import LIVE_FOR, MOST_SLOWDOWN
from tichu_core.host.host import Host
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal


@pytest.fixture
async def host():
    async with Host.open(None, "test", chance=Random(0), most_live_tables=2) as host:
        host.subscribe(host.admission.count)
        yield host


async def test_solo_games_slow_down_and_never_keep_friends_out(host):
    solo = [await seated(host, f"solo{n}", club="chat") for n in range(4)]
    assert host.pace_of(solo[0].id) == 2
    host.admission.require_room("new", solo=False)
    friends = await seated(host, "ann", "bo", club="group")
    assert (host.pace_of(solo[0].id), host.pace_of(friends.id)) == (4, 1)


async def test_a_solo_game_is_refused_only_when_all_would_crawl(host):
    for n in range(int(2 * MOST_SLOWDOWN)):
        host.admission.take_room(str(n), solo=True)
    with pytest.raises(Refusal, match="no_room"):
        host.admission.take_room("one more", solo=True)
    await asyncio.sleep(LIVE_FOR + 1)
    host.admission.take_room("one more", solo=True)


async def test_tables_that_wake_past_the_cap_slow_down_and_no_new_one_begins(host):
    tables = [await seated(host, f"a{n}", f"b{n}", club="group") for n in range(4)]
    await asyncio.sleep(2 * LIVE_FOR)
    host.admission.require_room("new", solo=False)
    for arbiter in tables:
        await move(arbiter)
    assert host.pace_of(tables[0].id) == 2
    with pytest.raises(Refusal, match="no_room"):
        host.admission.require_room("new", solo=False)


def test_each_sender_has_a_rate_limit_of_their_own_and_few_are_remembered():
    limit = KeyedRateLimit(10, 2, size=3)
    assert [limit.take("ann", 0) for _ in range(3)] == [True, True, False]
    assert (limit.wait("ann", 4), limit.wait("bo", 4), limit.take("ann", 10)) == (6, 0, True)
    assert all(limit.take(n, 10) for n in range(100))
    assert len(limit._limits) == 3
