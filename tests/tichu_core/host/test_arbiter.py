import asyncio
import gc
from random import Random

import pytest

from tests.tables import PEOPLE, move, play_out, seated
from tichu_core.host import host as host_module
from tichu_core.host.host import Host
from tichu_core.host.workers import WorkerPool
from tichu_core.rules.choices import Grand
from tichu_core.rules.refusal import Refusal
from tichu_core.store import statistics, tables
from tichu_core.store.database import StoreError
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.attendance import token_hash
from tichu_core.table.options import Level, Timer
from tichu_core.table.pace import BRISK_PAUSE, DAY, HOUR
from tichu_core.table.state import Closing, Status
from tichu_core.table.step import step


def hosting(place=None, seed=0, **settings):
    return Host.open(place, "test", chance=Random(seed), **settings)


def listen(host):
    heard = []
    host.subscribe(lambda change: heard.extend(change.events))
    return heard


@pytest.mark.parametrize("seed", range(3))
async def test_every_game_ends_and_its_log_replays_to_its_state(seed):
    async with hosting(seed=seed) as host:
        arbiter = await seated(host, *PEOPLE[: seed + 1], target=500)
        await play_out(arbiter)
        table, log = await host.store.read(tables.read_log, arbiter.id)
        for logged in log:
            table, told = step(table, logged.entry)
            assert told == logged.events
        assert table == arbiter.export()
        assert isinstance(told[-1], events.GameOver)


async def test_a_move_is_saved_before_anyone_is_told(place):
    async with hosting(place) as host:
        arbiter = await seated(host, *PEOPLE)
        stored = []

        def look(change):
            table = host.store.database.transact(
                lambda sql: tables.load(sql, "test", arbiter.id), writing=False
            )
            stored.append(table == change.arbiter.export())

        host.subscribe(look)
        await play_out(arbiter, moves=10)
        assert stored == [True] * 10


async def test_a_game_goes_on_after_a_restart_and_no_command_counts_twice(place):
    async with hosting(place) as host:
        arbiter = await seated(host, "ann", "bo", target=100)
        await play_out(arbiter, moves=25)
        await arbiter.submit("ann", do.Pause(True), "one")
        await arbiter.submit("bo", do.Pause(False), "two")
    async with hosting(place) as host:
        (listing,) = await host.tables(person="bo")
        again = await host.table(listing.id)
        assert again.export() == arbiter.export()
        assert await again.submit("ann", do.Pause(True), "one") == []
        await play_out(again)
        assert again.export().status is Status.OVER


async def test_downtime_is_not_counted_against_a_timer(place):
    async with hosting(place) as host:
        id = (await seated(host, *PEOPLE, timer=Timer.LIVE)).id
        await asyncio.sleep(25)
    await asyncio.sleep(DAY)
    async with hosting(place) as host:
        heard = listen(host)
        await asyncio.sleep(34)
        assert not any(isinstance(event, events.TimedOut) for event in heard)
        await asyncio.sleep(2)
        assert [it.seat for it in heard if isinstance(it, events.TimedOut)] == [0, 1, 2, 3]
        assert (await host.table(id)).view(None).game.calls == (0, 0, 0, 0)


async def test_timers_wait_out_an_outage_even_across_a_restart(tmp_path):
    async with hosting(tmp_path) as host:
        arbiter = await seated(host, *PEOPLE, timer=Timer.LIVE)
        for person in PEOPLE:
            await arbiter.order(do.Reach(person, "telegram"))
        host.set_reachable("telegram", False)
        await asyncio.sleep(HOUR)
    async with hosting(tmp_path) as host:
        assert (await host.table(arbiter.id)).view(None).seconds_left == 60


async def test_commands_sent_at_once_are_all_carried_out():
    async with hosting() as host:
        arbiter = await host.open_table("ann")
        await asyncio.gather(*(arbiter.submit(person, do.Sit(person)) for person in PEOPLE))
        assert sorted(arbiter.people.values()) == sorted(PEOPLE)


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("saved", [True, False])
async def test_a_sender_who_is_cancelled_leaves_the_table_and_the_store_alike(times, saved, caplog):
    async with hosting() as host:
        arbiter = await seated(host, *PEOPLE)
        write = host.store.write

        async def slowly(work):
            host.store.write = write
            await asyncio.sleep(1)
            if not saved:
                raise StoreError("The disk is full.")
            await write(work)

        host.store.write = slowly
        sending = asyncio.create_task(
            arbiter.submit("ann", do.Choose(arbiter.export().decision, Grand(True)))
        )
        for _ in range(times):
            await asyncio.sleep(0.1)
            sending.cancel()
        await arbiter.submit("bo", do.Choose(arbiter.export().decision, Grand(True)))
        await asyncio.sleep(2)
        assert sending.cancelled()
        assert arbiter.view(None).game.calls == (200 * saved, 200, 0, 0)
        assert await host.store.read(tables.load, "test", arbiter.id) == arbiter.export()
    del sending
    gc.collect()
    assert "never retrieved" not in caplog.text


