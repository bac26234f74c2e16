"""Reads dates and time zones as people type them, in any of the languages. The names are Babel's."""

import contextlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from tichu_core.rules.refusal import Refusal
from tichu_core.text import LANGUAGES, Words

_LONGEST = 80  # characters
_MAIN_ZONES = {"DE": "Europe/Berlin"}  # Its other zone is one village, with the same time.
_YEARS = range(2000, 2200)
_MORNING, _AFTERNOON = ("am", "a.m.", "πμ", "π.μ.", "오전"), ("pm", "p.m.", "μμ", "μ.μ.", "오후")
_MARKS = "|".join(map(re.escape, (*_MORNING, *_AFTERNOON, "uhr", "o'clock", "o’clock", "h")))
# Other ways to write a time, each with the one that `_CLOCK` reads.
_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<=\d)t(?=\d\d:)", " "),
    (r"(?<=\d:\d\d):00|(?<=\d[:.]\d\d)\.$", ""),
    (r"시\s*반", "시 30분"),
    (r"(?<=[시분])(?=에|부터)", " "),
    (r"\bhalb (\d\d?)\b", lambda it: f"{(int(it[1]) - 1) or 12}:30"),
    (r"(?<=\s)(\d\d?(?::\d\d)?) ?[-–~] ?\d\d?(?::\d\d)? ?(pm|uhr|h)?$", r"\1 \2"),  # from and until
)
_CLOCK = re.compile(
    r"(?P<before>오전|오후)?\s*(?<![\d./:-])(?P<hour>[0-9]{1,2})"
    r"(?:[:.h](?P<minute>[0-9]{2})|(?P<si>시)(?:\s*(?P<korean>[0-9]{1,2})분)?)?"
    rf"\s*(?P<after>{_MARKS})?(?![\w./:-])"
)


def read_days(text: str, today: date) -> list[date]:
    """Each day that it can mean. One with no year is given in the last year, this one and the next."""
    rest, names = _plain(text), _names()
    rest = re.sub(r"(?<=\d)(?:(?:st|nd|rd|th|ης?)\b|[일년])", " ", rest)
    rest, months = re.subn(r"(?<=\d)\s*월", " ", rest)
    meant = [names.get(word) for word in re.findall(r"[^\W\d]+", rest)]
    if None in meant or months > 1 or len(text) > _LONGEST:
        return []
    told = dict(filter(None, meant))
    if not (numbers := re.findall("[0-9]+", rest)):
        if "weekday" in told and "month" not in told:
            first = today + timedelta((told["weekday"] - today.weekday()) % 7)
            return [first, first + timedelta(7)] if first == today or "next" in told else [first]
        return [today + timedelta(told["ahead"])] if "ahead" in told else []
    found = set()
    for year, month, day in _orders(numbers, told.get("month"), korean=bool(months), dotted="." in rest):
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
        start, end = plain[: gap.start()], plain[gap.end() :]
        months_ends = [(it + timedelta(31)).replace(day=1) - timedelta(1) for it in _read_month(end, today)]
        ways.append(
            (read_days(start, today) or _read_month(start, today), read_days(end, today) or months_ends)
        )
    spans = [(first, last) for firsts, lasts in ways for first in firsts for last in lasts if first <= last]
    if not spans or len(text) > _LONGEST:
        raise Refusal("club.refusal.season_form")
    # Of the years that one reading may be in, the soonest that is not over, and then the shortest span.
    readings: dict[tuple[int, ...], tuple[date, date]] = {}
    for first, last in sorted(spans, key=lambda it: (it[1] < today, it[1], it[1] - it[0])):
        readings.setdefault((first.month, first.day, last.month, last.day), (first, last))
    return list(readings.values())


