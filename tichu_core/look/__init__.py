"""The look of the cards and the table, which the page and the replay viewer share."""

from functools import cache
from pathlib import Path

from tichu_core.rules.cards import ACE, DECK, is_special, rank_of, spread, suit_of

_HERE = Path(__file__).parent
_STYLES = "theme.css", "cards.css", "seats.css", "board.css", "open_hands.css"


@cache
def style() -> str:
    return "".join((_HERE / name).read_text("utf-8") for name in _STYLES)


@cache
def artwork() -> str:
    """An `svg` element that shows nothing, and defines each card's face as `#card0` to `#card55`."""
    faces = "".join(_face(card) for card in spread(DECK) if not is_special(card))
    return (_HERE / "cards.svg").read_text("utf-8").replace("</defs>", f"{faces}</defs>")


def _face(card: int) -> str:
    rank, suit = rank_of(card), suit_of(card)
    court = f'<use class="court" href="#court{rank}"/>' if 10 < rank < ACE else ""
    return (
        f'<g id="card{card}" class="suit{suit}"><use class="rank" href="#rank{rank}" x="12" y="12"/>'
        f'<use href="#suit{suit}" transform="translate(9 54) scale(.27)"/>'
        f'<use href="#suit{suit}" transform="translate(36 72) scale(.57)"/>{court}</g>\n'
    )
