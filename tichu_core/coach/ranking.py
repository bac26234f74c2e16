"""Ranks every choice of a turn by playing it on, and says whether the best is clear enough for a puzzle."""

from dataclasses import dataclass
from random import Random
from typing import Final

import numpy as np

from tichu_core.coach.losses import POINTS_PER_WIN
from tichu_core.coach.puzzles import CLEAR_POINTS
from tichu_core.players.levels import decide
from tichu_core.players.strong.goal import goal_of
from tichu_core.players.strong.search import FEWER, Search
from tichu_core.rules.choices import Choice, Pass
from tichu_core.rules.round import Stage
from tichu_core.rules.shortlist import alike, shortlist
from tichu_core.rules.view import View
from tichu_core.table.exercise import Answer

CLEAR_ERRORS: Final = 4  # standard errors
DEPTH: Final = 14  # decisions, after which the value network estimates the rest
MOST_CHOICES: Final = 24  # a turn with more would take too long to rank
_STAGES: Final = (16, 16, 32, 64, 128)  # deals
_FIRST_DEALS: Final = 32  # at least, for the best and its nearest rivals
_FRESH_DEALS: Final = 128
_FAR: Final = 2.5  # standard errors behind the runner-up, from which a choice is tried no further


@dataclass(frozen=True)
class Ranked:
    choice: Choice
    behind: float  # the points by which the best beats it
    error: float  # the standard error of that

    @property
    def clearly(self) -> bool:
        return self.behind >= max(CLEAR_POINTS, CLEAR_ERRORS * self.error)


def answers(view: View) -> list[Choice]:
    """The seat's plays and its pass, suits aside."""
    return [*[Pass()] * view.can_pass, *shortlist(view.plays, view.hand)]


def could_be_a_puzzle(view: View) -> bool:
    """A turn with a real choice. While a call is open, a move's worth hangs on that too."""
    open_call = view.can_call and not view.out
    return (
        view.asked and view.stage is Stage.TURN and not open_call and 1 < len(answers(view)) <= MOST_CHOICES
    )


def is_obvious(view: View, choice: Choice) -> bool:
    """Whether `easy` finds it too."""
    return alike(decide("easy", view, 0), choice)


def puzzle_answers(view: View, chance: Random, *, obvious_too: bool = False) -> list[Answer] | None:
    """None unless one answer is clearly the best, is so again in fresh deals, and is not obvious."""
    first = clear_ranking(view, chance, _FIRST_DEALS) if could_be_a_puzzle(view) else None
    if first is None or (is_obvious(view, first[0].choice) and not obvious_too):
        return None
    again = clear_ranking(view, chance, _FRESH_DEALS)
    if again is None or again[0].choice != first[0].choice:
        return None
    return [Answer(it.choice, round(it.behind)) for it in again]


def clear_ranking(view: View, chance: Random, least_deals: int) -> list[Ranked] | None:
    """Every answer, the best first; or None if the best does not clearly beat each of the others."""
    choices, search = answers(view), Search(view, chance)
    worths: list[list[float]] = [[] for _ in choices]
    left = list(range(len(choices)))
    rate = POINTS_PER_WIN / goal.rate if (goal := goal_of(view)) else 1  # the judge's
    for deals in _STAGES:
        more = search.estimate([(choices[n],) for n in left], deals * FEWER, DEPTH).worths * rate
        for n, row in zip(left, more.tolist(), strict=True):
            worths[n] += row
        best = max(left, key=lambda n: sum(worths[n]))
        ranked = {n: _ranked(choices[n], worths[best], worths[n]) for n in range(len(choices)) if n != best}
        nearest = min(ranked.values(), key=lambda it: it.behind)
        if nearest.behind + nearest.error < CLEAR_POINTS:
            return None
        if len(worths[best]) >= least_deals and all(it.clearly for it in ranked.values()):
            return [Ranked(choices[best], 0, 0), *sorted(ranked.values(), key=lambda it: it.behind)]
        left = [n for n in left if n == best or not _is_far(ranked[n], nearest)]
    return None


def _ranked(choice: Choice, best: list[float], own: list[float]) -> Ranked:
    """In the deals that both were played on in."""
    gaps = np.array(best[: len(own)]) - own
    return Ranked(choice, float(gaps.mean()), float(gaps.std(ddof=1) / len(gaps) ** 0.5))


def _is_far(it: Ranked, nearest: Ranked) -> bool:
    return it.clearly and it.behind - _FAR * it.error > nearest.behind
