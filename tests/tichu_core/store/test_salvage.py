"""Salvage knows a row only by its columns' types, so it is held against the schema."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.stored.samples import laid_out
from tests.tichu_core.store.living import Living, everything
from tichu_core.host.host import Host
from tichu_core.store.migrations import schema
from tichu_core.store.salvage import salvage, shapes
from tichu_core.store.store import Store

_BEGUN_AFRESH = ("tables", "log", "clocks", "mentions")  # as every table's waits and log are


async def rows(directory):
    store = await Store.open(directory)
    found = await store.read(everything)
    await store.close()
    return found


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_no_two_tables_look_alike(version):
    assert sorted(shapes(version).values()) == sorted(schema.layout(version))
    assert not {"n", "tt"} & set(shapes(version))  # the shapes of the derived tables


async def test_every_row_of_every_table_is_salvaged(tmp_path):
    async with Host.open(
        laid_out("release_2/bot", tmp_path), "telegram", chance=Random(1), start=False
    ) as host:
        await Living(host, 1).live(40)
    before = await rows(tmp_path)
    with closing(sqlite3.connect(tmp_path / "tichu.db")) as database:
        names = {it for (it,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert {name for name, it in before.items() if it} == names, "give the new table a row in this test"
    salvage(tmp_path, lambda _: "telegram")
    after = await rows(tmp_path)
    assert {it[0] for it in after["tables"]} == {it[0] for it in before["tables"]}
    for name in names.difference(_BEGUN_AFRESH, ["markers"]):
        assert after[name] == before[name], name
    assert {it[::2] for it in after["markers"]} == {it[::2] for it in before["markers"]}


@pytest.mark.parametrize("format_lost", [False, True])
@pytest.mark.parametrize("name", ["release_1/bot", "release_2/bot", "release_3/bot"])
async def test_an_older_formats_store_is_salvaged_as_it_would_be_upgraded(name, format_lost, tmp_path):
    upgraded, damaged = await rows(laid_out(name, tmp_path / "sound")), laid_out(name, tmp_path / "damaged")
    if format_lost:
        with closing(sqlite3.connect(damaged / "tichu.db")) as database, database:
            database.execute("DELETE FROM format")
    salvage(damaged, lambda _: "telegram")
    after = await rows(damaged)
    for table in ("games", "results", "opening_careers", "opening_ratings", "notes", "seats"):
        assert after[table] == upgraded[table], table
    assert {it[-1] for it in after["events"]} == {it[-1] for it in upgraded["events"]}
