"""All that a computer player's author needs. These names are kept from version to version."""

from tichu_core.players.arena import play_round
from tichu_core.players.player import Player
from tichu_core.rules.cards import DOG, DRAGON, MAH_JONG, PHOENIX, points, rank_of, spread, suit_of
from tichu_core.rules.choices import (
    Choice,
    Give,
    GiveDragon,
    Grand,
    Kind,
    Move,
    Pass,
    Play,
    Take,
    Tichu,
    Wish,
)
from tichu_core.rules.round import Stage
from tichu_core.rules.view import View

__all__ = [
    "DOG",
    "DRAGON",
    "MAH_JONG",
    "PHOENIX",
    "Choice",
    "Give",
    "GiveDragon",
    "Grand",
    "Kind",
    "Move",
    "Pass",
    "Play",
    "Player",
    "Stage",
    "Take",
    "Tichu",
    "View",
    "Wish",
    "play_round",
    "points",
    "rank_of",
    "spread",
    "suit_of",
]
