"""Lists what a seat may do now."""

from typing import Final

from tichu_core.rules.cards import ACE, HAND_SIZE, count, of_rank
from tichu_core.rules.choices import Choice, GiveDragon, Grand, Kind, Pass, Take, Tichu, Wish
from tichu_core.rules.game import Game
from tichu_core.rules.plays import bombs, follows, leads
from tichu_core.rules.round import Dealing, Exchanging, Playing, Stage
from tichu_core.rules.seats import Seat, after, before

_PASS: Final = Pass()


def legal_choices(game: Game, seat: Seat) -> list[Choice]:
    """Every legal choice, with a Tichu call last.

    The exchange alone is not spelled out: a seat that is awaited in it may give any three of its cards.
    """
    round_ = game.round
    choices: list[Choice] = []
    if isinstance(round_, Playing):
        choices = _in_play(round_, seat, game.rules.led_phoenix)
        if count(round_.hands[seat]) < HAND_SIZE:
            return choices
    elif isinstance(round_, Dealing):
        if not round_.decided[seat]:
            return [Grand(False), Grand(True)]
    elif not isinstance(round_, Exchanging):
        return choices
    if not round_.calls[seat]:
        choices.append(Tichu())
    return choices


def _in_play(round_: Playing, seat: Seat, led_phoenix: int) -> list[Choice]:
    hand, top, stage, on_turn = round_.hands[seat], round_.top, round_.stage, seat == round_.turn
    if stage is Stage.WISH:
        return [Wish(rank) for rank in (0, *range(2, ACE + 1))] if on_turn else []
    if stage is Stage.DRAGON:
        return [GiveDragon(after(seat)), GiveDragon(before(seat))] if on_turn else []
    if not on_turn:
        return [] if top is None else [*bombs(hand, top)]
    if stage is Stage.CLOSING:
        return [Take(), *bombs(hand, top)]
    plays = leads(hand, led_phoenix) if top is None else follows(hand, top)
    wished = of_rank(hand, round_.wish) if round_.wish else 0
    if wished and any(play.cards & wished for play in plays):
        return [play for play in plays if play.cards & wished or (top is not None and play.kind is Kind.BOMB)]
    return [*plays] if top is None else [_PASS, *plays]
