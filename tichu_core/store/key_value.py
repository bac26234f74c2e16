"""Small durable values that a front keeps beside the tables: settings, message ids, offsets."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec

from tichu_core.store import markers, secrets
from tichu_core.store.database import Sql, first
from tichu_core.store.store import Store

T = TypeVar("T")

_log = logging.getLogger(__name__)


class KeyValue:
    """Values by space and key. One that cannot be read is logged, and counts as absent."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaders: list[Callable[[], Awaitable[object]]] = []

    async def keep_loaded(self, load: Callable[[], Awaitable[object]]) -> None:
        """For whoever holds stored things in memory: `load` is run now, and again after each restore."""
        await load()
        self._loaders.append(load)

    async def reload(self) -> None:
        for load in self._loaders:
            await load()

    async def secrets(self, purpose: str) -> list[bytes]:
        """The store's own, and then those that restores have brought."""
        return await self._store.read(secrets.valid, purpose) or [
            await self._store.write(secrets.own, purpose)
        ]

    async def get(self, space: str, key: str, kind: type[T]) -> T | None:
        return await self._store.read(lambda sql: get_value(sql, space, key, kind))

    async def all(self, space: str, kind: type[T]) -> dict[str, T]:
        return await self._store.read(lambda sql: all_values(sql, space, kind))

    async def put(self, space: str, key: str, value: object) -> None:
        await self._store.write(put_value, space, key, value)

    async def delete(self, space: str, key: str) -> None:
        await self._store.write(delete_value, space, key)

    async def delete_prefix(self, space: str, prefix: str) -> None:
        """The prefix is a key's start, up to and with its first colon."""

        def work(sql: Sql) -> None:
            sql("DELETE FROM notes WHERE space = ? AND SUBSTR(key, 1, ?) = ?", space, len(prefix), prefix)
            markers.leave(sql, "note", f"{space} {prefix}")

        await self._store.write(work)


def get_value(sql: Sql, space: str, key: str, kind: type[T]) -> T | None:
    packed = first(sql("SELECT value FROM notes WHERE space = ? AND key = ?", space, key))
    return None if packed is None else _read(packed, space, kind)


def all_values(sql: Sql, space: str, kind: type[T]) -> dict[str, T]:
    rows = sql("SELECT key, value FROM notes WHERE space = ?", space)
    return {key: value for key, packed in rows if (value := _read(packed, space, kind)) is not None}


def delete_value(sql: Sql, space: str, key: str) -> None:
    sql("DELETE FROM notes WHERE space = ? AND key = ?", space, key)
    markers.leave(sql, "note", f"{space} {key}")


def was_deleted(since: markers.Since, space: str, key: str) -> bool:
    return any(since("note", f"{space} {it}") for it in (key, f"{key.partition(':')[0]}:"))


def put_value(sql: Sql, space: str, key: str, value: object) -> None:
    query = "INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (space, key) DO UPDATE SET value = excluded.value"
    sql(query, space, key, msgspec.msgpack.encode(value))


def _read(packed: bytes, space: str, kind: type[T]) -> T | None:
    try:
        return msgspec.msgpack.decode(packed, type=kind)
    except msgspec.DecodeError as error:
        _log.error("A note in %s is damaged: %s", space, error)
        return None
