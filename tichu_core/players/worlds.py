"""Deals the cards that a seat cannot see, in ways that fit what it has seen."""

from random import Random
from typing import Final

from tichu_core.players.gifts import gift
from tichu_core.players.manners import calling, seat_of
from tichu_core.players.memory import Memory
from tichu_core.players.plan import burden, plan, power, turns
from tichu_core.rules.cards import (
    ACE,
    DECK,
    DRAGON,
    HAND_SIZE,
    Card,
    Cards,
    count,
    gather,
    holds,
    of_rank,
    rank_of,
    spread,
)
from tichu_core.rules.choices import GRAND_STAKE, Give
from tichu_core.rules.exchange import give
from tichu_core.rules.round import Deal, Exchanging, Playing
from tichu_core.rules.seats import SEATS, PerSeat, Seat, at, others
from tichu_core.rules.view import View

_NO_DEAL: Final = Deal((0, 0, 0, 0), (0, 0, 0, 0))  # nothing in play depends on it
_BELOW_ACES: Final = (1 << 50) - 4  # where the higher cards lie is left to the network
_TRIES: Final = 30  # at dealing a caller a hand that would call
# These two make callers as strong, and bombs as common, as in self-play.
_DEALS_FOR_A_CALLER: Final = 3
_KEPT_FOUR: Final = 0.16


def hidden_hands(view: View, memory: Memory, holders: list[list[float]], chance: Random) -> list[Cards]:
    """All four hands. `holders` weighs the three other seats for each class of card."""
    callers = [other for other in others(seat_of(view)) if calling(view, other)]
    deals = [_dealt(view, memory, holders, chance) for _ in range(_DEALS_FOR_A_CALLER if callers else 1)]
    return min(deals, key=lambda hands: sum([burden(hands[caller]) for caller in callers]))