async def test_with_a_full_disk_a_move_is_refused_and_works_once_there_is_room(tmp_path):
    async with hosting(tmp_path) as host:
        arbiter = await seated(host, "ann", target=300)
        heard = listen(host)

        def limit(pages):
            return host.store.read(lambda sql: list(sql(f"PRAGMA max_page_count = {pages}")))

        await limit(1)  # SQLite takes this as "no more than now"
        with pytest.raises(StoreError, match="full"):
            for number in range(1000):
                await host.key_value.put("ballast", str(number), b"x" * 50)
        with pytest.raises(Refusal, match="not_saved"):
            for _ in range(1000):
                before, told = arbiter.export(), len(heard)
                await (
                    move(arbiter)
                    if arbiter.view("ann").game.asked
                    else arbiter.submit("ann", do.AutoPass(not arbiter.view("ann").auto_pass))
                )
        assert (arbiter.export(), len(heard)) == (before, told)
        await asyncio.sleep(30)
        await limit(1_000_000)
        await play_out(arbiter)
        assert arbiter.export().status is Status.OVER


async def test_a_failing_listener_or_computer_hurts_no_other_table(monkeypatch, caplog):
    async with hosting() as host:
        broken, sound = (
            await seated(host, "ann", begin=False),
            await seated(host, "bo", target=1, begin=False),
        )
        host.subscribe(lambda change: change.arbiter is broken and 1 / 0)
        monkeypatch.setattr(broken, "_think", lambda turn: 1 / 0)
        await broken.order(do.Begin())
        await sound.order(do.Begin())
        await play_out(sound)
        assert sound.export().status is Status.OVER
        assert broken.code in caplog.text
        monkeypatch.undo()
        await asyncio.sleep(30)
        assert broken.view(None).game.waiting == (0,)


@pytest.mark.strong
async def test_searches_that_never_end_hold_three_computers_up_for_half_a_second_in_all(monkeypatch, caplog):
    monkeypatch.setattr(WorkerPool, "run", lambda *_: asyncio.Event().wait())
    async with hosting() as host:
        arbiter = await seated(host, "ann", level=Level.STRONG)
        await asyncio.sleep(BRISK_PAUSE + 0.49)
        assert arbiter.view(None).game.waiting == (0, 1, 2, 3)
        await asyncio.sleep(0.02)
        assert arbiter.view(None).game.waiting == (0,)
    assert ["too busy for the search" in it for it in caplog.messages] == [True]


@pytest.mark.strong
async def test_with_no_pauses_a_search_takes_the_time_that_it_needs(monkeypatch):
    monkeypatch.setattr(WorkerPool, "run", lambda *_: asyncio.sleep(2, Grand(True)))
    async with hosting(pace=0) as host:
        arbiter = await seated(host, "ann", level=Level.STRONG)
        await asyncio.sleep(2.1)
        assert arbiter.view(None).game.waiting != (0, 1, 2, 3)
        assert host.thinker.searches_skipped == 0


async def test_a_damaged_table_is_set_aside_and_named_and_the_others_go_on(place, caplog):
    async with hosting(place) as host:
        bad, good = await seated(host, "ann"), await seated(host, "ann", target=1)
    async with hosting(place, start=False) as host:
        await host.store.write(
            lambda sql: sql("UPDATE tables SET state = ? WHERE id = ?", b"\x01oops", bad.id)
        )
        await host.start()
        await play_out(await host.table(good.id))
        assert await host.table(bad.id) is None
        assert f"Table {bad.code} is damaged" in caplog.text
        assert await host.store.read(tables.examine) == (1, [bad.code])
        assert [(it.id, it.status) for it in await host.tables()] == [(good.id, Status.OVER)]


async def test_an_idle_table_leaves_memory_and_still_expires_with_notice(monkeypatch):
    monkeypatch.setattr(host_module, "LOADED", 2)
    async with hosting() as host:
        heard = listen(host)
        ids = [(await seated(host, "ann", begin=False)).id for _ in range(10)]
        await asyncio.sleep(1)
        gc.collect()
        assert len(host._arbiters) == 2
        await asyncio.sleep(3 * HOUR)
        assert heard.count(events.Closed(Closing.EXPIRED)) == 10
        assert await host.tables() == []
        await asyncio.sleep(DAY)
        assert [await host.table(id) for id in ids] == [None] * 10
        assert await host.store.read(lambda sql: list(sql("SELECT * FROM log"))) == []


