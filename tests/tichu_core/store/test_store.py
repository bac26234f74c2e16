import asyncio
import gzip
import os
import sqlite3
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from tests.stored import club_sample
from tests.stored.samples import SAMPLES, laid_out, restored
from tests.tables import PEOPLE, play_out, seated
from tichu_core.host import upkeep
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events, history, orders, ratings, statistics, tables
from tichu_core.store.backup import backup
from tichu_core.store.database import StoreError, StoreLost
from tichu_core.store.migrations import schema
from tichu_core.store.restore import restore
from tichu_core.store.sqlite import copy_files
from tichu_core.store.store import RECONNECT_WAIT, Store
from tichu_core.table import commands as do
from tichu_core.table.state import Closing, Status

FIRST_BACKUP = SAMPLES / "release_1/small-backup.gz"


def hosting(place, role="test"):
    return Host.open(place, role, chance=Random(1))


async def visiting(place, work, *arguments):
    store = await Store.open(place, claim=False)
    try:
        if work is restore:
            return await restore(store, *arguments)
        return await (store.read if work is backup else store.write)(work, *arguments)
    finally:
        await store.close()


async def check_sample(place, version=1):
    """Every sample holds a rated game that is over, and a game in mid-trick."""
    async with hosting(place, "telegram") as host:
        if version >= 2:
            await check_club(host)
        (game,) = await host.store.read(history.games_of, "tg:1", 10)
        assert (game.names, game.rated) == (("Ann", "보라", "Cy", "Di"), True)
        assert game.totals == tuple(sum(it.round.tally.score[team] for it in game.rounds) for team in (0, 1))
        assert (await host.store.read(statistics.career, "tg:1")).games == 1
        assert len(await host.store.read(ratings.top, "tg:-5", 10)) == 4
        assert [it.games for it in await host.store.read(statistics.pairs, "tg:-5", 10)] == [1, 1]
        assert len(await host.store.read(tables.mentioning, "tg:2")) >= 1
        assert await host.key_value.get("sample", "key", str) == "value"
        arbiter = await host.by_code("SAMPLE")
        assert arbiter.view("tg:1").game.top is not None
        assert arbiter.holder_of(b"sample token") == "tg:2"
        await play_out(arbiter)
        assert arbiter.export().status is Status.OVER


async def check_club(host):
    assert await host.store.read(events.kept) == [club_sample.NIGHT, club_sample.TOURNAMENT]
    assert await host.store.read(clubs.queue) == club_sample.QUEUE
    assert await host.store.read(clubs.default_options, club_sample.CLUB) == club_sample.OPTIONS
    (game,) = await host.store.read(history.games_at, club_sample.CLUB, 9)
    changes = {(it.rating_before, it.rating_after) for it in await host.store.read(ratings.changes, game.id)}
    assert changes == {(1000, 1097), (1000, 940)}
    table = (await host.by_code("SAMPLE")).export()
    assert (table.locked, table.options.rounds, table.options.turn_seconds) == (True, 1, 120)
    assert (table.current.starters[3], [it.name for it in table.current.departures]) == ("tg:9", ["Zed"])


@pytest.mark.parametrize("version", [1, 2])
async def test_a_store_of_each_released_format_opens_whole(version, tmp_path):
    await check_sample(laid_out(f"release_{version}/small", tmp_path), version)


@pytest.mark.parametrize("version", [1, 2])
async def test_a_backup_of_each_released_format_restores_whole(version, place):
    await check_sample(await restored(f"release_{version}/small", place), version)


async def test_a_later_format_is_reached_by_its_migration(place, monkeypatch):
    await visiting(place, restore, FIRST_BACKUP)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE later (it {blob})",)])
    await check_sample(place)
    assert await visiting(place, lambda sql: list(sql("SELECT * FROM later"))) == []


async def test_a_migration_that_fails_changes_nothing(place, monkeypatch):
    await visiting(place, restore, FIRST_BACKUP)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DELETE FROM games", "NOT SQL")])
        with pytest.raises(StoreError):
            await Store.open(place)
    await check_sample(place)


async def test_a_store_from_a_newer_version_is_refused_untouched(place):
    await visiting(place, lambda sql: sql("UPDATE format SET version = 99"))
    files = {file: file.read_bytes() for file in place.iterdir()} if isinstance(place, Path) else {}
    with pytest.raises(StoreError, match=r"newer tichu.*Upgrade"):
        await Store.open(place)
    assert {file: file.read_bytes() for file in files} == files


