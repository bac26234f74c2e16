"""Copies a store to a file that either kind of database can take back.

The file is gzip around a stream of msgpack: a heading, then `[table, row]` for each row.
"""

import contextlib
import gzip
import os
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack
from msgspec import Struct

from tichu_core.records.packing import Damaged
from tichu_core.store import history, orders, outcomes, tables
from tichu_core.store.database import Sql, StoreError, first
from tichu_core.store.key_value import get_value
from tichu_core.store.migrations import schema
from tichu_core.store.migrations.table import unpack_table
from tichu_core.table.attendance import rewind
from tichu_core.table.state import Status, Table

FORMAT = 3
MAX_ROW = 16 << 20  # bytes
_MARK = "tichu backup"
_COLUMNS = {
    "clocks": ("role", "seconds"),
    "tables": ("role", "state"),
    "games": ("id", "home", "ended", "game"),
    "results": ("game_id", "person", "ended"),
    "careers": ("person", "career"),
    "ratings": ("club", "person", "name", "mu", "sigma", "games", "wins"),
    "notes": ("space", "key", "value"),
    "outcomes": outcomes.COLUMNS,
}
_SINCE = {"outcomes": 2}  # the format that brought each table, if not the first


class Restored(Struct):
    added: Counter[str]  # rows by table, and under `tables.DAMAGED` the tables that could not be read
    bans: list[str] = []  # the people whom it has banned
    lifted: list[str] = []  # those whose ban it has left out, as that was lifted since


def backup(sql: Sql, path: Path) -> Counter[str]:
    """Writes the file whole or not at all, readable by its owner alone. Returns the rows by table.

    It has the format of the store, so the release that wrote the store can take it back.
    """
    counts: Counter[str] = Counter()
    version = min(FORMAT, first(sql("SELECT version FROM format")))
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as raw:
                with gzip.open(raw, "wb", compresslevel=1) as file:
                    file.write(msgpack.packb([_MARK, version]))
                    for table, columns in _COLUMNS.items():
                        if _SINCE.get(table, 1) > version:
                            continue
                        for row in sql(f"SELECT {', '.join(columns)} FROM {table}"):
                            file.write(msgpack.packb([table, row]))
                            counts[table] += 1
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
    return counts


def restore(sql: Sql, path: Path) -> Restored:
    """Adds what the store lacks, and replaces only damaged tables."""
    restored = Restored(Counter())
    for table, row in _rows(path):
        space = row[0] if table == "notes" else None
        if table == "tables":
            try:
                restored.added[table] += _restore_table(sql, row[0], unpack_table(row[1]))
            except Damaged:
                restored.added[tables.DAMAGED] += 1
        elif space == orders.BANS and get_value(sql, orders.LIFTED, row[1], bool):
            restored.lifted.append(row[1])
        elif space == orders.BANS and not get_value(sql, orders.BANS, row[1], bool):
            orders.set_banned(sql, row[1], True)
            restored.bans.append(row[1])
        elif space != orders.LIFTED or not get_value(sql, orders.BANS, row[1], bool):
            marks = ", ".join("?" * len(row))
            added = sql(f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT DO NOTHING RETURNING 1", *row)
            restored.added[table] += len(list(added))
    schema.derive(sql)
    orders.ask_rescan(sql)
    return restored


def _restore_table(sql: Sql, role: str, table: Table) -> bool:
    with contextlib.suppress(Damaged):
        if tables.load(sql, role, table.id):
            return False
    ended_since = table.status is not Status.OVER and history.past_game(sql, history.game_id(table))
    if table.closed or (ended_since and table.game):
        return False
    now = tables.clock(sql, role)
    tables.put(sql, role, rewind(table, now), now)
    return True


def _rows(path: Path) -> Iterator[tuple[str, list[Any]]]:
    try:
        with gzip.open(path) as file:
            stream = msgpack.Unpacker(file, max_buffer_size=MAX_ROW, max_array_len=32, max_map_len=0)
            match next(stream, None):
                case [str(mark), int(version)] if mark == _MARK and version > FORMAT:
                    raise StoreError(f"A newer tichu wrote {path} (format {version}). Upgrade tichu.")
                case heading if heading not in [[_MARK, it] for it in range(1, FORMAT + 1)]:
                    raise ValueError("it does not begin like one")
            for item in stream:
                match item:
                    case [str(table), list(row)] if len(row) == len(_COLUMNS.get(table, ())) > 0:
                        yield table, row
                    case _:
                        raise ValueError("a row has the wrong shape")
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, msgpack.UnpackException) as error:
        raise StoreError(f"{path} is not a whole tichu backup ({error}). Nothing was restored.") from error
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error
