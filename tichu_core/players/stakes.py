"""How the game's score changes the odds at which a call is worth making."""

from math import erfc

from tichu_core.players.manners import seat_of
from tichu_core.rules.seats import team_of
from tichu_core.rules.view import View


def break_even(view: View, stake: int) -> float:
    """The chance of going out first at which a call leaves the chance of winning the game as it was."""
    team = team_of(seat_of(view))
    ours, theirs, target = view.totals[team], view.totals[1 - team], view.rules.target

    def change(stake: int, we_get: int, they_get: int) -> float:
        plain = ours + we_get, theirs + they_get
        return abs(_winning(plain[0] + stake, plain[1], target) - _winning(*plain, target)) + 1e-9

    gain, loss = change(stake, 85, 35), change(-stake, 40, 70)
    return min(0.9, max(0.2, loss / (gain + loss)))


def _winning(ours: int, theirs: int, target: int) -> float:
    """A lead is a random walk over the rounds that are left, of which each brings about 120 points."""
    rounds_left = max(0, target - max(ours, theirs)) / 120
    return erfc((theirs - ours) / (2 * (60**2 + 200**2 * rounds_left)) ** 0.5) / 2
