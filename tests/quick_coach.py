"""Stands in for the coach's slow work, which takes a worker process and seconds."""

from tichu_core.coach.losses import Losses
from tichu_core.coach.moments import GameReview
from tichu_core.rules.choices import Pass


async def quick_losses(_thinker, round_, seat, _situation):
    """Like the real figure, it follows from the seat's own play."""
    own = [it.choice for it in round_.history if it.seat == seat]
    return Losses(round_.calls[seat], 5, len(own), 3 * own.count(Pass()))


async def quick_score(_thinker, deal):
    return 10 * (deal.hands[0] % 21) - 100


async def quick_game_review(_thinker, rounds, _game, person):
    helped = (number for number, it in enumerate(rounds, 1) if it.persons.index(person) in it.helped)
    return GameReview({at + 1: Losses(leads=7) for at in range(len(rounds))}, tuple(helped), ())
