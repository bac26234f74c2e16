"""Describes positions to the networks, as rows of bytes. A change here needs new training."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tichu_core.players.partnership import likelier_last
from tichu_core.players.plan import bomb_count, burden_of, pairs, plan, runs, singles, triples, turns
from tichu_core.players.ranks import ALL_RANKS, at_least, by_rank, how_many, lowest
from tichu_core.players.tracker import PLAY_BITS, SeatHistory, Tracker
from tichu_core.rules.cards import (
    ACE,
    DECK,
    DOG,
    DRAGON,
    KING,
    MAH_JONG,
    PHOENIX,
    Card,
    count,
    points,
    rank_of,
)
from tichu_core.rules.choices import GRAND_STAKE, Choice, GiveDragon, Kind, Play, Wish
from tichu_core.rules.plays import follows
from tichu_core.rules.trick import CLOSING, GIVING_DRAGON, PLAY, WISH, Tricks

if TYPE_CHECKING:
    from mypy_extensions import i64

CLASSES: Final = 17  # of card: the Dog, the Mah Jong, thirteen ranks, the Phoenix and the Dragon
AIMS: Final = 12  # numbers at the end of an observation, which say what the score asks of this round
EVEN_AIM: Final = 128  # each of them, where only the margin counts
OBSERVATION_WIDTH: Final = 249 + AIMS
OPTION_WIDTH: Final = 78
GIVER_WIDTH: Final = 57
GIFT_WIDTH: Final = 56
PUBLIC_WIDTH: Final = 65  # what every row of an observation or a table begins with
HAND_WIDTH: Final = 47
TABLE_WIDTH: Final = PUBLIC_WIDTH + 4 * HAND_WIDTH
# Where a row says that its first seat has an open call, and how far on it says so of the next seat.
CALL_AT: Final = 28
SEAT_WIDTH: Final = 11

_KINDS: Final = {kind: number for number, kind in enumerate(Kind)}
_CARDS_OF_A_RANK: Final = bytes([1, 2, 3, 2, 3, 1, 4, 5])  # that an answer to each kind needs
_SMALL: Final = 0xFFFFFFFF  # compiled, a number under this mask needs no check for overflow


class Rows:
    """A matrix that is written from left to right."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.data: Final = bytearray(width * height)
        self.at: i64 = 0

    def put(self, value: i64) -> None:
        self.data[self.at & _SMALL] = value & _SMALL
        self.at += 1

    def put_positive(self, value: i64) -> None:
        self.put(value & ~(value >> 63))

    def one_of(self, which: i64, among: i64) -> None:
        if 0 <= which < among:
            self.data[self.at + which & _SMALL] = 1
        self.at += among

    def skip(self, width: i64) -> None:
        self.at += width


class Threats:
    """Sorts the ranks by how much of some other cards can beat them, as singles and as pairs."""

    def __init__(self, cards: i64) -> None:
        held = by_rank(cards)
        higher: i64 = 0
        higher_pairs: i64 = 0
        # The ranks under more than so many cards, or pairs.
        self.under_0: i64 = 0
        self.under_2: i64 = 0
        self.under_6: i64 = 0
        self.under_13: i64 = 0
        self.pair_under_0: i64 = 0
        self.pair_under_1: i64 = 0
        self.pair_under_3: i64 = 0
        shift: i64 = 48
        below: i64 = ALL_RANKS >> 1 & ALL_RANKS
        while shift >= 0:
            higher += held >> shift & 7
            higher_pairs += (held >> shift & 7) + 6 >> 3
            self.under_0 |= below & -higher >> 63
            self.under_2 |= below & 2 - higher >> 63
            self.under_6 |= below & 6 - higher >> 63
            self.under_13 |= below & 13 - higher >> 63
            self.pair_under_0 |= below & -higher_pairs >> 63
            self.pair_under_1 |= below & 1 - higher_pairs >> 63
            self.pair_under_3 |= below & 3 - higher_pairs >> 63
            shift -= 4
            below = below >> 1 & ALL_RANKS


