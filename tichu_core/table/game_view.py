"""The rule book's view of a game, less what its table does not allow or show."""

from msgspec.structs import replace

from tichu_core.rules.choices import Take, Tichu
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import View, view
from tichu_core.table.convention import with_convention
from tichu_core.table.pace import Conditions
from tichu_core.table.playing import may_call
from tichu_core.table.practice import narrowed
from tichu_core.table.state import Table


def game_view(table: Table, seat: Seat | None, conditions: Conditions) -> View | None:
    return None if table.game is None else at_table(table, view(table.game, seat), conditions)


def at_table(table: Table, seen: View, conditions: Conditions) -> View:
    current, game = table.current, with_convention(table, seen)
    if current.ended:
        game = replace(game, choices=(), waiting=())
    elif current.paused or table.closed:
        game = replace(game, choices=())
    elif game.stage is Stage.CLOSING:
        # The table takes the trick itself, so nobody is asked anything.
        game = replace(game, waiting=(), choices=tuple(it for it in game.choices if it != Take()))
    if game.can_call and not may_call(table, game):
        game = replace(game, choices=tuple(it for it in game.choices if it != Tichu()))
    if game.seat is None:
        return _from_outside(game) if conditions.hidden else game
    return narrowed(current.attempt, game) if current.attempt else game


def _from_outside(game: View) -> View:
    """Nothing of hidden deals is known there: a score, a call or a hand's size would tell of the cards."""
    return View(None, game.rules, (), (0, 0), Stage.GRAND, (), (), 0, (0, 0, 0, 0), (0, 0, 0, 0))
