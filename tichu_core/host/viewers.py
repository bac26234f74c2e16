"""Has the viewer of a finished round made, once for all who ask for it."""

import asyncio
from collections.abc import Callable, Hashable, Sequence

from cachetools import LRUCache

from tichu_core.host.host import Host
from tichu_core.records.situation import situation_of
from tichu_core.records.writing import RoundRecord, Scored
from tichu_core.rules.refusal import Refusal

_KEPT = 64  # viewers, of up to 200 KB each
_AT_ONCE = 4  # that are being made


class Viewers:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._made: LRUCache[Hashable, asyncio.Task[str | Refusal]] = LRUCache(_KEPT)

    async def of(
        self,
        key: Hashable,
        language: str,
        rounds: Callable[[], Sequence[RoundRecord]],
        game: Scored,
        number: int,
    ) -> str:
        """The web page for a round, from 1. `key` must change with its record. Raises `Refusal`."""
        key = key, language
        if key not in self._made:
            if sum(not it.done() for it in self._made.values()) >= _AT_ONCE:
                raise Refusal("coach.refusal.busy")
            self._made[key] = self._host.spawn(self._make(language, rounds(), game, number))
        made = await asyncio.shield(self._made[key])  # one who gives up must not stop it for the others
        if isinstance(made, Refusal):
            self._made.pop(key, None)
            raise made
        return made

    async def _make(
        self, language: str, rounds: Sequence[RoundRecord], game: Scored, number: int
    ) -> str | Refusal:
        try:
            return await self._host.thinker.viewer(
                language, [rounds[number - 1]], situation_of(rounds, game, number)
            )
        except Refusal as refusal:
            return refusal
