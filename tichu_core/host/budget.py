"""The one rate limit of both fronts: so many at once, and then one each interval."""

from dataclasses import dataclass

_HAIR = 1e-9  # seconds that rounding may add to a sum of intervals


@dataclass(slots=True)
class Budget:
    """Allows at most `burst + t // interval` in any t seconds."""

    interval: float
    burst: int
    paid_until: float = float("-inf")

    def ready_at(self, reserve: int = 0) -> float:
        """When one can go and still leave room for `reserve` more."""
        return self.paid_until - (self.burst - 1 - reserve) * self.interval

    def spend(self, now: float, count: int = 1) -> None:
        self.paid_until = max(self.paid_until, now) + count * self.interval

    def allows(self, now: float) -> bool:
        return self.ready_at() <= now + _HAIR

    def take(self, now: float) -> bool:
        """Spends one if that is allowed, and says whether it was."""
        if allowed := self.allows(now):
            self.spend(now)
        return allowed

    def refund(self) -> None:
        self.paid_until -= self.interval
