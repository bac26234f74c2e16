"""Dates in words, in a club's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date

from tichu_core.text import Words


def day(words: Words, time: float, zone: str) -> str:
    return format_date(datetime.fromtimestamp(time, ZoneInfo(zone)), "long", words.language)
