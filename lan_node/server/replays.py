"""Has the viewer of a finished round made, once for all who ask for it."""

import asyncio

from cachetools import LRUCache

from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.records.situation import Situation, situation_of
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.refusal import Refusal
from tichu_core.table.view import TableView
from tichu_core.text import Words

_KEPT = 64  # viewers, of up to 200 KB each
_AT_ONCE = 4  # that are being made


class Replays:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._viewers: LRUCache[tuple[str, bytes, str], asyncio.Task[str | Refusal]] = LRUCache(_KEPT)

    async def viewer(self, words: Words, arbiter: Arbiter, table: TableView, number: int) -> str:
        """The web page for the round with this number on the score sheet. Raises `Refusal`."""
        if table.game is None or not 1 <= number <= min(len(table.game.sheet), len(arbiter.packed_rounds)):
            raise Refusal("lan.refusal.no_round")
        key = arbiter.id, arbiter.packed_rounds[number - 1], words.language
        if key not in self._viewers:
            if sum(not it.done() for it in self._viewers.values()) >= _AT_ONCE:
                raise Refusal("coach.refusal.busy")
            rounds = arbiter.rounds()
            making = self._make(words, rounds[number - 1], situation_of(rounds, table.game, number))
            self._viewers[key] = self._host.spawn(making)
        made = await asyncio.shield(self._viewers[key])  # one who gives up must not stop it for the others
        if isinstance(made, Refusal):
            self._viewers.pop(key, None)
            raise made
        return made

    async def _make(self, words: Words, record: RoundRecord, situation: Situation) -> str | Refusal:
        try:
            return await self._host.thinker.viewer(words.language, [record], situation)
        except Refusal as refusal:
            return refusal
