"""Duplicate's scoring: on each deal, a pair is compared with those who held the same cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.seats import Score

Halves: TypeAlias = tuple[int, int]  # each team's matchpoints, doubled so that they are whole


class Share(Struct, frozen=True, array_like=True):
    """The matchpoints that a pair has, and those that it could have had. Both are in halves."""

    earned: int = 0
    possible: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.earned + other.earned, self.possible + other.possible)

    @property
    def part(self) -> Fraction:
        """A pair that has not been compared with any is average."""
        return Fraction(self.earned, self.possible) if self.possible else Fraction(1, 2)


def of_deal(scores: Sequence[Score]) -> list[Halves]:
    """For each table: one for each worse margin with the same cards, and a half for each that is the same."""
    margins = [a - b for a, b in scores]
    firsts = [sum((own > other) + (own >= other) for other in margins) - 1 for own in margins]
    return [(it, 2 * (len(scores) - 1) - it) for it in firsts]


def of_round(tables: Sequence[Sequence[Score]]) -> list[tuple[Share, Share]]:
    """Each table has the scores of the deals that it played, from the first on.

    A deal that it did not play is left out of its shares, which gives both pairs their average for it.
    """
    shares = [(Share(), Share()) for _ in tables]
    for deal in range(max(map(len, tables), default=0)):
        there = [at for at, it in enumerate(tables) if deal < len(it)]
        for at, (a, b) in zip(there, of_deal([tables[at][deal] for at in there]), strict=True):
            shares[at] = shares[at][0] + Share(a, a + b), shares[at][1] + Share(b, a + b)
    return shares


def missed(tables: Sequence[Sequence[Score]], deals: int, played: int = 0) -> Share:
    """For a pair that is at fault for the deals after those `played`: none of what they would have offered.

    That is at least one matchpoint a deal, so that it costs something where no other table played either.
    """
    return Share(0, sum(2 * max(1, sum(deal < len(it) for it in tables)) for deal in range(played, deals)))
