"""What every level owes its partner, and the choices that are left to think about."""

from typing import Final

from tichu_core.rules.cards import ACE, DOG, PHOENIX, QUEEN, Cards, holds, of_rank
from tichu_core.rules.choices import Choice, GiveDragon, Kind, Play, Tichu
from tichu_core.rules.plays import flushes
from tichu_core.rules.seats import Seat, after, at, before, partner_of, team_of
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View

_BOMB: Final = Kind.BOMB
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
    """To the opponent who is likelier to be last, and so to lose the trick again."""
    seat = seat_of(view)
    right, left = after(seat), before(seat)
    return GiveDragon(right if _lag(view, right) > _lag(view, left) else left)


def _lag(view: View, seat: Seat) -> int:
    cards = at(view.counts, seat)
    return cards and cards + (0 if calling(view, seat) else 5)


def options(view: View) -> list[Choice]:
    """The legal choices but a call, without those that differ only in suit or would let the partner down."""
    choices = _distinct(view)
    if len(choices) < 2:
        return choices
    seat, hand, top = seat_of(view), view.hand, view.top
    if supporting(view):
        if top is None and holds(hand, DOG):
            choices = [c for c in choices if isinstance(c, Play) and holds(c.cards, DOG)] or choices
        if not _call_all_but_made(view, after(seat)) and not _call_all_but_made(view, before(seat)):
            choices = [c for c in choices if not isinstance(c, Play) or c.cards != hand] or choices
    if top is not None and view.owner == partner_of(seat):
        choices = [c for c in choices if not isinstance(c, Play) or _has_cause(view, c, top)] or choices
    return choices


def out_of_turn_bombs(view: View) -> list[Play]:
    """The weakest first. None on the team's own play, and none that goes out ahead of a caller."""
    if view.owner is None or team_of(view.owner) == team_of(seat_of(view)):
        return []
    bombs = [bomb for bomb in view.bombs if bomb.cards != view.hand or not supporting(view)]
    return sorted(bombs, key=lambda bomb: (bomb.size, bomb.height))


def _call_all_but_made(view: View, seat: Seat) -> bool:
    return calling(view, seat) and at(view.counts, seat) == 1


def _has_cause(view: View, play: Play, top: Play) -> bool:
    """Whether there is a reason to beat the partner's play."""
    seat = seat_of(view)
    if play.cards == view.hand:
        return True
    if play.kind is _BOMB:
        return False
    if calling(view, seat) or not at(view.counts, partner_of(seat)):
        return True  # the lead is needed here, or would pass to an opponent
    if top.height >= 2 * ACE:
        return False
    if at(view.counts, after(seat)) == top.size:
        return True  # the next opponent could go out on it
    cheap = top.height < 2 * QUEEN and play.height < 2 * ACE and not play.cards >> PHOENIX
    return cheap and not supporting(view)


def _distinct(view: View) -> list[Choice]:
    hand: Cards = view.hand
    choices: tuple[Choice, ...] = view.choices
    if flushes(hand):
        others: list[Choice] = [c for c in choices if not isinstance(c, Play | Tichu)]
        return [*others, *shortlist(view.plays, hand)]
    return [c for c in choices if (_plainest(c, hand) if isinstance(c, Play) else not isinstance(c, Tichu))]


def _plainest(play: Play, hand: Cards) -> bool:
    """Whether it takes the first suits of each rank, and the Phoenix only for a card that is lacking."""
    cards: Cards = play.cards
    phoenix: int = play.phoenix
    rest = hand & ~cards
    if phoenix and of_rank(rest, phoenix):
        return False
    return not rest & (cards >> 1 & _FEET * 7 | cards >> 2 & _FEET * 3 | cards >> 3 & _FEET)
