"""Lists the combinations in a hand: all of them for a lead, or those that beat a play.

Each rank has four bits of a hand. A set of ranks is written here as the lowest bit of each: its feet.
"""

from typing import Final

from tichu_core.rules.cards import (
    ACE,
    DECK,
    MAH_JONG,
    PHOENIX,
    Cards,
    count,
    holds,
    of_suit,
    spread,
)
from tichu_core.rules.choices import Kind, Play
from tichu_core.rules.combinations import DRAGON_HEIGHT, beats, single

_SINGLE: Final = Kind.SINGLE
_PAIR: Final = Kind.PAIR
_TRIPLE: Final = Kind.TRIPLE
_STAIRS: Final = Kind.STAIRS
_FULL_HOUSE: Final = Kind.FULL_HOUSE
_STRAIGHT: Final = Kind.STRAIGHT

_PHOENIX: Final = 1 << PHOENIX
_FEET: Final = 0x1111111111111 << 2
_ORDINARY: Final = _FEET * 15
_SINGLES: Final = [single(card) for card in range(56)]


def _ways(n: int, rank: int, held: int) -> list[Cards]:
    """The ways to have n cards of a rank. `held` has a bit for each suit, and a fifth for the Phoenix."""
    if not n or not 2 <= rank <= ACE:
        return [1 << MAH_JONG] if n == rank == 1 and held & 1 else []
    picks = [pick << (4 * rank - 6) for pick in range(16) if pick & held == pick]
    helped = [pick | _PHOENIX for pick in picks if count(pick) == n - 1 and held & 16]
    return [pick for pick in picks if count(pick) == n] + helped


def _set(cards: Cards, n: int, rank: int) -> Play:
    return Play(cards, rank if cards & _PHOENIX else 0, _PAIR if n == 2 else _TRIPLE, n, 2 * rank)


# Both are indexed by `_slot`.
_PICKS: Final = [_ways(slot >> 9, slot >> 5 & 15, slot & 31) for slot in range(4 << 9)]
_SETS: Final = [[_set(cards, slot >> 9, slot >> 5 & 15) for cards in _PICKS[slot]] for slot in range(4 << 9)]


def leads(hand: Cards, phoenix_height: int) -> list[Play]:
    plays = _singles(hand, phoenix_height)
    pairs = _sets(hand, 2, 0)
    if pairs:
        triples = _sets(hand, 3, 0)
        plays += pairs
        plays += triples
        _add_runs(plays, hand, 2, 2, 7, 0)
        plays += _full_houses(triples, pairs)
    _add_runs(plays, hand, 1, 5, 14, 0)
    if has_bomb(hand):
        plays += bombs(hand, None)
    return plays


def follows(hand: Cards, top: Play) -> list[Play]:
    kind, height = top.kind, top.height
    rank = height >> 1
    plays: list[Play] = []
    if kind is _SINGLE:
        if height != DRAGON_HEIGHT:
            lowest = 4 * rank - 2 if rank else MAH_JONG
            plays = _singles(hand >> lowest << lowest, height + 1)
    elif kind is _PAIR or kind is _TRIPLE:
        plays = _sets(hand, top.size, rank)
    elif kind is _STAIRS:
        _add_runs(plays, hand, 2, top.size >> 1, top.size >> 1, rank)
    elif kind is _FULL_HOUSE:
        triples = _sets(hand, 3, rank)
        if triples:
            plays = _full_houses(triples, _sets(hand, 2, 0))
    elif kind is _STRAIGHT:
        _add_runs(plays, hand, 1, top.size, top.size, rank)
    if has_bomb(hand):
        plays += bombs(hand, top)
    return plays


def has_bomb(hand: Cards) -> bool:
    return _fours(hand) | flushes(hand) != 0


def flushes(hand: Cards) -> Cards:
    """The lowest card of each five in a row in one suit."""
    hand &= _ORDINARY
    return hand & hand >> 4 & hand >> 8 & hand >> 12 & hand >> 16


