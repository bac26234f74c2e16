"""The coach's review of a game, for one who played it, and trying a mistake of it again."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeAlias

from cachetools import TTLCache

from tichu_core.coach.moments import GameReview
from tichu_core.coach.retry import from_round
from tichu_core.host.home.part import Done, Part, Visitor, number_in, unknown
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.host.reviews import game_review, played_rounds
from tichu_core.present.home import daily as present
from tichu_core.present.home.page import Page
from tichu_core.records.situation import played_at
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat
from tichu_core.store import history
from tichu_core.store.database import StoreError

_Made: TypeAlias = tuple[GameReview, PerSeat[str]] | Refusal
_AT_ONCE = 4  # that are being made
_KEPT_FOR = 600  # seconds


class Reviews(Part):
    """A review takes seconds, so its page says so, and is drawn anew when it is made."""

    def __init__(self, host: Host, changed: Callable[[str], None]) -> None:
        self._host, self._changed = host, changed
        self._made: TTLCache[tuple[str, str], asyncio.Task[_Made]] = TTLCache(256, _KEPT_FOR, host.now)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        words, key = visitor.words, (visitor.person, game := "".join(rest[:1]))
        await played_rounds(self._host, game, visitor.person)
        task = self._made.get(key)
        if task is None or (visitor.id and task.done() and isinstance(task.result(), Refusal)):
            making = [person for (person, _), it in self._made.items() if not it.done()]
            if visitor.person in making or len(making) >= _AT_ONCE:
                raise Refusal("coach.refusal.busy")
            task = self._host.spawn(self._make(*key))
            task.add_done_callback(lambda _: self._changed(visitor.person))
        self._made[key] = task
        made = task.result() if task.done() else words.text("losses.game.working")
        public = await self._host.store.read(history.past_game, game) is not None
        return present.review(
            words, game, str(words.refusal(made)) if isinstance(made, Refusal) else made, public
        )

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        id, person, number = "".join(rest[:1]), visitor.person, number_in(rest, 1)
        rounds, game = await played_rounds(self._host, id, person)
        if await self._host.store.read(history.past_game, id) is None:
            raise Refusal("deals_hidden")
        if not (0 < number <= len(rounds) and person in (played := rounds[number - 1]).persons):
            unknown()
        situation, seat = played_at(rounds, game, number), played.persons.index(person)
        exercise = from_round(played.round, situation, seat, number_in(rest, 2))
        arbiter = await practise(
            self._host, person, visitor.name, exercise, home=person, front=self._host.role
        )
        return Done(table=arbiter.id)

    async def _make(self, person: str, game: str) -> _Made:
        try:
            return await game_review(self._host, game, person)
        except Refusal as refusal:
            return refusal
        except StoreError:
            return Refusal("not_saved")
