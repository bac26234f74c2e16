"""Deals and moves in a few bytes each. How many bytes a step takes tells nothing of a hidden card.

A step is one byte, its kind times four plus its seat, and then its cards or its number.
This is a stored format.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, starmap
from typing import TypeAlias

from tichu_core.records.packing import Damaged
from tichu_core.rules.cards import DECK, gather, spread
from tichu_core.rules.choices import (
    GRAND_STAKE,
    TICHU_STAKE,
    Choice,
    Give,
    GiveDragon,
    Grand,
    Move,
    Pass,
    Play,
    Take,
    Tichu,
    Wish,
)
from tichu_core.rules.round import Deal, Dealing, Exchanging, Round
from tichu_core.rules.seats import SEATS, Seat

Step: TypeAlias = Deal | tuple[Seat, Choice]

_BARE: tuple[Choice, ...] = (Pass(), Take(), Tichu(), Grand(False), Grand(True))
_DEAL, _GIVE, _WISH, _DRAGON, _PLAY = range(len(_BARE), len(_BARE) + 5)


def write_deal(deal: Deal) -> bytes:
    hands = zip(deal.first, deal.hands, strict=True)
    return bytes(
        [_DEAL * 4, *(card for first, hand in hands for card in spread(first) + spread(hand ^ first))]
    )


@lru_cache(maxsize=16384)
def write_move(seat: Seat, choice: Choice) -> bytes:
    match choice:
        case Give(cards):
            return bytes([_GIVE * 4 + seat, *cards])
        case Wish(rank):
            return bytes([_WISH * 4 + seat, rank])
        case GiveDragon(to):
            return bytes([_DRAGON * 4 + seat, to])
        case Play(cards, phoenix):
            return bytes([_PLAY * 4 + seat, phoenix * 16 + cards.bit_count(), *spread(cards)])
    return bytes([_BARE.index(choice) * 4 + seat])


def write_round(round_: Round) -> bytes:
    """The steps that lead from its deal to a round as it stands."""
    if isinstance(round_, Dealing | Exchanging):
        return _write_whole(round_)
    history, last = round_.history, _last_written(round_.deal, round_.gifts, round_.calls)
    known, data = last[0]
    added = history[len(known) :]
    if known and history[: len(known)] == known and not any(type(it.choice) is Tichu for it in added):
        data += b"".join([write_move(it.seat, it.choice) for it in added])
    else:
        data = _write_whole(round_)
    last[0] = history, data
    return data


def _write_whole(round_: Round) -> bytes:
    return write_deal(round_.deal) + b"".join(starmap(write_move, moves_of(round_)))


@lru_cache(maxsize=2048)  # each change writes its round again, for the tickets
def _last_written(*start: object) -> list[tuple[tuple[Move, ...], bytes]]:
    return [((), b"")]


def moves_of(round_: Round) -> list[tuple[Seat, Choice]]:
    """Every choice so far. A round does not keep the order of those before play, so they go by seat."""
    history = () if isinstance(round_, Dealing | Exchanging) else round_.history
    moves: list[tuple[Seat, Choice]] = []
    for seat in SEATS:
        if not isinstance(round_, Dealing) or round_.decided[seat]:
            moves.append((seat, Grand(round_.calls[seat] == GRAND_STAKE)))
        if round_.calls[seat] == TICHU_STAKE and Move(seat, Tichu()) not in history:
            moves.append((seat, Tichu()))
    if not isinstance(round_, Dealing):
        moves += [(seat, gift) for seat, gift in enumerate(round_.gifts) if gift]
    return moves + [(move.seat, move.choice) for move in history]


def read_steps(data: bytes) -> Iterator[Step]:
    """Raises `Damaged`. Whether a move is legal is for the rule book to say."""
    rest = iter(data)
    for head in rest:
        kind, seat = divmod(head, 4)
        if kind < len(_BARE):
            yield seat, _BARE[kind]
        elif kind == _DEAL:
            yield _deal(_take(rest, 56, 56))
        elif kind == _GIVE:
            a, b, c = _take(rest, 3, 56)
            yield seat, Give((a, b, c))
        elif kind == _WISH:
            yield seat, Wish(*_take(rest, 1, 15))
        elif kind == _DRAGON:
            yield seat, GiveDragon(*_take(rest, 1, 4))
        elif kind == _PLAY:
            phoenix, size = divmod(_take(rest, 1, 256)[0], 16)
            yield seat, Play(gather(_take(rest, size, 56)), phoenix)
        else:
            raise Damaged(f"a step of kind {kind}")


def _take(rest: Iterator[int], count: int, below: int) -> list[int]:
    taken = list(islice(rest, count))
    if len(taken) < count or any(it >= below for it in taken):
        raise Damaged("a step is cut short or out of range")
    return taken


def _deal(cards: list[int]) -> Deal:
    if gather(cards) != DECK:
        raise Damaged("a deal is not the whole deck")
    a, b, c, d = (cards[at : at + 14] for at in range(0, 56, 14))
    first = (gather(a[:8]), gather(b[:8]), gather(c[:8]), gather(d[:8]))
    return Deal(first, (gather(a), gather(b), gather(c), gather(d)))