async def test_a_host_runs_only_the_tables_of_its_role(tmp_path):
    async with hosting(tmp_path) as host:
        id = (await seated(host, "ann")).id
    async with Host.open(tmp_path, "other") as host:
        assert (await host.tables(), await host.table(id)) == ([], None)


async def test_a_table_is_found_by_its_code_as_people_type_it(place):
    async with hosting(place) as host:
        arbiter = await host.open_table("ann", code="Oil-7")
        assert [await host.by_code(code) for code in (" 011 7", "oil7")] == [arbiter] * 2
        assert [await host.by_code(code) for code in ("", "-", "' OR 1=1", "\0", "\ud800")] == [None] * 5


async def test_a_token_acts_for_its_own_seat_alone():
    async with hosting() as host:
        arbiter = await seated(host, "ann", "bo")
        await arbiter.order(do.Admit("bo", token_hash(b"secret")))
        assert (arbiter.holder_of(b"secret"), arbiter.holder_of(b"guess")) == ("bo", None)
        await arbiter.submit("bo", do.Leave())
        assert arbiter.holder_of(b"secret") is None


async def test_an_adopted_table_silences_the_one_that_it_replaces():
    async with hosting() as host:
        old = await seated(host, "ann", target=1)
        new = await host.adopt(old.export())
        with pytest.raises(Refusal, match="table_closed"):
            await move(old)
        await play_out(new)
        assert (await host.store.read(statistics.career, "ann")).games == 1


async def test_a_move_that_comes_while_a_table_is_discarded_does_not_bring_it_back(tmp_path):
    async with Host.open(tmp_path, "test") as host:
        arbiter = await seated(host, *PEOPLE)
        late = arbiter.submit("ann", do.Pause(True))
        _, answer = await asyncio.gather(host.discard(arbiter), late, return_exceptions=True)
        assert not await host.tables() and answer.code == "table_closed"


async def test_a_table_that_could_not_be_adopted_leaves_the_old_one_running(monkeypatch):
    async def full(*_):
        raise StoreError("The disk is full.")

    async with hosting() as host:
        old = await seated(host, "ann", target=1)
        monkeypatch.setattr(host.store, "write", full)
        with pytest.raises(Refusal, match="not_saved"):
            await host.adopt(old.export())
        monkeypatch.undo()
        assert await host.table(old.id) is old
        await play_out(old)
        assert old.view(None).status is Status.OVER


async def test_each_viewers_view_is_built_once_a_change_and_its_countdown_still_runs():
    async with hosting() as host:
        arbiter = await seated(host, *PEOPLE, timer=Timer.LIVE)
        first = arbiter.view("ann")
        assert arbiter.view("ed") is arbiter.view(None)
        await asyncio.sleep(10)
        later = arbiter.view("ann")
        assert later.game is first.game
        assert (first.seconds_left, later.seconds_left) == (60, 50)
        await move(arbiter)
        assert arbiter.view("ann").game.hand.bit_count() == 14


def timed_out(heard):
    return [event for event in heard if isinstance(event, events.TimedOut)]


@pytest.mark.parametrize("after", [0, 20, 45, 58])
async def test_a_frozen_process_takes_no_time_from_a_turn(after):
    async with hosting() as host:
        heard, arbiter = listen(host), await seated(host, *PEOPLE, timer=Timer.LIVE)
        await asyncio.sleep(after)
        asyncio.get_running_loop().now += 65
        await asyncio.sleep(0.5)
        assert not timed_out(heard)
        assert 58.5 - after <= arbiter.view(None).seconds_left <= 60 - after
        await asyncio.sleep(60 - after)
        assert timed_out(heard)


@pytest.mark.parametrize("tapped", [True, False])
async def test_nobody_loses_a_turn_while_the_disk_is_full(monkeypatch, tapped):
    async def full(*_):
        raise StoreError("The disk is full.")

    async with hosting() as host:
        heard, arbiter = listen(host), await seated(host, *PEOPLE, timer=Timer.LIVE)
        monkeypatch.setattr(host.store, "write", full)
        if tapped:
            with pytest.raises(Refusal, match="not_saved"):
                await move(arbiter)
        await asyncio.sleep(90)
        monkeypatch.undo()
        await asyncio.sleep(55)
        assert not timed_out(heard)
        await asyncio.sleep(10)
        assert timed_out(heard)
