"""Builds a sound SQLite store from all that can be read in a damaged one."""

import contextlib
import mmap
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

from filelock import FileLock
from msgspec import DecodeError, Struct

from tichu_core.records.packing import Damaged
from tichu_core.rules.refusal import Refusal
from tichu_core.store import sqlite_pages, tables
from tichu_core.store.database import Sql, StoreError, first, insert
from tichu_core.store.migrations import schema
from tichu_core.store.migrations.table import unpack_table
from tichu_core.store.sqlite import FILE_NAME, LOCK_NAME, Sqlite, acquire, copy_files
from tichu_core.store.sqlite_pages import Value
from tichu_core.table.attendance import rewind
from tichu_core.table.state import Table
from tichu_core.table.step import step

# A page does not say whose rows it holds, but no two tables have the same columns: text, number or bytes.
_LETTERS: dict[object, str] = {str: "t", int: "n", float: "n", bytes: "b", "TEXT": "t", "BLOB": "b"}


class Salvaged(Struct, frozen=True):
    tables: int  # the open ones that can go on
    replayed: int  # those of them that were rebuilt from their logs
    lost: int
    games: int
    original: Path  # where the damaged files are kept


def salvage(directory: Path, role_of: Callable[[Table], str]) -> Salvaged:
    """Replaces the store, keeping the old one. `role_of` is asked about a table whose own row is gone."""
    lock = FileLock(directory / LOCK_NAME)
    acquire(lock, str(directory / FILE_NAME))
    try:
        with tempfile.TemporaryDirectory(dir=directory) as scratch:
            counts = _rebuild(copy_files(directory, Path(scratch)), Path(scratch, "new"), role_of)
            original = next(it for n in count(1) if not (it := directory / f"damaged-{n}").exists())
            original.mkdir(mode=0o700)
            copy_files(directory, original)
            for suffix in ("-wal", "-shm"):
                (directory / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)
            Path(scratch, "new", FILE_NAME).replace(directory / FILE_NAME)
    except OSError as error:
        raise StoreError(f"Cannot salvage the store in {directory}: {error.strerror}.") from error
    finally:
        lock.release()
    return Salvaged(*counts, original)


def _rebuild(damaged: Path, directory: Path, role_of: Callable[[Table], str]) -> tuple[int, int, int, int]:
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(damaged)) as connection:
        connection.execute("PRAGMA writable_schema=ON")  # which lets it get past a schema it cannot read
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        newest = first(connection.execute("SELECT version FROM format"))
        if isinstance(newest, int) and newest > len(schema.MIGRATIONS):
            raise StoreError(f"A newer tichu wrote this store (format {newest}). Upgrade tichu.")
    if not damaged.stat().st_size:
        raise StoreError("The store's file is empty. `tichu restore` fills a new one from a backup.")

    with (
        contextlib.closing(Sqlite(directory)) as database,
        damaged.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pages,
    ):
        version = _format_of(pages)
        schema.migrate(database, to=version)
        database.transact(lambda sql: _copy_rows(sql, pages, shapes(version)), writing=True)
        schema.migrate(database)
        return database.transact(
            lambda sql: (*_mend_tables(sql, role_of), first(sql("SELECT COUNT(*) FROM games"))), writing=True
        )


def shapes(version: int) -> dict[str, str]:
    """The tables of a format, by the letters of their columns."""
    layout = schema.layout(version)
    return {"".join(_LETTERS.get(it, "n") for it in layout[name].values()): name for name in layout}


def _shape(row: tuple[Value, ...]) -> str:
    return "".join(_LETTERS.get(type(value), "?") for value in row)


def _format_of(pages: mmap.mmap) -> int:
    """The one that the store names or, if that row is lost, the latest of those that fit the most rows."""
    versions, found = range(len(schema.MIGRATIONS), 0, -1), Counter[str]()
    for row in sqlite_pages.rows(pages):
        found[_shape(row)] += 1
        if len(row) == 1 and isinstance(row[0], int) and row[0] in versions:
            return row[0]
    fitting = {it: sum(found[shape] for shape in shapes(it)) for it in versions}
    if not any(fitting.values()):
        raise StoreError("Nothing in the store's file can be read. It is left as it was.")
    return max(versions, key=fitting.__getitem__)


def _copy_rows(sql: Sql, pages: mmap.mmap, names: dict[str, str]) -> None:
    for row in sqlite_pages.rows(pages):
        if name := names.get(_shape(row)):
            insert(sql, name, row)


def _mend_tables(sql: Sql, role_of: Callable[[Table], str]) -> tuple[int, int, int]:
    """Every log begins afresh, since any of them may have a gap."""
    sound = replayed = lost = 0
    for (id,) in list(sql("SELECT id FROM tables UNION SELECT table_id FROM log")):
        role, state = next(iter(sql("SELECT role, state FROM tables WHERE id = ?", id)), ("", b""))
        table = None
        with contextlib.suppress(Damaged):
            table = unpack_table(state)
        from_log = table is None
        if (table := table or _replay(sql, id)) is None:
            tables.drop(sql, id)
            lost += 1
            continue
        role = role or role_of(table)
        now = max(tables.clock(sql, role), table.since)
        tables.set_clock(sql, role, now)
        tables.put(sql, role, rewind(table, now), now)
        sound += not table.closed
        replayed += from_log and not table.closed
    return sound, replayed, lost


def _replay(sql: Sql, id: str) -> Table | None:
    try:
        table, log = tables.read_log(sql, id)
        for logged in log:
            table, _ = step(table, logged.entry)
    except (ValueError, DecodeError, Refusal):
        return None
    return table if table.seq == first(sql("SELECT MAX(seq) FROM log WHERE table_id = ?", id)) else None
