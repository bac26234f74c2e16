"""A table's views, built once for each viewer and change. After a plain move only their play is."""

from collections.abc import Callable

from msgspec.structs import replace

from tichu_core.table.pace import Conditions
from tichu_core.table.plain_moves import PlainMove, around_play
from tichu_core.table.state import Table
from tichu_core.table.view import TableView, seconds_left, table_view

_FRESH = 0.04  # seconds for which a countdown, which is given in tenths, is not worked out again


class Views:
    def __init__(self) -> None:
        self._table: Table | None = None
        self._hidden = False
        self._conditions: Conditions | None = None
        self._around: object = None
        self._move: PlainMove | None = None
        self._known: set[str | None] = set()  # who is not just any spectator
        self._earlier: dict[str | None, TableView] = {}  # whose play may be out of date, and nothing else
        self._present: dict[str | None, tuple[TableView, float]] = {}  # each with the time of its countdown

    def of(
        self, table: Table, hidden: bool, person: str | None, now: float, conditions: Callable[[], Conditions]
    ) -> TableView:
        if table is not self._table or hidden != self._hidden:
            self._change_to(table, hidden)
        viewer = person if person in self._known else None
        seen, at = self._present.get(viewer, (None, 0))
        if seen is not None and now - at < _FRESH:
            return seen
        if self._conditions is None or now - self._conditions.now >= _FRESH:
            self._conditions, self._move = conditions(), None
        if seen is not None:
            left = seconds_left(table, seen.game, self._conditions)
            seen = seen if left == seen.seconds_left else replace(seen, seconds_left=left)
        elif earlier := self._earlier.get(viewer):
            self._move = self._move or PlainMove(table, self._conditions)
            seen = self._move.after(earlier)
        else:
            seen = table_view(table, viewer, self._conditions)
        self._earlier[viewer], self._present[viewer] = seen, (seen, now)
        return seen

    def _change_to(self, table: Table, hidden: bool) -> None:
        around = around_play(table)
        if around is None or around != self._around or hidden != self._hidden:
            self._earlier = {}
            self._known = {
                *(it.person for it in table.people.values()),
                *(it.person for it in table.votes if it.person),
                *(table.opener, *table.barred, *table.current.declined, *dict(table.current.former)),
            }
        self._table, self._hidden, self._around, self._present = table, hidden, around, {}
        self._conditions = None
