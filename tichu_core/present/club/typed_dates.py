"""Reads dates and time zones as people type them, in any of the languages. The names are Babel's."""

import contextlib
import re
import unicodedata
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from babel import Locale

from tichu_core.rules.refusal import Refusal
from tichu_core.text import LANGUAGES, Words

_LONGEST = 80  # characters
_YEARS = range(2000, 2200)
_MORNING, _EVENING = ("am", "a.m.", "πμ", "π.μ.", "오전"), ("pm", "p.m.", "μμ", "μ.μ.", "오후", "저녁", "밤")
_CLOCK = re.compile(
    r"(?P<before>오전|오후|저녁|밤)?\s*(?<![\d./:-])(?P<hour>[0-9]{1,2})"
    r"(?:[:.h](?P<minute>[0-9]{2})|(?P<si>시)(?:\s*(?P<korean>[0-9]{1,2})분)?)?"
    rf"\s*(?P<after>{'|'.join(map(re.escape, (*_MORNING, *_EVENING, 'uhr', 'h')))})?(?![\w./:-])"
)


def read_days(text: str, today: date) -> list[date]:
    """Each day that it can mean. One with no year is given in the last year, this one and the next."""
    rest, names = _plain(text), _names()
    rest = re.sub(r"(?<=\d)(?:(?:st|nd|rd|th|ης?)\b|[일년])", " ", rest)
    korean, rest = "월" in re.findall(r"\d\s*(월)", rest), re.sub(r"(?<=\d)\s*월", " ", rest)
    meant = [names.get(word) for word in re.findall(r"[^\W\d]+", rest)]
    if None in meant or len(text) > _LONGEST:
        return []
    told = dict(filter(None, meant))
    if not (numbers := re.findall("[0-9]+", rest)):
        if "weekday" in told and "month" not in told:
            first = today + timedelta((told["weekday"] - today.weekday()) % 7)
            return [first, first + timedelta(7)] if first == today else [first]
        return [today + timedelta(told["ahead"])] if "ahead" in told else []
    found = set()
    for year, month, day in _orders(numbers, told.get("month"), korean, dotted="." in rest):
        years = range(today.year - 1, today.year + 2) if year is None else [year + 2000 * (year < 100)]
        for each in (it for it in years if it in _YEARS):
            with contextlib.suppress(ValueError, OverflowError):
                found.add(date(each, month, day))
    return sorted(it for it in found if told.get("weekday") in (None, it.weekday()))


def read_span(text: str, today: date, begun: date) -> list[tuple[date, date]]:
    """A first and a last day, or the last alone of what has `begun`. Spans that are over come last."""
    plain, ways = _plain(text), []
    if lasts := read_days(text, today):
        ways.append(([begun], lasts))
    for gap in re.finditer(rf"[-–—~]|\b(?:{'|'.join(_typed('to'))})\b|부터", plain) if not ways else ():
        ways.append((read_days(plain[: gap.start()], today), read_days(plain[gap.end() :], today)))
    spans = [(first, last) for firsts, lasts in ways for first in firsts for last in lasts if first <= last]
    if not spans or len(text) > _LONGEST:
        raise Refusal("club.refusal.season_form")
    # Of the years that one reading may be in, the soonest that is not over, and then the shortest span.
    readings: dict[tuple[int, ...], tuple[date, date]] = {}
    for first, last in sorted(spans, key=lambda it: (it[1] < today, it[1], it[1] - it[0])):
        readings.setdefault((first.month, first.day, last.month, last.day), (first, last))
    return list(readings.values())


def read_times(text: str, now: datetime) -> list[datetime] | None:
    """Each moment that a day and a time can mean, past ones too. None for a text that has no time in it."""
    plain = _plain(text)
    for clock in reversed(list(_CLOCK.finditer(plain))):
        marks = {it for it in (clock["before"], clock["after"]) if it}
        rest = plain[: clock.start()] + " " + plain[clock.end() :]
        days = read_days(rest, now.date()) if rest.strip() else [now.date(), now.date() + timedelta(1)]
        hour, minute = int(clock["hour"]), int(clock["minute"] or clock["korean"] or 0)
        bare = not (marks or clock["minute"] or clock["si"])
        if not days or hour > 23 or minute > 59 or (bare and (not rest.strip() or "." in plain)):
            continue
        hours = [hour, hour + 12] if 0 < hour < 12 and clock["hour"][0] != "0" else [hour]
        if marks & {*_MORNING, *_EVENING} and hour <= 12:
            hours = [hour % 12 + 12 * bool(marks & {*_EVENING})]
        return [datetime.combine(day, time(each, minute)) for day in days for each in hours]
    if re.search(r"\d:\d\d", plain):
        raise Refusal("club.refusal.night_form")
    return None


def read_zone(text: str) -> str:
    """By its name, such as `Europe/Zurich`, or by its city."""
    if (zone := _zones().get(_plain(text).replace("_", " "))) is None:
        raise Refusal("club.refusal.zone_form")
    return zone


def _orders(
    numbers: list[str], month: int | None, korean: bool, dotted: bool
) -> list[tuple[int | None, int, int]]:
    """As year, month and day. With dots the day comes first, and with other signs either may."""
    values, year_first = list(map(int, numbers)), len(numbers[0]) == 4
    match values:
        case [day] if month:
            return [(None, month, day)]
        case [a, b] if month and max(a, b) in _YEARS:
            return [(a, month, b) if year_first else (b, month, a)]
        case [year, a, b] if not month and (year_first or korean):
            return [(year, a, b)]
        case [a, b, *more] if not month and len(more) < 2:
            within = more[0] if more else None
            if korean:
                return [(within, a, b)]
            return [(within, b, a)] if dotted and b <= 12 else [(within, b, a), (within, a, b)]
    return []


def _plain(text: str) -> str:
    """Without case or accents, which people leave out."""
    parts = unicodedata.normalize("NFKD", text[: _LONGEST + 1].lower().replace("σ ", "ς "))
    bare = unicodedata.normalize("NFC", "".join(it for it in parts if not unicodedata.combining(it)))
    return " ".join(bare.split())


def _typed(key: str) -> list[str]:
    return [word for it in LANGUAGES for word in _plain(Words(it).text(f"club.typed.{key}")).split()]


@cache
def _names() -> dict[str, tuple[str, int]]:
    found = dict.fromkeys(_typed("fillers"), ("filler", 0))
    for ahead, key in enumerate(("today", "tomorrow")):
        found |= dict.fromkeys(_typed(key), ("ahead", ahead))
    for locale in map(Locale.parse, LANGUAGES):
        for kind, names in (("weekday", locale.days), ("month", locale.months)):
            forms = (
                names[it][width] for it in ("format", "stand-alone") for width in ("abbreviated", "wide")
            )
            found |= {_plain(name).rstrip("."): (kind, n) for it in forms for n, name in it.items()}
    return found


@cache
def _zones() -> dict[str, str]:
    zones, cities = sorted(it for it in available_timezones() if "/" in it), defaultdict[str, set[str]](set)
    for locale in map(Locale.parse, LANGUAGES):
        for zone in zones:
            cities[zone] |= {zone, zone.rpartition("/")[2], locale.time_zones.get(zone, {}).get("city", zone)}
    # The zones under Etc have their offsets' signs the wrong way round.
    named = ((name, zone) for zone, names in cities.items() if not zone.startswith("Etc/") for name in names)
    return {_plain(name).replace("_", " "): zone for name, zone in named} | {"utc": "UTC"}
