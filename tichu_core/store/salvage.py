"""Builds a sound SQLite store from all that can be read in a damaged one."""

import contextlib
import mmap
import sqlite3
import tempfile
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from filelock import FileLock
from msgspec import DecodeError, Struct

from tichu_core.records.packing import Damaged
from tichu_core.rules.refusal import Refusal
from tichu_core.store import sqlite_pages, tables
from tichu_core.store.database import Sql, StoreError, first
from tichu_core.store.migrations import schema
from tichu_core.store.migrations.table import unpack_table
from tichu_core.store.sqlite import FILE_NAME, LOCK_NAME, Sqlite, acquire, copy_files
from tichu_core.store.sqlite_pages import Value
from tichu_core.table.attendance import rewind
from tichu_core.table.state import Table
from tichu_core.table.step import step

# A page does not say whose rows it holds, but no two tables have the same columns: text, number or bytes.
_SHAPES = {
    "tttttttnnnb": "tables",
    "tnb": "log",
    "tn": "clocks",
    "ttb": "notes",
    "ttnb": "games",
    "ttn": "results",
    "tb": "careers",
    "tttnnnn": "ratings",
    "tttt" + "n" * 13: "outcomes",
}
_LETTERS: dict[type, str] = {str: "t", int: "n", float: "n", bytes: "b"}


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

    def work(sql: Sql) -> tuple[int, int, int, int]:
        with damaged.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pages:
            if not _copy_rows(sql, sqlite_pages.rows(pages)):
                raise StoreError("Nothing in the store's file can be read. It is left as it was.")
        counts = _mend_tables(sql, role_of)
        schema.derive(sql)
        return *counts, first(sql("SELECT COUNT(*) FROM games"))

    with contextlib.closing(Sqlite(directory)) as database:
        schema.migrate(database)
        return database.transact(work, writing=True)


def _copy_rows(sql: Sql, rows: Iterable[tuple[Value, ...]]) -> int:
    copied = 0
    for row in rows:
        if name := _SHAPES.get("".join(_LETTERS.get(type(value), "?") for value in row)):
            sql(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING", *row)
            copied += 1
    return copied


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
            tables.discard(sql, id)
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
