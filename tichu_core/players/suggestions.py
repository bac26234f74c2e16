"""What a person most likely wants, so that a small keyboard can offer it first."""

from tichu_core.players.levels import decide
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View


def suggested_gift(view: View) -> Give:
    """A sensible exchange, for a seat that is asked for one."""
    gift = decide("normal", view, 0)
    assert isinstance(gift, Give)
    return gift


def likeliest(view: View, n: int) -> list[Play]:
    """Up to `n` of the shortlisted plays, the likeliest first."""
    return shortlist(view.plays, view.hand)[:n]
