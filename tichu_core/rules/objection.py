"""Finds a choice among the legal ones, or says why it is not there.

Only the chooser's own view is consulted, so a refusal cannot tell them anything about another hand.
"""

from tichu_core.rules.cards import DOG, DRAGON, MAH_JONG, PHOENIX, Cards, count, holds, rank_of, spread
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Kind, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.combinations import DRAGON_HEIGHT, beats, readings
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.view import View


def checked(view: View, choice: Choice) -> Choice:
    """The choice as the rule book lists it. Raises `Refusal` if it is not legal."""
    if isinstance(choice, Play):
        return find_play(view, choice.cards, choice.phoenix)
    if isinstance(choice, Give) and view.stage is Stage.EXCHANGE and view.asked:
        cards: tuple[int, ...] = choice.cards
        if not all(DOG <= card <= DRAGON and holds(view.hand, card) for card in cards):
            raise Refusal("not_held")
        if len(cards) != 3 or len(set(cards)) != 3:
            raise Refusal("give_three")
        return choice
    if choice in view.choices:
        return choice
    raise _against_choice(view, choice)


def find_play(view: View, cards: Cards, phoenix: int = 0) -> Play:
    """The legal play of these cards. The Phoenix's rank is needed only where it has two readings."""
    found = [play for play in view.plays if play.cards == cards and phoenix in (0, play.phoenix)]
    if len(found) > 1:
        low, high = sorted(play.phoenix for play in found)
        raise Refusal("two_readings", low_rank=low, high_rank=high)
    if not found:
        raise _against_play(view, cards, phoenix)
    return found[0]


def _against_choice(view: View, choice: Choice) -> Refusal:
    match choice:
        case Tichu() if view.seat is not None and view.stage is not Stage.OVER:
            if view.calls[view.seat]:
                return Refusal("already_called")
            return Refusal("tichu_too_early" if view.stage is Stage.GRAND else "tichu_too_late")
        case Grand():
            return Refusal("grand_too_late")
        case Give() if view.gave is not None:
            return Refusal("already_given")
        case Pass() if view.stage is Stage.TURN and view.asked:
            return Refusal("must_lead") if view.top is None else Refusal("wish_owed", rank=view.wish)
        case Wish() if view.stage is Stage.WISH and view.asked:
            return Refusal("bad_wish")
        case GiveDragon() if view.stage is Stage.DRAGON and view.asked:
            return Refusal("dragon_to_opponent")
        case Wish() | GiveDragon() | Take() | Give() if view.stage is Stage.TURN:
            return Refusal("not_now")
    return _out_of_place(view)


def _out_of_place(view: View) -> Refusal:
    return Refusal("not_your_turn" if view.stage is Stage.TURN else f"awaiting_{view.stage}")


def _against_play(view: View, cards: Cards, phoenix: int) -> Refusal:
    top = view.top
    if view.stage not in (Stage.TURN, Stage.CLOSING):
        return _out_of_place(view)
    if cards <= 0 or cards & ~view.hand:
        return Refusal("not_held" if cards else "no_cards")
    plays = readings(cards, view.rules.led_phoenix if top is None else top.height + 1)
    if not plays:
        return _against_cards(cards)
    play = next((play for play in reversed(plays) if phoenix in (0, play.phoenix)), None)
    if play is None:
        return Refusal("phoenix_rank")
    if play.kind is not Kind.BOMB and not (view.asked and view.stage is Stage.TURN):
        return _out_of_place(view)
    if top is None:
        return Refusal("wish_owed", rank=view.wish) if view.asked else Refusal("bomb_needs_trick")
    if play.kind is Kind.DOG:
        return Refusal("dog_only_led")
    if top.height == DRAGON_HEIGHT and play.kind is Kind.SINGLE:
        return Refusal("dragon_is_highest")
    if beats(play, top):
        return Refusal("wish_owed", rank=view.wish)
    if top.kind is Kind.BOMB:
        return Refusal("weaker_bomb" if play.kind is Kind.BOMB else "needs_bomb")
    if play.kind is not top.kind:
        return Refusal("other_kind", kind=top.kind.value)
    return Refusal("other_length", size=top.size) if play.size != top.size else Refusal("too_low")


def _against_cards(cards: Cards) -> Refusal:
    if holds(cards, DOG):
        return Refusal("dog_alone")
    if holds(cards, DRAGON):
        return Refusal("dragon_alone")
    ranks = [rank_of(card) for card in spread(cards) if card != PHOENIX]
    if holds(cards, PHOENIX) and len(set(ranks)) == 1:
        if holds(cards, MAH_JONG):
            return Refusal("mah_jong_no_pair")
        return Refusal("phoenix_no_bomb" if len(ranks) == 3 else "phoenix_no_full_house")
    if len(set(ranks)) == len(ranks) and count(cards) > 2:
        return Refusal("short_straight" if count(cards) < 5 else "broken_straight")
    return Refusal("no_combination")
