"""The daily deals' days, and a day's standing as plain data. A day is counted from 1970, by UTC."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from enum import StrEnum
from random import Random
from typing import Final

from msgspec import Struct

from tichu_core.coach.losses import Losses
from tichu_core.rules.round import Deal, shuffled
from tichu_core.table.pace import DAY, HOUR

DEALS: Final = 4
LATE: Final = HOUR  # after midnight, in which the deal in play still counts. Then the day closes.


class Stand(StrEnum):
    """How far a person is with a day's deals."""

    NEW = "new"
    PLAYING = "playing"
    JUDGING = "judging"  # all are played, and the coach has yet to go through some
    DONE = "done"
    MISSED = "missed"  # their try is over, short of the last deal
    SKIPPED = "skipped"  # the day ended before they began


class PlayedDeal(Struct, frozen=True):
    score: int  # their team's, less the other's
    losses: Losses | None  # None until it is judged


class Entry(Struct, frozen=True):
    """Of someone who has finished a day's deals."""

    person: str
    name: str
    lost: int
    score: int


class Ranking(Struct, frozen=True):
    title: str  # the group's name; empty for the whole bot's
    players: int
    rows: tuple[tuple[int, Entry], ...]  # with their places: the first few who may be named, and the viewer


class Standing(Struct, frozen=True):
    """All that one person may know of a day."""

    day: int
    stand: Stand
    table: str = ""  # the id of their try's
    deals: tuple[PlayedDeal, ...] = ()
    coach_scores: tuple[int, ...] = ()  # none until they have finished, and the coach has played too
    streak: int = 0
    rankings: tuple[Ranking, ...] = ()  # their groups', and then the whole bot's
    closed: bool = False
    past: bool = False  # a later day's deals are out


class Wishes(Struct, frozen=True, omit_defaults=True):
    """What a person has asked for."""

    listed: bool = False  # by name, in the whole bot's ranking
    reminder: int | None = None  # the second of the day, by UTC
    reminded: int = 0  # the last day on which that was due


def day_at(wall: float) -> int:
    return int(wall // DAY)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(day)


def ends(day: int) -> float:
    return (day + 1) * DAY


def closes(day: int) -> float:
    return ends(day) + LATE


def deals_of_date(day: int) -> tuple[Deal, ...]:
    """Anyone can work these out, so no bot deals them."""
    chance = Random(f"tichu daily {date_of(day)}")
    return tuple(shuffled(chance) for _ in range(DEALS))


def streak(finished: Collection[int], today: int) -> int:
    """The days in a row up to today or, while today's deals are yet to be finished, up to yesterday."""
    last = day = today if today in finished else today - 1
    while day in finished:
        day -= 1
    return last - day


def ranking(
    title: str, entries: Sequence[Entry], most: int, viewer: str = "", named: Collection[str] | None = None
) -> Ranking:
    """Equal points lost share a place. With `named`, no others are shown, but for the viewer."""
    rows: list[tuple[int, Entry]] = []
    place, before = 0, None
    for number, it in enumerate(sorted(entries, key=lambda it: it.lost), 1):
        place, before = place if it.lost == before else number, it.lost
        if it.person == viewer or (len(rows) < most and (named is None or it.person in named)):
            rows.append((place, it))
    return Ranking(title, len(entries), tuple(rows))
