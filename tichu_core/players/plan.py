"""Plans a hand into combinations, and says how hard it is to be rid of.

A plan is one number, so that plans add up and the least is the best. From the top, its fields are the
burden, counts of bombs, runs, triples and turns, and the ranks left as pairs and as singles.
A burden of 100 is a low card that needs a lead of its own; what wins a lead has a burden below 0.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tichu_core.players.ranks import at_least, by_rank, how_many, lowest
from tichu_core.rules.cards import ACE, DOG, DRAGON, KING, MAH_JONG, PHOENIX, Cards, count, of_rank
from tichu_core.rules.plays import bombs, has_bomb

if TYPE_CHECKING:
    from mypy_extensions import i64

_PAIRS: Final = 15
_TURN: Final = 1 << 30
_TRIPLE: Final = 1 << 34
_RUN: Final = 1 << 37
_BOMB: Final = 1 << 40
_BURDEN: Final = 1 << 42

_DOG_BURDEN: Final = 90
# By rank, from the Dog's 0.
_SINGLE_BURDEN: Final = [0, 60, 104, 102, 99, 96, 93, 89, 85, 80, 72, 62, 48, 20, -45]
_PAIR_BURDEN: Final = [0, 0, 98, 95, 91, 86, 81, 75, 68, 60, 50, 37, 17, -15, -95]
_TRIPLE_BURDEN: Final = [0, 0, 62, 58, 54, 49, 44, 38, 31, 23, 14, 2, -14, -35, -140]


def _packed(burdens: list[int]) -> bytes:
    """Compiled, these are read much faster than a list, whose numbers lie all over the memory."""
    return b"".join([(each + 256).to_bytes(2, "little") for each in burdens])


def _unpacked(burdens: bytes, place: i64) -> i64:
    at = 2 * (place & 255)
    low: i64 = burdens[at]
    high: i64 = burdens[at + 1]
    return low + 256 * (high - 1)


def _as_singles(ranks: int) -> int:
    return sum([_SINGLE_BURDEN[rank] for rank in range(ACE + 1) if ranks >> rank & 1])


_LOW_SINGLES: Final = _packed([_as_singles(ranks) for ranks in range(256)])
_HIGH_SINGLES: Final = _packed([_as_singles(ranks << 8) for ranks in range(128)])
_AS_PAIR: Final = _packed(_PAIR_BURDEN)
_AS_TRIPLE: Final = _packed(_TRIPLE_BURDEN)

_known: Final[dict[int, int]] = {}
_MOST_KNOWN: Final = 50_000


def burden(hand: Cards) -> int:
    return burden_of(plan(hand))


def burden_of(planned: i64) -> i64:
    return planned >> 42


def turns(planned: i64) -> i64:
    return planned >> 30 & 15


def singles(planned: i64) -> i64:
    """A bit for each rank that is left on its own."""
    return planned & 0x7FFF


def pairs(planned: i64) -> i64:
    return planned >> _PAIRS & 0x7FFF


def triples(planned: i64) -> i64:
    return planned >> 34 & 7


def runs(planned: i64) -> i64:
    return planned >> 37 & 7


def bomb_count(planned: i64) -> i64:
    return planned >> 40 & 3


def power(hand: Cards) -> int:
    """The top cards of a hand, with an Ace as 2."""
    top = 3 * count(hand >> PHOENIX) + 2 * count(of_rank(hand, ACE)) + count(of_rank(hand, KING)) // 2
    return top + 3 * bomb_count(plan(hand))


def plan(hand: i64) -> i64:
    whole: i64 = 0
    while has_bomb(hand):
        hand &= ~max([bomb.cards for bomb in bombs(hand, None)])
        whole += _BOMB + _TURN - 100 * _BURDEN
    whole += (hand >> DRAGON) * (_TURN - 100 * _BURDEN) + (hand >> DOG & 1) * (_TURN + _DOG_BURDEN * _BURDEN)
    held = by_rank(hand)
    once, twice, thrice = at_least(held, 1) | hand & 1 << MAH_JONG, at_least(held, 2), at_least(held, 3)
    if hand >> PHOENIX & 1:
        return whole + _with_phoenix(once, twice, thrice)
    return whole + _best(once, twice, thrice, 1)


def _with_phoenix(once: i64, twice: i64, thrice: i64) -> i64:
    key = int(once | twice << 15 | thrice << 30)
    known = _known.get(key)
    if known is not None:
        return known
    best: i64 = _best(once, twice, thrice, 1) + _TURN - 85 * _BURDEN
    bit: i64 = 4
    while bit <= 1 << ACE:
        if not thrice & bit and once & (bit | bit << 1 | bit >> 1):
            tried = _best(once | bit, twice | once & bit, thrice | twice & bit, 1) - 10 * _BURDEN
            best = min(best, tried)
        bit <<= 1
    if len(_known) >= _MOST_KNOWN:
        _known.clear()
    _known[key] = int(best)
    return best


def _best(once: i64, twice: i64, thrice: i64, low: i64) -> i64:
    """Tries every straight that starts at `low` or above."""
    best = _without_straights(once, twice, thrice)
    starts = (once & once >> 1 & once >> 2 & once >> 3 & once >> 4) >> low << low
    while starts:
        low = lowest(starts)
        starts &= starts - 1
        top = low + 4
        while once >> top & 1:
            run = (2 << top) - (1 << low)
            rest = _best(once & ~run | twice & run, twice & ~run | thrice & run, thrice & ~run, low)
            weight = 75 - 4 * top if top - low == 4 else 45 - 2 * top - 2 * (top - low)
            best = min(best, rest + _RUN + _TURN + weight * _BURDEN)
            top += 1
    return best


def _without_straights(once: i64, twice: i64, thrice: i64) -> i64:
    lone, paired = once & ~twice, twice & ~thrice
    weight = _unpacked(_LOW_SINGLES, lone & 255) + _unpacked(_HIGH_SINGLES, lone >> 8)
    total = lone + how_many(lone) * _TURN + weight * _BURDEN
    houses: i64 = 0  # triples that can still carry a pair
    while thrice:
        weight = _unpacked(_AS_TRIPLE, lowest(thrice))
        total += _TRIPLE + _TURN + weight * _BURDEN
        houses += 1
        thrice &= thrice - 1
    stairs = paired & paired >> 1 & (1 << 12) - 1  # Kings and Aces win more on their own
    stairs |= stairs << 1
    tops, paired = stairs & ~(stairs >> 1), paired & ~stairs
    while tops:
        rank = lowest(tops)
        weight = 30 - 2 * rank if stairs >> (rank - 2) & 1 else 70 - 5 * rank
        total += _RUN + _TURN + weight * _BURDEN
        tops &= tops - 1
    while paired:
        rank = lowest(paired)
        weight = _unpacked(_AS_PAIR, rank)
        if houses and weight > 0:
            houses -= 1
        else:
            total += (1 << (_PAIRS + rank)) + _TURN + weight * _BURDEN
        paired &= paired - 1
    return total
