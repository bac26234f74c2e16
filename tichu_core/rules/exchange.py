"""From the deal to the first lead: Grand Tichu and the exchange."""

from tichu_core.rules.cards import MAH_JONG, Card, Cards, holds
from tichu_core.rules.choices import GRAND_STAKE, Give
from tichu_core.rules.round import Deal, Dealing, Exchanging, Playing, Stage
from tichu_core.rules.seats import SEATS, PerSeat, Seat, after, at, before, partner_of, with_seat


def decide_grand(round_: Dealing, seat: Seat, call: bool) -> Dealing | Exchanging:
    calls = with_seat(round_.calls, seat, GRAND_STAKE if call else 0)
    decided = with_seat(round_.decided, seat, True)
    if all(decided):
        return Exchanging(round_.deal, calls, (None, None, None, None))
    return Dealing(round_.deal, calls, decided)


def give(round_: Exchanging, seat: Seat, gift: Give) -> Exchanging | Playing:
    a, b, c, d = with_seat(round_.gifts, seat, gift)
    if a is None or b is None or c is None or d is None:
        return Exchanging(round_.deal, round_.calls, (a, b, c, d))
    gifts = (a, b, c, d)
    hands = exchanged(round_.deal, gifts)
    lead = next(seat for seat in SEATS if holds(at(hands, seat), MAH_JONG))
    return Playing(
        round_.deal, round_.calls, gifts, hands, (0, 0, 0, 0), (), (), 0, 0, None, lead, lead, Stage.TURN, 0
    )


def received(gifts: PerSeat[Give], seat: Seat) -> tuple[Card, Card, Card]:
    """What a seat got from the next seat, its partner and the previous seat."""
    each: tuple[Give, ...] = gifts  # compiled, a tuple of no fixed length is indexed in place
    return each[after(seat)].cards[2], each[partner_of(seat)].cards[1], each[before(seat)].cards[0]


def exchanged(deal: Deal, gifts: PerSeat[Give]) -> PerSeat[Cards]:
    """The hands with which play starts."""
    hands = list(deal.hands)
    for seat, gift in enumerate(list(gifts)):
        for step, card in enumerate(list(gift.cards)):
            hands[seat] ^= 1 << card
            hands[(seat + step + 1) & 3] ^= 1 << card
    return hands[0], hands[1], hands[2], hands[3]
