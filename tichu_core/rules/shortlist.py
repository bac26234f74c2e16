"""Narrows plays that differ only in suit to the one that a player would want."""

from collections.abc import Iterable

from tichu_core.rules.cards import Cards, rank_of, spread
from tichu_core.rules.choices import Choice, Play
from tichu_core.rules.plays import bombs


def shortlist(plays: Iterable[Play], hand: Cards) -> list[Play]:
    """One play for each set of ranks and reading: that which leaves the best bombs in the hand."""
    held = bombs(hand, None)
    groups: dict[object, list[Play]] = {}
    for play in plays:
        groups.setdefault(_without_suits(play), []).append(play)
    return [max(group, key=lambda play: _kept(held, play)) for group in groups.values()]


def alike(one: Choice | None, other: Choice | None) -> bool:
    """Whether two choices are the same, suits aside."""
    if isinstance(one, Play) and isinstance(other, Play):
        return _without_suits(one) == _without_suits(other)
    return one == other


def _without_suits(play: Play) -> object:
    # The Phoenix and the Dragon share a rank number, but never a height.
    return play.kind, play.height, tuple([rank_of(card) for card in spread(play.cards)])


def _kept(held: list[Play], play: Play) -> list[tuple[int, int]]:
    return sorted([(bomb.size, bomb.height) for bomb in held if not bomb.cards & play.cards], reverse=True)
