"""Makes a command into a log entry, with the time, the chance and the cards that the table's source gives."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from tichu_core.host.puzzles import Puzzles
from tichu_core.rules.round import Deal
from tichu_core.table import commands as do
from tichu_core.table.commands import Entry, Order, Request
from tichu_core.table.exercise import PLAYER, Control, Exercise
from tichu_core.table.state import Table


class Supplier(Protocol):
    chance: Random
    dealer: Callable[[], Deal]
    wall: Callable[[], float]
    puzzles: Puzzles

    def now(self) -> float: ...


async def entry_for(
    host: Supplier, table: Table, command: Request | Order, person: str | None, id: str, front: str
) -> Entry:
    match command:
        case do.Begin() | do.NextRound():
            return Entry(command, host.now(), person, id, front, _next_deal(host, table))
        case do.Shuffle():
            a, b, c, d = host.chance.sample(range(4), 4)
            return Entry(command, host.now(), person, id, front, None, (a, b, c, d))
        case do.Practise(Control.NEXT_PUZZLE, mark):
            puzzle = await _next_puzzle(host, table, person, mark)
            return Entry(command, host.now(), person, id, front, puzzle=puzzle)
    return Entry(command, host.now(), person, id, front)


def _next_deal(host: Supplier, table: Table) -> Deal | None:
    """None where the set deals, or their time, have run out."""
    if (deals := table.terms.deals) is None:
        return host.dealer()
    played = len(table.game.sheet) if table.game else 0
    return deals.cards[played] if played < len(deals.cards) and host.wall() < deals.until else None


async def _next_puzzle(host: Supplier, table: Table, person: str | None, mark: int) -> Exercise | None:
    """None for a request that will be refused."""
    attempt = table.current.attempt
    if attempt is None or mark != attempt.mark or person is None or table.seat_of(person) != PLAYER:
        return None
    return await host.puzzles.next(person, attempt.exercise.theme)
