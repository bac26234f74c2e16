"""Has the coach play a daily deal in the person's seat, against the answers that a person meets."""

from tichu_core.coach.judge import advice
from tichu_core.players.levels import NETWORK, decide
from tichu_core.rules.choices import Choice, Take
from tichu_core.rules.game import Game, Rules, new_game
from tichu_core.rules.referee import advance
from tichu_core.rules.round import Deal, Stage
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import awaited, stage_of, view


def coach_score(deal: Deal) -> int:
    """Its team's score, less the other's."""
    game = new_game(Rules(), deal)
    while awaited(game):
        game = advance(game, *_next_move(game))
    return game.totals[0] - game.totals[1]


def _next_move(game: Game) -> tuple[Seat, Choice]:
    """In the order of a repeatable table: see `pace.computer_turn`."""
    waiting, closing = awaited(game), stage_of(game) is Stage.CLOSING
    own = view(game, 0)
    if (own.bombs or (own.asked and not closing)) and (chosen := advice(own)):
        return 0, chosen[0]
    for seen in sorted((view(game, seat) for seat in (1, 2, 3)), key=lambda it: it.asked):
        if seen.bombs or (seen.asked and not closing):
            choice = decide(NETWORK, seen, 0)
            if choice not in (None, Take()) and seen.seat is not None:
                return seen.seat, choice
    return waiting[0], Take()
