"""A round in each of its phases. These hold every hand: players are given a `View` instead."""

from enum import StrEnum
from random import Random
from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.cards import Cards, gather
from tichu_core.rules.choices import Give, Move, Play
from tichu_core.rules.seats import PerSeat, Score, Seat


class Stage(StrEnum):
    """What a round is waiting for."""

    GRAND = "grand"  # each seat's decision on its first eight cards
    EXCHANGE = "exchange"
    TURN = "turn"  # a play or a pass
    WISH = "wish"
    CLOSING = "closing"  # all the others have passed, and only a bomb can stop the trick being taken
    DRAGON = "dragon"  # the Dragon's trick to be given away
    OVER = "over"


class Deal(Struct, frozen=True, gc=False):
    first: PerSeat[Cards]  # eight cards each
    hands: PerSeat[Cards]  # all fourteen


def shuffled(chance: Random) -> Deal:
    deck = list(range(56))
    chance.shuffle(deck)
    a, b, c, d = deck[:14], deck[14:28], deck[28:42], deck[42:]
    return Deal(
        (gather(a[:8]), gather(b[:8]), gather(c[:8]), gather(d[:8])),
        (gather(a), gather(b), gather(c), gather(d)),
    )


class _Phase(Struct, frozen=True, gc=False, tag_field="phase"):
    deal: Deal
    calls: PerSeat[int]  # each seat's stake: 0, 100 or 200


class Dealing(_Phase, frozen=True, tag="dealing"):
    decided: PerSeat[bool]


class Exchanging(_Phase, frozen=True, tag="exchanging"):
    gifts: PerSeat[Give | None]


class Playing(_Phase, frozen=True, tag="playing"):
    gifts: PerSeat[Give]
    hands: PerSeat[Cards]
    taken: PerSeat[Cards]  # the cards of each seat's tricks
    out: tuple[Seat, ...]  # in the order of going out
    history: tuple[Move, ...]
    trick_start: int  # where the present trick begins in the history
    trick: Cards
    top: Play | None
    owner: Seat  # who played the top play, or is to lead
    turn: Seat
    stage: Stage
    wish: int  # 0 for none


class Tally(Struct, frozen=True, gc=False):
    """A round's line on the score sheet."""

    score: Score  # cards and calls together
    points: Score  # from cards alone, or 200 for a double victory
    calls: PerSeat[int]
    out: tuple[Seat, ...]

    @property
    def double_victory(self) -> bool:
        return len(self.out) == 2


class Finished(_Phase, frozen=True, tag="finished"):
    """A round that is over. All of it is public, and it is its own record."""

    gifts: PerSeat[Give]
    history: tuple[Move, ...]
    tally: Tally


Round: TypeAlias = Dealing | Exchanging | Playing | Finished


def dealt(deal: Deal) -> Dealing:
    return Dealing(deal, (0, 0, 0, 0), (False, False, False, False))