def read_times(text: str, now: datetime) -> list[datetime] | None:
    """Each moment that a day and a time can mean, past ones too. None for a text that is a name.

    One that looks like a time or like another day, and cannot be read, is refused.
    """
    plain, evening = re.subn("|".join(_typed("evening")), " ", _plain(text).replace("tonight", "today night"))
    for spelling, read_as in _SPELLINGS:
        plain = re.sub(spelling, read_as, plain).strip()
    for clock in reversed(list(_CLOCK.finditer(plain))):
        marks = {it for it in (clock["before"], clock["after"]) if it}
        rest = plain[: clock.start()] + " " + plain[clock.end() :]
        days = read_days(rest, now.date()) if rest.strip() else [now.date(), now.date() + timedelta(1)]
        hour, minute = int(clock["hour"]), int(clock["minute"] or clock["korean"] or 0)
        bare = not (marks or clock["minute"] or clock["si"])
        if (
            not days
            or 60 * hour + minute > 24 * 60
            or minute > 59
            or (bare and (not rest.strip() or "." in plain))
        ):
            continue
        hours = [hour, hour + 12] if 0 < hour < 12 and clock["hour"][0] != "0" else [hour]
        if marks & {*_MORNING, *_AFTERNOON} and hour <= 12:
            hours = [hour % 12 + 12 * bool(marks & {*_AFTERNOON})]
        elif evening and hour <= 12:
            hours = [hour + 12]
        midnights = (datetime.combine(day, time()) for day in days)
        return [day + timedelta(hours=each, minutes=minute) for day in midnights for each in hours]
    days = read_days(text, now.date())
    if re.search(rf"\d:\d\d|\d ?시(?!즌)|\d ?(?:{_MARKS})(?!\w)", plain) or (days and now.date() not in days):
        raise Refusal("club.refusal.night_form")
    return None


def read_zone(text: str) -> str:
    """By its name, such as `Europe/Zurich`, by its city, or by a country that has no other."""
    if (zone := _zones().get(_plain(text).replace("_", " "))) is None:
        raise Refusal("club.refusal.zone_form")
    return zone


def _read_month(text: str, today: date) -> list[date]:
    """The first day of a month that is named alone."""
    return [] if re.search(r"\d(?!\d? ?월)", text) else read_days(f"{text} 1", today)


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
    found |= dict.fromkeys(_typed("next"), ("next", 0))
    for ahead, key in enumerate(("today", "tomorrow", "after_tomorrow")):
        found |= dict.fromkeys(_typed(key), ("ahead", ahead))
    for locale in map(Locale.parse, LANGUAGES):
        for kind, names in (("weekday", locale.days), ("month", locale.months)):
            forms = (
                names[it][width] for it in ("format", "stand-alone") for width in ("abbreviated", "wide")
            )
            found |= {_plain(name).rstrip("."): (kind, n) for it in forms for n, name in it.items()}
    for name, meant in list(found.items()):
        if meant[0] == "weekday" and name.endswith(("day", "tag")):  # Fridays, freitags, Tues, Thurs
            found = dict.fromkeys((f"{name}s", name[:4], name[:5]), meant) | found
    return found


@cache
def _zones() -> dict[str, str]:
    zones, cities = sorted(it for it in available_timezones() if "/" in it), defaultdict[str, set[str]](set)
    for locale in map(Locale.parse, LANGUAGES):
        for zone in zones:
            cities[zone] |= {zone, zone.rpartition("/")[2], locale.time_zones.get(zone, {}).get("city", zone)}
        for country, within in get_global("territory_zones").items():
            only = _MAIN_ZONES.get(country) or (within[0] if len(within) == 1 else "")
            if only in cities:
                cities[only].add(locale.territories.get(country, only))
    cities["Asia/Seoul"] |= {"Korea", "한국", "KST"}
    # The zones under Etc have their offsets' signs the wrong way round.
    named = ((name, zone) for zone, names in cities.items() if not zone.startswith("Etc/") for name in names)
    return {_plain(name).replace("_", " "): zone for name, zone in named} | {"utc": "UTC"}
