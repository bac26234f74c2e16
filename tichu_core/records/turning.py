"""A round as it stood at some moment, turned so that a given seat is South."""

from collections.abc import Iterable

from msgspec.structs import replace

from tichu_core.records.steps import moves_of
from tichu_core.rules.choices import Choice, GiveDragon
from tichu_core.rules.game import Game, new_game
from tichu_core.rules.referee import advance
from tichu_core.rules.round import Deal
from tichu_core.rules.seats import PerSeat, Score, Seat


def turned(game: Game, seat: Seat) -> Game:
    """Of a round that is not over. Earlier rounds leave only their score, and fewer rounds to play."""
    deal, rules = game.round.deal, game.rules
    if rules.rounds:
        rules = replace(rules, rounds=max(1, rules.rounds - len(game.sheet)))
    start = new_game(
        rules, Deal(_from(deal.first, seat), _from(deal.hands, seat)), own_first(game.totals, seat)
    )
    return after_moves(
        start,
        (
            ((mover - seat) % 4, GiveDragon((it.to - seat) % 4) if isinstance(it, GiveDragon) else it)
            for mover, it in moves_of(game.round)
        ),
    )


def after_moves(game: Game, moves: Iterable[tuple[Seat, Choice]]) -> Game:
    """They are trusted to be legal."""
    for seat, choice in moves:
        game = advance(game, seat, choice)
    return game


def own_first(score: Score, seat: Seat) -> Score:
    return score[seat % 2], score[1 - seat % 2]


def _from(values: PerSeat[int], seat: Seat) -> PerSeat[int]:
    a, b, c, d = values[seat:] + values[:seat]
    return a, b, c, d
