"""Deals the cards that a seat cannot see, a class at a time from the Dragon down.

For each class the dealer network reads the hands so far, and how each player has treated that rank. It says
how much likelier than by chance each is to hold none of those cards, one, two, three or four. A change here
needs new training.
"""

from __future__ import annotations

from math import comb
from random import Random
from typing import TYPE_CHECKING, Final

from tichu_core.players.plan import burden_of, plan
from tichu_core.players.ranks import how_many
from tichu_core.players.strong.features import CLASSES, Rows, Threats, class_of, describe_hand, held_of
from tichu_core.players.tracker import Tracker
from tichu_core.rules.cards import ACE, DECK, Card, Cards, count, gather, spread
from tichu_core.rules.choices import Kind, Move, Pass, Play, Take
from tichu_core.rules.exchange import received
from tichu_core.rules.round import Playing
from tichu_core.rules.seats import Seat, at, others, partner_of

if TYPE_CHECKING:
    from mypy_extensions import i64

DEALING_WIDTH: Final = 29 + 3 * 52
COUNTS: Final = 5  # of cards of one class that a hand can hold: none to four
WAYS: Final = [[comb(room, taken) for taken in range(COUNTS)] for room in range(15)]

# The signs that a player has given about a class. The first three count cards, and the rest occasions.
_PLAYED_ALONE: Final = 0
_PLAYED_IN_A_SET: Final = 1
_PLAYED_IN_A_RUN: Final = 2
_GAVE: Final = 3  # to the seat that looks
_PASSED_UNDER: Final = 4  # an opponent's single, pair, set of three or run: four signs
_PASSED_UNDER_PARTNER: Final = 8
_LED_OVER: Final = 9  # a single, or more
_JUMPED: Final = 11  # likewise
_SIGNS: Final = 13

_OF_CLASS: Final = [gather([it for it in range(56) if class_of(it) == each]) for each in range(CLASSES)]
_SHAPES: Final = {Kind.SINGLE: 0, Kind.PAIR: 1, Kind.TRIPLE: 2, Kind.FULL_HOUSE: 2}  # and 3 for the rest
_IMPOSSIBLE: Final = 1e-30  # not 0, so that a record which broke a wish can still be dealt


class Unseen:
    """What a seat knows of the three other hands. Of those in the round, only the sizes are read."""

    def __init__(self, round_: Playing, seat: Seat, tracker: Tracker) -> None:
        self.seat: Final = seat
        self.hand: Final[Cards] = at(round_.hands, seat)
        self.seats: Final = list(others(seat))
        cards = DECK & ~self.hand & ~tracker.played
        self.threats: Final = Threats(cards | self.hand)
        sizes = [count(at(round_.hands, other)) for other in self.seats]
        gave: tuple[Card, ...] = round_.gifts[seat].cards
        self.known: Final = [cards & 1 << gave[place] if sizes[place] else 0 for place in range(3)]
        self.room: Final = [sizes[place] - count(self.known[place]) for place in range(3)]
        self.cards: Final = cards & ~sum(self.known)
        self.classes: Final = [each for each in range(CLASSES - 1, -1, -1) if self.cards & _OF_CLASS[each]]
        self.lacks: Final = [int(tracker.seats[other].lacks) for other in self.seats]
        self.signs: Final = _signs(list(round_.history))
        for other, card in zip(self.seats, received(round_.gifts, seat)):  # noqa: B905
            _note(self.signs, other, _GAVE, class_of(card), class_of(card) + 1)


