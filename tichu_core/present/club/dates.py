"""Dates in words, in a club's time zone."""

from datetime import date

from babel.dates import format_date

from tichu_core.club.calendar import Calendar
from tichu_core.text import Words


def day(words: Words, it: date) -> str:
    return format_date(it, "long", words.language)


def moment(words: Words, calendar: Calendar, at: float) -> str:
    local = calendar.local(at)
    return f"{format_date(local, 'full', words.language)}, {local:%H:%M} ({place(calendar)})"


def place(calendar: Calendar) -> str:
    return calendar.zone.rpartition("/")[2].replace("_", " ")
