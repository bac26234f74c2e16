"""What has been ended, deleted, voided, moved or forgotten, so that no restore undoes it.

A marker names its subject only by a keyed hash.
"""

import hmac
import os
from collections.abc import Callable
from typing import Literal, TypeAlias

from tichu_core.store import secrets
from tichu_core.store.database import Sql

Kind: TypeAlias = Literal["table", "event", "note", "voided", "moved", "person", "try"]
Since: TypeAlias = Callable[[Kind, str], str | None]

_PURPOSE = "markers"


def leave(sql: Sql, kind: Kind, subject: str, value: str = "gone") -> None:
    """Each has a stamp of its own, as the same subject can come back and go again."""
    sql(
        "INSERT INTO markers VALUES (?, ?, ?) ON CONFLICT (hash) "
        "DO UPDATE SET stamp = excluded.stamp, value = excluded.value",
        *(_hash(secrets.own(sql, _PURPOSE), kind, subject), os.urandom(6).hex(), value),
    )


def has(sql: Sql, kind: Kind, subject: str) -> bool:
    hashes = [_hash(key, kind, subject) for key in secrets.valid(sql, _PURPOSE)]
    return any(list(sql("SELECT 1 FROM markers WHERE hash = ?", it)) for it in hashes)


def since(sql: Sql, backup: Sql) -> Since:
    """Finds the value of a subject's marker, if the store has one that the backup has not."""
    known, keys = {stamp for (stamp,) in backup("SELECT stamp FROM markers")}, secrets.valid(sql, _PURPOSE)
    new = {hash: value for hash, stamp, value in sql("SELECT * FROM markers") if stamp not in known}
    return lambda kind, subject: next(filter(None, (new.get(_hash(it, kind, subject)) for it in keys)), None)


def _hash(key: bytes, kind: Kind, subject: str) -> str:
    return hmac.digest(key, f"{kind} {subject}".encode(), "sha256")[:12].hex()