def describe_decision(
    observations: Rows,
    options: Rows,
    tricks: Tricks,
    seat: i64,
    tracker: Tracker,
    exchanged: list[Card],
    aims: bytes,
    choices: list[Choice],
) -> None:
    """A row for what the seat knows, and one for each choice. Of the hands in `tricks`, only its own is read.

    `exchanged` has the three cards that the seat gave, then the three that it got. `aims` has every seat's.
    """
    hand: i64 = tricks.hands[seat]
    played: i64 = tracker.played
    unseen = DECK & ~hand & ~played
    threats, planned = Threats(unseen), plan(hand)
    describe_public(observations, tricks, seat)
    _ranks(observations, hand)
    describe_hand(observations, hand, planned, threats)
    observations.put(held_of(hand, tricks.wish))
    _ranks(observations, unseen)
    _specials(observations, unseen)
    place: i64 = 0
    while place < 3:
        shown = tracker.seats[seat + place + 1 & 3]
        _ranks(observations, shown.played)
        observations.put(how_many(shown.played >> PHOENIX))
        observations.put(32 - shown.passed_single)
        observations.put(32 - shown.passed_pair)
        observations.put(shown.last_single)
        observations.put(shown.leads & 255)
        observations.put(shown.leads >> 8 & 255)
        observations.put(shown.leads >> 16)
        gave: i64 = exchanged[place]
        known = unseen & 1 << gave
        observations.put(rank_of(gave) if known else 0)
        observations.put(known & 1 << DOG)
        observations.put(known >> PHOENIX)
        observations.put(rank_of(exchanged[place + 3]))
        place += 1
    place = 1
    while place < 4:
        _order(observations, tracker.seats[seat + place & 3], tracker.plays)
        place += 1
    place = AIMS * seat
    while place < AIMS * (seat + 1):
        observations.put(aims[place])
        place += 1
    stage, top = tricks.stage, tricks.top
    to_beat: i64 = -1 if top is None else top.height >> 1
    for choice in choices:
        rest, after_it = hand, planned
        if type(choice) is PLAY:
            cards: i64 = choice.cards
            rest = hand & ~cards
            after_it = plan(rest)
            _play(options, choice, cards, to_beat, tricks, seat, unseen)
        else:
            options.skip(35)
        if stage is WISH and type(choice) is Wish:
            _wish(options, choice.rank, hand, unseen, exchanged)
        else:
            options.skip(8)
        _change(options, planned, after_it)
        describe_hand(options, rest, after_it, threats)
        if stage is GIVING_DRAGON and type(choice) is GiveDragon:
            _dragon_gift(options, choice.to, tricks, seat)
        else:
            options.skip(5)


def describe_table(rows: Rows, tricks: Tricks) -> None:
    """All four hands face up, from the seat on turn: a sampled deal, or a round in training."""
    seat: i64 = tricks.turn
    hands, top = tricks.hands, tricks.top
    describe_public(rows, tricks, seat)
    to_us = Threats(hands[seat + 1 & 3] | hands[seat + 3 & 3])
    to_them = Threats(hands[seat] | hands[seat ^ 2])
    place: i64 = 0
    while place < 4:
        hand: i64 = hands[seat + place & 3]
        planned = plan(hand)
        _ranks(rows, hand)
        describe_hand(rows, hand, planned, to_them if place & 1 else to_us)
        rows.put(held_of(hand, tricks.wish))
        rows.put(_points(hand))
        answers = follows(hand, top) if top is not None and hand else []
        if answers:
            best = answers[-1]
            spent: i64 = best.cards
            rows.put(1)
            rows.put(best.height)
            rows.put(answers[0].cards == hand)
            rows.put(turns(plan(hand & ~spent)) < turns(planned))
        else:
            rows.skip(4)
        rows.put(planned < 0)
        place += 1