async def test_a_second_process_on_the_same_directory_is_refused(tmp_path):
    async with hosting(tmp_path):
        with pytest.raises(StoreError, match="Another tichu"):
            await Store.open(tmp_path)
    await (await Store.open(tmp_path)).close()


async def test_what_is_no_store_is_refused_in_a_line(tmp_path):
    (tmp_path / "tichu.db").write_text("a shopping list\n" * 99)
    for place in (
        tmp_path,
        tmp_path / "tichu.db" / "below",
        "postgresql://a:hunter2@127.0.0.1:1/b",
        "hunter2",
    ):
        with pytest.raises(StoreError) as error:
            await Store.open(place)
        assert "\n" not in str(error.value)
        assert "hunter2" not in str(error.value)
    assert (tmp_path / "tichu.db").read_text() == "a shopping list\n" * 99


async def test_sqlite_syncs_every_commit_and_keeps_hands_from_other_users(tmp_path):
    async with hosting(tmp_path) as host:
        await seated(host, "ann")
        assert await host.store.read(lambda sql: list(sql("PRAGMA synchronous"))) == [(2,)]
        if os.name == "posix":
            assert {file.stat().st_mode & 0o077 for file in tmp_path.glob("tichu.db*")} == {0}
    assert sqlite3.connect(tmp_path / "tichu.db").execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_standby_waits_for_the_first_process_and_takes_its_tables_over(postgres):
    url = postgres.new_database()
    async with hosting(url) as host:
        arbiter = await seated(host, *PEOPLE)
        standby = asyncio.create_task(Store.open(url))
        await asyncio.sleep(5)
        assert not standby.done()
    store = await standby
    assert await store.read(tables.load, "test", arbiter.id) == arbiter.export()
    await store.close()


async def test_a_restart_of_the_database_loses_no_move(postgres):
    async with hosting(postgres.new_database()) as host:
        arbiter = await seated(host, *PEOPLE, target=1)
        await play_out(arbiter, moves=9)
        before = arbiter.export()
        postgres.stop()
        try:
            with pytest.raises(Refusal, match="not_saved"):
                await play_out(arbiter, moves=1)
        finally:
            postgres.start()
        assert await host.store.read(tables.load, "test", arbiter.id) == arbiter.export() == before
        await play_out(arbiter)
        assert arbiter.export().status is Status.OVER


async def test_a_process_that_was_taken_over_writes_nothing_more(postgres):
    url = postgres.new_database()
    async with hosting(url) as host:
        arbiter = await seated(host, *PEOPLE)
        others = "datname = current_database() AND pid != pg_backend_pid()"
        await visiting(
            url, lambda sql: sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
        )
        await (await Store.open(url)).close()
        with pytest.raises(Refusal, match="not_saved"):
            await play_out(arbiter, moves=1)
        with pytest.raises(StoreLost):
            await upkeep.Upkeep(host, 365).run()


async def test_a_backup_moves_running_games_from_one_store_to_the_other(place, tmp_path_factory, postgres):
    other = postgres.new_database() if isinstance(place, Path) else tmp_path_factory.mktemp("other")
    file = tmp_path_factory.mktemp("backups") / "backup"
    async with hosting(place) as source, hosting(other) as target:
        arbiter = await seated(source, *PEOPLE, target=1)
        await play_out(arbiter, moves=12)
        await visiting(place, backup, file)
        assert (await visiting(other, restore, file)).added["tables"] == 1
        await upkeep.Upkeep(target, 365).once()
        moved = await target.table(arbiter.id)
        assert moved.export().game == arbiter.export().game
        await play_out(moved)
        assert moved.export().status is Status.OVER
    if os.name == "posix":
        assert file.stat().st_mode & 0o077 == 0


