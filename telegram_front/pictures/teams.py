"""The two teams side by side, at the head of a picture."""

from collections.abc import Sequence

from telegram_front.pictures.canvas import HUGE, MARGIN, PALE, PLAIN, SMALL, TEAMS, WIDTH, Canvas

HEIGHT = 150
_BOX, _PADDING = (WIDTH - 2 * MARGIN - 20) // 2, 22


def draw_teams(
    canvas: Canvas, top: int, names: Sequence[str], figures: Sequence[str], notes: Sequence[str]
) -> None:
    for team, left in enumerate((MARGIN, WIDTH - MARGIN - _BOX)):
        canvas.box((left, top), _BOX, HEIGHT)
        right = left + _BOX - _PADDING
        taken = canvas.text((right, top + 56), figures[team], HUGE - 12, bold=True, align="right")
        noted = canvas.text((right, top + 114), notes[team], SMALL, PALE, align="right")
        room = _BOX - 2 * _PADDING - max(taken, noted) - 12
        for name, down in zip(names[team::2], (48, 104), strict=True):
            canvas.text((left + _PADDING, top + down), name, PLAIN, TEAMS[team], bold=True, widest=room)
