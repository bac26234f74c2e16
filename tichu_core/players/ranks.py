"""Counts cards by rank with a few operations on machine words.

A set of ranks has bit r for rank r, from the Mah Jong's 1 to the Ace's 14.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

ALL_RANKS: Final = 0x7FFE
_EACH: Final = 0x1111111111111


def _tables() -> tuple[bytes, bytes]:
    sizes, lowest, one_more = b"\0", b"\0", bytes([*range(1, 256), 0])
    for rank in range(15):
        sizes += sizes.translate(one_more)
        lowest += bytes([rank]) + lowest[1:]
    return sizes, lowest


_SIZES: Final = _tables()[0]
_LOWEST: Final = _tables()[1]


def how_many(ranks: i64) -> i64:
    return _SIZES[ranks & 0x7FFF]


def lowest(ranks: i64) -> i64:
    """0 for none."""
    return _LOWEST[ranks & 0x7FFF]


def by_rank(cards: i64) -> i64:
    """How many cards there are of each rank from 2 up, in four bits for each."""
    held = cards >> 2 & 0xFFFFFFFFFFFFF
    held -= held >> 1 & 0x5555555555555
    return (held & 0x3333333333333) + (held >> 2 & 0x3333333333333)


def at_least(held: i64, cards: i64) -> i64:
    """The ranks of which `by_rank` counted so many cards or more."""
    found = held + (8 - cards) * _EACH >> 3 & _EACH
    found = (found | found >> 3) & 0x3030303030303
    found = (found | found >> 6) & 0xF000F000F000F
    found = (found | found >> 12) & 0xFF000000FF
    return ((found | found >> 24) & 0x1FFF) << 2
