"""Imagines the hands that a seat cannot see, as the dealer network expects them."""

from random import Random
from typing import Final

import numpy as np

from tichu_core.players.partnership import seat_of
from tichu_core.players.strong.dealing import PartDeal, Unseen, describe_deals, draw_all, part_deals
from tichu_core.players.strong.model import matrix, trained
from tichu_core.players.strong.priors import described
from tichu_core.players.strong.sampling import with_blanks
from tichu_core.players.tracker import Tracker
from tichu_core.rules.cards import HAND_SIZE, Cards, count
from tichu_core.rules.view import View

_SUREST: Final = 12  # the most that a score may count, so that the rules always outweigh it
# As a round goes on, the network alone leaves hands with more loose cards than real ones have. So of two
# deals the tidier is kept: a little more often at the first lead, and always after fourteen cards.
_BLUR: Final = 1200  # of burden; it makes the hands as hard to shed as those of self-play


class Dealer:
    """For a round in play."""

    def __init__(self, view: View, tracker: Tracker) -> None:
        self._unseen = Unseen(with_blanks(view, tracker), seat_of(view), tracker)
        self._blur = _BLUR * max(0, 1 - count(tracker.played) / HAND_SIZE)
        self._network = trained().dealer.scorer
        self._context = trained().dealer.contexts(described(view, [], None)[0])

    def deal(self, deals: int, chance: Random) -> list[list[Cards]]:
        """All four hands of each."""
        parts = part_deals(self._unseen, 2 * deals, chance)
        for each in self._unseen.classes:
            scores = self._network(matrix(describe_deals(parts, each)), self._context)
            draw_all(parts, each, np.exp(scores.clip(-_SUREST, _SUREST)).tolist(), chance)
        return [self._tidier(parts[n], parts[n + 1], chance).hands() for n in range(0, len(parts), 2)]

    def _tidier(self, one: PartDeal, other: PartDeal, chance: Random) -> PartDeal:
        return one if one.burden() - other.burden() < chance.gauss(0, self._blur) else other
