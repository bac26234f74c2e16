"""The picture of a person's points lost: their trend, with its uncertainty, and where they go."""

import math
from itertools import accumulate

from telegram_front.pictures.canvas import (
    FELT,
    GOLD,
    GRID,
    LARGE,
    MARGIN,
    PALE,
    SMALL,
    TEAMS,
    WIDTH,
    Canvas,
    number,
)
from tichu_core.present.losses import ProgressInfo

_LEFT, _RIGHT, _TOP, _BOTTOM = 130, WIDTH - MARGIN - 24, 180, 540
_BARS, _BAR_STEP, _BAR_LEFT = 660, 58, 300


def draw_trend(it: ProgressInfo) -> bytes:
    canvas = Canvas(_BARS + len(it.areas) * _BAR_STEP)
    taken = canvas.text((WIDTH - MARGIN, 60), it.figure, LARGE, GOLD, bold=True, align="right")
    canvas.text((MARGIN, 60), it.title, LARGE, bold=True, widest=WIDTH - 3 * MARGIN - taken)
    canvas.text((MARGIN, 116), it.trend_title, SMALL, PALE, widest=WIDTH - 2 * MARGIN)
    _trend(canvas, it)
    most = max(1, *(area.points for area in it.areas))
    for row, area in enumerate(it.areas):
        y, length = _BARS + row * _BAR_STEP, max(6, round((_RIGHT - _BAR_LEFT - 70) * area.points / most))
        canvas.text((_BAR_LEFT - 24, y), area.label, SMALL, align="right", widest=_BAR_LEFT - 24 - MARGIN)
        canvas.box((_BAR_LEFT, y - 17), length, 34, TEAMS[1], 3)
        canvas.text((_BAR_LEFT + length + 16, y), number(round(area.points)), SMALL)
    return canvas.photo()


def _trend(canvas: Canvas, it: ProgressInfo) -> None:
    low = min(0, *(each.mean - each.error for each in it.trend))
    high = max(10, *(each.mean + each.error for each in it.trend))
    step = next(size * 10**n for n in range(9) for size in (5, 10, 20) if (high - low) / (size * 10**n) <= 5)

    def height(points: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (points - low) / (high - low)

    for level in range(math.ceil(low / step) * step, math.floor(high) + 1, step):
        canvas.rule(height(level), _LEFT, _RIGHT, GRID if level else PALE)
        canvas.text((_LEFT - 20, height(level)), number(level), SMALL, PALE, align="right")
    across = [_LEFT + (_RIGHT - _LEFT) * (at + 0.5) / len(it.trend) for at in range(len(it.trend))]
    for x, each, rounds in zip(across, it.trend, accumulate(each.rounds for each in it.trend), strict=True):
        top = height(each.mean + each.error)
        canvas.box((x - 7, top), 14, max(14, round(height(each.mean - each.error) - top)), GRID, 7)
        canvas.text((x, _BOTTOM + 40), str(rounds), SMALL, PALE, align="centre")
    points = [(x, height(each.mean)) for x, each in zip(across, it.trend, strict=True)]
    canvas.path(points, GOLD, 7)
    for at in points:
        canvas.dot(at, 13, FELT)
        canvas.dot(at, 10, GOLD)
