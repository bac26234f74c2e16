"""Runs computer players so that no table waits on another's thinking."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, TypeVar

from tichu_core.players.levels import decide
from tichu_core.players.worker import JobFailed, Worker
from tichu_core.rules.choices import Choice
from tichu_core.rules.objection import checked
from tichu_core.rules.view import View

T = TypeVar("T")

PATIENCE: Final = 10.0  # seconds for one job, after which it counts as hung
QUEUE: Final = 4  # jobs for each worker, beyond which `normal` answers instead

_INLINE: Final = ("easy", "normal")
_log = logging.getLogger(__name__)


class Thinker:
    """One for the whole program. Workers start when first needed."""

    def __init__(self, workers: int | None = None, patience: float = PATIENCE) -> None:
        self._size = workers or max(1, min(4, (os.cpu_count() or 2) - 1))
        self._patience = patience
        self._threads = ThreadPoolExecutor(self._size, "thinker")
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._jobs = 0
        self._closed = False

    async def decide(self, level: str, view: View, seed: int) -> Choice | None:
        """A legal choice, whatever the player does. None is a bomb withheld."""
        if not view.asked and not view.bombs:
            return None
        try:
            if level in _INLINE or (len(view.choices) == 1 and view.asked and not view.can_call):
                choice = decide("normal" if level not in _INLINE else level, view, seed)
            elif self._jobs >= QUEUE * self._size:
                choice = decide("normal", view, seed)
            else:
                choice = await self._run(partial(decide, level, view, seed))
            if choice is None and view.asked:
                raise JobFailed("no choice")
            return None if choice is None else checked(view, choice)
        except Exception as fault:
            # The position holds a hand, so it stays out of the log.
            _log.warning("normal moves for %s, which failed: %s", level, fault)
            return decide("normal", view, seed)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers):
            worker.close()

    async def _run(self, job: Callable[[], T]) -> T:
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, job)
        finally:
            self._jobs -= 1

    def _work(self, job: Callable[[], T]) -> T:
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = Worker()
            self._workers.add(worker)
        try:
            if self._closed:
                worker.close()
            return worker.run(job, self._patience)
        finally:
            if worker.alive:
                self._idle.append(worker)
            else:
                self._workers.discard(worker)
