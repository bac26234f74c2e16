"""Runs computer players and the coach so that no table waits on another's thinking."""

import asyncio
import dataclasses
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

from msgspec.structs import replace

from tichu_core.coach.hints import Hint, explained
from tichu_core.coach.losses import Cost, Losses, added_up
from tichu_core.coach.moments import GameReview, Review, Verdict
from tichu_core.coach.viewer import MOST_ROUNDS, ViewedGame, viewer_html
from tichu_core.host.workers import JobFailed, WorkerPool, cores
from tichu_core.players.levels import NETWORK, decide, weights_are_whole
from tichu_core.players.suggestions import suggested_gift
from tichu_core.records.situation import Situation, played_at
from tichu_core.records.writing import RoundRecord, Scored
from tichu_core.rules.choices import Choice, Tichu
from tichu_core.rules.objection import checked
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Finished, Stage
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import View
from tichu_core.table.exercise import PLAYER, Answer, PracticeView
from tichu_core.table.played import PlayedRound

T = TypeVar("T")

PATIENCE: Final = 10.0  # seconds for one move, after which its player counts as hung
QUEUE: Final = 6  # jobs for each worker, beyond which there is no search, or a review is refused

_INLINE: Final = ("easy", "normal", "skilled", NETWORK)
_log = logging.getLogger(__name__)


class Thinker:
    """One for the whole program. Workers start when first needed."""

    def __init__(self, workers: int | None = None, patience: float = PATIENCE) -> None:
        self._movers = WorkerPool(workers or max(1, min(4, cores() - 1)), patience)
        self._reviewers = WorkerPool(1, 6 * patience)  # apart, so that no move queues behind a review
        self._judges = WorkerPool(1, 30 * patience, yielding=True)
        self.searches_skipped = 0  # because of load

    async def decide(self, level: str, view: View, seed: int, seconds: float | None = None) -> Choice | None:
        """A legal choice, whatever the player does. None is a bomb withheld.

        The network moves in place of a search that has not ended within `seconds`.
        """
        if not (view.asked or view.bombs) or not (view.choices or view.stage is Stage.EXCHANGE):
            return None  # nothing to decide, or a table that is paused
        if view.asked and len(view.choices) == 1 and not view.can_call:
            return view.choices[0]
        try:
            if level in _INLINE or not weights_are_whole():
                choice = decide(level, view, seed)
            else:
                choice = await self._search(level, view, seed, seconds)
            if choice is None and view.asked:
                raise JobFailed("it made no choice")
            return None if choice is None else checked(view, choice)
        except Exception as fault:
            # The position holds a hand, so it stays out of the log.
            fallback = "normal" if level in _INLINE else NETWORK
            _log.warning("%s moves for %s, which failed: %s", fallback, level, fault)
            return (
                decide("normal", view, seed) if level in _INLINE else await self.decide(NETWORK, view, seed)
            )

    async def _search(self, level: str, view: View, seed: int, seconds: float | None) -> Choice | None:
        if self._movers.load < QUEUE and (seconds is None or seconds > 0):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await self._movers.run(partial(decide, level, view, seed))
        if not self.searches_skipped:
            _log.warning(
                "The machine is too busy for the search of %s, so its weaker network decided alone. "
                "This is logged once.",
                level,
            )
        self.searches_skipped += 1
        return decide(NETWORK, view, seed)

    async def hint(self, view: View) -> Hint:
        """What `strong` would do in this seat, and why. The same view gets the same hint."""
        if view.stage is Stage.EXCHANGE and view.asked:
            return explained(view, suggested_gift(view))  # which every screen already shows
        if self._movers.load >= QUEUE:  # a weaker hint would be charged for in the review
            raise Refusal("coach.refusal.busy")
        choice, otherwise = await self.decide("strong", view, 0), None
        if choice == Tichu() and len(view.choices) > 1:
            otherwise = await self.decide("strong", replace(view, choices=view.choices[:-1]), 0)
        return explained(view, choice, otherwise)

    async def practice_hint(self, view: View, practice: PracticeView) -> Hint:
        """With its runner-up, unless the machine is too busy. In the lesson, it is the move asked for."""
        if practice.lesson is not None:
            return Hint(PLAYER, practice.wanted, "lesson" if practice.wanted else "not_asked")
        hint = await self.hint(view)
        with suppress(Refusal):
            return dataclasses.replace(hint, runner_up=await self._coached(partial(_runner_up, view, hint)))
        return hint

    async def review(self, round_: Finished, seat: Seat, situation: Situation | None = None) -> Review:
        """It takes a second or two. Raises `Refusal` under load, or with damaged weights."""
        return await self._coached(partial(_review, round_, seat, situation or Situation()))

    async def game_review(self, rounds: Sequence[PlayedRound], game: Scored, person: str) -> GameReview:
        """Of the person's last rounds among a game's. Other reviews go in between. Raises `Refusal`."""
        costs, helped = {}, []
        for number, it in list(enumerate(rounds, 1))[-MOST_ROUNDS:]:
            if person in it.persons:
                seat = it.persons.index(person)
                situation = played_at(rounds, game, number)
                costs[number] = await self._coached(partial(_costs, it.round, seat, situation))
                helped += [number] * (seat in it.helped)
        if not costs:
            raise Refusal("no_round")
        mistakes = await self._coached(partial(_game_mistakes, costs))
        return GameReview({at: added_up(it) for at, it in costs.items()}, tuple(helped), tuple(mistakes))

    async def losses(self, round_: Finished, seat: Seat, situation: Situation) -> Losses:
        """It waits for CPU that nothing else wants, and is never cut short. Raises `JobFailed`."""
        return await self._judges.run(partial(round_losses, round_, seat, situation))

    async def coach_score(self, deal: Deal) -> int:
        """As `losses`."""
        return await self._judges.run(partial(_coach_score, deal))

    async def clear_mistake(
        self, round_: Finished, seat: Seat, situation: Situation
    ) -> tuple[int, list[Answer]] | None:
        """As `losses`."""
        return await self._judges.run(partial(_clear_mistake, round_, seat, situation))

    async def _coached(self, job: Callable[[], T]) -> T:
        if not weights_are_whole():
            raise Refusal("coach.refusal.no_weights")
        if self._reviewers.load >= QUEUE:
            raise Refusal("coach.refusal.busy")
        try:
            return await self._reviewers.run(job)
        except JobFailed as fault:
            _log.warning("a review failed: %s", fault)
            raise Refusal("coach.refusal.busy") from None

    async def notes(self, round_: Finished, situation: Situation) -> list[Verdict]:
        """The coach's notes on all four seats, for a replay. Under load there are none."""
        if self._reviewers.load >= QUEUE / 2 or not weights_are_whole():
            return []
        try:
            return await self._reviewers.run(partial(round_notes, round_, situation))
        except JobFailed as fault:
            _log.warning("the notes on a round failed: %s", fault)
            return []

    async def viewer(self, language: str, rounds: Sequence[RoundRecord], first: Situation) -> str:
        """A game's replay as one web page. It takes a second or two a round, and reviews go in between."""
        game = ViewedGame(list(rounds[:MOST_ROUNDS]), first)
        notes = [await self.notes(*it) for it in game.to_judge()]
        try:
            return await self._reviewers.run(partial(viewer_html, language, [game], notes))
        except JobFailed as fault:
            _log.warning("a viewer failed: %s", fault)
            raise Refusal("coach.refusal.busy") from None

    def close(self) -> None:
        self._movers.close()
        self._reviewers.close()
        self._judges.close()


