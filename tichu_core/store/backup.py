"""Copies a store to a file that either kind of database can take back, and reads such a file.

The file is gzip around a stream of msgpack: a heading, then `[table, row]` for each row.
"""

import gzip
import os
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack

from tichu_core.records.packing import FORMAT
from tichu_core.store.database import Sql, StoreError, first
from tichu_core.store.migrations import schema

MAX_ROW = 16 << 20  # bytes
_MARK = "tichu backup"


def backup(sql: Sql, path: Path) -> Counter[str]:
    """Writes the file whole or not at all, readable by its owner alone. Returns the rows by table.

    It has the format of the store, so the release that wrote the store can take it back.
    """
    counts: Counter[str] = Counter()
    version = first(sql("SELECT version FROM format"))
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as raw:
                with gzip.open(raw, "wb", compresslevel=1) as file:
                    file.write(msgpack.packb([_MARK, version]))
                    for table, columns in _columns(version).items():
                        for row in sql(f"SELECT {', '.join(columns)} FROM {table}"):
                            file.write(msgpack.packb([table, row]))
                            counts[table] += 1
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
    return counts


def rows(path: Path) -> Iterator[tuple[str, list[Any]]]:
    """Each row with its table's name. The first is that of `format`. Raises `StoreError`."""
    try:
        with gzip.open(path) as file:
            stream = msgpack.Unpacker(file, max_buffer_size=MAX_ROW, max_array_len=32, max_map_len=0)
            match next(stream, None):
                case [str(mark), int(version)] if mark == _MARK and version > FORMAT:
                    raise StoreError(f"A newer tichu wrote {path} (format {version}). Upgrade tichu.")
                case [str(mark), int(version)] if mark == _MARK and version > 0:
                    yield "format", [version]
                case _:
                    raise ValueError("it does not begin like one")
            columns = _columns(version)
            for item in stream:
                match item:
                    case [str(table), list(row)] if len(row) == len(columns.get(table, ())) > 0:
                        yield table, row
                    case _:
                        raise ValueError("a row has the wrong shape")
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, msgpack.UnpackException) as error:
        raise StoreError(f"{path} is not a whole tichu backup. Nothing was restored.") from error
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def _columns(version: int) -> dict[str, list[str]]:
    """Every table of the schema, but for what a table's state gives anew."""
    found = {name: list(columns) for name, columns in schema.layout(version).items() if name != "log"}
    return found | {"tables": ["role", "state"]}
