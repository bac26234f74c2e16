"""What a person most likely wants, so that a small keyboard can offer it first."""

from tichu_core.players.gifts import gift
from tichu_core.players.manners import seat_of
from tichu_core.players.normal import follow_cost, lead_cost
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View


def suggested_gift(view: View) -> Give:
    """A sensible exchange, for a seat that is asked for one."""
    return gift(view.hand, seat_of(view), view.calls)


def likeliest(view: View, n: int) -> list[Play]:
    """Up to `n` of the shortlisted plays, the likeliest first."""
    cost = lead_cost if view.top is None else follow_cost
    return sorted(shortlist(view.plays, view.hand), key=lambda play: cost(view, play))[:n]