class PartDeal:
    """The three other hands, as far as they have been dealt."""

    def __init__(self, unseen: Unseen, cards: Cards) -> None:
        self._unseen = unseen
        self._left = cards
        self._hands = [*unseen.known]
        self._plans = [int(plan(hand)) for hand in self._hands]
        self.room = [*unseen.room]

    def hands(self) -> list[Cards]:
        """All four, by seat."""
        hands = [self._unseen.hand] * 4
        for place in range(3):
            hands[self._unseen.seats[place]] = self._hands[place]
        return hands

    def burden(self) -> int:
        return sum([int(burden_of(planned)) for planned in self._plans])

    def describe(self, rows: Rows, each: i64) -> None:
        unseen, left = self._unseen, self._left
        total: i64 = count(left)
        rows.one_of(each, CLASSES)
        rows.put(each)
        rows.one_of(count(left & _OF_CLASS[each]) - 1, 4)
        rows.put(held_of(unseen.hand, each))
        rows.put(total)
        for lower in range(1, 5):
            rows.put(held_of(left, each - lower))
        rows.put(how_many(left & 3))
        for place in range(3):
            hand: i64 = self._hands[place]
            room: i64 = self.room[place]
            start: i64 = (unseen.seats[place] * CLASSES + each) * _SIGNS
            for sign in range(_SIGNS):
                rows.put(unseen.signs[start + sign])
            rows.put(room)
            rows.one_of(room, 4)
            rows.put(16 * room // (total + 1))
            rows.put(count(hand & _OF_CLASS[each]))
            run: i64 = 0
            for higher in range(1, 5):
                held = held_of(hand, each + higher)
                rows.put(held)
                run += held > 0 and run == higher - 1
            rows.put(run)
            describe_hand(rows, hand, self._plans[place], unseen.threats)

    def give(self, place: int, cards: Cards) -> None:
        if cards:
            self._hands[place] |= cards
            self._plans[place] = int(plan(self._hands[place]))
            self.room[place] -= count(cards)
            self._left &= ~cards

    def draw(self, each: int, odds: list[float], chance: Random) -> None:
        """Deals a class. `odds` has the network's, for each place and count."""
        cards = shuffled(self._left & _OF_CLASS[each], chance)
        first, second, third = [self._weights(place, each, odds, len(cards)) for place in range(3)]
        cuts, total, draw = (0, 0), 0.0, chance.random()
        for a in range(len(cards) + 1):
            for b in range(len(cards) - a + 1):
                total += first[a] * second[b] * third[len(cards) - a - b]
        rest = draw * total
        for a in range(len(cards) + 1):
            for b in range(len(cards) - a + 1):
                weight = first[a] * second[b] * third[len(cards) - a - b]
                if weight > 0 and rest >= 0:
                    cuts, rest = (a, a + b), rest - weight
        for number, card in enumerate(cards):
            self.give((number >= cuts[0]) + (number >= cuts[1]), 1 << card)

    def _weights(self, place: int, each: int, odds: list[float], most: int) -> list[float]:
        """Of each count. A wish rules out some: the cards themselves, or too little room for later ones."""
        lacks, room, later = self._unseen.lacks, self.room[place], self._left & ~_OF_CLASS[each]
        least_room = count(later & lacks[place - 1] & lacks[place - 2])
        most_room = count(later & ~lacks[place])
        weights = []
        for taken in range(most + 1):
            fits = least_room <= room - taken <= most_room and not (taken and lacks[place] & _OF_CLASS[each])
            weights.append(WAYS[room][taken] * odds[COUNTS * place + taken] * (1.0 if fits else _IMPOSSIBLE))
        return weights


def part_deals(unseen: Unseen, deals: int, chance: Random) -> list[PartDeal]:
    """Where a position's earlier plays are not known, each deal leaves out as many cards as are gone."""
    room = sum(unseen.room)
    whole = count(unseen.cards) == room
    return [
        PartDeal(unseen, unseen.cards if whole else gather(shuffled(unseen.cards, chance)[:room]))
        for _ in range(deals)
    ]


def describe_deals(deals: list[PartDeal], each: int) -> Rows:
    rows = Rows(DEALING_WIDTH, len(deals))
    for deal in deals:
        deal.describe(rows, each)
    return rows


def draw_all(deals: list[PartDeal], each: int, odds: list[list[float]], chance: Random) -> None:
    for deal, its in zip(deals, odds):  # noqa: B905
        deal.draw(each, its, chance)


def describe_true_deal(unseen: Unseen, hands: list[Cards]) -> tuple[Rows, list[int]]:
    """For training: a row for each class, and for each of those every place's room and what it holds."""
    deal, rows, found = PartDeal(unseen, unseen.cards), Rows(DEALING_WIDTH, len(unseen.classes)), []
    for each in unseen.classes:
        deal.describe(rows, each)
        for place in range(3):
            cards = hands[unseen.seats[place]] & unseen.cards & _OF_CLASS[each]
            found += [0 if unseen.lacks[place] & _OF_CLASS[each] else deal.room[place], count(cards)]
            deal.give(place, cards)
    return rows, found


def shuffled(cards: Cards, chance: Random) -> list[Card]:
    """Several times faster than `Random.shuffle`, which is Python."""
    deck, draw = spread(cards), chance.random
    for last in range(len(deck) - 1, 0, -1):
        other = int(draw() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _signs(history: list[Move]) -> bytearray:
    """By seat, class and sign."""
    signs, owner = bytearray(4 * CLASSES * _SIGNS), 0
    top: Play | None = None
    for move in history:
        seat, choice = move.seat, move.choice
        if isinstance(choice, Play):
            shape = _SHAPES.get(choice.kind, 3)
            how = _PLAYED_ALONE if choice.size == 1 else _PLAYED_IN_A_RUN if shape == 3 else _PLAYED_IN_A_SET
            for card in spread(choice.cards):
                _note(signs, seat, how, class_of(card), class_of(card) + 1)
            if shape < 2 and top is None:
                _note(signs, seat, _LED_OVER + shape, 0, choice.height >> 1)
            elif shape < 2 and top is not None:
                _note(signs, seat, _JUMPED + shape, (top.height >> 1) + 1, choice.height >> 1)
            top, owner = choice if choice.height else None, seat  # the Dog has no height
        elif isinstance(choice, Pass) and top is not None and top.kind is not Kind.BOMB:
            shape, above = _SHAPES.get(top.kind, 3), min(top.height >> 1, ACE + 1) + 1
            if owner != partner_of(seat):
                _note(signs, seat, _PASSED_UNDER + shape, above, CLASSES)
            elif shape == 0:
                _note(signs, seat, _PASSED_UNDER_PARTNER, above, CLASSES)
        elif isinstance(choice, Take):
            top = None
    return signs


def _note(signs: bytearray, seat: Seat, sign: int, lowest: int, under: int) -> None:
    for each in range(lowest, under):
        place = (seat * CLASSES + each) * _SIGNS + sign
        signs[place] = min(4, signs[place] + 1)
