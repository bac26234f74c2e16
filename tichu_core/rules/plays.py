"""Lists the combinations in a hand: all of them for a lead, or those that beat a play."""

from typing import Final

from tichu_core.rules.cards import ACE, PHOENIX, Cards, count, holds, of_rank, of_suit, spread
from tichu_core.rules.choices import Kind, Play
from tichu_core.rules.combinations import DRAGON_HEIGHT, beats, single

_PHOENIX: Final = 1 << PHOENIX
_FOOT_OF_EACH_RANK: Final = 0x1111111111111 << 2
_ORDINARY: Final = _FOOT_OF_EACH_RANK * 15
_SINGLES: Final = [single(card) for card in range(56)]
# _WAYS[n][suits]: the ways to pick n of the suits that are held in one rank.
_WAYS: Final = [
    [[pick for pick in range(16) if pick & suits == pick and count(pick) == n] for suits in range(16)]
    for n in range(4)
]


def leads(hand: Cards, phoenix_height: int) -> list[Play]:
    plays = _singles(hand, -1, phoenix_height)
    plays += _sets(hand, Kind.PAIR, 2, 0)
    plays += _sets(hand, Kind.TRIPLE, 3, 0)
    plays += _runs(hand, Kind.STAIRS, 2, 2, 7, 0)
    plays += _full_houses(hand, 0)
    plays += _runs(hand, Kind.STRAIGHT, 1, 5, 14, 0)
    return plays + bombs(hand, None)


def follows(hand: Cards, top: Play) -> list[Play]:
    kind, rank, size = top.kind, top.rank, top.size
    if kind is Kind.SINGLE:
        plays = [] if top.height == DRAGON_HEIGHT else _singles(hand, top.height, top.height + 1)
    elif kind is Kind.PAIR or kind is Kind.TRIPLE:
        plays = _sets(hand, kind, size, rank)
    elif kind is Kind.STAIRS:
        plays = _runs(hand, kind, 2, size // 2, size // 2, rank)
    elif kind is Kind.FULL_HOUSE:
        plays = _full_houses(hand, rank)
    elif kind is Kind.STRAIGHT:
        plays = _runs(hand, kind, 1, size, size, rank)
    else:
        plays = []
    return plays + bombs(hand, top)


def bombs(hand: Cards, top: Play | None) -> list[Play]:
    """The bombs that beat `top`; all of them where there is none."""
    hand &= _ORDINARY
    fours = hand & hand >> 1 & hand >> 2 & hand >> 3 & _FOOT_OF_EACH_RANK
    feet = hand & hand >> 4 & hand >> 8 & hand >> 12 & hand >> 16
    if not fours and not feet:
        return []
    found = [Play(15 << card, 0, Kind.BOMB, 4, _SINGLES[card].height) for card in spread(fours)]
    for foot in spread(feet):
        cards, card = 0, foot
        while holds(hand, card):
            cards |= 1 << card
            if count(cards) >= 5:
                found.append(Play(cards, 0, Kind.BOMB, count(cards), _SINGLES[card].height))
            card += 4
    return found if top is None else [bomb for bomb in found if beats(bomb, top)]


def _singles(hand: Cards, above: int, phoenix_height: int) -> list[Play]:
    plays = [single(card, phoenix_height) if card == PHOENIX else _SINGLES[card] for card in spread(hand)]
    return [play for play in plays if play.height > above]


def _picks(hand: Cards, rank: int, n: int) -> list[Cards]:
    """The ways to have n cards of a rank, with the Phoenix as one of them if it is in the hand."""
    if rank == 1:
        return [of_rank(hand, 1)] if n == 1 and of_rank(hand, 1) else []
    shift = 4 * rank - 6
    suits = hand >> shift & 15
    picks = [pick << shift for pick in _WAYS[n][suits]]
    if hand & _PHOENIX:
        picks += [pick << shift | _PHOENIX for pick in _WAYS[n - 1][suits]]
    return picks


def _sets(hand: Cards, kind: Kind, size: int, above: int) -> list[Play]:
    return [
        Play(cards, rank if cards & _PHOENIX else 0, kind, size, 2 * rank)
        for rank in range(max(2, above + 1), ACE + 1)
        for cards in _picks(hand, rank, size)
    ]


def _full_houses(hand: Cards, above: int) -> list[Play]:
    triples = _sets(hand, Kind.TRIPLE, 3, above)
    pairs = _sets(hand, Kind.PAIR, 2, 0) if triples else []
    return [
        Play(triple.cards | pair.cards, triple.phoenix or pair.phoenix, Kind.FULL_HOUSE, 5, triple.height)
        for triple in triples
        for pair in pairs
        if pair.height != triple.height and not pair.cards & triple.cards
    ]


def _runs(hand: Cards, kind: Kind, width: int, shortest: int, longest: int, above: int) -> list[Play]:
    """Stairs (`width` 2) or straights (`width` 1) that end above a rank. Straight bombs are left out."""
    plays: list[Play] = []
    if count(hand) < width * shortest:
        return plays
    picks = [_picks(hand, rank, width) if rank else [] for rank in range(ACE + 1)]
    for low in range(max(1, above + 2 - longest), ACE + 2 - shortest):
        if not all(picks[low : low + shortest]):
            continue
        runs = [(0, 0)]
        for rank in range(low, min(ACE + 1, low + longest)):
            runs = [
                (cards | pick, rank if pick & _PHOENIX else phoenix)
                for cards, phoenix in runs
                for pick in picks[rank]
                if not cards & pick
            ]
            length = rank - low + 1
            if not runs:
                break
            if length >= shortest and rank > above:
                plays += [
                    Play(cards, phoenix, kind, width * length, 2 * rank)
                    for cards, phoenix in runs
                    if not any(of_suit(cards, suit) == cards for suit in range(4))
                ]
    return plays
