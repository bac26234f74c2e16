"""What a person most likely wants, so that a small keyboard can offer it first."""

from collections.abc import Iterable
from threading import Lock

from cachetools import LRUCache, cached

from tichu_core.players.convention import conventional
from tichu_core.players.gifts import gift, givable
from tichu_core.players.levels import weights_are_whole
from tichu_core.players.normal import follow_cost, lead_cost
from tichu_core.players.partnership import seat_of
from tichu_core.rules.cards import PHOENIX, Card, Cards, count, gather, spread
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.plays import bombs
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View


def suggested_gift(view: View) -> Give:
    """The exchange that a seat is offered, and that a hint names. It never breaks a bomb."""
    if weights_are_whole():
        return _learnt_gift(view)
    loose = givable(view.hand)
    if count(loose & ~(3 << PHOENIX)) < 3:
        a, b, c = spread(loose)[:3]
        return conventional(Give((a, c, b)), view.odd_left)
    return conventional(gift(loose, seat_of(view), view.calls), view.odd_left)


@cached(LRUCache(4096), key=lambda view: (view.seat, view.hand, view.calls, view.odd_left), lock=Lock())
def _learnt_gift(view: View) -> Give:
    """Kept, since each other player's gift draws the exchange again."""
    from tichu_core.players.strong import priors  # loads NumPy

    return priors.gift(view)


def breaks_bomb(hand: Cards, cards: Iterable[Card]) -> bool:
    """Whether giving these cards, of which there may be fewer than three so far, would cost a bomb."""
    left = bombs(hand & ~gather(cards), None)
    # A straight bomb that is only shortened is still there.
    return not all(
        any(it.cards & bomb.cards and (it.size == 4) == (bomb.size == 4) for it in left)
        for bomb in bombs(hand, None)
    )


def likeliest(view: View, n: int) -> list[Play]:
    """Up to `n` of the shortlisted plays, the likeliest first."""
    cost = lead_cost if view.top is None else follow_cost
    return sorted(shortlist(view.plays, view.hand), key=lambda play: cost(view, play))[:n]
