"""What a tap on a card does to the picks, and what a move's button means."""

from telegram_front.buttons import actions
from tichu_core.rules import choices
from tichu_core.rules.cards import Cards, holds
from tichu_core.rules.refusal import Refusal


def with_pick(screen: actions.Screen, pick: actions.Pick, hand: Cards) -> actions.Picking:
    _require_held(hand, pick.card)
    picks = screen.cards if isinstance(screen, actions.Picking) else pick.shown & hand
    # The tap sets what its button did not show, and so counts once however often it comes.
    return actions.Picking(
        picks & ~(1 << pick.card) if holds(pick.shown, pick.card) else picks | 1 << pick.card
    )


def with_put(draft: actions.Gifting, put: actions.Put, hand: Cards) -> actions.Gifting:
    _require_held(hand, put.card)
    gifts, slot = list(draft.cards), draft.slot
    if draft != put.shown and gifts[slot - 1] == put.card:
        return draft  # It was a double tap.
    if put.card in gifts:
        gifts[gifts.index(put.card)] = gifts[slot]
    gifts[slot] = put.card
    return actions.Gifting((gifts[0], gifts[1], gifts[2]), (slot + 1) % 3)


def choice_of(move: actions.Move) -> choices.Choice:
    match move:
        case actions.Play(cards, phoenix):
            return choices.Play(cards, phoenix)
        case actions.Pass():
            return choices.Pass()
        case actions.NoGrand():
            return choices.Grand(False)
        case actions.Call(grand):
            return call_of(grand)
        case actions.Give(gifts):
            return choices.Give(gifts)
        case actions.Wish(rank):
            return choices.Wish(rank)
        case actions.GiveDragon(to):
            return choices.GiveDragon(to)


def call_of(grand: bool) -> choices.Choice:
    return choices.Grand(True) if grand else choices.Tichu()


def _require_held(hand: Cards, card: int) -> None:
    if not holds(hand, card):
        raise Refusal("not_held")
