"""The law: restoring an earlier backup changes nothing that the store has decided, and adds all it lacks."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from tests.stored.samples import SAMPLES, laid_out, restored, sample
from tests.tables import PEOPLE, play_out
from tests.tichu_core.store.living import PERSONS, Living, everything, figures, last_move
from tichu_core.club.tournament import Tournament
from tichu_core.host import forgetting
from tichu_core.host.host import Host
from tichu_core.host.upkeep import Upkeep
from tichu_core.store import events, ratings, statistics, tables
from tichu_core.store.backup import backup
from tichu_core.store.restore import restore
from tichu_core.table import commands as do
from tichu_core.table.state import Closing


def hosting(place=None):
    return Host.open(place, "telegram", chance=Random(1))


async def check_nothing_changes(place, seed, tmp_path):
    async with hosting(place) as host:
        living, files = Living(host, seed), [tmp_path / f"backup-{it}" for it in range(4)]
        for file in files:
            await living.live(8)
            await host.store.long_read(backup, file)
        await living.live(12)
        before = await host.store.read(everything)
        for file in living.chance.sample(files, len(files)):
            await restore(host.store, file)
            assert await host.store.read(everything) == before, (file.name, living.done)


@pytest.mark.parametrize("seed", range(12))
async def test_no_earlier_backup_changes_a_store_that_lacks_nothing(seed, tmp_path):
    await check_nothing_changes(None, seed, tmp_path)


async def test_it_holds_on_each_kind_of_database(place, tmp_path_factory):
    await check_nothing_changes(place, 99, tmp_path_factory.mktemp("backups"))


@pytest.mark.parametrize("seed", range(8))
async def test_what_damage_took_comes_back_as_the_store_had_left_it(seed, tmp_path):
    def damage(sql):
        for name, key in (("games", "id"), ("results", "game_id")):
            for id in living.chance.sample(games, len(games) // 2):
                sql(f"DELETE FROM {name} WHERE {key} = ?", id)
        sql("DELETE FROM events")
        for (id,) in list(sql("SELECT id FROM tables")):
            tables.drop(sql, id)

    async def seen():
        read = host.store.read
        kept = [(it.id, it.home, it.signups) for it in await read(events.kept)]
        listed = {(it.id, it.home, it.status) for it in await host.tables()}
        current = await read(events.current, Tournament)
        return await read(figures, living.groups), kept, listed, {*current}

    async with hosting() as host:
        await (living := Living(host, seed)).live(25)
        await host.store.read(backup, tmp_path / "backup")
        games = list(living.games)
        await living.live(8, among=["close", "void", "move", "forget", "end"])
        before = await seen()
        await host.store.write(damage)
        await restore(host.store, tmp_path / "backup")
        assert await seen() == before, living.done


@pytest.mark.parametrize("seed", range(6))
async def test_after_a_lost_disk_the_figures_are_those_of_a_store_that_lost_nothing(seed, tmp_path):
    async with hosting() as whole, hosting() as new:
        await (before := Living(whole, seed)).live(20)
        await whole.store.read(backup, tmp_path / "backup")
        for host in (whole, new):
            since = Living(host, 100 + seed)
            since.groups = list(before.groups)
            await since.live(8, among=["play", "play", "forfeit", "move"])
        await restore(new.store, tmp_path / "backup")
        assert await new.store.read(figures, since.groups) == await whole.store.read(figures, since.groups)


async def test_one_who_is_forgotten_on_a_new_disk_is_not_brought_back_and_may_play_again(tmp_path):
    async with hosting() as old, hosting() as new:
        await (living := Living(old, 3)).live(30, among=["play", "start", "event", "note"])
        await old.store.read(backup, tmp_path / "backup")
        await Living(new, 4).forget("", "ann")
        await restore(new.store, tmp_path / "backup")
        rows = repr([await new.store.read(it) for it in (everything, events.kept)])
        rows += repr([(await new.table(it.id)).export() for it in await new.tables()])
        assert "'Bo'" in rows and "'ann" not in rows and "'Ann'" not in rows
        for person in PERSONS[1:]:
            was, now = [await it.store.read(statistics.career, person) for it in (old, new)]
            assert (was.games, was.wins) == (now.games, now.wins)

        await play_out(await last_move(new, "again", PEOPLE, living.groups[0]))
        await restore(new.store, tmp_path / "backup")
        assert (await new.store.read(statistics.career, "ann")).games == 1


@pytest.mark.parametrize("name", ["release_1/bot", "release_2/bot", "release_3/bot"])
async def test_an_old_backup_changes_nothing_in_the_store_that_was_upgraded_from_it(name, tmp_path):
    async with Host.open(laid_out(name, tmp_path), "telegram", start=False) as host:
        await forgetting.forget(host, "tg:1002")
        before = await host.store.read(everything)
        await restore(host.store, SAMPLES / f"{name}-backup.gz")
        after = await host.store.read(everything)
        # Upgrading the backup's copy turns its lifted bans into markers, under a key of their own.
        assert {it for it in before if before[it] != after[it]} <= {"markers", "secrets"}
        assert before["markers"] <= after["markers"] and before["secrets"] <= after["secrets"]


async def test_old_ratings_and_careers_are_what_a_new_disks_games_are_added_to(place):
    old = sample("release_2/bot")
    people = [it["person"] for it in old["ratings"][:4]]
    async with hosting(place) as host:
        await play_out(await last_move(host, "new", people, old["club"]))
    async with Host.open(await restored("release_2/bot", place), "telegram", start=False) as host:
        top = {it.person: it for it in await host.store.read(ratings.top, old["club"], 9)}
        for seat, was in enumerate(old["ratings"][:4]):
            now, career = top[was["person"]], await host.store.read(statistics.career, was["person"])
            assert (now.games, now.wins) == (was["games"] + 1, was["wins"] + (seat % 2 == 0))
            assert (now.mu > was["mu"]) == (seat % 2 == 0)
            assert career.games == old["careers"][was["person"]]["games"] + 1


async def test_a_closed_table_stays_closed_though_its_row_was_lost(tmp_path):
    async with hosting() as host:
        arbiter = await last_move(host, "t", PEOPLE)
        await host.store.read(backup, tmp_path / "backup")
        await arbiter.order(do.Close(Closing.OPERATOR))
        await host.store.write(tables.drop, "t")
        assert (await restore(host.store, tmp_path / "backup")).added["tables"] == 0


async def test_waits_go_on_by_the_new_disks_clock(tmp_path):
    async with hosting() as new:
        await asyncio.sleep(50)
        await Upkeep(new, 365).once()
        async with Host.open(laid_out("release_2/bot", tmp_path), "telegram", start=False) as old:
            (was,) = (await old.store.read(events.current, Tournament)).values()
            left = was.undecided[-1].deadline - old.now()
        await restore(new.store, SAMPLES / "release_2/bot-backup.gz")
        (now,) = (await new.store.read(events.current, Tournament)).values()
        assert now.undecided[-1].deadline - new.now() == pytest.approx(left, abs=60)
        assert replace(now, matches=()) == replace(was, matches=())
