"""What a person's points lost add up to: their average, how sure that is, its trend, and where it goes."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, stdev
from typing import Final

from msgspec import Struct

from tichu_core.coach.losses import Area, Losses

MOST_ROUNDS: Final = 500  # the latest so many are counted
LEAST_STEP: Final = 4  # rounds in one step of a trend
MOST_STEPS: Final = 12
_USUAL_DEVIATION: Final = 60.0  # of a round, until there are enough rounds to tell the person's own
_ENOUGH: Final = 10


class Average(Struct, frozen=True):
    rounds: int
    mean: float  # points lost in a round
    error: float  # one standard error


class Progress(Struct, frozen=True):
    average: Average
    areas: dict[Area, float]  # they add up to the mean
    trend: tuple[Average, ...]  # the earliest first; none until there are two


def progress(rounds: Sequence[Losses]) -> Progress | None:
    """`rounds` has the earliest first."""
    if not rounds:
        return None
    steps = min(MOST_STEPS, len(rounds) // LEAST_STEP)
    cuts = [len(rounds) * step // steps for step in range(steps + 1)] if steps > 1 else []
    return Progress(
        _average(rounds),
        {area: fmean(it.of(area) for it in rounds) for area in Area},
        tuple(_average(rounds[start:end]) for start, end in pairwise(cuts)),
    )


def _average(rounds: Sequence[Losses]) -> Average:
    totals = [it.total for it in rounds]
    deviation = stdev(totals) if len(totals) >= _ENOUGH else _USUAL_DEVIATION
    return Average(len(totals), fmean(totals), deviation / len(totals) ** 0.5)
