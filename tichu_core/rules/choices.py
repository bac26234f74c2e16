"""Everything that a player can choose to do in a round."""

from enum import StrEnum
from typing import Final, TypeAlias

from msgspec import Struct

from tichu_core.rules.cards import Card, Cards
from tichu_core.rules.seats import Seat

TICHU_STAKE: Final = 100
GRAND_STAKE: Final = 200


class Kind(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    STAIRS = "stairs"
    FULL_HOUSE = "full_house"
    STRAIGHT = "straight"
    BOMB = "bomb"
    DOG = "dog"


class _Choice(Struct, frozen=True, gc=False, tag_field="choice"):
    pass


class Grand(_Choice, frozen=True, tag="grand"):
    """Call Grand Tichu on the first eight cards, or decline to."""

    call: bool


class Tichu(_Choice, frozen=True, tag="tichu"):
    """Call Tichu."""


class Give(_Choice, frozen=True, tag="give"):
    """The exchange: a card each for the next seat, the partner and the previous seat."""

    cards: tuple[Card, Card, Card]


class Play(_Choice, frozen=True, tag="play"):
    """Cards read as one combination. `cards` and `phoenix` name it; the rule book works out the rest."""

    cards: Cards
    phoenix: int = 0  # the rank that the Phoenix stands for; 0 if it is absent or alone
    kind: Kind = Kind.SINGLE
    size: int = 0
    height: int = 0  # twice the deciding rank, so that a lone Phoenix can be half a rank up

    @property
    def rank(self) -> int:
        """The deciding rank: a full house's triple, the top of a straight or of stairs."""
        return self.height >> 1


class Pass(_Choice, frozen=True, tag="pass"):
    """Do not beat the top play."""


class Wish(_Choice, frozen=True, tag="wish"):
    """Wish for a rank from 2 to 14, or with 0 for nothing."""

    rank: int


class Take(_Choice, frozen=True, tag="take"):
    """Take a trick on which all the others have passed. Until then it can be bombed."""


class GiveDragon(_Choice, frozen=True, tag="give_dragon"):
    """Give the Dragon's trick to an opponent."""

    to: Seat


Choice: TypeAlias = Grand | Tichu | Give | Play | Pass | Wish | Take | GiveDragon
OpenChoice: TypeAlias = Tichu | Play | Pass | Wish | Take | GiveDragon


class Move(Struct, frozen=True, gc=False):
    """A choice that the whole table saw."""

    seat: Seat
    choice: OpenChoice
