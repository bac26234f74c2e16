"""The picture of a game's score, round by round."""

import itertools
import math
from collections.abc import Sequence

from telegram_front.pictures import teams
from telegram_front.pictures.canvas import (
    FELT,
    GRID,
    MARGIN,
    PALE,
    SMALL,
    TEAMS,
    WHITE,
    WIDTH,
    Canvas,
    Point,
    number,
)
from tichu_core.rules.round import Tally
from tichu_core.rules.seats import Score
from tichu_core.text import Words

_LEFT, _RIGHT, _TOP, _BOTTOM = 130, WIDTH - MARGIN - 24, 240, 690
_MOST_LABELS = 12


def draw_chart(
    words: Words, names: Sequence[str], sheet: Sequence[Tally], totals: Score, target: int
) -> bytes:
    canvas = Canvas(810)
    calls = [_calls(words, sheet, team) for team in (0, 1)]
    teams.draw_teams(canvas, MARGIN, names, [number(total) for total in totals], calls)
    lines = [_running_totals([tally.score[team] for tally in sheet], totals[team]) for team in (0, 1)]
    low, high = min(0, *lines[0], *lines[1]), max(target, 100, *lines[0], *lines[1])

    def point(round_: int, total: int) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * round_ / max(1, len(sheet))
        return x, _BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low)

    step = next(step for step in _steps() if (high - low) / step <= 7)
    goal = point(0, target)[1]
    for level in range(math.ceil(low / step) * step, high + 1, step):
        if abs((y := point(0, level)[1]) - goal) > SMALL:
            _level(canvas, y, level, PALE, GRID if level else PALE)
    _level(canvas, goal, target, WHITE, WHITE)
    every = max(1, math.ceil(len(sheet) / _MOST_LABELS))
    for round_ in range(every, len(sheet) + 1, every):
        canvas.text((point(round_, 0)[0], _BOTTOM + 36), str(round_), SMALL, PALE, align="centre")
    canvas.text(
        ((_LEFT + _RIGHT) / 2, _BOTTOM + 82),
        words.say("telegram_pages.picture.rounds"),
        SMALL,
        PALE,
        align="centre",
    )
    for team in sorted((0, 1), key=totals.__getitem__):
        points = list(itertools.starmap(point, enumerate(lines[team])))
        canvas.path(points, TEAMS[team], 7)
        for at in points[::-every]:
            canvas.dot(at, 13, FELT)
            canvas.dot(at, 10, TEAMS[team])
    return canvas.photo()


def _running_totals(scores: list[int], total: int) -> list[int]:
    """A resumed game does not start from nothing."""
    return list(itertools.accumulate(scores, initial=total - sum(scores)))


def _steps() -> "itertools.chain[int]":
    return itertools.chain.from_iterable((10**n // 2, 10**n, 2 * 10**n) for n in itertools.count(2))


def _level(canvas: Canvas, y: float, level: int, colour: str, line_colour: str) -> None:
    canvas.rule(y, _LEFT, _RIGHT, line_colour)
    canvas.text((_LEFT - 20, y), number(level), SMALL, colour, align="right")


def _calls(words: Words, sheet: Sequence[Tally], team: int) -> str:
    won = [tally.out[0] == seat for tally in sheet for seat in (team, team + 2) if tally.calls[seat]]
    return words.say("telegram_pages.picture.calls", won=sum(won), made=len(won)) if won else ""
