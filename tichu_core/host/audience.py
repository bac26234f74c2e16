"""Each watched table's broadcast, shared by the fronts. It never reaches the table.

Predictions are stored. The rest is kept in memory.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache
from msgspec import Struct

from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.present.broadcast import CHEERS, Broadcast, broadcast
from tichu_core.present.commentary import Commentary, begun, followed
from tichu_core.present.predictions import Answer, Predictions
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.store.key_value import KeyValue
from tichu_core.table.events import Dealt, Passed
from tichu_core.table.names import MAX_NAME, printable
from tichu_core.text import Words

MOST_TABLES = 2048
RESPONSE_INTERVAL, RESPONSE_BURST = 2.0, 5  # for each spectator
_SPACE = "predictions"  # by `table:viewer`


class _Predictor(Struct, frozen=True):
    name: str
    answers: tuple[Answer, ...]


@dataclass
class _Game:
    number: int
    commentary: Commentary
    predictions: Predictions = field(default_factory=Predictions)
    cheers: Counter[str] = field(default_factory=Counter)  # in this round
    responses: int = 0
    shown: dict[tuple[type, str], Broadcast] = field(default_factory=dict)  # by the kind of words
    shown_of: object = None  # all that those were made from


class Audience:
    def __init__(self, key_value: KeyValue, now: Callable[[], float]) -> None:
        self.listeners: list[Callable[[Arbiter], None]] = []  # called when spectators have responded
        self._key_value, self._now = key_value, now
        self._games: LRUCache[str, _Game] = LRUCache(MOST_TABLES)
        self._predictors: dict[str, dict[str, _Predictor]] = {}  # by table and viewer
        self._saving = asyncio.Lock()
        self._responses = KeyedRateLimit(RESPONSE_INTERVAL, RESPONSE_BURST)

    async def load(self) -> None:
        for key, predictor in (await self._key_value.all(_SPACE, _Predictor)).items():
            table, _, viewer = key.partition(":")
            self._predictors.setdefault(table, {})[viewer] = predictor

    def broadcast(self, words: Words, arbiter: Arbiter) -> Broadcast | None:
        """None in a lobby. A table is followed from the first time that this is asked for."""
        if (game := self._game(arbiter)) is None:
            return None
        table = arbiter.view(None)
        play = table.game
        assert play is not None
        round_ = play.calls, play.counts, play.taken, len(play.sheet), not play.history
        if (facts := (table.status, table.seats, round_, game.commentary, game.responses)) != game.shown_of:
            game.shown, game.shown_of = {}, facts
        if (key := (type(words), words.language)) not in game.shown:
            game.shown[key] = broadcast(words, table, game.commentary, game.predictions, game.cheers)
        return game.shown[key]

    async def respond(self, arbiter: Arbiter, viewer: str, name: str, choice: str) -> None:
        """A spectator's cheer or prediction, by a `Response.choice`. Raises `Refusal`."""
        if viewer in arbiter.people.values():
            raise Refusal("spectators_only")
        if (game := self._game(arbiter)) is None:
            raise Refusal("not_begun")
        if not self._responses.take(viewer, self._now()):
            raise Refusal("too_fast")
        if choice in CHEERS:
            game.cheers[choice] += 1
        else:
            async with self._saving:
                await self._predict(
                    arbiter, game, viewer, printable(name[: 10 * MAX_NAME])[:MAX_NAME], choice
                )
        game.responses += 1
        for listener in self.listeners:
            listener(arbiter)

    def follow(self, change: Change) -> None:
        if change.arbiter.id not in self._games or (game := self._game(change.arbiter)) is None:
            return
        if change.events and all(isinstance(event, Passed) for event in change.events):
            return  # A pass says little, and the chance would only flicker.
        table = change.arbiter.view(None)
        if table.game is not None and change.events:
            game.commentary = followed(game.commentary, table.game, change.events)
            game.predictions.settle(table)
        if any(isinstance(event, Dealt) for event in change.events):
            game.cheers.clear()

    async def drop(self, table: str) -> None:
        if self._predictors.pop(table, None):
            await self._key_value.delete_prefix(_SPACE, f"{table}:")

    async def forget(self, viewer: str) -> None:
        for table in [id for id, predictors in self._predictors.items() if viewer in predictors]:
            await self._key_value.delete(_SPACE, f"{table}:{viewer}")
            self._predictors.get(table, {}).pop(viewer, None)
            self._games.pop(table, None)

    async def _predict(self, arbiter: Arbiter, game: _Game, viewer: str, name: str, choice: str) -> None:
        answer = game.predictions.chosen(arbiter.view(None), game.commentary.chance, viewer, choice)
        before = self._predictors.get(arbiter.id, {}).get(viewer, _Predictor(name, ())).answers
        predictor = _Predictor(
            name, (*(it for it in before if it[0].game == game.number and it != answer), answer)
        )
        try:
            await self._key_value.put(_SPACE, f"{arbiter.id}:{viewer}", predictor)
        except StoreError as error:
            raise Refusal("not_saved") from error
        self._predictors.setdefault(arbiter.id, {})[viewer] = predictor
        game.predictions.add(viewer, name, *answer)

    def _game(self, arbiter: Arbiter) -> _Game | None:
        table, game = arbiter.view(None), self._games.get(arbiter.id)
        if table.game is None:
            return None
        if game is None or game.number != table.games:
            game = self._games[arbiter.id] = _Game(table.games, begun(table.game))
            for viewer, predictor in self._predictors.get(arbiter.id, {}).items():
                for question, answer in predictor.answers:
                    if question.game == table.games:
                        game.predictions.add(viewer, predictor.name, question, answer)
            game.predictions.settle(table)
        return game
