"""Moves a game on by one choice."""

from msgspec.structs import replace

from tichu_core.rules import exchange
from tichu_core.rules.choices import TICHU_STAKE, Choice, Give, Grand, Tichu
from tichu_core.rules.game import Game, with_round
from tichu_core.rules.objection import checked
from tichu_core.rules.round import Dealing, Exchanging, Playing, Round
from tichu_core.rules.seats import Seat, with_seat
from tichu_core.rules.trick import Tricks
from tichu_core.rules.view import view


def apply(game: Game, seat: Seat, choice: Choice) -> Game:
    """The game after this choice. Raises `Refusal` if the choice is not legal."""
    return advance(game, seat, checked(view(game, seat), choice))


def advance(game: Game, seat: Seat, choice: Choice) -> Game:
    """As `apply`, for a choice that is known to be legal."""
    return with_round(game, _advance(game.round, seat, choice))


def _advance(round_: Round, seat: Seat, choice: Choice) -> Round:
    if isinstance(round_, Playing):
        tricks = Tricks(round_)
        tricks.move(seat, choice)
        return tricks.frozen()
    if isinstance(choice, Tichu):
        return replace(round_, calls=with_seat(round_.calls, seat, TICHU_STAKE))
    if isinstance(choice, Grand) and isinstance(round_, Dealing):
        return exchange.decide_grand(round_, seat, choice.call)
    if isinstance(choice, Give) and isinstance(round_, Exchanging):
        return exchange.give(round_, seat, choice)
    raise ValueError(f"{type(choice).__name__} cannot be chosen in {type(round_).__name__}")
