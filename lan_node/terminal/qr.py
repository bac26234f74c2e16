"""A QR code in half-height blocks, black on white whatever the terminal's own colours."""

from functools import lru_cache

from lan_node.terminal import theme
from lan_node.terminal.canvas import Line, Span


@lru_cache(8)
def qr_lines(url: str, width: int, height: int) -> list[Line]:
    """With as much of the standard's margin as fits; no lines if the code itself does not."""
    import segno

    code = segno.make_qr(url, error="L")
    margin = min(4, (min(width, 2 * height) - len(code.matrix)) // 2)
    if margin < 1:
        return []
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=margin)]
    rows.append([False] * len(rows))  # a code has an odd number of rows
    return [
        [Span("".join(" ▄▀█"[2 * above + below] for above, below in zip(*pair, strict=True)), theme.INK)]
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
