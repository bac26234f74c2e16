"""Finds a player's costliest decisions in a round. It is slow: a front asks its `Thinker`."""

from random import Random
from typing import Final

from tichu_core.players.coach.moments import Mistake, moments
from tichu_core.players.search import Line, Search
from tichu_core.players.strong import DEPTH, Strong
from tichu_core.rules.choices import Choice, Give, Tichu
from tichu_core.rules.game import Rules
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import View

MOST: Final = 3
LEAST_POINTS: Final = 3  # under this, an estimate is mostly noise
_GLANCE: Final = 32  # worlds
_STUDY: Final = 160


def review(round_: Finished, seat: Seat, rules: Rules) -> list[Mistake]:
    """The costliest first; none if nothing cost much."""
    suspects = []
    for view, made in moments(round_, seat, rules):
        better = _advice(view, made)
        if better != made:
            suspects.append(_costed(view, made, better, _GLANCE))
    # The worst of many estimates is too high, so those that are shown are made again in fresh worlds.
    studied = [_costed(it.view, it.made, it.better, _STUDY) for it in _worst(suspects, MOST + 1)]
    return [mistake for mistake in _worst(studied, MOST) if mistake.points >= LEAST_POINTS]


def _worst(mistakes: list[Mistake], n: int) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.points)[:n]


def _advice(view: View, made: Choice) -> Choice | None:
    if made == Tichu():
        return None
    player = Strong(Random(0))
    return player.choose(view) if view.asked else player.interject(view)


def _costed(view: View, made: Choice, better: Choice | None, worlds: int) -> Mistake:
    instead: Line = () if better is None else (better, made) if better == Tichu() else (better,)
    if better == Tichu() and view.can_pass and made == view.choices[0]:
        return Mistake(view, made, better, 0)  # after a pass the call is still open
    depth = 0 if isinstance(made, Give) else DEPTH
    margins, _ = Search(view, Random(worlds)).weigh([instead, (made,)], worlds, depth)
    return Mistake(view, made, better, round(float((margins[0] - margins[1]).mean())))
