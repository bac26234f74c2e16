"""Most changes are plain moves, which leave all of a view as it was but its game and its counters.

Every test compares what these shortcuts give with what `table_view` does: see tests/conftest.py.
"""

from msgspec.structs import replace

from tichu_core.rules.round import Playing
from tichu_core.rules.view import View
from tichu_core.table.game_view import game_view
from tichu_core.table.pace import Conditions
from tichu_core.table.state import Table
from tichu_core.table.view import TableView, seconds_left

_NO_COUNTERS = {"seq": 0, "decision": 0, "top_decision": 0}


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


def with_play(earlier: TableView, table: Table, conditions: Conditions) -> TableView:
    """`earlier` is the same person's view of a table with the same `around_play`."""
    game = game_view(table, earlier.seat, conditions)
    return replace(earlier, game=game, seconds_left=seconds_left(table, game, conditions), **_counters(table))


def differ_only_in_play(one: TableView, other: TableView) -> bool:
    if not (one.game and other.game and _lasting(one.game) == _lasting(other.game)):
        return False
    return one == replace(other, game=one.game, seconds_left=one.seconds_left, **_counters(one))


def _lasting(game: View) -> object:
    return game.rules, game.sheet, game.totals, game.odd_left


def _counters(table: Table | TableView) -> dict[str, int]:
    return {"seq": table.seq, "decision": table.decision, "top_decision": table.top_decision}
