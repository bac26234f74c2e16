"""Makes an exercise of a position, or of a moment in a finished round."""

from msgspec.structs import replace

from tichu_core.records.positions import positions
from tichu_core.records.situation import Situation
from tichu_core.records.steps import moves_of
from tichu_core.records.turning import after_moves, own_first, turned
from tichu_core.rules.game import Game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.rules.view import awaited, view
from tichu_core.table.exercise import Exercise


def from_position(game: Game, seat: Seat | None = None) -> Exercise:
    """With no seat, for the one on turn. Raises `Refusal` where that seat has nothing left to play."""
    seat = _on_turn(game) if seat is None else seat
    if not (view(game, seat).hand or seat in awaited(game)):
        raise Refusal("practice.refusal.nothing_left")
    return Exercise(turned(game, seat))


def from_round(round_: Finished, situation: Situation, seat: Seat | None, place: int = 0) -> Exercise:
    """`place` is among the round's `positions`, so 0 is the deal. Raises `Refusal`."""
    game = game_at(round_, situation, place)
    seat = _on_turn(game) if seat is None else seat
    return replace(from_position(game, seat), first_time=own_first(round_.tally.score, seat))


def trick_places(round_: Finished) -> list[int]:
    """Where among the round's `positions` each trick is about to begin."""
    return [place - 1 for place, it in enumerate(positions(round_)) if len(it.trick) == 1]


def _on_turn(game: Game) -> Seat:
    return next(iter(awaited(game)), 0)


def game_at(round_: Finished, situation: Situation, place: int) -> Game:
    moves = moves_of(round_)
    exchanged = len(moves) - len(round_.history)
    made = 0 if place <= 0 else exchanged - len(SEATS) if place == 1 else exchanged + place - 2
    return after_moves(situation.game(round_), moves[:made])
