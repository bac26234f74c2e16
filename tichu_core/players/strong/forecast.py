"""Forecasts a round from the public view, and the game from the scores that the round may lead to."""

from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from tichu_core.players.player import BadWeights
from tichu_core.players.strong.endings import BLUR, ENDINGS, FIRST, scores
from tichu_core.players.strong.model import Array, Network, read_arrays, softmax
from tichu_core.players.tracker import tracked
from tichu_core.rules.cards import ACE, DECK, DOG, DRAGON, KING, PHOENIX, count, holds, of_rank, points
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.game import Rules
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.rules.view import View

WEIGHTS: Final = Path(__file__).with_name("forecast.npz")
SHAPE: Final = (87, 64, 32, ENDINGS)

# A lead's worth shrinks with the root of what is left to play. `python -m training.forecast` fits these.
SPREAD_PER_POINT: Final = 150.0  # for each point that the leaders lack
SPREAD_AT_TARGET: Final = 26000.0
SPREAD_PER_ROUND: Final = 12400.0


@cache
def trained() -> Network:
    try:
        return Network(read_arrays(WEIGHTS), "forecast", SHAPE)
    except Exception as error:
        raise BadWeights(WEIGHTS, error) from None


def win_chance(view: View) -> float:
    """Team 0's."""
    if view.stage is Stage.OVER:
        return by_score(view)
    # Before play no seat is on turn, and so that like teams get like chances, all four are viewpoints.
    seats = SEATS if view.stage in (Stage.GRAND, Stage.EXCHANGE) else view.waiting[:1] or (view.owner or 0,)
    return sum(_win_chance_from(view, seat) for seat in seats) / len(seats)


def by_score(view: View) -> float:
    """Team 0's, as between two rounds."""
    ours, theirs = np.array(view.totals, float)
    return float(between_rounds(ours, theirs, view.rules, len(view.sheet), 0.01))


def described(view: View, seat: Seat) -> list[int]:
    """The public facts, starting from this seat."""
    playing = view.stage not in (Stage.GRAND, Stage.EXCHANGE)
    tracker, top = tracked(view), view.top
    left = DECK & ~tracker.played
    row = [playing, view.stage is Stage.CLOSING, view.stage is Stage.DRAGON, view.wish, top is None]
    row += [0] * 3 if top is None else [top.size, top.height, points(tracker.trick) // 5]
    row += [holds(left, DOG), holds(left, PHOENIX), holds(left, DRAGON), points(left) // 5]
    row += [count(of_rank(left, rank)) for rank in (ACE, KING, KING - 1)]
    for place in range(4):
        other = (seat + place) % 4
        cards, shown = view.counts[other] if playing else 14, tracker.seats[other]
        stake = 0 if view.out else view.calls[other]
        row += [cards, max(0, 7 - cards), cards == 0, cards == 1, cards == 2, cards == 14]
        row += [stake > 0, stake == GRAND_STAKE, view.out[:1] == (other,), view.owner == other]
        row += [points(view.taken[other]) // 5, count(shown.played >> 50), count(shown.played & 0x3FFFFFF)]
        row += [
            shown.passed_single,
            shown.passed_pair,
            shown.last_single,
            shown.leads & 255,
            shown.leads >> 16,
        ]
    return row


def _win_chance_from(view: View, seat: Seat) -> float:
    chances = softmax(trained()(np.array([described(view, seat)]))[0])
    if view.out:
        chances = chances * ((view.out[0] - seat) % 4 == FIRST) + 1e-12
    ours, theirs = scores([view.calls[(seat + place) % 4] for place in range(4)])
    totals = view.totals[seat % 2] + ours, view.totals[1 - seat % 2] + theirs
    chance = float(chances @ between_rounds(*totals, view.rules, len(view.sheet) + 1, BLUR) / chances.sum())
    return 1 - chance if seat % 2 else chance


def between_rounds(ours: Array, theirs: Array, rules: Rules, played: int, blur: float) -> Array:
    """Our chance to win from these scores, which are known to within about `blur` points."""
    lacking = rules.target - np.maximum(ours, theirs)
    spread = np.where(lacking > 0, SPREAD_AT_TARGET + SPREAD_PER_POINT * lacking, blur**2)
    if rules.rounds:
        spread = np.minimum(spread, SPREAD_PER_ROUND * max(0, rules.rounds - played) + blur**2)
    return np.asarray((1 + np.tanh((ours - theirs) / np.sqrt(spread) / 2)) / 2)
