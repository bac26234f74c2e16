"""What a club has set in time: its zone, its seasons and its nights to come."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.seasons import ONE_DAY, Held, Season, Seasons, season_on

MOST_PLANS = 8  # of a club
WEEK = timedelta(7)


class Plan(Struct, frozen=True, order=True):
    """A night to come."""

    at: datetime  # on the club's clocks, so that it keeps its hour when those change
    home: str
    weekly: bool
    title: str  # the club's name

    def holds(self, other: "Plan") -> bool:
        """Whether the other's first night is one of its own."""
        again = self.weekly and other.at > self.at and not (other.at - self.at) % WEEK
        return self.home == other.home and (self.at == other.at or again)


def with_plan(plans: Sequence[Plan], new: Plan) -> list[Plan]:
    """No night is set twice. A weekly one gives way only to another, which sets its first week anew."""
    if new.weekly:
        return [*(it for it in plans if not (new.holds(it) or (it.weekly and it.holds(new)))), new]
    return list(plans) if any(it.holds(new) for it in plans) else [*plans, new]


class Calendar(Struct, frozen=True, omit_defaults=True):
    club: str
    zone: str = "UTC"
    seasons: Seasons = ()
    watched: date | None = None  # a day of the first season whose end has not been announced
    champions: int = 0  # stands for the winners who were announced last, so that a change of them shows
    plans: tuple[Plan, ...] = ()  # the soonest first
    held: tuple[Held, ...] = ()

    @property
    def tz(self) -> tzinfo:
        return UTC if self.zone == "UTC" else ZoneInfo(self.zone)

    def local(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.tz)

    def instant(self, at: datetime) -> float:
        return at.replace(tzinfo=self.tz).timestamp()

    def moved(self, new: str) -> "Calendar":
        return replace(self, club=new, plans=tuple(replace(it, home=new) for it in self.plans))

    def season_at(self, at: float) -> Season:
        return season_on(self.seasons, self.local(at).date())

    def span(self, season: Season) -> tuple[float, float]:
        """From its first midnight to its last, in seconds since 1970."""
        start, end = (datetime.combine(it, time(), self.tz) for it in (season.first, season.last + ONE_DAY))
        return start.timestamp(), end.timestamp()
