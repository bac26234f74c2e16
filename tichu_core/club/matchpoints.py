"""Duplicate's scoring: on each deal, a pair is compared with those who held the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from tichu_core.club.matches import Match, Share, Standing
from tichu_core.rules.seats import Score

Halves: TypeAlias = tuple[int, int]  # each team's matchpoints, doubled so that they are whole
_Tables: TypeAlias = tuple[tuple[Score, ...], ...]  # the scores of the deals that each played, from the first


def of_deal(scores: Sequence[Score]) -> list[Halves]:
    """For each table: one for each worse margin with the same cards, and a half for each that is the same."""
    margins = [a - b for a, b in scores]
    firsts = [sum((own > other) + (own >= other) for other in margins) - 1 for own in margins]
    return [(it, 2 * (len(scores) - 1) - it) for it in firsts]


def of_match(match: Match, round_: Sequence[Match], deals: int) -> tuple[Share, Share]:
    """A deal that it did not play gives none to a pair at fault.

    For any other pair it is left out, which comes to the same share as its average would.
    """
    tables, own = _tables(round_), match.result.deals if match.result else ()
    first, second = (
        share + (_missed(tables, deals, len(own)) if set(side) & set(match.forfeited) else Share())
        for side, share in zip(match.sides, _played(tables, own), strict=True)
    )
    return first, second


def ranked(rows: Sequence[Standing], closed: Sequence[Match], deals: int) -> list[Standing]:
    """By share, and then by fewer forfeits. A pair that was not in a round's draw has missed its deals."""
    rounds, shares = defaultdict(list), defaultdict[int, Share](Share)
    for match in closed:
        rounds[match.round].append(match)
    for matches in rounds.values():
        own = {
            entrant: share
            for match in matches
            for side, share in zip(match.sides, of_match(match, matches, deals), strict=True)
            for entrant in side
        }
        missed = _missed(_tables(matches), deals)
        for row in rows:
            shares[row.entrant] += own.get(row.entrant, missed)
    merits = {row.entrant: (shares[row.entrant].part, -row.forfeits) for row in rows}
    placed = (
        replace(
            row, share=shares[row.entrant], place=1 + sum(it > merits[row.entrant] for it in merits.values())
        )
        for row in rows
    )
    return sorted(placed, key=lambda row: (row.place, row.entrant))


def _tables(round_: Sequence[Match]) -> _Tables:
    return tuple(it.result.deals for it in round_ if it.result and it.result.deals)


@lru_cache(maxsize=4096)  # A closed round is counted again for every later standing.
def _played(tables: _Tables, own: tuple[Score, ...]) -> tuple[Share, Share]:
    first = second = Share()
    for deal, score in enumerate(own):
        scores = [it[deal] for it in tables if deal < len(it)]
        a, b = of_deal(scores)[scores.index(score)]
        first, second = first + Share(a, a + b), second + Share(b, a + b)
    return first, second


def _missed(tables: _Tables, deals: int, played: int = 0) -> Share:
    """None of what the rest of the deals would have offered, which is at least one matchpoint each."""
    return Share(0, sum(2 * max(1, sum(deal < len(it) for it in tables)) for deal in range(played, deals)))
