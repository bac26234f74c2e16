"""Describes positions to the networks, as rows of small numbers. A change here needs new training."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tichu_core.players.manners import seat_of
from tichu_core.players.memory import Memory
from tichu_core.players.plan import Plan, bomb_count, burden_of, pairs, plan, runs, singles, triples, turns
from tichu_core.rules.cards import (
    ACE,
    DECK,
    DOG,
    DRAGON,
    KING,
    MAH_JONG,
    PHOENIX,
    Cards,
    count,
    holds,
    of_rank,
    points,
    rank_of,
)
from tichu_core.rules.choices import GRAND_STAKE, Choice, Kind, Play, Wish
from tichu_core.rules.plays import follows
from tichu_core.rules.seats import Seat, after, before, partner_of
from tichu_core.rules.trick import CLOSING, WISH, Tricks
from tichu_core.rules.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64

SIGHT_WIDTH: Final = 195
OPTION_WIDTH: Final = 73
HANDS_AT: Final = 65  # where the four hands begin in the row of a table
HAND_WIDTH: Final = 47
TABLE_WIDTH: Final = HANDS_AT + 4 * HAND_WIDTH

_KINDS: Final = {kind: number for number, kind in enumerate(Kind)}


class Rows:
    def __init__(self, width: int) -> None:
        self.width = width
        self.data = bytearray()
        self._blank = bytes(width)
        self._at: i64 = 0

    def begin(self) -> None:
        assert self._at == len(self.data), f"a row was {self._at - len(self.data):+} wide"
        self.data += self._blank

    def put(self, value: i64) -> None:
        if value > 0:
            self.data[self._at] = value
        self._at += 1

    def one_of(self, which: i64, among: i64) -> None:
        if 0 <= which < among:
            self.data[self._at + which] = 1
        self._at += among

    def skip(self, width: i64) -> None:
        self._at += width


class Threats:
    """Sorts the ranks by how much of some other cards can beat them, as singles and as pairs."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.singles = [0, 0, 0, 0, 0]
        self.pairs = [0, 0, 0, 0]
        higher = higher_pairs = 0
        for rank in range(ACE, 0, -1):
            self.singles[int(higher > 0) + int(higher > 2) + int(higher > 6) + int(higher > 13)] |= 1 << rank
            self.pairs[int(higher_pairs > 0) + int(higher_pairs > 1) + int(higher_pairs > 3)] |= 1 << rank
            held = count(of_rank(cards, rank))
            higher += held
            higher_pairs += int(held > 1)


def describe_decision(
    sights: Rows, rows: Rows, view: View, memory: Memory, tricks: Tricks, choices: list[Choice]
) -> None:
    """A row for what the seat knows, and one for each choice. Only what is public is read from `tricks`."""
    seat, hand = seat_of(view), view.hand
    unseen = DECK & ~hand & ~memory.played
    threats, planned = Threats(unseen), plan(hand)
    gave: tuple[int, ...] = view.gave or ()
    got: tuple[int, ...] = view.got or ()
    sights.begin()
    _public(sights, tricks, seat)
    _ranks(sights, hand)
    _hand(sights, hand, planned, threats)
    sights.put(count(of_rank(hand, tricks.wish)) if tricks.wish else 0)
    _ranks(sights, unseen)
    _specials(sights, unseen)
    for place in range(3):
        trail = memory.trails[(seat + place + 1) & 3]
        _ranks(sights, trail.played)
        sights.put(count(trail.played >> PHOENIX))
        sights.put(32 - trail.declined[1])
        sights.put(32 - trail.declined[2])
        sights.put(trail.last_single)
        for size in range(1, 4):
            sights.put(trail.led[size])
        known = unseen & 1 << gave[place]
        sights.put(rank_of(gave[place]) if known else 0)
        sights.put(known & 1 << DOG)
        sights.put(known >> PHOENIX)
        sights.put(rank_of(got[place]))
    for choice in choices:
        rows.begin()
        rest, after_it = hand, planned
        if type(choice) is Play:
            rest = hand & ~choice.cards
            after_it = plan(rest)
            _play(rows, choice, tricks, seat, unseen)
        else:
            rows.skip(35)
        if type(choice) is Wish:
            _wish(rows, choice.rank, hand, unseen, gave)
        else:
            rows.skip(8)
        added = (burden_of(after_it) - burden_of(planned)) >> 3
        rows.put(min(added, 40))
        rows.put(min(-added, 40))
        rows.put(turns(after_it) - turns(planned) + 1)
        _hand(rows, rest, after_it, threats)


