"""The one judge behind hints, reviews, a replay's notes and points lost. It sees one seat's view alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Final

from msgspec.structs import replace

from tichu_core.coach.losses import POINTS_PER_WIN, Area, Cost, Parting
from tichu_core.coach.moments import moments
from tichu_core.players.convention import conventional
from tichu_core.players.partnership import seat_of
from tichu_core.players.strong.goal import goal_of
from tichu_core.players.strong.player import Strong
from tichu_core.players.strong.search import FEWER, Candidate, Estimates, Search
from tichu_core.players.suggestions import suggested_gift
from tichu_core.records.situation import Situation
from tichu_core.rules.choices import TICHU_STAKE, Choice, Give, Grand, Take, Tichu
from tichu_core.rules.round import Finished, Stage
from tichu_core.rules.seats import Seat, with_seat
from tichu_core.rules.view import View

DEALS: Final = 64  # for each decision, with the plain engine too
_DEPTH: Final = 14  # decisions: more than in play, so that less hangs on the value network
_FOR_A_CALL: Final = 3  # times as many deals, as it swings the score far more than a move


@dataclass(frozen=True)
class Decision:
    view: View
    made: Choice
    parting: Parting | None  # None if the coach would have done the same


def advice(view: View) -> Candidate:
    """The coach's choice, which is the hint: nothing, a move, or a call and the move that follows it."""
    player, view = Strong(Random(0)), as_at_a_table(view)
    if not view.asked:
        bomb = player.interject(view) if view.bombs else None
        return (bomb,) if bomb else ()
    if view.stage is Stage.EXCHANGE:
        return (suggested_gift(view),)
    return (player.choose(view),) if view.stage is Stage.GRAND else player.move(view)


def as_at_a_table(view: View) -> View:
    """A table takes the trick itself, and asks nobody."""
    if view.stage is not Stage.CLOSING:
        return view
    return replace(view, waiting=(), choices=tuple(it for it in view.choices if it != Take()))


def parting(view: View, made: Choice) -> Parting | None:
    """Where a choice parts from the coach's."""
    if isinstance(made, Give):
        return _of_gift(view, made)
    first, then = (*advice(view), None, None)[:2]
    if first == made:
        return None
    if made == Tichu():
        return Parting(view, None, made, first if view.got else None)
    return Parting(view, first, made, then)


def decisions(round_: Finished, seat: Seat, situation: Situation) -> Iterator[Decision]:
    for view, made in moments(round_, seat, situation):
        yield Decision(view, made, parting(view, made))


def costs(round_: Finished, seat: Seat, situation: Situation) -> list[Cost]:
    """They add up to the seat's points lost."""
    return [cost(it.parting) for it in decisions(round_, seat, situation) if it.parting]


def cost(it: Parting) -> Cost:
    """It is kept however small or negative it comes out, so that a sum has no bias."""
    return Cost(it, _area(it), *difference(estimate(it, DEALS * FEWER)))


def estimate(it: Parting, deals: int) -> Estimates:
    """Of the good choice and the bad, in deals other than those that picked the coach's."""
    view = it.view
    good = tuple(each for each in (it.good, it.then) if each is not None)
    bad: Candidate = () if it.bad is None else (it.bad,)
    chance = Random(f"{deals} {view.hand} {len(view.history)}")
    deals *= _FOR_A_CALL if _area(it) is Area.CALLS else 1
    found = Search(view, chance).estimate([good, bad], deals, 0 if view.got is None else _DEPTH)
    if goal := goal_of(view):  # whose own rate differs from score to score
        return Estimates(found.margins, found.worths * (POINTS_PER_WIN / goal.rate), found.firsts)
    return found


def difference(estimates: Estimates) -> tuple[float, float]:
    """In points, with its standard error."""
    gains = estimates.worths[0] - estimates.worths[1]
    return float(gains.mean()), float(gains.std() / len(gains) ** 0.5)


def _of_gift(view: View, made: Give) -> Parting | None:
    """Which opponent gets which card is a matter of habit, so both ways round are judged as one."""
    good, ways = suggested_gift(view), (made, Give(made.cards[::-1]))
    # A record does not say whether an early call came before the gift or after it.
    uncalled = replace(view, calls=with_seat(view.calls, seat_of(view), 0))
    if good in ways or (view.calls[seat_of(view)] == TICHU_STAKE and suggested_gift(uncalled) in ways):
        return None

    def likeness(gift: Give) -> tuple[object, ...]:
        shared = sum(a == b for a, b in zip(gift.cards, good.cards, strict=True))
        return conventional(gift) == gift, shared, gift.cards

    return Parting(view, good, max(ways, key=likeness), shown=made)


def _area(it: Parting) -> Area:
    if isinstance(it.good, Grand) or Tichu() in (it.good, it.bad):
        return Area.CALLS
    if it.view.got is None:
        return Area.EXCHANGE
    leading = it.view.top is None or it.view.stage is Stage.WISH
    return Area.LEADS if leading and it.view.stage is not Stage.DRAGON else Area.FOLLOWING
