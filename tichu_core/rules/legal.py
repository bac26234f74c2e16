"""Lists what a seat may do now."""

from typing import Final, cast

from tichu_core.rules.cards import ACE, HAND_SIZE, of_rank
from tichu_core.rules.choices import Choice, GiveDragon, Grand, Kind, Tichu, Wish
from tichu_core.rules.game import Game
from tichu_core.rules.plays import bombs, follows, has_bomb, leads
from tichu_core.rules.round import Dealing, Finished, Playing
from tichu_core.rules.seats import Seat, after, before
from tichu_core.rules.trick import CLOSING, PASS, TAKE, TURN, WISH, Tricks

TICHU: Final = Tichu()
_PASSING: Final[list[Choice]] = [PASS]
_GRANDS: Final = [Grand(False), Grand(True)]
_WISHES: Final = [Wish(rank) for rank in (0, *range(2, ACE + 1))]


def legal_choices(game: Game, seat: Seat) -> list[Choice]:
    """Every legal choice, with a Tichu call last.

    The exchange alone is not spelled out: a seat that is awaited in it may give any three of its cards.
    """
    round_ = game.round
    if isinstance(round_, Playing):
        return choices_in_play(Tricks(round_), seat, game.rules.led_phoenix)
    if isinstance(round_, Dealing) and not round_.decided[seat]:
        return [*_GRANDS]
    return [] if round_.calls[seat] or type(round_) is Finished else [TICHU]


def choices_in_play(tricks: Tricks, seat: Seat, led_phoenix: int) -> list[Choice]:
    choices = _moves(tricks, seat, led_phoenix)
    if tricks.counts[seat] == HAND_SIZE and not tricks.calls[seat]:
        choices.append(TICHU)
    return choices


def _moves(tricks: Tricks, seat: Seat, led_phoenix: int) -> list[Choice]:
    hand, top, stage, on_turn = tricks.hands[seat], tricks.top, tricks.stage, seat == tricks.turn
    if stage is not TURN and stage is not CLOSING:
        if not on_turn:
            return []
        return [*_WISHES] if stage is WISH else [GiveDragon(after(seat)), GiveDragon(before(seat))]
    if not on_turn:
        return [] if top is None else [*bombs(hand, top)]
    if stage is CLOSING:
        return [TAKE, *bombs(hand, top)] if has_bomb(hand) else [TAKE]
    plays = leads(hand, led_phoenix) if top is None else follows(hand, top)
    wished = of_rank(hand, tricks.wish) if tricks.wish else 0
    if wished and any(play.cards & wished for play in plays):
        return [play for play in plays if play.cards & wished or (top is not None and play.kind is Kind.BOMB)]
    choices = cast(list[Choice], plays)  # the list is new, so it need not be copied
    if top is None:
        return choices
    return _PASSING + choices
