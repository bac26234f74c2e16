"""Two kinds of waiting: for a rate limit, and before trying again."""

from dataclasses import dataclass


@dataclass(slots=True)
class Budget:
    """One message each `interval`, and `burst` at once: at most `burst + t // interval` in t seconds."""

    interval: float
    burst: int
    paid_until: float = float("-inf")

    def ready_at(self, reserve: int = 0) -> float:
        """When a message can go and still leave room for `reserve` more."""
        return self.paid_until - (self.burst - 1 - reserve) * self.interval

    def spend(self, now: float) -> None:
        self.paid_until = max(self.paid_until, now) + self.interval

    def refund(self) -> None:
        self.paid_until -= self.interval


def back_off(failures: int, longest: float) -> float:
    return min(longest, 0.25 * 2.0 ** min(failures, 10))
