"""What a season is called, and what its organiser is offered."""

from collections.abc import Sequence
from datetime import date

from tichu_core.club import commands as do
from tichu_core.club.seasons import MINIMUMS, Season
from tichu_core.present.club.dates import day
from tichu_core.present.club.offers import Offer, Offers, offer
from tichu_core.text import Words


def name_of(words: Words, it: Season) -> str:
    if it.quarter:
        return words.text("club.season.quarter", year=it.first.year, quarter=it.quarter)
    return dates_of(words, it.first, it.last)


def dates_of(words: Words, first: date, last: date) -> str:
    return f"{day(words, first)} – {day(words, last)}"


def to_set(words: Words, it: Season) -> Offers:
    choices = [
        Offer("minimum", str(games), do.SetMinimum(games), chosen=games == it.minimum) for games in MINIMUMS
    ]
    return [choices, [offer(words, "done")]]


def to_confirm(words: Words, spans: Sequence[tuple[date, date]]) -> Offers:
    choices = [
        Offer("which", dates_of(words, first, last), do.SetSeason(first.toordinal(), last.toordinal()))
        for first, last in spans
    ]
    return [choices, [offer(words, "cancel")]]