def describe_table(rows: Rows, tricks: Tricks) -> None:
    """All four hands face up, from the seat on turn: a sampled world, or a round in training."""
    seat, hands, top = tricks.turn, tricks.hands, tricks.top
    rows.begin()
    _public(rows, tricks, seat)
    threats = (
        Threats(hands[after(seat)] | hands[before(seat)]),
        Threats(hands[seat] | hands[partner_of(seat)]),
    )
    for place in range(4):
        hand = hands[(seat + place) & 3]
        planned = plan(hand)
        _ranks(rows, hand)
        _hand(rows, hand, planned, threats[1] if place & 1 else threats[0])
        rows.put(count(of_rank(hand, tricks.wish)) if tricks.wish else 0)
        rows.put(points(hand) // 5 + 5)
        answers = follows(hand, top) if top is not None and hand else []
        rows.put(len(answers) > 0)
        rows.put(answers[-1].height if answers else 0)
        rows.put(len(answers) > 0 and answers[0].cards == hand)
        rows.put(len(answers) > 0 and turns(plan(hand & ~answers[-1].cards)) < turns(planned))
        rows.put(burden_of(planned) < 0)


def _public(rows: Rows, tricks: Tricks, seat: Seat) -> None:
    top, out = tricks.top, tricks.out
    rows.put(tricks.stage is WISH)
    rows.put(tricks.stage is CLOSING)
    rows.put(tricks.wish > 0)
    rows.put(tricks.wish)
    rows.put(top is None)
    if top is None:
        rows.skip(15)
    else:
        rows.one_of(_KINDS[top.kind], 7)
        rows.one_of((tricks.owner - seat) & 3, 4)
        rows.put(top.size)
        rows.put(top.height)
        rows.put(top.height - 2 * KING)
        rows.put(holds(top.cards, DRAGON))
    rows.put(points(tricks.trick) // 5 + 5)
    first = out[0] if out else -1
    for place in range(4):
        other = (seat + place) & 3
        cards, stake = tricks.counts[other], tricks.calls[other]
        rows.put(cards)
        rows.one_of(cards, 4)
        rows.put(7 - cards)
        rows.put(cards == 14)
        rows.put(stake > 0 and first < 0)
        rows.put(stake == GRAND_STAKE and first < 0)
        rows.put(other == first)
        rows.put(points(tricks.taken[other]) // 5 + 5)


def _ranks(rows: Rows, cards: Cards) -> None:
    rest: i64 = cards >> 2
    for _ in range(13):
        rows.put(0x4332322132212110 >> 4 * (rest & 15) & 7)
        rest >>= 4


def _specials(rows: Rows, cards: Cards) -> None:
    rows.put(holds(cards, DOG))
    rows.put(holds(cards, MAH_JONG))
    rows.put(holds(cards, PHOENIX))
    rows.put(holds(cards, DRAGON))


def _hand(rows: Rows, hand: Cards, planned: Plan, threats: Threats) -> None:
    _specials(rows, hand)
    rows.put(count(of_rank(hand, ACE)))
    rows.put(turns(planned))
    rows.one_of(turns(planned), 4)
    rows.put((burden_of(planned) + 500) >> 3)
    rows.put(triples(planned))
    rows.put(runs(planned))
    rows.put(bomb_count(planned))
    lone, paired = singles(planned), pairs(planned)
    for ranks in threats.singles:
        rows.put(count(lone & ranks))
    for ranks in threats.pairs:
        rows.put(count(paired & ranks))
    rows.put(_depth(lone))
    rows.put(_depth(lone & lone - 1))
    rows.put(_depth(paired))
    rows.put(rank_of(hand.bit_length() - 1) if hand else 0)


def _depth(ranks: int) -> int:
    """How far below the Ace the lowest of these ranks lies, or 0 for none."""
    return 16 - (ranks & -ranks).bit_length() if ranks else 0


def _play(rows: Rows, play: Play, tricks: Tricks, seat: Seat, unseen: Cards) -> None:
    cards, size, rank, top, counts = play.cards, play.size, play.height >> 1, tricks.top, tricks.counts
    kind = _KINDS[play.kind]
    rows.put(1)
    rows.one_of(kind, 8)
    rows.put(size)
    rows.put(rank)
    rows.one_of(rank - 9, 7)
    rows.put(0 if top is None else rank - (top.height >> 1))
    rows.put(holds(cards, PHOENIX))
    rows.put(holds(cards, MAH_JONG))
    rows.put(points(cards) // 5 + 5)
    rows.put(rank_of((cards & -cards).bit_length() - 1))
    width = (1, 2, 3, 2, 3, 1, 4, 9)[kind]
    length = size // width if kind == 3 or kind == 5 else 1
    plain, helped = _answers(unseen, rank, width, length)
    if kind == 0:
        plain += unseen >> DRAGON
    rows.put(plain)
    rows.one_of(plain, 3)
    rows.put(helped if holds(unseen, PHOENIX) else plain)
    right, left = counts[after(seat)], counts[before(seat)]
    rows.put(size == right)
    rows.put(size == left)
    rows.put(size == counts[partner_of(seat)])
    rows.put(size > right)
    rows.put(size > left)
    rows.put(tricks.wish > 0 and of_rank(cards, tricks.wish) > 0)
    rows.put(count(unseen >> (4 * rank - 2)) if rank else 0)


def _answers(unseen: Cards, rank: int, width: int, length: int) -> tuple[int, int]:
    """At how many higher ranks the unseen cards make the same shape: alone, and with a card's help."""
    plain = helped = 0
    for top in range(rank + 1, ACE + 1):
        short = 0
        for each in range(top - length + 1, top + 1):
            short += max(0, width - count(of_rank(unseen, each)))
        plain += int(short == 0)
        helped += int(short <= 1)
    return plain, helped


def _wish(rows: Rows, rank: int, hand: Cards, unseen: Cards, gave: tuple[int, ...]) -> None:
    rows.put(rank)
    rows.put(rank == 0)
    rows.put(rank == ACE)
    for card in gave:
        rows.put(rank > 0 and rank_of(card) == rank)
    rows.put(count(of_rank(hand, rank)) if rank else 0)
    rows.put(count(of_rank(unseen, rank)) if rank else 0)
