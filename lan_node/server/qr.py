"""QR codes of links."""

from functools import lru_cache

import segno

_HALVES = {("0", "0"): " ", ("1", "0"): "▀", ("0", "1"): "▄", ("1", "1"): "█"}
_BORDER = 2


@lru_cache(64)
def qr_rows(link: str) -> tuple[str, ...]:
    """Rows of `1` for dark and `0` for light, with no border."""
    return tuple("".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix)


def qr_blocks(link: str, border: int) -> list[str]:
    """Lines of half-height blocks, which are the dark modules."""
    side = "0" * border
    blank = [side + "0" * len(qr_rows(link)) + side]
    rows = blank * border + [side + row + side for row in qr_rows(link)] + blank * (border + 1)
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    return ["".join(_HALVES[it] for it in pair) for pair in pairs]


def qr_text(link: str) -> str:
    """For a terminal: black on white whatever its own colours, for not every camera reads the reverse."""
    return "\n".join(f"\x1b[30;107m{line}\x1b[0m" for line in qr_blocks(link, _BORDER))
