"""Reads a set of cards as a combination, and says which of two is higher."""

from typing import Final

from tichu_core.rules.cards import (
    ACE,
    DOG,
    DRAGON,
    MAH_JONG,
    PHOENIX,
    Card,
    Cards,
    count,
    holds,
    of_suit,
    rank_of,
    spread,
    suit_of,
)
from tichu_core.rules.choices import Kind, Play

DRAGON_HEIGHT: Final = 30
LOW_PHOENIX: Final = 1  # the height of a led Phoenix: ½
HIGH_PHOENIX: Final = 3  # 1½


def single(card: Card, phoenix_height: int = LOW_PHOENIX) -> Play:
    kind = Kind.DOG if card == DOG else Kind.SINGLE
    return Play(1 << card, 0, kind, 1, phoenix_height if card == PHOENIX else 2 * rank_of(card))


def readings(cards: Cards, phoenix_height: int = LOW_PHOENIX) -> list[Play]:
    """Every combination that exactly these cards make, lowest first."""
    each = spread(cards)
    if len(each) == 1:
        return [single(each[0], phoenix_height)]
    if not each or holds(cards, DOG) or holds(cards, DRAGON):
        return []
    ranks = [rank_of(card) for card in each if card != PHOENIX]
    found = []
    for phoenix in range(2, ACE + 1) if holds(cards, PHOENIX) else range(1):
        shape = _shape(sorted([*ranks, phoenix]) if phoenix else ranks)
        if shape is None or (shape[0] is Kind.BOMB and phoenix):
            continue
        kind, rank = shape
        if kind is Kind.STRAIGHT and _one_suit(cards, each[0]):
            kind = Kind.BOMB
        found.append(Play(cards, phoenix, kind, count(cards), 2 * rank))
    return found


def beats(play: Play, top: Play) -> bool:
    if play.kind is Kind.BOMB:
        return top.kind is not Kind.BOMB or (play.size, play.height) > (top.size, top.height)
    return play.kind is top.kind and play.size == top.size and play.height > top.height


def _one_suit(cards: Cards, lowest: Card) -> bool:
    return lowest != MAH_JONG and of_suit(cards, suit_of(lowest)) == cards


def _shape(ranks: list[int]) -> tuple[Kind, int] | None:
    """The kind and the deciding rank of two or more sorted ranks."""
    low, high, size = ranks[0], ranks[-1], len(ranks)
    run = list(range(low, high + 1))
    if low == high:
        return ((Kind.PAIR, Kind.TRIPLE, Kind.BOMB)[size - 2], high) if size <= 4 else None
    if size >= 5 and ranks == run:
        return Kind.STRAIGHT, high
    if ranks == sorted(run * 2):
        return Kind.STAIRS, high
    if size == 5 and {ranks.count(low), ranks.count(high)} == {2, 3}:
        return Kind.FULL_HOUSE, ranks[2]
    return None
