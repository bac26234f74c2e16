"""Narrows plays that differ only in suit to the one that a player would want."""

from collections.abc import Iterable

from tichu_core.rules.cards import Cards, rank_of, spread
from tichu_core.rules.choices import Play
from tichu_core.rules.plays import bombs


def shortlist(plays: Iterable[Play], hand: Cards) -> list[Play]:
    """One play for each set of ranks and reading: that which leaves the best bombs in the hand."""
    held = bombs(hand, None)
    alike: dict[object, list[Play]] = {}
    for play in plays:
        # The Phoenix and the Dragon share a rank number, but never a height.
        ranks = tuple([rank_of(card) for card in spread(play.cards)])
        alike.setdefault((play.kind, play.height, ranks), []).append(play)
    return [max(group, key=lambda play: _kept(held, play)) for group in alike.values()]


def _kept(held: list[Play], play: Play) -> list[tuple[int, int]]:
    return sorted([(bomb.size, bomb.height) for bomb in held if not bomb.cards & play.cards], reverse=True)
