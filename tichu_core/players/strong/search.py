"""Compares a seat's choices by playing each on in the same sampled deals."""

from dataclasses import dataclass
from random import Random
from typing import Final, TypeAlias

import numpy as np

from tichu_core.players.partnership import seat_of
from tichu_core.players.strong.batch import advance, best_gifts, outlooks
from tichu_core.players.strong.dealer import Dealer
from tichu_core.players.strong.goal import goal_of
from tichu_core.players.strong.model import Array, margins_of, trained
from tichu_core.players.strong.rollout import Giver, Rollout, after_exchange
from tichu_core.players.strong.sampling import dealt_around, in_play
from tichu_core.players.tracker import tracked
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Choice, Give, Grand, Tichu
from tichu_core.rules.engine import COMPILED
from tichu_core.rules.seats import SEATS, team_of, with_seat
from tichu_core.rules.view import View

Candidate: TypeAlias = tuple[Choice, ...]  # what the seat does now: nothing, a move, or a call and a move

FEWER: Final = 1 if COMPILED else 8  # plain Python samples this many times fewer deals


@dataclass(frozen=True)
class Estimates:
    """By candidate and sampled deal."""

    margins: Array  # the team's, in points
    worths: Array  # the same, but near the end of a game by what they do to the chance of winning it
    firsts: Array  # and by seat: the chance to be first out


class Search:
    def __init__(self, view: View, chance: Random) -> None:
        self._view, self._seat, self._chance = view, seat_of(view), chance
        self._model = trained()
        self._tracker = tracked(view)
        self._goal = goal_of(view)
        self._dealer = None if view.got is None else Dealer(view, self._tracker)

    def estimate(self, candidates: list[Candidate], deals: int, depth: int) -> Estimates:
        """A rollout stops after `depth` decisions, and the value network estimates the rest."""
        start = self._before_play if self._view.got is None else self._in_play
        rollouts = [rollout.settle() for rollout in start(candidates, max(4, deals // FEWER))]
        if goal := self._goal:
            aims = goal.aims(list(self._view.calls))
            for rollout in rollouts:
                rollout.aims = aims
        going = [rollout for rollout in rollouts if rollout.choices]
        for _ in range(depth):
            if going:
                going = advance(self._model, going)
        found, stakes = outlooks(self._model, rollouts, endings=goal is not None)
        margins = margins_of(found, stakes)
        worths = margins + (list(map(goal.extra, rollouts, found[:, 5:])) if goal else 0)
        ours = [(1 - 2 * team_of(self._seat)) * it.reshape(-1, len(candidates)).T for it in (margins, worths)]
        return Estimates(ours[0], ours[1], found[:, 1:5].reshape(-1, len(candidates), 4).swapaxes(0, 1))

    def successive_halving(
        self, candidates: list[Candidate], bias: Array, stages: list[tuple[int, int]], depth: int
    ) -> Candidate:
        """The best by worth plus bias. A stage is how many candidates may go on, and in how many deals."""
        left, worths = np.arange(len(candidates)), np.empty((len(candidates), 0))
        for most, deals in stages:
            left, worths = left[:most], worths[:most]
            if len(left) > 1:
                more = self.estimate([candidates[n] for n in left], deals, depth).worths
                worths = np.hstack([worths, more])
                scores = worths.mean(axis=1) + bias[left]
                errors = (worths - worths[scores.argmax()]).std(axis=1) / worths.shape[1] ** 0.5
                order = [
                    n for n in np.argsort(-scores, kind="stable") if scores[n] + 2 * errors[n] >= max(scores)
                ]
                left, worths = left[order], worths[order]
        return candidates[int(left[0])]

    def _in_play(self, candidates: list[Candidate], deals: int) -> list[Rollout]:
        view, rollouts = self._view, []
        assert self._dealer
        for hands in self._dealer.deal(deals, self._chance):
            round_ = in_play(view, self._tracker, hands)
            for candidate in candidates:
                rollouts.append(Rollout(round_, view.rules.led_phoenix, self._tracker.copy()))
                for choice in candidate:
                    rollouts[-1].tricks.move(self._seat, choice)
        return rollouts

    def _before_play(self, candidates: list[Candidate], deals: int) -> list[Rollout]:
        view, seat = self._view, self._seat
        sampled = [dealt_around(view, self._chance) for _ in range(deals)]
        stakes = [
            GRAND_STAKE if Grand(True) in it else TICHU_STAKE if Tichu() in it else view.calls[seat]
            for it in candidates
        ]
        calls = {stake: with_seat(view.calls, seat, stake) for stake in stakes}
        gifts = {
            stake: best_gifts(self._model, [Giver(it.hands[s], s, called) for it in sampled for s in SEATS])
            for stake, called in calls.items()
        }
        rollouts = []
        for number, deal in enumerate(sampled):
            for candidate, stake in zip(candidates, stakes, strict=True):
                given = gifts[stake][4 * number : 4 * number + 4]
                if candidate and isinstance(candidate[-1], Give):
                    given[seat] = candidate[-1]
                rollouts.append(after_exchange(deal, calls[stake], given, view.rules.led_phoenix))
        return rollouts
