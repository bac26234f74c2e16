"""The store in an SQLite file, or in memory."""

import contextlib
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from tichu_core.store.database import Sql, StoreDamaged, StoreError, first

T = TypeVar("T")

FILE_NAME = "tichu.db"
LOCK_NAME = "tichu.lock"
# Every table waits while the file is rebuilt, so only a small one is, and for a small share of the time.
_MOST_VACUUMED, _VACUUM_SHARE = 64 << 20, 0.02
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Sqlite:
    blob = "BLOB"

    def __init__(self, directory: Path | None, read_only: bool = False) -> None:
        self.name = self._file = str(directory / FILE_NAME) if directory else ":memory:"
        self.in_memory = directory is None
        self._lock = FileLock(directory / LOCK_NAME, thread_local=False) if directory else None
        self._in_wal_mode = False
        self._next_vacuum = 0.0
        self._cleanup = contextlib.ExitStack()
        try:
            if directory and not read_only:
                directory.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not (directory / FILE_NAME).exists():
                    (directory / FILE_NAME).touch(mode=0o600)  # it holds hands in play
            try:
                self._connection = self._connect()
            except sqlite3.Error as error:
                if not (directory and read_only and _code(error) in _UNWRITABLE):
                    raise
                # SQLite reads a write-ahead log only where it may make files, so it is given a copy.
                scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
                self._file = str(copy_files(directory, scratch))
                self._connection = self._connect()
        except (OSError, sqlite3.Error) as error:
            self._cleanup.close()
            if isinstance(error, sqlite3.Error) and _code(error) in _DAMAGE:
                raise self._damaged(error) from error
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(
                f"Cannot use {self.name}: {cause}. Name a writable directory with --data."
            ) from error

    def transact(self, work: Callable[[Sql], T], *, writing: bool) -> T:
        connection = self._connection
        try:
            # Not until the first write, so that a store which is refused is left as it was.
            if writing and not self._in_wal_mode:
                connection.execute("PRAGMA journal_mode=WAL")
                self._in_wal_mode = True
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                result = work(lambda statement, *values: connection.execute(statement, values))
                connection.commit()
            finally:
                connection.rollback()
        except sqlite3.Error as error:
            raise self._error(error, "write" if writing else "read") from error
        return result

    def another(self) -> "Sqlite":
        return Sqlite(Path(self._file).parent, read_only=True)

    def reconnect(self) -> None:
        """A file is never out of reach."""

    def claim(self) -> bool:
        if self._lock:
            acquire(self._lock, self.name)
        return True

    def check(self) -> None:
        if self.in_memory:
            return
        try:
            with contextlib.closing(sqlite3.connect(self._file, timeout=10)) as connection:
                verdict = first(connection.execute("PRAGMA quick_check(1)"))
        except sqlite3.Error as error:
            raise self._error(error, "read") from error
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def scrub(self) -> None:
        """Deleted rows are overwritten, but a page that was split can keep a copy until it is rebuilt."""
        try:
            pages, size = (first(self._connection.execute(f"PRAGMA page_{it}")) for it in ("count", "size"))
            if pages * size <= _MOST_VACUUMED and (began := time.monotonic()) >= self._next_vacuum:
                self._connection.execute("VACUUM")
                self._next_vacuum = began + (time.monotonic() - began) / _VACUUM_SHARE
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        except sqlite3.Error as error:
            raise self._error(error, "write") from error

    def has_table(self, sql: Sql, name: str) -> bool:
        return first(sql("SELECT 1 FROM sqlite_master WHERE name = ?", name)) is not None

    def close(self) -> None:
        self._connection.close()
        self._cleanup.close()
        if self._lock:
            self._lock.release()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._file, timeout=10, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA synchronous=FULL")
            connection.execute("PRAGMA secure_delete=ON")
            connection.execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _error(self, error: sqlite3.Error, doing: str) -> StoreError:
        if _code(error) in _DAMAGE:
            return self._damaged(error)
        return StoreError(f"Cannot {doing} {self.name}: {error}.")

    def _damaged(self, cause: object) -> StoreDamaged:
        return StoreDamaged(
            f"{self.name} is damaged ({cause}). Stop tichu and run `tichu admin salvage`, "
            "which rebuilds the store from all that can still be read."
        )


def acquire(lock: FileLock, name: str) -> None:
    """Takes a data directory's lock, or raises `StoreError`."""
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StoreError(f"Another tichu is using {name}. Stop it, or use another --data.") from None
    except OSError as error:
        raise StoreError(f"Cannot lock {name}: {error.strerror}. Use another --data.") from error


def copy_files(source: Path, target: Path) -> Path:
    """Copies a store that nobody is writing, with its write-ahead log. Returns the copy of the main file."""
    for name in (FILE_NAME, f"{FILE_NAME}-wal"):
        if (source / name).exists():
            (target / name).touch(mode=0o600)
            shutil.copyfile(source / name, target / name)
    return target / FILE_NAME


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
