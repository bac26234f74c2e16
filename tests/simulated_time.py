"""An event loop whose clock jumps ahead whenever there is nothing to do but wait.

Loopback sockets and executor jobs work as usual: the clock stands still while either has work.
"""

import asyncio
import selectors
from unittest.mock import patch

from tests.quick_coach import quick_losses, quick_score
from tichu_core.host.thinking import Thinker


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.now = 0.0
        self.jobs = 0
        super().__init__(_JumpingSelector(self))
        # Days into a simulation, a float no longer resolves the system clock's nanosecond.
        self._clock_resolution = 1e-6

    def time(self):
        return self.now

    def run_in_executor(self, executor, func, *args):
        job = super().run_in_executor(executor, func, *args)
        self.jobs += 1
        job.add_done_callback(self._job_done)
        return job

    async def shutdown_default_executor(self, timeout=None):  # noqa: ASYNC109
        await super().shutdown_default_executor()  # on this clock, a time-out would come at once

    def _job_done(self, _job):
        self.jobs -= 1


class _JumpingSelector(selectors.DefaultSelector):
    def __init__(self, loop):
        super().__init__()
        self.loop = loop

    def select(self, timeout=None):
        ready = super().select(0)
        if ready or timeout == 0:
            return ready
        if self.loop.jobs or timeout is None:
            return super().select(0.05)
        self.loop.now += timeout
        return []


def run(coroutine):
    """The clock would stand still for the real coach, which judges every round that a bot's people play."""
    quick = patch.multiple(Thinker, losses=quick_losses, coach_score=quick_score)
    with quick, asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        return runner.run(coroutine)
