"""Has the coach work through the stored rounds that wait for their points lost, one at a time."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable
from typing import NoReturn

from cachetools import TTLCache

from tichu_core.coach.losses import Losses, coach_id
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import JobFailed
from tichu_core.players.levels import weights_are_whole
from tichu_core.records.packing import Damaged, unpack
from tichu_core.rules.refusal import Refusal
from tichu_core.store import losses
from tichu_core.store.database import StoreError
from tichu_core.store.losses import Job, Key, Waiting
from tichu_core.store.store import Store
from tichu_core.table.played import PlayedRound
from tichu_core.table.state import Table

MOST_ASKERS = 64  # who wait for a figure at once
RETRY = 60.0  # seconds
_log = logging.getLogger(__name__)


class Judging:
    """Daily deals come first, then rounds that are asked for, and then, while `run` runs, all others."""

    def __init__(
        self, store: Store, thinker: Thinker, now: Callable[[], float], wall: Callable[[], float]
    ) -> None:
        self.listeners: list[Callable[[Waiting, Losses], None]] = []  # called once a figure is saved
        self.judged = 0
        self._store, self._thinker, self._wall = store, thinker, wall
        self._turn, self._more, self._askers = asyncio.Lock(), asyncio.Event(), 0
        self._taken_over = False
        self._failed: TTLCache[Key, None] = TTLCache(math.inf, RETRY, now)

    def wake(self) -> None:
        self._more.set()

    async def take_over(self) -> None:
        """At a start and after a restore, the store may hold another coach's figures."""
        self._taken_over = False
        self.wake()

    async def run(self) -> NoReturn:
        while True:
            self._more.clear()
            finished = False
            with contextlib.suppress(StoreError):  # which the upkeep reports
                await self.catch_up()
                finished = not self._failed
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if finished else RETRY):
                    await self._more.wait()

    async def catch_up(self, daily_only: bool = False) -> None:
        """Returns once nothing waits but what has failed."""
        if not self._taken_over:
            await self._store.write(losses.judge_again, coach_id(), self._wall())
            self._taken_over = True
        while True:
            async with self._turn:
                if not await self._judge_next(daily_only):
                    return

    async def of(self, table: Table, number: int, person: str) -> Losses | None:
        """Of a finished round, from 1. None if it does not count. Raises `Refusal` or `StoreError`."""
        played = unpack(table.archive[number - 1], PlayedRound) if 0 < number <= len(table.archive) else None
        if played is None or person not in played.persons or not table.terms.kept or table.game is None:
            raise Refusal("losses.game.gone")
        if (seat := played.persons.index(person)) in played.helped:
            return None
        key = Key(table.game_id, number, seat)
        if (found := await self._store.read(losses.find, key)) is None:
            await self._store.write(losses.add_round, table, number, self._wall(), seat)
            found = await self._store.read(losses.find, key)
        if not isinstance(found, Waiting):
            return found
        if not weights_are_whole():
            raise Refusal("coach.refusal.no_weights")
        if self._askers >= MOST_ASKERS:
            raise Refusal("coach.refusal.busy")
        self._askers += 1
        try:
            async with self._turn:
                while isinstance(found := await self._store.read(losses.find, key), Waiting):
                    if key in self._failed:
                        raise Refusal("coach.refusal.busy")
                    if not await self._judge_next(daily_only=True):
                        await self._judge(found)
                return found
        finally:
            self._askers -= 1

    async def _judge_next(self, daily_only: bool) -> bool:
        waiting = await self._store.read(losses.waiting, len(self._failed) + 1, daily_only)
        found = next((it for it in waiting if it.key not in self._failed), None)
        if found is None or not weights_are_whole():
            return False
        await self._judge(found)
        return True

    async def _judge(self, it: Waiting) -> None:
        try:
            job = unpack(it.job, Job)
            found = await self._thinker.losses(job.round, it.key.seat, job.situation)
        except Damaged as error:
            _log.error("A stored round is damaged, and is left unjudged: %s", error)
            await self._store.write(losses.drop, it.key)
        except JobFailed as fault:
            _log.warning("The coach failed to judge a round, and will try again: %s", fault)
            self._failed[it.key] = None
        else:
            saved = await self._store.write(losses.save, it, coach_id(), found)
            self.judged += 1
            for listener in self.listeners if saved else ():
                listener(it, found)
