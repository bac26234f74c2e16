"""What every level owes its partner, and the choices that are left to think about."""

from typing import Final

from tichu_core.rules.cards import ACE, DOG, KING, PHOENIX, QUEEN, Cards, holds, of_rank
from tichu_core.rules.choices import Choice, GiveDragon, Kind, Play, Tichu
from tichu_core.rules.plays import flushes
from tichu_core.rules.seats import Seat, after, at, before, partner_of, team_of
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.trick import PLAY
from tichu_core.rules.view import View

_BOMB: Final = Kind.BOMB
_CLEARLY_MORE: Final = 3  # cards
_FEET: Final = 0x1111111111111 << 2


def seat_of(view: View) -> Seat:
    seat: Seat | None = view.seat
    if seat is None:
        raise ValueError("a spectator has no choices")
    return seat


def calling(view: View, seat: Seat) -> bool:
    """Whether this seat has made a call that is still open."""
    return at(view.calls, seat) > 0 and not view.out


def supporting(view: View) -> bool:
    """Whether the team's hopes are on the partner's call."""
    seat = seat_of(view)
    return calling(view, partner_of(seat)) and not calling(view, seat)


def dragon_gift(view: View) -> GiveDragon:
    return GiveDragon(likelier_last(seat_of(view), list(view.counts), list(view.calls), not view.out))


def likelier_last(seat: Seat, counts: list[int], calls: list[int], racing: bool) -> Seat:
    """The opponent who is likelier to be last, and so to lose the Dragon's trick again."""
    right, left = [
        counts[other] and counts[other] + (0 if racing and calls[other] else 5)
        for other in (after(seat), before(seat))
    ]
    return after(seat) if right > left else before(seat)


def options(view: View) -> list[Choice]:
    """The legal choices but a call, without those that differ only in suit or would let the partner down."""
    choices: list[Choice] = [choice for choice in view.choices if not isinstance(choice, Tichu)]
    counts, calls = list(view.counts), list(view.calls)
    return sensible(choices, seat_of(view), view.hand, view.top, view.owner or 0, counts, calls, not view.out)


def sensible(
    choices: list[Choice],
    seat: Seat,
    hand: Cards,
    top: Play | None,
    owner: Seat,
    counts: list[int],
    calls: list[int],
    racing: bool,
) -> list[Choice]:
    """`options` for a rollout, which has no view. `racing` says that nobody is out yet."""
    choices = _distinct(choices, hand)
    if len(choices) < 2:
        return choices
    called = racing and calls[seat] > 0
    supports = racing and not called and calls[partner_of(seat)] > 0
    if supports:
        if top is None and holds(hand, DOG):
            choices = [c for c in choices if isinstance(c, Play) and holds(c.cards, DOG)] or choices
        right, left = after(seat), before(seat)
        if not (calls[right] and counts[right] == 1) and not (calls[left] and counts[left] == 1):
            choices = [c for c in choices if not isinstance(c, Play) or c.cards != hand] or choices
    if top is not None and owner == partner_of(seat):
        needed = called or not counts[owner]  # the lead is needed here, or would pass to an opponent
        threatened = counts[after(seat)] == top.size  # the next opponent could go out on it
        choices = [
            c
            for c in choices
            if not isinstance(c, Play) or c.cards == hand or _may_beat(c, top, needed, threatened, supports)
        ] or choices
    return choices


def defensive(view: View, choices: list[Choice]) -> list[Choice]:
    """Narrows the choices where any good player would: to go out, stop a caller, or place the Dragon."""
    seat, top = seat_of(view), view.top
    if choices and isinstance(choices[0], GiveDragon):
        gift = dragon_gift(view)
        held, other = at(view.counts, gift.to), at(view.counts, partner_of(gift.to))
        return [gift] if not other or held >= other + _CLEARLY_MORE else choices
    plays = [choice for choice in choices if isinstance(choice, Play)]
    if not supporting(view) and any(play.cards == view.hand for play in plays):
        return [play for play in plays if play.cards == view.hand]
    right, left, partner = after(seat), before(seat), partner_of(seat)
    last_cards = [other for other in (right, left) if calling(view, other) and at(view.counts, other) == 1]
    if not last_cards or not plays:
        return choices
    singles = [play.height for play in plays if play.kind is Kind.SINGLE]
    highest = [play for play in plays if play.kind is not Kind.SINGLE or play.height == max(singles)]
    if top is None:
        feeds_partner = right not in last_cards and at(view.counts, partner) == 1
        safe: list[Choice] = [it for it in plays if it.kind is not Kind.SINGLE or it.height >= 2 * KING]
        return choices if feeds_partner else safe or [*highest]
    if view.owner == right and right in last_cards:  # a pass would give the caller the lead
        return [*plays]
    if right in last_cards and top.size == 1 and top.height < 2 * KING:  # the caller plays next
        return [*highest]
    return choices


def out_of_turn_bombs(view: View) -> list[Play]:
    """The weakest first. None on the team's own play, and none that goes out ahead of a caller."""
    if view.owner is None or team_of(view.owner) == team_of(seat_of(view)):
        return []
    bombs = [bomb for bomb in view.bombs if bomb.cards != view.hand or not supporting(view)]
    return sorted(bombs, key=lambda bomb: (bomb.size, bomb.height))


def _may_beat(play: Play, top: Play, needed: bool, threatened: bool, supports: bool) -> bool:
    """Whether there is a reason to beat the partner's play, short of going out."""
    if play.kind is _BOMB:
        return False
    if needed:
        return True
    if top.height >= 2 * ACE:
        return False
    cheap = top.height < 2 * QUEEN and play.height < 2 * ACE and not play.cards >> PHOENIX
    return threatened or (cheap and not supports)


def _distinct(choices: list[Choice], hand: Cards) -> list[Choice]:
    if flushes(hand):
        others: list[Choice] = [c for c in choices if not isinstance(c, Play)]
        return [*others, *shortlist([c for c in choices if isinstance(c, Play)], hand)]
    return [c for c in choices if type(c) is not PLAY or _plainest(c, hand)]


def _plainest(play: Play, hand: Cards) -> bool:
    """Whether it takes the first suits of each rank, and the Phoenix only for a card that is lacking."""
    cards: Cards = play.cards
    rest = hand & ~cards
    if rest & (cards >> 1 & _FEET * 7 | cards >> 2 & _FEET * 3 | cards >> 3 & _FEET):
        return False
    return not (holds(cards, PHOENIX) and play.phoenix and of_rank(rest, play.phoenix))