def bombs(hand: Cards, top: Play | None) -> list[Play]:
    """The bombs that beat `top`; all of them where there is none."""
    if not has_bomb(hand):
        return []
    found = [Play(15 << card, 0, Kind.BOMB, 4, _SINGLES[card].height) for card in spread(_fours(hand))]
    for foot in spread(flushes(hand)):
        cards, card = 0, foot
        while holds(hand & _ORDINARY, card):
            cards |= 1 << card
            if count(cards) >= 5:
                found.append(Play(cards, 0, Kind.BOMB, count(cards), _SINGLES[card].height))
            card += 4
    return found if top is None else [bomb for bomb in found if beats(bomb, top)]


def _fours(hand: Cards) -> int:
    return hand & hand >> 1 & hand >> 2 & hand >> 3 & _FEET


def _feet(hand: Cards, n: int) -> int:
    """The ranks from 2 up of which the hand has n cards or more, for n up to 3."""
    a, b, c, d = hand, hand >> 1, hand >> 2, hand >> 3
    if n < 2:
        return (a | b | c | d) & _FEET if n else _FEET
    return (a & b | c & d | (a | b) & (c | d) if n == 2 else a & b & (c | d) | c & d & (a | b)) & _FEET


def _slot(hand: Cards, rank: int, n: int) -> int:
    suits = hand >> MAH_JONG & 1 if rank == 1 else hand >> (4 * rank - 6) & 15
    return n << 9 | rank << 5 | hand >> (PHOENIX - 4) & 16 | suits


def _singles(hand: Cards, phoenix_height: int) -> list[Play]:
    plays = []
    while hand:
        card = (hand & -hand).bit_length() - 1
        plays.append(single(card, phoenix_height) if card == PHOENIX else _SINGLES[card])
        hand &= hand - 1
    return plays


def _sets(hand: Cards, size: int, above: int) -> list[Play]:
    plays: list[Play] = []
    feet = _feet(hand, size - 1 if hand & _PHOENIX else size)
    if above:
        feet = feet >> (4 * above - 2) << (4 * above - 2)
    while feet:
        plays += _SETS[_slot(hand, ((feet & -feet).bit_length() + 5) >> 2, size)]
        feet &= feet - 1
    return plays


def _full_houses(triples: list[Play], pairs: list[Play]) -> list[Play]:
    return [
        Play(triple.cards | pair.cards, triple.phoenix or pair.phoenix, _FULL_HOUSE, 5, triple.height)
        for triple in triples
        for pair in pairs
        if pair.height != triple.height and not pair.cards & triple.cards
    ]


def _add_runs(plays: list[Play], hand: Cards, width: int, shortest: int, longest: int, above: int) -> None:
    """Stairs (`width` 2) or straights (`width` 1) that end above a rank. Straight bombs are left out."""
    if count(hand) < width * shortest:
        return
    # Moved up, so that the Mah Jong has a foot too: that of rank r is now bit 4(r - 1).
    enough = _feet(hand, width) << 2 | (hand >> MAH_JONG & 1 if width == 1 else 0)
    nearly = _feet(hand, width - 1) << 2 if hand & _PHOENIX else 0
    whole, starts = enough, enough | nearly
    for step in range(1, shortest):
        starts = starts & enough >> 4 * step | whole & nearly >> 4 * step
        whole &= enough >> 4 * step
    while starts:
        low = ((starts & -starts).bit_length() + 3) >> 2
        starts &= starts - 1
        runs = [0]  # the cards of each so far, and above them the Phoenix's rank
        for rank in range(low, min(ACE + 1, low + longest) if low + longest > above + 1 else 0):
            picks = _PICKS[_slot(hand, rank, width)]
            runs = [
                run | pick | (rank << 56 if pick & _PHOENIX else 0)
                for run in runs
                for pick in picks
                if not run & pick
            ]
            if not runs:
                break
            if rank - low + 1 >= shortest and rank > above:
                kind = _STRAIGHT if width == 1 else _STAIRS
                for run in runs:
                    if not _one_suit(run & DECK):
                        plays.append(Play(run & DECK, run >> 56, kind, width * (rank - low + 1), 2 * rank))


def _one_suit(cards: Cards) -> bool:
    return of_suit(cards, ((cards & -cards).bit_length() + 5) & 3) == cards
