"""Draws buttons, in a row or as a list."""

from collections.abc import Sequence

from rich.cells import cell_len

from lan_node.terminal import theme
from lan_node.terminal.actions import Button
from lan_node.terminal.canvas import Line, Span, clipped, joined, padded, width_of


def button_row(buttons: Sequence[Button], focused: Button | None, width: int) -> Line:
    """Drops the keys' names, then the margins, then the ends of the labels, until the row fits."""
    for key_size, margin in ((5, " "), (1, " "), (1, "")):
        line = joined((_button(it, it == focused, margin, key_size) for it in buttons), Span(" "))
        if width_of(line) <= width:
            return line
    longest = max(buttons, key=lambda button: cell_len(button.label))
    short = clipped(longest.label, cell_len(longest.label) - (width_of(line) - width))
    return [span._replace(text=short) if span.text == longest.label else span for span in line]


def list_item(button: Button, focused: Button | None, width: int) -> Line:
    style = theme.FOCUSED if button == focused else theme.PLAIN if button.action else theme.QUIET
    label = padded(f"{'›' if button == focused else ' '} {button.label}", width - cell_len(button.key) - 1)
    return [Span(f"{label}{button.key} ", style, button.action)]


def _button(button: Button, focused: bool, margin: str, key_size: int) -> Line:
    style = theme.IDLE if button.action is None else theme.FOCUSED if focused else theme.BUTTON
    key = f" [{button.key}]" if 0 < len(button.key) <= key_size else ""
    before = margin and ("›" if focused else margin)
    return [Span(text, style, button.action) for text in (before, button.label, key + margin)]
