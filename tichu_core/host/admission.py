"""The limits on opening tables: each person's own, and how many games a front can carry at once.

Tables with several people come first. Solo games share the room that those leave, and slow down to fit it,
so one is refused only when they would all crawl. A game in play is never stopped: past the cap, it slows.
"""

import math
from collections.abc import Callable

from cachetools import TTLCache

from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Timer
from tichu_core.table.practice import is_puzzling
from tichu_core.table.state import Status

MOST_LIVE_TABLES = 24  # unless the operator says otherwise
MOST_TABLES = 8  # that one person sits at
OPENING_INTERVAL, OPENING_BURST = 30.0, 10
LIVE_FOR = 120.0  # seconds after its last move in which a table still takes up room
SOLO_SHARE = 1 / 8  # of the cap, which solo games keep however many other tables are live
MOST_SLOWDOWN = 6.0  # of solo games, past which a new one is refused


class Admission:
    def __init__(self, now: Callable[[], float], most_live_tables: int) -> None:
        self._now, self._cap = now, most_live_tables
        self._shared: TTLCache[str, None] = TTLCache(math.inf, LIVE_FOR, now)
        self._solo: TTLCache[str, None] = TTLCache(math.inf, LIVE_FOR, now)
        self._openings = KeyedRateLimit(OPENING_INTERVAL, OPENING_BURST)

    def count(self, change: Change, takes_room: bool = True) -> None:
        """To be called with every change, by a front whose room is limited."""
        arbiter, table = change.arbiter, change.arbiter.view(None)
        if table.status is Status.LOBBY:
            return
        self.free_room(arbiter.id)
        live = table.status is Status.PLAYING and table.options.timer is not Timer.SLOW
        still = is_puzzling(arbiter.export().current.attempt)  # no computer moves, so it costs few messages
        if live and not still and arbiter.home and takes_room:
            (self._shared if len(arbiter.people) > 1 else self._solo)[arbiter.id] = None

    def slowdown(self, id: str) -> float:
        """How many times longer than usual this table's pauses are."""
        if id in self._solo:
            return max(1.0, len(self._solo) / self._solo_room())
        return max(1.0, len(self._shared) / self._cap) if id in self._shared else 1.0

    def take_opening(self, sender: str) -> None:
        if not self._openings.take(sender, self._now()):
            raise Refusal("opening_fast")

    def require_room(self, id: str, *, solo: bool) -> None:
        live, most = (self._solo, MOST_SLOWDOWN * self._solo_room()) if solo else (self._shared, self._cap)
        if id not in live and len(live) >= most:
            raise Refusal("no_room")

    def take_room(self, id: str, *, solo: bool) -> None:
        """Before a game begins, or a crowd that came at once would all get in."""
        self.require_room(id, solo=solo)
        (self._solo if solo else self._shared)[id] = None

    def make_ready(self, arbiter: Arbiter) -> None:
        """Takes room for a lobby's game, or refuses to let it begin. One that takes days needs no room."""
        if not arbiter.people:
            raise Refusal("club.refusal.nobody_seated")
        if arbiter.view(None).options.timer is not Timer.SLOW:
            self.take_room(arbiter.id, solo=len(arbiter.people) == 1)

    def free_room(self, id: str) -> None:
        self._shared.pop(id, None)
        self._solo.pop(id, None)

    def _solo_room(self) -> float:
        return max(self._cap - len(self._shared), self._cap * SOLO_SHARE)
