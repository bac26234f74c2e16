"""The 56 cards, and sets of them.

A card is a number in the order of a sorted hand: the Dog, the Mah Jong, the four 2s up to the four Aces,
the Phoenix, the Dragon. A set of cards is a mask with a bit for each.
"""

from collections.abc import Iterable
from typing import Annotated, Final, TypeAlias

from tichu_core.rules.engine import COMPILED

Card: TypeAlias = int
Cards: TypeAlias = Annotated[int, "cards"]

DOG: Final = 0
MAH_JONG: Final = 1
PHOENIX: Final = 54
DRAGON: Final = 55

JADE: Final = 0
SWORD: Final = 1
PAGODA: Final = 2
STAR: Final = 3

JACK: Final = 11
QUEEN: Final = 12
KING: Final = 13
ACE: Final = 14

DECK: Final = (1 << 56) - 1
HAND_SIZE: Final = 14

_ONE_SUIT: Final = 0x1111111111111 << 2
_FIVES: Final = 15 << (4 * 5 - 6)
_TENS_AND_KINGS: Final = 15 << (4 * 10 - 6) | 15 << (4 * KING - 6)


def card_of(rank: int, suit: int) -> Card:
    return 4 * rank - 6 + suit


def is_special(card: Card) -> bool:
    return card <= MAH_JONG or card >= PHOENIX


def rank_of(card: Card) -> int:
    """2 to 14 for an ordinary card, 1 for the Mah Jong, 0 for the Dog, and 15 for the other two."""
    return card if card <= MAH_JONG else (card + 6) >> 2


def suit_of(card: Card) -> int:
    """The suit of an ordinary card."""
    return (card + 6) & 3


def gather(cards: Iterable[Card]) -> Cards:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def spread(cards: Cards) -> list[Card]:
    """The cards one by one, lowest first."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def count(cards: Cards) -> int:
    if not COMPILED or not 0 <= cards <= DECK:
        return cards.bit_count()
    # Compiled, that call would box its number, and costs ten times these sums.
    cards -= cards >> 1 & 0x55555555555555
    cards = (cards & 0x33333333333333) + (cards >> 2 & 0x33333333333333)
    cards = (cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 63


def holds(cards: Cards, card: Card) -> bool:
    return cards >> card & 1 == 1


def of_rank(cards: Cards, rank: int) -> Cards:
    """Those of `cards` that have this rank, from 1 to 14. The Phoenix has none."""
    return cards & (1 << MAH_JONG) if rank == 1 else cards & (15 << (4 * rank - 6))


def of_suit(cards: Cards, suit: int) -> Cards:
    return cards & (_ONE_SUIT << suit)


def points(cards: Cards) -> int:
    tens = count(cards & _TENS_AND_KINGS)
    return 5 * count(cards & _FIVES) + 10 * tens + 25 * ((cards >> DRAGON & 1) - (cards >> PHOENIX & 1))
