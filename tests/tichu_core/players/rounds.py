"""Rounds between computer players, for the tests to look into."""

from functools import cache
from random import Random

from tichu_core.players.normal import Normal
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.referee import apply
from tichu_core.rules.round import shuffled
from tichu_core.rules.view import awaited, view


@cache
def played(seed, player=Normal):
    """Each (game, seat, choice) of a round, and the game at its end."""
    game, steps = new_game(Rules(), shuffled(Random(seed))), []
    while waiting := awaited(game):
        steps.append((game, waiting[0], player(Random(seed)).choose(view(game, waiting[0]))))
        game = apply(*steps[-1])
    return steps, game


def views(seed):
    return [view(game, seat) for game, seat, _ in played(seed)[0]]
