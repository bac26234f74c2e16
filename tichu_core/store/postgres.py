"""The store in PostgreSQL. An advisory lock picks the process that runs the tables; others stand by."""

import contextlib
import secrets
from collections.abc import Callable, Iterable
from typing import TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tichu_core.store.database import Row, Sql, StoreDamaged, StoreError, StoreLost, StoreUnreachable, first

T = TypeVar("T")

_LOCK = 0x5449434855
# The server drops a dead machine's connection, and with it the lock, in about six seconds.
_SESSION = (
    "SET synchronous_commit = on; SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1;"
    "SET tcp_keepalives_count = 3; SET tcp_user_timeout = 6000"
)


class Postgres:
    blob = "BYTEA"
    in_memory = False

    def __init__(self, url: str) -> None:
        self._url = url
        self._lease: str | None = None
        try:
            parts = conninfo_to_dict(url)
        except psycopg.Error:
            # Its message would quote the password.
            raise StoreError("--database must be like postgresql://USER:PASSWORD@HOST/NAME.") from None
        self.name = f"the database {parts.get('dbname', '')} at {parts.get('host', 'localhost')}"
        try:
            self._connection = self._connect()
        except psycopg.Error as error:
            raise StoreError(f"Cannot reach {self.name}: {_cause(error)}. Check --database.") from None

    def transact(self, work: Callable[[Sql], T], *, writing: bool) -> T:
        try:
            with self._connection.transaction():
                if not writing:
                    self._sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                return work(self._sql)
        except (psycopg.errors.DataCorrupted, psycopg.errors.IndexCorrupted) as error:
            raise StoreDamaged(
                f"PostgreSQL reports damage in {self.name} ({_cause(error)}). "
                "Run `tichu restore` on a new database, with the last backup."
            ) from None
        except psycopg.Error as error:
            kind = StoreUnreachable if self._connection.closed else StoreError
            raise kind(f"Cannot use {self.name}: {_cause(error)}.") from None

    def another(self) -> "Postgres":
        return Postgres(self._url)

    def reconnect(self) -> None:
        """The lock went with the old connection, and a standby may have run the tables since."""
        try:
            self._connection = self._connect()
            if self._lease is None:
                return
            locked = first(self._sql("SELECT pg_try_advisory_lock(?)", _LOCK))
            if first(self._sql("SELECT holder FROM lease")) != self._lease:
                self._connection.close()
                raise StoreLost(f"Another process has taken over {self.name}.")
            if not locked:
                raise psycopg.OperationalError("the lock is still held")
        except psycopg.Error as error:
            self._connection.close()
            raise StoreUnreachable(f"Cannot use {self.name}: {_cause(error)}.") from None

    def check(self) -> None:
        """The server checks each page as it reads it."""

    def scrub(self) -> None:
        """The server's own vacuum does that."""

    def claim(self) -> bool:
        lease = secrets.token_hex(8)

        def work(sql: Sql) -> bool:
            if not first(sql("SELECT pg_try_advisory_lock(?)", _LOCK)):
                return False
            sql("CREATE TABLE IF NOT EXISTS lease (holder TEXT NOT NULL)")
            sql("DELETE FROM lease")
            sql("INSERT INTO lease VALUES (?)", lease)
            return True

        with contextlib.suppress(StoreUnreachable):
            if self._connection.closed:
                self.reconnect()
            self._lease = lease if self.transact(work, writing=True) else None
        return self._lease is not None

    def has_table(self, sql: Sql, name: str) -> bool:
        return first(sql("SELECT to_regclass(?)", name)) is not None

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> psycopg.Connection[Row]:
        connection: psycopg.Connection[Row] = psycopg.connect(
            self._url, autocommit=True, connect_timeout=4, tcp_user_timeout=6000
        )
        connection.execute(_SESSION)
        return connection

    def _sql(self, statement: str, *values: object) -> Iterable[Row]:
        cursor = self._connection.execute(statement.replace("?", "%s").encode(), values or None)
        return cursor if cursor.description else ()


def _cause(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0].rpartition("failed: ")[2].rstrip(".")