def _dealt(view: View, memory: Memory, holders: list[list[float]], chance: Random) -> list[Cards]:
    seat = seat_of(view)
    seats = list(others(seat))
    unseen = DECK & ~view.hand & ~memory.played
    hands = [0, 0, 0, 0]
    hands[seat] = view.hand
    gave: tuple[Card, ...] = view.gave or ()
    room = []
    for place in range(3):
        held = at(view.counts, seats[place])
        known = unseen & 1 << gave[place] if held else 0
        hands[seats[place]], unseen = known, unseen & ~known
        room.append(held - count(known))
    whole = [max(1, each) for each in room]
    lacks = [memory.trails[other].lacks for other in seats]
    lacked = lacks[0] | lacks[1] | lacks[2]
    draw = chance.random
    # The cards with fewest places to go are dealt first, while there is room for them.
    deck = _mixed(unseen & lacked, chance) + _mixed(unseen & ~lacked, chance)
    for card in deck[: sum(room)]:
        weights = holders[16 if card == DRAGON else rank_of(card)]
        chosen, total = 0, 0.0
        for place in range(3):
            if room[place]:
                weight = 1e-12 if holds(lacks[place], card) else weights[place] + 1e-4
                weight *= room[place] / whole[place]
                total += weight
                if draw() * total <= weight:
                    chosen = place
        hands[seats[chosen]] |= 1 << card
        room[chosen] -= 1
    tries = min(18, 4 + 2 * count(memory.played) // 3)  # leaves hands as tidy as those of self-play
    movable = unseen & ~lacked & _BELOW_ACES
    _tidy(hands, seats, movable, tries, chance)
    _arm(hands, seats, movable, chance)
    return hands


def _arm(hands: list[Cards], seats: list[Seat], movable: Cards, chance: Random) -> None:
    """Makes some triples into bombs: players keep those, so real hands have more than random ones."""
    for rank in range(2, ACE):
        for seat in seats:
            held = of_rank(hands[seat], rank)
            if count(held) == 3 and chance.random() < _KEPT_FOUR:
                fourth, spare = of_rank(movable, rank) & ~held, spread(hands[seat] & movable & ~held)
                for other in seats:
                    if hands[other] & fourth and spare:
                        swap = fourth | 1 << spare[int(chance.random() * len(spare))]
                        hands[seat] ^= swap
                        hands[other] ^= swap
                        break


def _tidy(hands: list[Cards], seats: list[Seat], movable: Cards, tries: int, chance: Random) -> None:
    """Swaps cards where that makes combinations: players shed their loose cards, so real hands are tidy."""
    draw = chance.random
    for _ in range(tries):
        place = int(draw() * 3)
        a, b = seats[place], seats[(place + 1) % 3]
        from_a, from_b = spread(hands[a] & movable), spread(hands[b] & movable)
        if from_a and from_b:
            swap = 1 << from_a[int(draw() * len(from_a))] | 1 << from_b[int(draw() * len(from_b))]
            before = turns(plan(hands[a])) + turns(plan(hands[b]))
            if turns(plan(hands[a] ^ swap)) + turns(plan(hands[b] ^ swap)) < before:
                hands[a] ^= swap
                hands[b] ^= swap


def in_play(view: View, memory: Memory, hands: list[Cards]) -> Playing:
    """The round as it would be with these hands."""
    seat = seat_of(view)
    gave: tuple[Card, ...] = view.gave or ()
    got: tuple[Card, ...] = view.got or ()
    gifts = []
    for giver in SEATS:
        cards = []
        for place, taker in enumerate(list(others(giver))):
            if giver == seat or taker == seat:
                cards.append(gave[place] if giver == seat else got[2 - place])
            else:  # a guess: a high card for a partner, and a low one for an opponent
                held = spread(hands[taker] | memory.trails[taker].played) or [DRAGON]
                cards.append(held[max(0, len(held) - 2)] if place == 1 else held[min(1, len(held) - 1)])
        gifts.append(Give((cards[0], cards[1], cards[2])))
    turn = view.waiting[0] if view.waiting else view.owner or 0
    return Playing(
        _NO_DEAL,
        view.calls,
        (gifts[0], gifts[1], gifts[2], gifts[3]),
        (hands[0], hands[1], hands[2], hands[3]),
        view.taken,
        view.out,
        view.history,
        view.trick_start,
        0 if view.top is None else memory.trick,
        view.top,
        turn if view.owner is None else view.owner,
        turn,
        view.stage,
        view.wish,
    )


def dealt_around(view: View, chance: Random) -> Deal:
    """A deal in which the seat has its own cards, and those who have called have reason to."""
    seat, free = seat_of(view), DECK & ~view.hand
    hands = [0, 0, 0, 0]
    hands[seat] = view.hand
    for other in others(seat):
        stake = at(view.calls, other)
        for _ in range(_TRIES if stake else 0):
            hands[other] = gather(_mixed(free, chance)[: 8 if stake == GRAND_STAKE else HAND_SIZE])
            if power(hands[other]) >= (5 if stake == GRAND_STAKE else 8):
                break
        free &= ~hands[other]
    deck = _mixed(free, chance)
    for each in SEATS:
        for _ in range(HAND_SIZE - count(hands[each])):
            hands[each] |= 1 << deck.pop()
    dealt = hands[0], hands[1], hands[2], hands[3]
    return Deal(dealt, dealt)


def others_given(deal: Deal, calls: PerSeat[int], seat: Seat) -> Exchanging:
    """The exchange, with all but this seat's gift made by rule of thumb."""
    round_ = Exchanging(deal, calls, (None, None, None, None))
    for other in others(seat):
        given = give(round_, other, gift(at(deal.hands, other), other, calls))
        assert isinstance(given, Exchanging)
        round_ = given
    return round_


def _mixed(cards: Cards, chance: Random) -> list[Card]:
    """Several times faster than `Random.shuffle`, which is Python."""
    deck, draw = spread(cards), chance.random
    for last in range(len(deck) - 1, 0, -1):
        other = int(draw() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck
