"""What a club has set in time: its zone, its seasons and its nights to come."""

from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from msgspec import Struct

from tichu_core.club.seasons import ONE_DAY, Season, Seasons, season_on


class Calendar(Struct, frozen=True, omit_defaults=True):
    club: str
    zone: str = "UTC"
    seasons: Seasons = ()
    watched: date | None = None  # a day of the first season whose end has not been announced
    champions: int = 0  # stands for the winners who were announced last, so that a change of them shows

    @property
    def tz(self) -> tzinfo:
        return UTC if self.zone == "UTC" else ZoneInfo(self.zone)

    def local(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.tz)

    def season_at(self, at: float) -> Season:
        return season_on(self.seasons, self.local(at).date())

    def span(self, season: Season) -> tuple[float, float]:
        """From its first midnight to its last, in seconds since 1970."""
        start, end = (datetime.combine(it, time(), self.tz) for it in (season.first, season.last + ONE_DAY))
        return start.timestamp(), end.timestamp()
