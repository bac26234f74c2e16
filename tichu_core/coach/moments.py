"""Finds the decisions that one seat made in a finished round, each with what it could see then."""

from collections.abc import Iterator
from dataclasses import dataclass

from tichu_core.coach.facts import Fact
from tichu_core.coach.losses import Losses
from tichu_core.records.situation import Situation
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Choice, Grand, Move, Take, Tichu
from tichu_core.rules.referee import advance
from tichu_core.rules.round import Finished, Stage
from tichu_core.rules.seats import SEATS, Seat, others
from tichu_core.rules.view import View, view


@dataclass(frozen=True)
class Verdict:
    """Two choices in one position, of which the player made one. None is a call or a bomb held back."""

    view: View  # what the player saw
    good: Choice | None
    bad: Choice | None
    points: int  # the estimated difference, in the margin of the round or at `POINTS_PER_WIN`
    reasons: tuple[Fact, ...]  # from the position, and last from the rollouts


@dataclass(frozen=True)
class Review:
    mistakes: tuple[Verdict, ...]  # the costliest first
    best: Verdict | None  # the decision that gained most over a tempting one
    losses: Losses = Losses()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True)
class GameReview:
    """Of the rounds of one game that one person played. Each is known by its number, from 1."""

    losses: dict[int, Losses]
    helped: tuple[int, ...]  # the rounds that do not count, for a hint or a stand-in's move
    mistakes: tuple[tuple[int, Verdict], ...]  # the costliest first


def place_of(verdict: Verdict) -> int:
    """Where among the round's `positions` the choice has just been made."""
    view = verdict.view
    return 1 if view.stage is Stage.GRAND else 2 if view.got is None else 3 + len(view.history)


def moments(round_: Finished, seat: Seat, situation: Situation) -> Iterator[tuple[View, Choice]]:
    """A record does not say who decided first before play, so what may have hung on that is left out."""
    game = situation.game(round_)
    early = [
        each
        for each in SEATS
        if round_.calls[each] == TICHU_STAKE and Move(each, Tichu()) not in round_.history
    ]
    called = (round_.calls[other] == GRAND_STAKE or other in early for other in others(seat))
    if situation.first or not any(called):
        yield view(game, seat), Grand(round_.calls[seat] == GRAND_STAKE)
    for each in SEATS:
        game = advance(game, each, Grand(round_.calls[each] == GRAND_STAKE))
    if early == [seat]:
        yield view(game, seat), Tichu()
    for each in early:
        game = advance(game, each, Tichu())
    if set(early) <= {seat}:
        yield view(game, seat), round_.gifts[seat]
    for each in SEATS:
        game = advance(game, each, round_.gifts[each])
    for move in round_.history:
        if move.seat == seat and move.choice != Take() and len((seen := view(game, seat)).choices) > 1:
            yield seen, move.choice
        game = advance(game, move.seat, move.choice)
