"""Points lost: what a seat's decisions in a round cost, against the coach's. `judge.py` works them out."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Final

from msgspec import Struct

from tichu_core import players
from tichu_core.rules.choices import Choice
from tichu_core.rules.engine import COMPILED
from tichu_core.rules.view import View

# Near the end of a game, one per cent of the chance to win it counts as 16 points. That is what 16 points
# bring at 0 : 0 in a game to 1,000.
POINTS_PER_WIN: Final = 1600
_METHOD: Final = 1  # goes up with any change to the judge or the search that changes a figure


class Area(StrEnum):
    CALLS = "calls"
    EXCHANGE = "exchange"
    LEADS = "leads"  # with the wish
    FOLLOWING = "following"  # with bombs and the Dragon's trick


@dataclass(frozen=True)
class Parting:
    """Two choices in one position. None is a call or a bomb held back."""

    view: View
    good: Choice | None
    bad: Choice | None
    then: Choice | None = None  # the move that goes with a good choice to call, or not to
    shown: Choice | None = None  # the gift that was made, where `bad` stands for both its ways round


@dataclass(frozen=True)
class Cost:
    parting: Parting
    area: Area
    points: float
    error: float


class Losses(Struct, frozen=True):
    """In whole points. They are under zero where a player has done better than the coach."""

    calls: int = 0
    exchange: int = 0
    leads: int = 0
    following: int = 0

    @property
    def total(self) -> int:
        return self.calls + self.exchange + self.leads + self.following

    def of(self, area: Area) -> int:
        return int(getattr(self, area))

    def __add__(self, other: "Losses") -> "Losses":
        return Losses(*(self.of(area) + other.of(area) for area in Area))


def added_up(costs: Iterable[Cost]) -> Losses:
    sums = dict.fromkeys(Area, 0.0)
    for it in costs:
        sums[it.area] += it.points
    return Losses(*map(round, sums.values()))


@cache
def coach_id() -> str:
    """Stands for all that a figure depends on. The plain engine's coach searches less, and is another."""
    digest = hashlib.sha256(f"{_METHOD} {COMPILED}".encode())
    for path in sorted(Path(players.__file__).parent.glob("strong/*.npz")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
