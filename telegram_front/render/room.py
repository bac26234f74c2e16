"""Estimates how much of a small phone's screen, 375 by 740 points, a message takes."""

import html
import re

from rich.cells import cell_len

from telegram_front.transport import Content

_HEIGHT, _LINE, _ROW = 608, 21, 44  # points: between the app's own bars, and of a line and a row of buttons
_QUOTE = 8  # points of margin
_LINE_CELLS = 37
_MOST_ROWS = 7


def rows_left(text: str) -> int:
    """How many rows of buttons fit under a message's HTML."""
    return min(_MOST_ROWS, _rows_under(text))


def fits(message: Content) -> bool:
    return len(message.buttons) <= _rows_under(message.text)


def _rows_under(text: str) -> int:
    lines = html.unescape(re.sub("<[^>]*>", "", text)).split("\n")
    height = _LINE * sum(max(1, -(-cell_len(line) // _LINE_CELLS)) for line in lines)
    return (_HEIGHT - height - _QUOTE * text.count("<blockquote")) // _ROW
