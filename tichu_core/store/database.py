"""What the store needs of a database. Its SQL is written once, in what SQLite and PostgreSQL share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Row: TypeAlias = Sequence[Any]


class StoreError(Exception):
    """The store cannot be opened, read or written. The message is one line that names the cause."""


class StoreLost(StoreError):
    """Another process has taken the store over, so this one must stop."""


class StoreDamaged(StoreError):
    """The database's own files are corrupt. The message names the way out."""


class StoreUnreachable(StoreError):
    """The connection to the database is broken, until `Database.reconnect` succeeds."""


class Sql(Protocol):
    def __call__(self, statement: str, *values: object) -> Iterable[Row]:
        """Runs a statement whose values are marked `?`."""


class Database(Protocol):
    name: str  # for messages; holds no password
    in_memory: bool
    blob: str  # the type of a column of bytes

    def transact(self, work: Callable[[Sql], T], *, writing: bool) -> T:
        """Runs `work` on one consistent state, and returns once its writes are durable.

        It may be run twice where a connection broke, so it must be safe to repeat. Raises `StoreError`.
        """

    def another(self) -> "Database":
        """A second connection, for a long read on another thread. One in memory has none."""

    def reconnect(self) -> None:
        """Makes one attempt. Raises `StoreUnreachable` or `StoreLost`."""

    def check(self) -> None:
        """Raises `StoreDamaged` if the files are corrupt. It may run on any thread, beside `transact`."""

    def scrub(self) -> None:
        """Clears what has been deleted out of the files."""

    def claim(self) -> bool:
        """Makes this the one process that runs the store's tables. False: try again later."""

    def has_table(self, sql: Sql, name: str) -> bool: ...

    def close(self) -> None: ...


def first(rows: Iterable[Row]) -> Any:
    """The first value of the first row, or None."""
    found = list(rows)
    return found[0][0] if found else None


def insert(sql: Sql, table: str, row: Row) -> bool:
    """Adds a whole row, unless the table has one with its key. Says whether it did."""
    marks = ", ".join("?" * len(row))
    return bool(list(sql(f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT DO NOTHING RETURNING 1", *row)))
