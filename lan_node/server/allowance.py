"""A leaky bucket: so many at once, and then so many a second."""

import asyncio


class Allowance:
    def __init__(self, burst: int, rate: float) -> None:
        self._burst = burst
        self._gap = 1 / rate
        self._clock = asyncio.get_running_loop().time
        self._full_at = self._clock()

    @property
    def wait(self) -> float:
        """Seconds until one more is allowed."""
        return max(0, self._full_at - self._clock() - (self._burst - 1) * self._gap - 1e-9)

    def spend(self, count: int = 1) -> None:
        self._full_at = max(self._full_at, self._clock()) + count * self._gap
