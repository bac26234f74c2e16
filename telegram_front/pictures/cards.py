"""The faces of the cards."""

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from telegram_front.pictures.canvas import SMOOTHING, Canvas, Point, rounded
from telegram_front.pictures.lettering import line
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.rules.cards import DOG, DRAGON, JADE, MAH_JONG, PAGODA, PHOENIX, SWORD, Card, rank_of, suit_of

_PAPER = "#fdfaf1"
_SUIT_COLOURS = ("#12873f", "#20242a", "#1763cf", "#d42a2a")
_SPECIALS = {
    DOG: ("🐶", "#7d5634"),
    MAH_JONG: ("🐦", "#7347b8"),
    PHOENIX: ("🔥", "#e2680f"),
    DRAGON: ("🐲", "#b3172b"),
}
_GAP = 3


def lay(canvas: Canvas, at: Point, cards: Sequence[Card], width: int) -> int:
    """Lays the cards side by side, and returns the width of the row."""
    for place, card in enumerate(cards):
        canvas.stamp((at[0] + place * (width + _GAP), at[1]), face(card, width))
    return row_width(len(cards), width)


def row_width(count: int, width: int) -> int:
    return count * (width + _GAP) - _GAP


def height_of(width: int) -> int:
    return width * 3 // 2


@cache
def face(card: Card, width: int) -> Image.Image:
    height = height_of(width)
    if card in _SPECIALS:
        sign, colour = _SPECIALS[card]
        image = Image.new("RGBA", (width, height), colour)
        _centre(image, line(sign, width * 3 // 4, True), 0.68 if card == MAH_JONG else 0.5, _PAPER)
        if card == MAH_JONG:
            _centre(image, line("1", width * 2 // 3, True), 0.26, _PAPER)
    else:
        colour = _SUIT_COLOURS[suit_of(card)]
        image = Image.new("RGBA", (width, height), _PAPER)
        _centre(image, line(RANK_SIGNS[rank_of(card)], width * 2 // 3, True), 0.29, colour)
        _centre(image, _suit(suit_of(card), width * 11 // 20), 0.73, colour)
    image.putalpha(rounded(width, height, width // 7))
    return image


def _centre(image: Image.Image, mask: Image.Image, down: float, colour: str) -> None:
    image.paste(colour, ((image.width - mask.width) // 2, round(image.height * down - mask.height / 2)), mask)


def _suit(suit: int, size: int) -> Image.Image:
    """A disc of jade, a sword, a pagoda or a star, drawn on a square of 100."""
    mask = Image.new("L", (SMOOTHING * size,) * 2)
    draw, scale = ImageDraw.Draw(mask), mask.width / 100
    half: Sequence[Point]
    if suit == JADE:
        draw.circle((50 * scale, 50 * scale), 44 * scale, outline=255, width=round(30 * scale))
        return mask.reduce(SMOOTHING)
    if suit == SWORD:
        half = [(0, 0), (13, 18), (13, 62), (32, 62), (32, 74), (7, 74), (7, 88), (12, 100)]
    elif suit == PAGODA:
        half = [
            (0, 0),
            (30, 28),
            (13, 28),
            (13, 35),
            (40, 56),
            (21, 56),
            (21, 63),
            (50, 84),
            (29, 84),
            (29, 99),
        ]
    else:
        turns = [(step * math.pi / 5, 22 if step % 2 else 52) for step in range(6)]
        half = [(reach * math.sin(angle), 54 - reach * math.cos(angle)) for angle, reach in turns]
    outline = [*half, *((-x, y) for x, y in reversed(half))]
    draw.polygon([((50 + x) * scale, y * scale) for x, y in outline], 255)
    return mask.reduce(SMOOTHING)
