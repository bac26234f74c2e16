"""One zeroed page in a store of 20 tables: it is noticed, and `tichu admin salvage` is the way out."""

import asyncio
import json
import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing
from random import Random

import pytest

from tests import simulated_time
from tests.tables import PEOPLE, play_out, seated
from tests.tichu_cli.test_operation import get
from tichu_cli.bot.operation import operated
from tichu_cli.main import main
from tichu_core.host.host import Host
from tichu_core.store import tables
from tichu_core.store.database import StoreError
from tichu_core.store.salvage import salvage

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    directory = tmp_path_factory.mktemp("sound")

    async def fill():
        async with Host.open(directory, "telegram", chance=Random(1)) as host:
            await play_out(await seated(host, *PEOPLE, target=1, club="tg:-5"))
            for moves in range(19):
                await play_out(await seated(host, *PEOPLE, club="tg:-5"), moves=moves)

    simulated_time.run(fill())
    return directory


def states(directory):
    with closing(sqlite3.connect(directory / "tichu.db")) as database:
        ids = [id for (id,) in database.execute("SELECT id FROM tables")]
        loaded = [tables.load(lambda query, *it: database.execute(query, it), "telegram", id) for id in ids]
    return {it.id: (it.seq, it.seats, it.game) for it in loaded}


def damaged_copy(sound, directory, name, level):
    """Zeroes the top page of a table or an index, or the last page below that."""
    shutil.copytree(sound, directory, dirs_exist_ok=True)
    with closing(sqlite3.connect(directory / "tichu.db")) as database:
        found = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    page, data = found[0] if found else 1, bytearray((directory / "tichu.db").read_bytes())
    if level == "leaf":
        assert data[(page - 1) * PAGE] == 5
        page = int.from_bytes(data[(page - 1) * PAGE + 8 :][:4])
    data[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    (directory / "tichu.db").write_bytes(data)


def tichu(capsys, *arguments):
    try:
        status = main([*map(str, arguments), "--json"])
    except SystemExit as ended:
        status = ended.code
    return status or 0, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def store_faults(capsys, directory):
    _, checks = tichu(capsys, "doctor", "--data", directory, "--bind", "127.0.0.1")
    return [it["text"] for it in checks if it["check"] == "store" and not it["ok"]]


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("log", "leaf"),
        ("log", "top"),
        ("tables", "leaf"),
        ("tables", "top"),
        ("tables_by_code", "top"),
        ("the schema", "top"),
    ],
)
def test_the_doctor_names_the_way_out_and_it_saves_every_table(sound, name, level, tmp_path, capsys):
    damaged_copy(sound, tmp_path, name, level)
    before = (tmp_path / "tichu.db").read_bytes()
    (fault,) = store_faults(capsys, tmp_path)
    assert "tichu admin salvage" in fault
    status, (report,) = tichu(capsys, "admin", "salvage", "--data", tmp_path)
    assert (status, report["tables"], report["lost"], report["games"]) == (0, 20, 0, 1)
    assert bool(report["replayed"]) == ((name, level) == ("tables", "leaf"))
    assert (tmp_path / "damaged-1" / "tichu.db").read_bytes() == before
    assert store_faults(capsys, tmp_path) == []
    assert states(tmp_path) == states(sound)


async def test_health_notices_before_anyone_moves_and_games_go_on_after_a_salvage(
    sound, tmp_path, unused_tcp_port
):
    damaged_copy(sound, tmp_path, "log", "leaf")
    settings = Namespace(metrics=("127.0.0.1", unused_tcp_port), keep_days=365)
    async with Host.open(tmp_path, "telegram", start=False) as host, operated(host, settings):
        await asyncio.sleep(90)
        status, text = await get(unused_tcp_port, "/health")
        assert (status, "tichu admin salvage" in text) == (503, True)
        with pytest.raises(StoreError, match="Another tichu"):
            salvage(tmp_path, lambda _: "telegram")
    salvage(tmp_path, lambda _: "telegram")
    async with Host.open(tmp_path, "telegram") as host, operated(host, settings):
        for listing in await host.tables(person="ann"):
            await play_out(await host.table(listing.id), moves=2)
        assert len(await host.tables(person="ann")) == 20
        assert (await get(unused_tcp_port, "/health"))[0] == 200


def test_salvage_leaves_a_file_that_is_no_store_as_it_was(tmp_path):
    (tmp_path / "tichu.db").write_text("a shopping list\n" * 999)
    with pytest.raises(StoreError, match="Nothing"):
        salvage(tmp_path, lambda _: "telegram")
    assert (tmp_path / "tichu.db").read_text() == "a shopping list\n" * 999
