"""The computer players that a table offers."""

import logging
from functools import cache
from random import Random
from typing import Final

from tichu_core.players.easy import Easy
from tichu_core.players.normal import Normal
from tichu_core.players.player import BadWeights, Player, RandomPlayer
from tichu_core.rules.choices import Choice
from tichu_core.rules.view import View

LEVELS: Final = ("easy", "normal", "skilled", "strong")
NETWORK: Final = "network"  # `strong` with no search: it stands in for people, and is no table's level
LEARNT: Final = ("skilled", "strong", NETWORK)  # those that play by the weights, and keep the convention

_log = logging.getLogger(__name__)


def player_class(level: str) -> type[Player]:
    if level in LEARNT:
        from tichu_core.players.strong.player import NetworkPlayer, Skilled, Strong  # loads NumPy

        return {"skilled": Skilled, "strong": Strong, NETWORK: NetworkPlayer}[level]
    return {"random": RandomPlayer, "easy": Easy, "normal": Normal}[level]


@cache
def weights_are_whole() -> bool:
    """Says once what is wrong with them, if anything."""
    try:
        player_class(NETWORK)(Random(0))
    except BadWeights as fault:
        _log.warning("%s. Until then, normal plays instead of strong.", fault)
        return False
    return True


def decide(level: str, view: View, seed: int) -> Choice | None:
    """The seat's answer if it is asked; otherwise a bomb out of turn, or None."""
    if level in LEARNT and not weights_are_whole():
        level = "normal"
    player = player_class(level)(Random(seed))
    if view.asked:
        return player.choose(view)
    return player.interject(view) if view.bombs else None
