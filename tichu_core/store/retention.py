"""Drops old games' records and score sheets, by a date that a wrong clock cannot run ahead with."""

from tichu_core.coach.daily import day_at
from tichu_core.store import daily, history, losses, sheets
from tichu_core.store.database import Sql, first
from tichu_core.store.key_value import get_value, put_value
from tichu_core.table.pace import DAY

TRUSTED_GAP = 2 * DAY  # how far the date may have moved on while no process ran, and be believed at once
_SPACE = "retention"


def prune(sql: Sql, role: str, wall: float, clock: float, keep: float) -> float:
    """Drops the records that are older than `keep`. Returns by how much `wall` is ahead of the date it used.

    `clock` is the host's, which counts only the time in which it ran. After a greater jump of `wall`, the
    trusted date catches up at twice that clock's speed. So a long break delays pruning, and a wrong date
    costs the oldest games no more time than it lasts.
    """
    trusted, then = get_value(sql, _SPACE, role, tuple[float, float]) or (
        first(sql("SELECT MAX(ended) FROM games WHERE ended <= ?", wall)) or wall,
        clock,
    )
    ran = max(0.0, clock - then)
    trusted = max(trusted, wall if wall <= trusted + ran + TRUSTED_GAP else min(wall, trusted + 2 * ran))
    put_value(sql, _SPACE, role, (trusted, clock))
    before = min(wall, trusted) - keep
    history.prune(sql, before)
    losses.prune(sql, before)
    daily.prune(sql, day_at(before) - 1)
    sheets.prune(sql, before)
    return max(0.0, wall - trusted)
