"""Plans a hand into combinations, and says how hard it is to be rid of.

A plan is one number, so that plans add up and the least is the best. From the top, its fields are the
burden, counts of bombs, runs, triples and turns, and the ranks left as pairs and as singles.
A burden of 100 is a low card that needs a lead of its own; what wins a lead has a burden below 0.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeAlias

from tichu_core.rules.cards import ACE, DOG, DRAGON, KING, MAH_JONG, PHOENIX, Cards, count, holds, of_rank
from tichu_core.rules.plays import bombs, has_bomb

if TYPE_CHECKING:
    from mypy_extensions import i64

Plan: TypeAlias = int

_PAIRS: Final = 15
_TURN: Final = 1 << 30
_TRIPLE: Final = 1 << 34
_RUN: Final = 1 << 37
_BOMB: Final = 1 << 40
_BURDEN: Final = 1 << 42

# By rank, from the Dog's 0.
_SINGLE_BURDEN: Final = [90, 60, 104, 102, 99, 96, 93, 89, 85, 80, 72, 62, 48, 20, -45]
_PAIR_BURDEN: Final = [0, 0, 98, 95, 91, 86, 81, 75, 68, 60, 50, 37, 17, -15, -95]
_TRIPLE_BURDEN: Final = [0, 0, 62, 58, 54, 49, 44, 38, 31, 23, 14, 2, -14, -35, -140]

_known: Final[dict[int, Plan]] = {}
_MOST_KNOWN: Final = 50_000


def burden(hand: Cards) -> int:
    return burden_of(plan(hand))


def burden_of(planned: Plan) -> int:
    return planned >> 42


def turns(planned: Plan) -> int:
    return planned >> 30 & 15


def singles(planned: Plan) -> int:
    """A bit for each rank that is left on its own."""
    return planned & 0x7FFF


def pairs(planned: Plan) -> int:
    return planned >> _PAIRS & 0x7FFF


def triples(planned: Plan) -> int:
    return planned >> 34 & 7


def runs(planned: Plan) -> int:
    return planned >> 37 & 7


def bomb_count(planned: Plan) -> int:
    return planned >> 40 & 3


def power(hand: Cards) -> int:
    """The top cards of a hand, with an Ace as 2."""
    top = 3 * count(hand >> PHOENIX) + 2 * count(of_rank(hand, ACE)) + count(of_rank(hand, KING)) // 2
    return top + 3 * bomb_count(plan(hand))


def plan(hand: Cards) -> Plan:
    whole = 0
    while has_bomb(hand):
        hand &= ~max([bomb.cards for bomb in bombs(hand, None)])
        whole += _BOMB + _TURN - 100 * _BURDEN
    if holds(hand, DRAGON):
        whole += _TURN - 100 * _BURDEN
    if holds(hand, DOG):
        whole += _TURN + _SINGLE_BURDEN[0] * _BURDEN
    # The ranks that are held at least once, twice and three times.
    once: i64 = hand & 1 << MAH_JONG
    twice: i64 = 0
    thrice: i64 = 0
    rest: i64 = hand >> 2 & (1 << 52) - 1
    bit: i64 = 4
    while rest:
        held: i64 = 0x4332322132212110 >> 4 * (rest & 15) & 7
        if held:
            once |= bit
            if held > 1:
                twice |= bit
                if held > 2:
                    thrice |= bit
        rest >>= 4
        bit <<= 1
    if not holds(hand, PHOENIX):
        return whole + int(_best(once, twice, thrice, 1))
    return whole + _with_phoenix(once, twice, thrice)


def _with_phoenix(once: i64, twice: i64, thrice: i64) -> Plan:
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
    return int(best)


def _best(once: i64, twice: i64, thrice: i64, low: i64) -> i64:
    """Tries every straight that starts at `low` or above."""
    best = _without_straights(once, twice, thrice)
    starts = once & once >> 1 & once >> 2 & once >> 3 & once >> 4
    while starts >> low:
        if starts >> low & 1:
            top = low + 4
            while once >> top & 1:
                run = (2 << top) - (1 << low)
                rest = _best(once & ~run | twice & run, twice & ~run | thrice & run, thrice & ~run, low)
                weight = 75 - 4 * top if top - low == 4 else 45 - 2 * top - 2 * (top - low)
                best = min(best, rest + _RUN + _TURN + weight * _BURDEN)
                top += 1
        low += 1
    return best


def _without_straights(once: i64, twice: i64, thrice: i64) -> i64:
    total: i64 = 0
    houses: i64 = 0  # triples that can still carry a pair
    lone = once & ~twice
    paired = twice & ~thrice
    stairs = paired & paired >> 1 & (1 << 12) - 1  # Kings and Aces win more on their own
    stairs |= stairs << 1
    rank: i64 = 1
    while thrice >> rank:
        if thrice >> rank & 1:
            weight: i64 = _TRIPLE_BURDEN[rank]
            total += _TRIPLE + _TURN + weight * _BURDEN
            houses += 1
        rank += 1
    rank = 1
    while once >> rank:
        if lone >> rank & 1:
            weight = _SINGLE_BURDEN[rank]
            total += (1 << rank) + _TURN + weight * _BURDEN
        elif stairs >> rank & 1:
            if not stairs >> (rank + 1) & 1:
                weight = 30 - 2 * rank if stairs >> (rank - 2) & 1 else 70 - 5 * rank
                total += _RUN + _TURN + weight * _BURDEN
        elif paired >> rank & 1:
            weight = _PAIR_BURDEN[rank]
            if houses and weight > 0:
                houses -= 1
            else:
                total += (1 << (_PAIRS + rank)) + _TURN + weight * _BURDEN
        rank += 1
    return total