def describe_giver(
    givers: Rows, gifts: Rows, hand: i64, stakes: list[int], given: list[Card], cards: list[Card]
) -> None:
    """A row for a hand before play, and one for each card that it might give next.

    `stakes` start from the seat's own. `given` has what it has set aside: first the partner's card.
    """
    threats, planned = Threats(DECK & ~hand), plan(hand)
    _ranks(givers, hand)
    describe_hand(givers, hand, planned, threats)
    for stake in stakes:
        givers.put(stake > 0)
        givers.put(stake == GRAND_STAKE)
    givers.one_of(len(given), 3)
    last: i64 = -1
    for card in given:
        last = class_of(card)
        givers.put(last)
        givers.put(card == DOG)
        givers.put(card >= PHOENIX)
    givers.skip(6 - 3 * len(given))
    for card in cards:
        rank: i64 = class_of(card)
        rest = hand ^ 1 << card
        after_it = plan(rest)
        gifts.one_of(rank, CLASSES)
        gifts.put(rank)
        gifts.put(rank & 1)
        gifts.put(held_of(hand, rank - 2))
        gifts.put(held_of(hand, rank - 1))
        gifts.put(held_of(hand, rank))
        gifts.put(held_of(hand, rank + 1))
        gifts.put(held_of(hand, rank + 2))
        gifts.put(rank == last)
        gifts.put(rank > last)
        _change(gifts, planned, after_it)
        describe_hand(gifts, rest, after_it, threats)


def describe_public(rows: Rows, tricks: Tricks, seat: i64) -> None:
    """What the whole table sees, starting from this seat."""
    top, out = tricks.top, tricks.out
    rows.put(tricks.stage is WISH)
    rows.put(tricks.stage is CLOSING)
    rows.put(tricks.wish > 0)
    rows.put(tricks.wish)
    rows.put(top is None)
    if top is None:
        rows.skip(15)
    else:
        height: i64 = top.height
        rows.one_of(_KINDS[top.kind], 7)
        rows.one_of(tricks.owner - seat & 3, 4)
        rows.put(top.size)
        rows.put(height)
        rows.put_positive(height - 2 * KING)
        rows.put(height == 30)
    rows.put(_points(tricks.trick))
    first: i64 = out[0] if out else -1
    place: i64 = 0
    while place < 4:
        other = seat + place & 3
        cards: i64 = tricks.counts[other]
        stake: i64 = tricks.calls[other] if first < 0 else 0
        rows.put(cards)
        rows.one_of(cards, 4)
        rows.put_positive(7 - cards)
        rows.put(cards == 14)
        rows.put(stake > 0)
        rows.put(stake == GRAND_STAKE)
        rows.put(other == first)
        rows.put(_points(tricks.taken[other]))
        place += 1


def class_of(card: Card) -> int:
    return CLASSES - 1 if card == DRAGON else rank_of(card)


def _order(rows: Rows, shown: SeatHistory, plays: i64) -> None:
    """What a seat opened with, and what it has done lately."""
    rows.put(shown.first_lead & 15)
    rows.put(shown.first_lead >> 4 & 15)
    rows.put(shown.passes)
    shift: i64 = 0
    while shift < 3 * PLAY_BITS:
        play = shown.recent >> shift
        if play:
            rows.put(play & 15)
            rows.put(play >> 4 & 15)
            rows.put(play >> 8 & 15)
            rows.put(play >> 8 & 15 == 0)
            rows.put(plays - (play >> 12 & 63))
        else:
            rows.skip(5)
        shift += PLAY_BITS


def _points(cards: int) -> i64:
    return points(cards) // 5 + 5 if cards else 5


def held_of(cards: i64, rank: i64) -> i64:
    return by_rank(cards) >> 4 * (rank - 2) & 7 if 2 <= rank <= ACE else 0


def _ranks(rows: Rows, cards: i64) -> None:
    held = by_rank(cards)
    shift: i64 = 0
    while shift < 52:
        rows.put(held >> shift & 7)
        shift += 4


def _specials(rows: Rows, cards: i64) -> None:
    rows.put(cards >> DOG & 1)
    rows.put(cards >> MAH_JONG & 1)
    rows.put(cards >> PHOENIX & 1)
    rows.put(cards >> DRAGON)


