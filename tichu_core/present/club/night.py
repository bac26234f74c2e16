"""What a club night shows and offers."""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from typing import Literal

from tichu_core.club import commands as do
from tichu_core.club import signups
from tichu_core.club.calendar import Plan
from tichu_core.club.night import Night
from tichu_core.club.seating import Method
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.signups import SignUps
from tichu_core.present.club import real_cards
from tichu_core.present.club.offers import Names, Offer, Offers, offer, signing_up
from tichu_core.text import Words


def free(it: Night) -> SignUps:
    """Those who are neither in a game nor on the waiting list."""
    return reduce(signups.remove, (*it.playing, *it.waiting), it.signups)


def is_seatable(it: Night) -> bool:
    return bool(free(it)) or not it.seatings or len(it.waiting) >= 4


def offers(words: Words, it: Night, names: Names) -> Offers:
    methods = list(Method) if is_seatable(it) else []
    seatings = [offer(words, f"seat_{each}", do.SeatAll(it.id, each, it.seatings)) for each in methods]
    cards = [
        each
        for each in real_cards.choices(words, it)
        if it.real or each.command == do.SetCards(it.id, Cards.REAL)
    ]
    return [
        *real_cards.tables(words, it),
        *signing_up(words, it.id, it.signups, names),
        _choices(words, it) if it.waiting else [],
        [offer(words, "tool_strike", do.Pick(it.id, "strike", anew=True))] if it.signups else [],
        [] if it.numbered else cards,
        [*seatings, offer(words, "end_night", do.End(it.id))],
    ]


def left_over(words: Words, it: Night) -> Offers:
    return [_choices(words, it), [offer(words, "drop_out", do.DropOut(it.id))]]


def to_plan(words: Words, times: Sequence[datetime]) -> Offers:
    choices = [
        [
            offer(words, "once", _planning(at, "once"), number=number),
            offer(words, "weekly", _planning(at, "weekly"), number=number),
        ]
        for number, at in enumerate(times, 1)
    ]
    return [*choices, [offer(words, "cancel")]]


def to_call_off(words: Words, plans: Sequence[Plan]) -> Offers:
    return [
        [
            offer(words, "call_off", _planning(it.at, "off" if it.weekly else "off_once"), number=number)
            for number, it in enumerate(plans, 1)
        ]
    ]


def _planning(at: datetime, how: Literal["once", "weekly", "off", "off_once"]) -> do.PlanNight:
    return do.PlanNight(at.toordinal(), 60 * at.hour + at.minute, how)


def _choices(words: Words, it: Night) -> list[Offer]:
    if it.real:
        return []
    return [
        offer(words, "with_computers", do.LeftOver(it.id, computers=True)),
        offer(words, "wait", do.LeftOver(it.id, computers=False)),
    ]
