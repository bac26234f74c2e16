"""Makes whole rounds that fit a seat's view: in play from imagined hands, and before play at random."""

from random import Random
from typing import Final

from tichu_core.players.partnership import seat_of
from tichu_core.players.plan import power
from tichu_core.players.strong.dealing import shuffled
from tichu_core.players.tracker import Tracker
from tichu_core.rules.cards import (
    DECK,
    DRAGON,
    HAND_SIZE,
    Card,
    Cards,
    count,
    gather,
    spread,
)
from tichu_core.rules.choices import GRAND_STAKE, Give
from tichu_core.rules.round import Deal, Playing
from tichu_core.rules.seats import SEATS, at, others
from tichu_core.rules.view import View

_NO_DEAL: Final = Deal((0, 0, 0, 0), (0, 0, 0, 0))  # nothing in play depends on it
_TRIES: Final = 30  # at dealing a caller a hand that would call


def in_play(view: View, tracker: Tracker, hands: list[Cards]) -> Playing:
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
                held = spread(hands[taker] | int(tracker.seats[taker].played)) or [DRAGON]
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
        0 if view.top is None else tracker.trick,
        view.top,
        turn if view.owner is None else view.owner,
        turn,
        view.stage,
        view.wish,
    )


def with_blanks(view: View, tracker: Tracker) -> Playing:
    """The round with blanks of the right size for the other hands."""
    hands = [view.hand if each == view.seat else (1 << cards) - 1 for each, cards in enumerate(view.counts)]
    return in_play(view, tracker, hands)


def dealt_around(view: View, chance: Random) -> Deal:
    """A deal in which the seat has its own cards, and those who have called have reason to."""
    seat, free = seat_of(view), DECK & ~view.hand
    hands = [0, 0, 0, 0]
    hands[seat] = view.hand
    for other in others(seat):
        stake = at(view.calls, other)
        for _ in range(_TRIES if stake else 0):
            hands[other] = gather(shuffled(free, chance)[: 8 if stake == GRAND_STAKE else HAND_SIZE])
            if power(hands[other]) >= (5 if stake == GRAND_STAKE else 8):
                break
        free &= ~hands[other]
    deck = shuffled(free, chance)
    for each in SEATS:
        for _ in range(HAND_SIZE - count(hands[each])):
            hands[each] |= 1 << deck.pop()
    dealt = hands[0], hands[1], hands[2], hands[3]
    return Deal(dealt, dealt)
