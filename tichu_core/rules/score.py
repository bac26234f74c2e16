"""Scores a round."""

from typing import Final

from tichu_core.rules.cards import points
from tichu_core.rules.round import Playing, Tally
from tichu_core.rules.seats import SEATS, Seat, partner_of, team_of

DOUBLE_VICTORY: Final = 200


def is_double_victory(out: tuple[Seat, ...]) -> bool:
    return len(out) == 2 and out[1] == partner_of(out[0])


def tally(round_: Playing) -> Tally:
    """The score of a round that has ended, its last trick collected."""
    first = round_.out[0]
    teams = [0, 0]
    if is_double_victory(round_.out):
        teams[team_of(first)] = DOUBLE_VICTORY
    else:
        for seat in SEATS:
            teams[team_of(seat if seat in round_.out else first)] += points(round_.taken[seat])
            teams[1 - team_of(seat)] += points(round_.hands[seat])
    from_cards = (teams[0], teams[1])
    for seat in SEATS:
        teams[team_of(seat)] += round_.calls[seat] if seat == first else -round_.calls[seat]
    return Tally((teams[0], teams[1]), from_cards, round_.calls, round_.out)
