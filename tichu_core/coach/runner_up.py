"""Finds the next best choice to a hint's, and the margin between the two."""

from typing import Final

from tichu_core.coach.hints import Hint
from tichu_core.coach.judge import difference, estimate
from tichu_core.coach.losses import Parting
from tichu_core.coach.ranking import answers
from tichu_core.players.strong.priors import Priors, likely_gifts
from tichu_core.rules.choices import Choice, Give, Grand, Tichu
from tichu_core.rules.round import Stage
from tichu_core.rules.shortlist import alike
from tichu_core.rules.view import View
from tichu_core.table.exercise import Answer

_RIVALS: Final = 3
_PICKING_DEALS: Final = 48
_MEASURING_DEALS: Final = 192  # fresh ones, since the best of several estimates is too high
_LEAST_ERRORS: Final = 2  # standard errors, under which the margin is given as 0


def runner_up(view: View, hint: Hint) -> Answer | None:
    """None where there is no other choice. The same view gets the same answer."""
    if hint.choice is None or not (rivals := _rivals(view, hint)[:_RIVALS]):
        return None
    partings = [Parting(view, hint.choice, it, hint.otherwise) for it in rivals]
    if len(partings) > 1:
        partings.sort(key=lambda it: difference(estimate(it, _PICKING_DEALS))[0])
    margin, error = difference(estimate(partings[0], _MEASURING_DEALS))
    assert partings[0].bad is not None
    return Answer(partings[0].bad, round(margin) if margin > _LEAST_ERRORS * error else 0)


def _rivals(view: View, hint: Hint) -> list[Choice]:
    """The likeliest first."""
    match hint.choice:
        case Tichu():
            return [hint.otherwise] if hint.otherwise else []
        case Grand(call):
            return [Grand(not call)]
        case Give(cards):  # which opponent gets which of the same two cards is no other choice
            return [it for it in likely_gifts(view, 8)[0] if it.cards not in (cards, cards[::-1])]
    if not view.asked:
        return []
    legal = answers(view) if view.stage is Stage.TURN else [it for it in view.choices if it != Tichu()]
    return [it for it in dict.fromkeys([*Priors(view).choices, *legal]) if not alike(it, hint.choice)]
