"""Most changes are plain moves, which leave all of a view as it was but its game and its counters.

Every test compares what these shortcuts give with what `table_view` does: see tests/conftest.py.
"""

from operator import attrgetter

from msgspec.structs import replace

from tichu_core.rules.round import Playing
from tichu_core.rules.trick import Tricks
from tichu_core.rules.view import View, Viewer
from tichu_core.table.game_view import at_table
from tichu_core.table.pace import Conditions
from tichu_core.table.state import Table
from tichu_core.table.view import TableView, seconds_left

_NO_COUNTERS = {"seq": 0, "decision": 0, "top_decision": 0}
_LASTING = attrgetter("rules", "sheet", "totals", "odd_left")


def around_play(table: Table) -> object:
    """What a plain move leaves as it is, or None where a move can change more of a view."""
    current, game = table.current, table.current.game
    special = table.last or table.from_tickets or table.open_hands or current.paused or current.attempt
    if game is None or special or not isinstance(game.round, Playing):
        return None
    sitters = [replace(it, pass_times=()) if it and it.pass_times else it for it in table.seats]
    current = replace(current, game=None, own_moves=None, computer_moves=None)
    rest = replace(table, seats=sitters, current=current, since=0, touched=0, recent=b"", **_NO_COUNTERS)
    return rest, game.rules, game.sheet, game.totals


class PlainMove:
    """Brings up to date the views of a table that has an `around_play`. What they share is made once."""

    def __init__(self, table: Table, conditions: Conditions) -> None:
        game = table.game
        assert game is not None and isinstance(game.round, Playing)
        self._table, self._conditions = table, conditions
        self._viewer = Viewer(game, Tricks(game.round))
        self._left: dict[bool, float | None] = {}  # for a seat, and for a spectator

    def after(self, earlier: TableView) -> TableView:
        """`earlier` is the same person's view of a table with the same `around_play`."""
        table, seat, viewer = self._table, earlier.seat, self._viewer
        game = at_table(
            table, viewer.view(seat, [] if seat is None else viewer.choices(seat)), self._conditions
        )
        if (watching := seat is None) not in self._left:
            self._left[watching] = seconds_left(table, game, self._conditions)
        return _moved_on(earlier, table, game, self._left[watching])


def differ_only_in_play(one: TableView, other: TableView) -> bool:
    if not (one.game and other.game and _LASTING(one.game) == _LASTING(other.game)):
        return False
    return one == _moved_on(other, one, one.game, one.seconds_left)


def _moved_on(seen: TableView, to: Table | TableView, game: View, left: float | None) -> TableView:
    return replace(
        seen, game=game, seconds_left=left, seq=to.seq, decision=to.decision, top_decision=to.top_decision
    )
