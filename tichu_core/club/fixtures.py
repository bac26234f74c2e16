"""Who will meet whom in a tournament's rounds that are still to be drawn, as far as its format tells."""

from typing import TypeAlias

from tichu_core.club import pairings
from tichu_core.club.matches import Match
from tichu_core.club.tournament import Format, Tournament

Slot: TypeAlias = int | Match | None  # an entrant, the winner of a match, or someone who is not yet known


def fixtures(it: Tournament, round_: int) -> list[tuple[Slot, ...]]:
    """One slot alone is a bye. There are none in a format that is drawn by the standings."""
    if it.format is Format.ROUND_ROBIN:
        drawn = pairings.round_robin(len(it.entrants), set(it.withdrawn), round_, it.late)
        return [(*first, *second) for first, second in drawn]
    if it.format is not Format.KNOCKOUT:
        return []
    alive = {row.entrant for row in it.standings() if not row.losses} - set(it.withdrawn)
    seeds, half = pairings.bracket(len(it.entrants)), 1 << (round_ - 1)
    halves = [alive.intersection(seeds[at : at + half]) for at in range(0, len(seeds), half)]
    twos = zip(halves[::2], halves[1::2], strict=True)
    return [tuple(_slot(it, each) for each in two if each) for two in twos if any(two)]


def _slot(it: Tournament, alive: set[int]) -> Slot:
    if len(alive) == 1:
        return min(alive)
    return next((match for match in it.undecided if set(match.entrants) == alive), None)
