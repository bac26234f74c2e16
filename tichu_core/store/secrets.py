"""A store's secrets. For each purpose it has its own, and beside that any which a restore has brought."""

import os

from tichu_core.store.database import Sql, insert

SIZE = 32


def valid(sql: Sql, purpose: str) -> list[bytes]:
    """The store's own comes first."""
    return [it for (it,) in sql("SELECT secret FROM secrets WHERE purpose = ? ORDER BY number", purpose)]


def own(sql: Sql, purpose: str) -> bytes:
    """It is drawn when it is first wanted."""
    if not valid(sql, purpose):
        keep(sql, purpose, os.urandom(SIZE))
    return valid(sql, purpose)[0]


def keep(sql: Sql, purpose: str, secret: bytes) -> None:
    insert(sql, "secrets", (purpose, secret, len(valid(sql, purpose))))
