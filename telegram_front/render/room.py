"""Estimates how much of a small phone's screen, 375 by 740 points, a message takes."""

import html
import re

from rich.cells import cell_len

from telegram_front.transport import Content

# In points: between the app's own bars, and of a line, a row of buttons, and the space around a quote.
_HEIGHT, _LINE, _ROW, _QUOTE = 616, 20.8, 43.3, 29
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
    return int((_HEIGHT - height - _QUOTE * text.count("<blockquote")) // _ROW)