async def test_a_restore_never_takes_a_game_back_but_mends_a_damaged_one(place, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "backup"
    async with hosting(place) as host:
        going, damaged = await seated(host, *PEOPLE), await seated(host, *PEOPLE)
        await visiting(place, backup, file)
        await play_out(going, moves=12)
        await host.store.write(tables.set_aside, damaged.id)
        assert (await visiting(place, restore, file)).added["tables"] == 1
        assert await host.store.read(tables.load, "test", going.id) == going.export()
        assert (await host.store.read(tables.load, "test", damaged.id)).game == damaged.export().game


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-20], lambda data: b"", lambda data: b"hello" * 9, gzip.compress]
)
async def test_a_spoilt_backup_restores_nothing(place, spoil, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "backup"
    file.write_bytes(spoil(FIRST_BACKUP.read_bytes()))
    with pytest.raises(StoreError, match=r"not a whole tichu backup\. Nothing was restored"):
        await visiting(place, restore, file)
    assert await visiting(place, tables.listings, None) == []


async def test_the_operator_ends_a_table_and_bans_a_person_while_the_host_runs(place):
    async with hosting(place) as host:
        ended, kept = await seated(host, "cy"), await seated(host, "ann", "bo")
        await visiting(place, orders.ask_end, ended.id)
        await visiting(place, orders.set_banned, "bo", True)
        await upkeep.Upkeep(host, 365).once()
        assert (ended.export().closed, kept.people) == (Closing.OPERATOR, {0: "ann"})
        for attempt in (host.open_table("bo"), (await host.open_table("ann")).submit("bo", do.Sit("Bo"))):
            with pytest.raises(Refusal, match="banned"):
                await attempt
        await visiting(place, orders.set_banned, "bo", False)
        await upkeep.Upkeep(host, 365).once()
        assert await host.open_table("bo")


async def test_a_restore_names_the_bans_that_it_brings_back_and_leaves_a_lifted_one_lifted(
    place, tmp_path_factory
):
    file, other = tmp_path_factory.mktemp("backups") / "backup", tmp_path_factory.mktemp("other")
    for person in ("bo", "cy"):
        await visiting(place, orders.set_banned, person, True)
    await visiting(place, backup, file)
    await visiting(place, orders.set_banned, "bo", False)
    restored = await visiting(place, restore, file)
    assert (restored.bans, restored.lifted) == ([], ["bo"])
    assert sorted((await visiting(other, restore, file)).bans) == ["bo", "cy"]
    async with hosting(place) as host:
        assert host.banned == {"cy"}


async def test_a_backup_leaves_an_older_store_as_it_is_and_has_its_format(tmp_path):
    laid_out("release_1/small", tmp_path)
    store = await Store.open(tmp_path, claim=False, read_only=True)
    await store.read(backup, tmp_path / "backup")
    assert await store.read(schema.stored_version, store.database) == 1
    await store.close()
    assert gzip.decompress((tmp_path / "backup").read_bytes()).startswith(b"\x92\xactichu backup\x01")
    await visiting(tmp_path / "new", restore, tmp_path / "backup")
    await check_sample(tmp_path / "new")


@pytest.fixture
def open_directory():
    """One that any user can enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@contextmanager
def read_only(directory):
    for file in directory.iterdir():
        file.chmod(0o444)
    directory.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Root can write anywhere.
    try:
        yield
    finally:
        os.seteuid(user)
        directory.chmod(0o700)


@pytest.mark.skipif(os.name == "nt", reason="a directory's mode does not stop writing on Windows")
@pytest.mark.parametrize("crashed", [False, True])
async def test_a_store_in_a_read_only_directory_is_backed_up_whole(crashed, tmp_path, open_directory):
    frozen = open_directory / "data"
    frozen.mkdir()
    async with hosting(tmp_path) as host:
        await seated(host, *PEOPLE)
        if crashed:  # Its table is in the write-ahead log alone.
            copy_files(tmp_path, frozen)
    if not crashed:
        copy_files(tmp_path, frozen)
    with read_only(frozen):
        store = await Store.open(frozen, claim=False, read_only=True)
        assert (await store.read(backup, open_directory / "backup"))["tables"] == 1
        await store.close()


async def test_while_the_database_is_away_every_tap_is_refused_within_its_own_8_seconds(postgres):
    async def tap(arbiter, person, delay):
        await asyncio.sleep(delay)
        start = host.now()
        with pytest.raises(Refusal, match="not_saved"):
            await arbiter.submit(person, do.AutoPass(True))
        return host.now() - start

    async with hosting(postgres.new_database()) as host:
        arbiters = [await seated(host, *PEOPLE) for _ in range(3)]
        postgres.stop()
        try:
            waits = await asyncio.gather(
                *(tap(it, person, 0.7 * seat) for it in arbiters for seat, person in enumerate(PEOPLE))
            )
            assert max(waits) == pytest.approx(RECONNECT_WAIT)
            await asyncio.sleep(20)
            late = asyncio.create_task(arbiters[0].submit("ann", do.Pause(True)))
            await asyncio.sleep(RECONNECT_WAIT - 1)
        finally:
            postgres.start()
        await late
        assert arbiters[0].view(None).paused
        assert host.store.fault is None


async def test_a_past_game_keeps_its_phoenix_option():
    async with hosting(None) as host:
        await play_out(await seated(host, "ann", target=1, high_phoenix=True))
        (game,) = await host.store.read(history.games_of, "ann", 9)
        assert game.rules.high_phoenix
