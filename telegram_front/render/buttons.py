"""Makes buttons that are bound to a table and its decision, and fits them into rows."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, TypeAlias

from rich.cells import cell_len, set_cell_size

from telegram_front.buttons.actions import Action, Press, write_press
from telegram_front.render.words import ChatWords
from telegram_front.transport import Button
from tichu_core.table.names import shortened
from tichu_core.table.view import TableView

Style: TypeAlias = Literal["primary", "success", "danger"] | None
Rows: TypeAlias = list[list[Button]]

_ROW = 42  # narrow letters that fit across a small phone
_MARGINS = 3  # of each button
_MOST_ACROSS = 8


class Buttons:
    def __init__(self, words: ChatWords, table: TableView | str = "") -> None:
        """A table's id will do for buttons that answer no decision."""
        self.words = words
        self._table = (table, 0) if isinstance(table, str) else (table.id, table.decision)

    def plain(self, text: str, action: Action, style: Style = None) -> Button:
        return Button(str(text), write_press(Press(action, *self._table)), style=style)

    def __call__(self, key: str, action: Action, style: Style = None, /, **facts: object) -> Button:
        return self.plain(self.words.button(key, **facts), action, style)

    def option(self, text: str, action: Action, chosen: bool, sign: str = "") -> Button:
        """Ticked as well as coloured, for older apps show no colours."""
        return self.plain(f"{'✓' if chosen else sign} {text}".strip(), action, "primary" if chosen else None)

    def link(self, key: str, url: str) -> Button:
        return Button(self.words.button(key), url=url)


def fitted(buttons: Sequence[Button]) -> Rows:
    """In order, in as few rows as can be read, and those as even as can be."""
    widths = [cell_len(it.text) + _MARGINS for it in buttons]
    lengths = min((_filled(widths, most) for most in range(1, _MOST_ACROSS + 1)), key=len)
    rest = iter(buttons)
    return [list(islice(rest, length)) for length in lengths]


def _filled(widths: Sequence[int], most: int) -> list[int]:
    """How many buttons each row takes."""
    lengths: list[int] = []
    widest = 0
    for width in widths:
        if lengths and lengths[-1] < most and (lengths[-1] + 1) * max(widest, width) <= _ROW:
            lengths[-1], widest = lengths[-1] + 1, max(widest, width)
        else:
            lengths.append(1)
            widest = width
    return lengths


def evenly(buttons: Sequence[Button], most: int) -> Rows:
    if not buttons:
        return []
    across = -(-len(buttons) // -(-len(buttons) // most))
    return [list(buttons[start : start + across]) for start in range(0, len(buttons), across)]


def keyboard(rows: Iterable[Iterable[Button | None]]) -> tuple[tuple[Button, ...], ...]:
    return tuple(filter(None, (tuple(filter(None, row)) for row in rows)))


def short(name: str, cells: int = 12) -> str:
    return name if cell_len(name) <= cells else set_cell_size(name, cells - 1).rstrip() + "…"


def short_names(names: Sequence[str], cells: int = 12) -> list[str]:
    """Still told apart. A wide letter takes two cells."""
    wide = any(cell_len(name) > max(cells, 1.5 * len(name)) for name in names)
    return shortened(names, cells // 2 + 1 if wide else cells)
