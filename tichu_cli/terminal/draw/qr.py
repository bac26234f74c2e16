"""Fits a QR code into the screen."""

from tichu_cli.terminal import theme
from tichu_cli.terminal.canvas import Line, Span

_MARGIN = 4  # modules, as the standard asks


def qr_lines(url: str, width: int, height: int) -> list[Line]:
    """With as much margin as fits; no lines if the code itself does not."""
    from lan_node.server.qr import qr_blocks, qr_rows  # a game alone starts sooner without segno

    margin = min(_MARGIN, (min(width, 2 * height) - len(qr_rows(url))) // 2)
    return [[Span(line, theme.INK)] for line in qr_blocks(url, margin)] if margin > 0 else []
