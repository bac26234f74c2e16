"""Which opponent gets which card, so that two partners seldom give one opponent a pair.

The convention is Aaron Fuegi and Andy Latto's.
"""

from tichu_core.rules.cards import MAH_JONG, PHOENIX, Card, rank_of
from tichu_core.rules.choices import Give


def conventional(gift: Give, opposite: bool = False) -> Give:
    """With the opponents' two cards in the agreed places, unless one of them is a special card."""
    first, shared, second = gift.cards
    if not (MAH_JONG < first < PHOENIX and MAH_JONG < second < PHOENIX) or rank_of(first) == rank_of(second):
        return gift
    return gift if (_place(first) < _place(second)) != opposite else Give((second, shared, first))


def _place(card: Card) -> int:
    """In the order 3 5 7 9 J K A Q 10 8 6 4 2, of which the earlier card goes to the next player."""
    rank = rank_of(card)
    return rank if rank & 1 else 30 - rank
