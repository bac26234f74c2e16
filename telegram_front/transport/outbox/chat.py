"""One chat's waiting jobs and its budget: what it sends next, and when."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from telegram_front.transport import metrics
from telegram_front.transport.back_off import back_off
from telegram_front.transport.outbox.jobs import TOLERATED_LAG, Job, Live, Once, Urgency
from tichu_core.host.rate_limit import RateLimit

BURST = 3
PRIVATE_INTERVAL = 1.02
GROUP_INTERVAL = 3.35  # With the burst, 20 in any minute.
LONGEST_INTERVAL = 10.0
MOST_WAITING = 30
STALE_AFTER = 90.0
MOST_FAILURES, LONGEST_PAUSE = 12, 15.0
LONG_WAIT = 15.0  # a 429 that keeps a turn back for longer counts as a failure to send
# Sends at the slower pace after a 429. Each further 429 doubles them, so a lasting limit is seldom tried.
SLOW_SENDS, MOST_SLOW_SENDS = 20, 640
RECOVERY = 0.8  # of the interval, with each send after those


@dataclass(slots=True)
class Shown:
    """A live message as it stands in the chat."""

    message_id: int | None
    digest: int | None = None
    saved: bool = True
    must_move: bool = False


class Chat:
    __slots__ = (
        "budget",
        "busy",
        "id",
        "jobs",
        "paused_until",
        "queued_as",
        "redrew_last",
        "shown",
        "slow_sends",
        "slow_sends_left",
        "timer",
        "usual_interval",
    )

    def __init__(self, id: int, started: float) -> None:
        self.id = id
        self.usual_interval = interval = PRIVATE_INTERVAL if id > 0 else GROUP_INTERVAL
        # The process before this one may have used up the burst just before this one started.
        self.budget = RateLimit(interval, BURST, started + (BURST - 1) * interval)
        self.jobs: dict[Hashable, Job] = {}
        self.shown: dict[Hashable, Shown] = {}
        self.paused_until = float("-inf")
        self.busy = self.redrew_last = False
        self.slow_sends = self.slow_sends_left = 0
        self.timer: asyncio.TimerHandle | None = None
        self.queued_as: tuple[Urgency, float] | None = None
        """Its place in the queue for the bot's overall budget."""

    @property
    def stalled(self) -> bool:
        """Whether something that is still waiting could not be sent."""
        return any(
            job.failures >= 2 or (job.urgency is Urgency.TURN and self.paused_until - job.since > LONG_WAIT)
            for job in self.jobs.values()
        )

    def add(self, job: Job) -> None:
        if earlier := self.jobs.pop(job.name, None):
            job.absorb(earlier)
        self.jobs[job.name] = job
        others = [each for each in self.jobs.values() if not isinstance(each.operation, Live)]
        if len(others) > MOST_WAITING:
            self._drop(min(others, key=lambda each: (not _droppable(each), each.since)), "overflow")

    def put_back(self, job: Job) -> None:
        """For a job that could not be sent yet. A newer one may have come meanwhile."""
        if newer := self.jobs.get(job.name):
            newer.absorb(job)
        else:
            self.jobs = {job.name: job, **self.jobs}

    def try_later(self, job: Job, now: float) -> None:
        """A live message is never given up, for it would stay out of date."""
        job.failures += 1
        self.paused_until = now + back_off(job.failures, LONGEST_PAUSE)
        self.put_back(job)
        if job.failures > MOST_FAILURES and not isinstance(job.operation, Live):
            self._drop(job, "failed")

    def ready_at(self, job: Job) -> float:
        """Redraws leave room for a turn or a reply to go at once, until they are overdue themselves."""
        ready = self.budget.ready_at()
        if job.urgency > Urgency.REPLY:
            overdue = job.since + TOLERATED_LAG[job.urgency]
            ready = max(ready, min(self.budget.ready_at(reserve=1), overdue))
        return max(ready, self.paused_until)

    def take(self, now: float) -> Job | None:
        for job in [
            each for each in self.jobs.values() if _droppable(each) and now - each.since > STALE_AFTER
        ]:
            self._drop(job, "stale")
        ready = [job for job in self.jobs.values() if self.ready_at(job) <= now]
        if not ready:
            return None
        job = self._in_order(min(ready, key=lambda each: self._rank(each, now)))
        self.redrew_last = isinstance(job.operation, Live)
        return self.jobs.pop(job.name)

    def slow_down(self, now: float, retry_after: float) -> None:
        # A long wait, or a second one, means a limit by the minute, which only a group's pace keeps.
        floor = GROUP_INTERVAL if retry_after > BURST or self.slow_sends else 0
        self.budget.interval = min(LONGEST_INTERVAL, max(floor, self.budget.interval * 1.25))
        self.paused_until = now + retry_after
        self.budget.paid_until = self.paused_until + (BURST - 1) * self.budget.interval
        self.slow_sends = self.slow_sends_left = min(MOST_SLOW_SENDS, 2 * self.slow_sends or SLOW_SENDS)

    def speed_up(self) -> None:
        """A send has succeeded."""
        self.slow_sends_left -= 1
        if self.slow_sends_left < 0:
            self.budget.interval = max(self.usual_interval, self.budget.interval * RECOVERY)
        if self.slow_sends_left < -MOST_SLOW_SENDS // 10:
            self.slow_sends = 0

    def _rank(self, job: Job, now: float) -> tuple[int, float, float]:
        if job.urgency is Urgency.TURN:
            return 0, 0, job.since
        if job.lateness(now) >= 1:  # Overdue redraws and other messages alternate, so neither starves.
            return 1, isinstance(job.operation, Live) == self.redrew_last, job.since
        return 2, job.urgency, job.since

    def _in_order(self, chosen: Job) -> Job:
        """New messages arrive in the order that they were queued: a summary, and then the next panel."""
        if self._is_new(chosen):
            for job in self.jobs.values():
                if job is chosen or (job.place == chosen.place and isinstance(job.operation, Once)):
                    return job
        return chosen

    def _is_new(self, job: Job) -> bool:
        if isinstance(job.operation, Live):
            return job.moves or job.name not in self.shown
        return isinstance(job.operation, Once)

    def _drop(self, job: Job, reason: str) -> None:
        del self.jobs[job.name]
        metrics.DROPPED.labels(reason).inc()


def _droppable(job: Job) -> bool:
    return isinstance(job.operation, Once) and not job.operation.keep
