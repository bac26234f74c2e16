"""What a round's endings are worth when the game may end with it, and winning counts and not the margin."""

from functools import lru_cache
from typing import Final

import numpy as np

from tichu_core.players.strong.endings import BLUR, DOUBLE, FIRST, FROM_SEAT, RESULT, scores
from tichu_core.players.strong.features import EVEN_AIM
from tichu_core.players.strong.forecast import between_rounds
from tichu_core.players.strong.model import Array
from tichu_core.players.strong.rollout import Rollout
from tichu_core.rules.game import Rules
from tichu_core.rules.seats import Score
from tichu_core.rules.view import View

NEAR: Final = 300  # points short of the target, from which a round may well end the game
LAST_ROUNDS: Final = 2  # of a game by rounds
# The chance of winning that a point of margin is worth for its own sake: a twelfth of what it brings at
# 0 : 0. So a game that is as good as won or lost is still played sensibly.
_PRIDE: Final = 5e-5
_AIM_UNIT: Final = 4  # points
_AIMED_AT: Final = FROM_SEAT[:, np.isin(RESULT, (2, 4)) | DOUBLE]  # 25 card points, 75, or a double victory
# Team 0's scores and team 1's in usual rounds: with no call, and with a Tichu that was made.
_USUAL: Final = np.hstack([scores([0] * 4), scores([0] * 4) + 100 * np.array([1 - FIRST % 2, FIRST % 2])])


class Goal:
    """Turns team 0's chance of winning into points, at the rate that spreads them as widely as margins."""

    def __init__(self, totals: Score, rules: Rules, played: int) -> None:
        self._totals, self._rules, self._played = totals, rules, played
        usual = self._chance(_USUAL[0], _USUAL[1], BLUR)
        self._level, self.rate = usual.mean(), (_USUAL[0] - _USUAL[1]).std() / usual.std()
        self._by_stakes: dict[tuple[int, ...], Array] = {}

    def extra(self, rollout: Rollout, endings: Array) -> float:
        """What it is worth to team 0 over and above its margin. `endings` has the chances of seat 0's."""
        if rollout.choices:
            return float(endings @ self._extras(rollout.tricks.calls))
        ours, theirs = np.array(rollout.tally().score)
        return float(self._extra(ours, theirs, 0.01))

    def aims(self, stakes: list[int]) -> bytes:
        """What the policy is told of it: for each seat in turn, the extra worth of a few endings."""
        aims = self._extras(stakes)[_AIMED_AT] * [[1], [-1], [1], [-1]]
        aims = (aims - aims.mean(axis=1, keepdims=True)) / _AIM_UNIT + EVEN_AIM
        return bytes(aims.round().clip(0, 255).astype(np.uint8))

    def _extras(self, stakes: list[int]) -> Array:
        if (key := tuple(stakes)) not in self._by_stakes:
            self._by_stakes[key] = self._extra(*scores(stakes), BLUR)
        return self._by_stakes[key]

    def _extra(self, ours: Array, theirs: Array, blur: float) -> Array:
        return np.asarray((self._chance(ours, theirs, blur) - self._level) * self.rate - (ours - theirs))

    def _chance(self, ours: Array, theirs: Array, blur: float) -> Array:
        totals = self._totals[0] + ours, self._totals[1] + theirs
        winning = between_rounds(*totals, self._rules, self._played + 1, blur)
        return np.asarray(winning + _PRIDE * (ours - theirs))


def goal_of(view: View) -> Goal | None:
    return goal_at(view.totals, view.rules, len(view.sheet))


@lru_cache(1024)
def goal_at(totals: Score, rules: Rules, played: int) -> Goal | None:
    """None while the end is far off, for then the margin is as good an aim as any."""
    near = max(totals) >= rules.target - NEAR or 0 < rules.rounds <= played + LAST_ROUNDS
    return Goal(totals, rules, played) if near else None