def round_notes(round_: Finished, situation: Situation) -> list[Verdict]:
    from tichu_core.coach.review import notes  # loads NumPy

    return notes(round_, situation)


def _runner_up(view: View, hint: Hint) -> Answer | None:
    from tichu_core.coach.runner_up import runner_up

    return runner_up(view, hint)


def _clear_mistake(round_: Finished, seat: Seat, situation: Situation) -> tuple[int, list[Answer]] | None:
    from tichu_core.coach.own_puzzles import clear_mistake

    return clear_mistake(round_, seat, situation)


def _review(round_: Finished, seat: Seat, situation: Situation) -> Review:
    from tichu_core.coach.review import review

    return review(round_, seat, situation)


def round_losses(round_: Finished, seat: Seat, situation: Situation) -> Losses:
    return added_up(_costs(round_, seat, situation))


def _costs(round_: Finished, seat: Seat, situation: Situation) -> list[Cost]:
    from tichu_core.coach.judge import costs

    return costs(round_, seat, situation)


def _game_mistakes(costs: dict[int, list[Cost]]) -> list[tuple[int, Verdict]]:
    from tichu_core.coach.review import game_mistakes

    return game_mistakes(costs)


def _coach_score(deal: Deal) -> int:
    from tichu_core.coach.daily_score import coach_score

    return coach_score(deal)
