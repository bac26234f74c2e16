"""The ways in which a round can end, coarsely enough for a network to give each a chance."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tichu_core.rules.round import Tally
from tichu_core.rules.score import DOUBLE_VICTORY
from tichu_core.rules.seats import SEATS, Seat

# An ending is seen from a seat. It is who goes out first, counted from that seat, and a result: the card
# points of that seat's team to the nearest 25, or last of all a double victory.
RESULTS: Final = 8
ENDINGS: Final = 4 * RESULTS
BLUR: Final = 9.0  # points, for what an ending rounds away

FIRST, RESULT = np.divmod(np.arange(ENDINGS), RESULTS)
DOUBLE: Final = RESULT == RESULTS - 1
_OURS: Final = np.where(DOUBLE, DOUBLE_VICTORY * (1 - FIRST % 2), 25 * RESULT - 25)
_THEIRS: Final = np.where(DOUBLE, DOUBLE_VICTORY, 100) - _OURS
_MADE: Final = 2.0 * (FIRST[:, None] == np.arange(4)) - 1

# By seat: where each of that seat's endings lies among seat 0's, and the other way about.
FROM_SEAT: Final = np.array(
    [
        RESULTS * ((FIRST + seat) % 4) + np.where(DOUBLE | (seat % 2 == 0), RESULT, 6 - RESULT)
        for seat in SEATS
    ]
)
TO_SEAT: Final = FROM_SEAT.argsort(axis=1)


def ending(tally: Tally, seat: Seat) -> int:
    result = RESULTS - 1 if tally.double_victory else (tally.points[seat % 2] + 37) // 25
    return RESULTS * ((tally.out[0] - seat) % 4) + result


def scores(stakes: list[int]) -> tuple[NDArray[Any], NDArray[Any]]:
    """What each ending brings the seat's team, and the other. `stakes` start from the seat's own."""
    calls = _MADE * stakes
    return _OURS + calls[:, 0] + calls[:, 2], _THEIRS + calls[:, 1] + calls[:, 3]
