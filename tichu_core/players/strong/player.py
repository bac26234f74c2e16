"""The network's player, the skilled one that errs, and the strong one that searches among its choices."""

from random import Random
from typing import Final

import numpy as np

from tichu_core.players.normal import urgent_bomb
from tichu_core.players.partnership import out_of_turn_bombs
from tichu_core.players.player import Player
from tichu_core.players.strong.model import Array, trained
from tichu_core.players.strong.priors import Priors, gift, grand, likely_gifts
from tichu_core.players.strong.search import Candidate, Search
from tichu_core.rules.choices import Choice, Tichu
from tichu_core.rules.engine import COMPILED
from tichu_core.rules.round import Stage
from tichu_core.rules.view import View

# The budget, counted in rollouts so that a seed repeats. A stage is (candidates, deals).
MOVE_STAGES: Final = [(6, 16), (4, 24), (3, 40), (2, 56)]
GIFT_STAGES: Final = [(16, 48), (5, 96)]
DEPTH: Final = 7  # decisions; for the same time, more candidates gain more than longer rollouts

UNLIKELY: Final = -20  # the logit, against the favourite's, under which a choice is not tried
TRUST: Final = 0.5 if COMPILED else 2.8  # the points that one unit of logit is worth against the rollouts
BOMB_MARGIN: Final = 10  # the points by which a bomb out of turn must beat waiting

SLOPPINESS: Final = 10.0  # what `skilled` divides the logits by, so that it errs as much as people do
SKILLED_GIFTS: Final = 32  # the likeliest so many are drawn from


class NetworkPlayer(Player):
    heeds_score = True  # in its moves; a benchmark measures what that gains

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        trained()  # so that damaged weights fail here, and not in mid-round

    def choose(self, view: View) -> Choice:
        if view.stage is Stage.GRAND:
            return grand(view)
        return self.give(view) if view.stage is Stage.EXCHANGE else self.move(view)[0]

    def interject(self, view: View) -> Choice | None:
        return urgent_bomb(view)

    def give(self, view: View) -> Choice:
        return gift(view)

    def move(self, view: View) -> Candidate:
        return _candidate(Priors(view, self.heeds_score), 0)


class Skilled(NetworkPlayer):
    """Now and then takes a choice that the network likes less: the worse it is, the more seldom."""

    def give(self, view: View) -> Choice:
        gifts, logits = likely_gifts(view, SKILLED_GIFTS)
        return gifts[self._drawn(logits)]

    def move(self, view: View) -> Candidate:
        priors = Priors(view)
        return _candidate(priors, self._drawn(priors.logits))

    def _drawn(self, logits: Array) -> int:
        odds = np.exp(logits[logits > UNLIKELY] / SLOPPINESS)
        return self.chance.choices(range(len(odds)), odds.tolist())[0]


class Strong(NetworkPlayer):
    def interject(self, view: View) -> Choice | None:
        candidates: list[Candidate] = [(), *[(bomb,) for bomb in out_of_turn_bombs(view)[:2]]]
        bias = np.array([0 if candidate else BOMB_MARGIN for candidate in candidates])
        best = Search(view, self.chance).successive_halving(candidates, bias, MOVE_STAGES, DEPTH)
        return best[0] if best else None

    def give(self, view: View) -> Choice:
        gifts, logits = likely_gifts(view, GIFT_STAGES[0][0])
        candidates: list[Candidate] = [(it,) for it in gifts]
        return Search(view, self.chance).successive_halving(candidates, TRUST * logits, GIFT_STAGES, 0)[0]

    def move(self, view: View) -> Candidate:
        priors = Priors(view)
        logits = priors.logits[priors.logits > UNLIKELY][: MOVE_STAGES[0][0]]
        candidates = [_candidate(priors, place) for place in range(len(logits))]
        if len(candidates) == 1 or view.stage is Stage.DRAGON:  # too little hangs on that for a search to see
            return candidates[0]
        return Search(view, self.chance).successive_halving(candidates, TRUST * logits, MOVE_STAGES, DEPTH)


def _candidate(priors: Priors, place: int) -> Candidate:
    return (Tichu(), priors.choices[place]) if priors.calls_before(place) else (priors.choices[place],)
