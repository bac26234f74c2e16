"""Picks a person's next puzzle."""

from tichu_core.coach.puzzles import following
from tichu_core.host.thinking import Thinker
from tichu_core.store import solvers
from tichu_core.store.store import Store
from tichu_core.table.exercise import Exercise, Theme


async def next_puzzle(
    store: Store, thinker: Thinker, wall: float, person: str, theme: Theme | None
) -> Exercise:
    """The same until it is answered."""
    solver = await store.read(solvers.solver, person)
    return following(person, solver.difficulty, solver.tried, theme)