def describe_hand(rows: Rows, hand: i64, planned: i64, threats: Threats) -> None:
    _specials(rows, hand)
    rows.put(how_many(hand >> 50 & 15))
    rows.put(turns(planned))
    rows.one_of(turns(planned), 4)
    rows.put_positive(burden_of(planned) + 500 >> 3)
    rows.put(triples(planned))
    rows.put(runs(planned))
    rows.put(bomb_count(planned))
    lone, paired = singles(planned), pairs(planned)
    rows.put(how_many(lone & ~threats.under_0))
    rows.put(how_many(lone & threats.under_0 & ~threats.under_2))
    rows.put(how_many(lone & threats.under_2 & ~threats.under_6))
    rows.put(how_many(lone & threats.under_6 & ~threats.under_13))
    rows.put(how_many(lone & threats.under_13))
    rows.put(how_many(paired & ~threats.pair_under_0))
    rows.put(how_many(paired & threats.pair_under_0 & ~threats.pair_under_1))
    rows.put(how_many(paired & threats.pair_under_1 & ~threats.pair_under_3))
    rows.put(how_many(paired & threats.pair_under_3))
    rows.put(_depth(lone))
    rows.put(_depth(lone & lone - 1))
    rows.put(_depth(paired))
    rows.put(rank_of(int(hand).bit_length() - 1) if hand else 0)


def _depth(ranks: i64) -> i64:
    """How far below the Dragon the lowest of these ranks lies, or 0 for none."""
    return 15 - lowest(ranks | 1 << 14) - (ranks - 1 >> 63 & 1)


def _change(rows: Rows, before: i64, after: i64) -> None:
    added = burden_of(after) - burden_of(before) >> 3
    rows.put_positive(min(added, 40))
    rows.put_positive(min(-added, 40))
    rows.put_positive(turns(after) - turns(before) + 1)


def _play(rows: Rows, play: Play, cards: i64, to_beat: i64, tricks: Tricks, seat: i64, unseen: i64) -> None:
    size: i64 = play.size
    height: i64 = play.height
    rank = height >> 1
    kind: i64 = _KINDS[play.kind]
    counts = tricks.counts
    rows.put(1)
    rows.one_of(kind, 8)
    rows.put(size)
    rows.put(rank)
    rows.one_of(rank - 9, 7)
    rows.put_positive(0 if to_beat < 0 else rank - to_beat)
    rows.put(cards >> PHOENIX & 1)
    rows.put(cards >> MAH_JONG & 1)
    rows.put(_points(cards))
    rows.put(rank_of(int(cards & -cards).bit_length() - 1))
    _answers(rows, unseen, kind, size, rank)
    right: i64 = counts[seat + 1 & 3]
    left: i64 = counts[seat + 3 & 3]
    rows.put(size == right)
    rows.put(size == left)
    rows.put(size == counts[seat ^ 2])
    rows.put(size > right)
    rows.put(size > left)
    rows.put(held_of(cards, tricks.wish) > 0)
    rows.put(count(unseen >> 4 * rank - 2) if rank else 0)


def _answers(rows: Rows, unseen: i64, kind: i64, size: i64, rank: i64) -> None:
    """At how many higher ranks the unseen cards make the same shape: alone, and with the Phoenix."""
    held = by_rank(unseen)
    width: i64 = _CARDS_OF_A_RANK[kind]
    enough = at_least(held, width) | (unseen & 1 << MAH_JONG if width == 1 else 0)
    nearly = ALL_RANKS if width == 1 else 0 if width > 4 else at_least(held, width - 1)
    whole, helped = enough, nearly
    step: i64 = 1
    while (kind == 3 or kind == 5) and step * width < size:
        helped = helped & enough << step | whole & nearly << step
        whole &= enough << step
        step += 1
    plain = how_many(whole >> rank + 1) + (unseen >> DRAGON if kind == 0 else 0)
    rows.put(plain)
    rows.one_of(plain, 3)
    rows.put(how_many(helped >> rank + 1) if unseen >> PHOENIX & 1 else plain)


def _wish(rows: Rows, rank: i64, hand: i64, unseen: i64, exchanged: list[Card]) -> None:
    rows.put(rank)
    rows.put(rank == 0)
    rows.put(rank == ACE)
    for place in range(3):
        rows.put(rank > 0 and rank_of(exchanged[place]) == rank)
    rows.put(held_of(hand, rank))
    rows.put(held_of(unseen, rank))


def _dragon_gift(rows: Rows, to: i64, tricks: Tricks, seat: i64) -> None:
    rows.put(tricks.counts[to])
    rows.put(tricks.counts[to ^ 2])
    rows.put(to == seat + 1 & 3)
    rows.put(tricks.calls[to] > 0)
    rows.put(4 if to == likelier_last(seat, tricks.counts, tricks.calls, not tricks.out) else 0)
