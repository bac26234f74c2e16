"""Picks a person's next puzzle: a mistake of their own from some days ago, or else one that is shipped."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any, Final

from tichu_core.coach.puzzles import following, numbers_of, posed
from tichu_core.coach.retry import game_at
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import JobFailed
from tichu_core.store import solvers
from tichu_core.store.database import StoreError
from tichu_core.store.solvers import Mistake
from tichu_core.store.store import Store
from tichu_core.table.exercise import Exercise, Theme
from tichu_core.table.pace import DAY

COMES_BACK_AFTER: Final = 3 * DAY
_ROUNDS_AT_A_TIME: Final = 3  # that are looked through while one puzzle is being solved
_PEOPLE_AT_A_TIME: Final = 4
_EXCHANGED: Final = 2  # the place, among a round's positions, from which its history counts
_log = logging.getLogger(__name__)


class Puzzles:
    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        wall: Callable[[], float],
        spawn: Callable[[Coroutine[Any, Any, None]], object],
    ) -> None:
        self._store, self._thinker, self._wall, self._spawn = store, thinker, wall, spawn
        self._searching: set[str] = set()

    async def next(self, person: str, theme: Theme | None) -> Exercise:
        """Nobody waits for the coach: it looks for the next mistake of theirs while they solve this."""
        solver = await self._store.read(solvers.solver, person)
        if theme is None and solver.due and (own := await self._own(solver.due)):
            return own
        if theme is None and person not in self._searching and len(self._searching) < _PEOPLE_AT_A_TIME:
            self._searching.add(person)
            self._spawn(self._search(person))
        return following(person, solver.difficulty, numbers_of(solver.tried), theme)

    async def _own(self, mistake: Mistake) -> Exercise | None:
        """None once its game's record has been dropped."""
        if (played := await self._store.read(solvers.played, mistake.round)) is None:
            return None
        return posed(game_at(*played, _EXCHANGED + mistake.moves), mistake.answers)

    async def _search(self, person: str) -> None:
        store = self._store
        try:
            before = self._wall() - COMES_BACK_AFTER
            for key in (await store.read(solvers.unsearched, person, before))[:_ROUNDS_AT_A_TIME]:
                played = await store.read(solvers.played, key)
                found = played and await self._thinker.clear_mistake(played[0], key.seat, played[1])
                mistake = Mistake(key, found[0], tuple(found[1])) if found else None
                await store.write(solvers.searched, person, key, mistake)
                if mistake:
                    return
        except (JobFailed, StoreError) as fault:
            _log.warning("The search for a puzzle among a player's rounds failed: %s", fault)
        finally:
            self._searching.discard(person)
