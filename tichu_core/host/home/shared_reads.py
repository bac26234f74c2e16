"""Long reads that many visitors want, made once for all of them."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from tichu_core.host.host import Host
from tichu_core.store.database import StoreError

T = TypeVar("T")

# A result is kept for so many times as long as it took to read. So a small club's pages are always new,
# and no crowd can keep the store busy with a large club's.
_KEPT_FOR, _LONGEST = 200, 30.0  # times; seconds
_QUICK = 0.01  # seconds, under which a result is not kept at all
_RESULTS = 256


@dataclass
class _Read:
    task: "asyncio.Task[Any]"
    good_until: float = float("inf")


class SharedReads:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._reads: LRUCache[Hashable, _Read] = LRUCache(_RESULTS)
        # For each kind of read, so that a crowd that wants a slow one leaves room for the others.
        self._turns: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def __call__(self, work: Callable[..., T], *given: Hashable) -> T:
        key, now = (work, given), asyncio.get_running_loop().time()
        if (read := self._reads.get(key)) is None or read.good_until <= now:
            read = self._reads[key] = _Read(self._host.spawn(self._read(work, given)))
        found = await asyncio.shield(read.task)  # one who goes away must not stop it for the others
        if isinstance(found, StoreError):
            raise found
        return cast(T, found)

    async def _read(self, work: Callable[..., T], given: tuple[Hashable, ...]) -> T | StoreError:
        clock, kept_for = asyncio.get_running_loop().time, 0.0
        try:
            async with self._turns[work]:
                began = clock()
                found = await self._host.store.long_read(work, *given)
            kept_for = min(_LONGEST, _KEPT_FOR * took) if (took := clock() - began) > _QUICK else 0
            return found
        except StoreError as error:
            return error
        finally:
            if read := self._reads.get((work, given)):
                read.good_until = clock() + kept_for
