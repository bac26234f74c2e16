"""Picks out what, in a position, made one choice better than another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from tichu_core.players.partnership import calling, seat_of
from tichu_core.players.plan import bomb_count, plan
from tichu_core.players.tracker import tracked
from tichu_core.rules.cards import (
    ACE,
    DECK,
    DRAGON,
    PHOENIX,
    QUEEN,
    Cards,
    count,
    gather,
    holds,
    of_rank,
    points,
    rank_of,
    spread,
)
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Kind, Play, Tichu, Wish
from tichu_core.rules.game import Rules
from tichu_core.rules.plays import leads
from tichu_core.rules.seats import Seat, after, before, partner_of
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View

_TOP_CARDS = of_rank(DECK, ACE) | 1 << PHOENIX | 1 << DRAGON


@dataclass(frozen=True)
class Fact:
    key: str  # under `coach.fact`
    seat: Seat | None = None  # whom it names
    numbers: dict[str, float] = field(default_factory=dict)


def facts(view: View, good: Choice | None, bad: Choice | None) -> tuple[Fact, ...]:
    """One or two, the weightiest first. None stands for holding back a call or a bomb."""
    if any(isinstance(choice, Grand | Tichu) for choice in (good, bad)):
        found = _of_call(view)
    elif isinstance(good, Give) and isinstance(bad, Give):
        found = _of_gift(view, good, bad)
    elif isinstance(good, Wish) and isinstance(bad, Wish):
        found = _of_wish(view, good.rank or bad.rank)
    elif isinstance(good, GiveDragon):
        found = (Fact("cards", seat, {"n": view.counts[seat]}) for seat in (good.to, partner_of(good.to)))
    else:
        found = _of_move(view, good, bad)
    return tuple(islice(found, 2)) or (Fact("plays_needed", None, {"n": fewest_plays(view.hand)}),)


def _of_call(view: View) -> Iterator[Fact]:
    seat = seat_of(view)
    yield Fact("top_cards", None, {"n": count(view.hand & _TOP_CARDS)})
    for other in (partner_of(seat), after(seat), before(seat)):
        if calling(view, other):
            yield Fact("called", other)
    if view.got is not None:
        yield Fact("plays_needed", None, {"n": fewest_plays(view.hand)})


def _of_gift(view: View, good: Give, bad: Give) -> Iterator[Fact]:
    seat = seat_of(view)
    yield from _of_what_is_left(view.hand, gather(good.cards), gather(bad.cards))
    if good.cards[1] != bad.cards[1]:
        for caller in (partner_of(seat), seat):
            if calling(view, caller):
                yield Fact("called", caller)
        more = rank_of(good.cards[1]) - rank_of(bad.cards[1])
        if more:
            yield Fact("partner_gets_more" if more > 0 else "keeps_more", partner_of(seat))
    for place, other in ((0, after(seat)), (2, before(seat))):
        if rank_of(bad.cards[place]) > max(rank_of(good.cards[place]), 9):
            yield Fact("high_gift", other)


def _of_wish(view: View, rank: int) -> Iterator[Fact]:
    seat = seat_of(view)
    for place, card in enumerate(view.gave or ()):
        if rank_of(card) == rank and holds(_unseen(view), card):
            yield Fact("was_given", (seat + place + 1) % 4, {"rank": rank})
    yield Fact("rank_out", None, {"rank": rank, "n": count(of_rank(_unseen(view), rank))})


def _of_move(view: View, good: Choice | None, bad: Choice | None) -> Iterator[Fact]:
    seat, unseen = seat_of(view), _unseen(view)
    partner = partner_of(seat)
    for other in sorted((after(seat), before(seat)), key=lambda other: view.counts[other]):
        if 0 < view.counts[other] <= (7 if calling(view, other) else 2):
            yield Fact("caller_cards" if calling(view, other) else "cards", other, {"n": view.counts[other]})
    if view.owner == partner and not isinstance(good, Play):
        yield Fact("winning", partner)
    elif calling(view, partner):
        yield Fact("caller_cards", partner, {"n": view.counts[partner]})
    if isinstance(bad, Play) and bad.kind is Kind.SINGLE and QUEEN <= bad.rank <= ACE:
        if holds(unseen, DRAGON):
            yield Fact("dragon_out")
        elif holds(unseen, PHOENIX):
            yield Fact("phoenix_out")
    kept, spent = (choice.cards if isinstance(choice, Play) else 0 for choice in (good, bad))
    yield from _of_what_is_left(view.hand, kept, spent)
    if view.top is not None and abs(at_stake := points(tracked(view).trick)) >= 10:
        yield Fact("trick_points", None, {"n": at_stake})
    if count(spent & _TOP_CARDS) > count(kept & _TOP_CARDS):
        yield Fact("keeps_top_card")


def _of_what_is_left(hand: Cards, good: Cards, bad: Cards) -> Iterator[Fact]:
    better, worse = hand & ~good, hand & ~bad
    if bomb_count(plan(better)) > bomb_count(plan(worse)):
        yield Fact("keeps_bomb")
    elif fewest_plays(better) < fewest_plays(worse):
        yield Fact("fewer_plays", None, {"n": fewest_plays(better), "other": fewest_plays(worse)})


@lru_cache(maxsize=4096)
def fewest_plays(hand: Cards) -> int:
    """Exactly. A player's plan may take more, since it keeps bombs and top cards to win leads with."""
    if not hand:
        return 0
    low = rank_of(spread(hand)[0])
    plays = (
        it for it in shortlist(leads(hand, Rules().led_phoenix), hand) if rank_of(spread(it.cards)[0]) == low
    )
    return 1 + min(fewest_plays(hand & ~it.cards) for it in plays)


def _unseen(view: View) -> Cards:
    return DECK & ~view.hand & ~tracked(view).played
