"""How the game's score changes the odds at which a call is worth making."""

from typing import Final

import numpy as np

from tichu_core.players.partnership import seat_of
from tichu_core.players.strong.forecast import between_rounds
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE
from tichu_core.rules.seats import team_of
from tichu_core.rules.view import View

# The points by which a call must seem to beat not calling. A close Grand Tichu gains nothing
# when played out, and such a hand can still call Tichu.
CAUTION: Final = {TICHU_STAKE: 0, GRAND_STAKE: 10}
_BLUR: Final = 35.0  # points, for how far a round's cards stray from the usual ones below


def worth_calling(view: View, stake: int, gain: float) -> bool:
    """`gain` is what the call adds to the round's expected margin."""
    return gain > CAUTION[stake] + stake * (2 * break_even(view, stake) - 1)


def break_even(view: View, stake: int) -> float:
    """The chance of going out first at which a call leaves the chance of winning the game as it was."""
    team = team_of(seat_of(view))
    ours, theirs = view.totals[team], view.totals[1 - team]

    def change(stake: int, we_get: int, they_get: int) -> float:
        scores = ours + we_get + np.array([0, stake]), np.array(theirs + they_get)
        silent, called = between_rounds(*scores, view.rules, len(view.sheet) + 1, _BLUR)
        return float(abs(called - silent)) + 1e-9

    gain, loss = change(stake, 85, 35), change(-stake, 40, 70)
    return min(0.9, max(0.2, loss / (gain + loss)))
