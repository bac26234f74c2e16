"""A club's pages, for its members."""

from collections.abc import Sequence
from datetime import date

from tichu_core.club.seasons import ONE_DAY, season_on
from tichu_core.club.sheets.own import is_in_use
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.home.part import Front, Part, Visitor, number_in, unknown
from tichu_core.host.home.shared_reads import SharedReads
from tichu_core.host.host import Host
from tichu_core.present.club.events import LISTED
from tichu_core.present.home import club as present
from tichu_core.present.home import games, sheet
from tichu_core.present.home.page import Page, Section
from tichu_core.store import game_lists, outcomes, ratings, seasons
from tichu_core.store import sheets as stored_sheets

_FIRST_DAY = date(1971, 1, 1)
_EVERYONE = 1 << 30


class ClubPages(Part):
    def __init__(self, host: Host, clubs: Clubs, front: Front, read: SharedReads) -> None:
        self._host, self._clubs, self._front, self._read = host, clubs, front, read

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        own = [
            (id, await self._front.name_of(id), proven and self._clubs.has_event(id))
            for id, proven in await self._front.clubs_of(visitor.person)
        ]
        return (present.section(visitor.words, own),)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        club, tab, *more = (*rest, "events") if len(rest) == 1 else rest or unknown()
        await self._front.role(visitor, club)
        section, name = await self._tab(visitor, club, tab, more), await self._front.name_of(club)
        sheets = await self._sheets(visitor, club) if tab == "events" and not number_in(more) else []
        return present.page(visitor.words, club, name, tab, present.at(*rest), [*sheets, section])

    async def _sheets(self, visitor: Visitor, club: str) -> list[Section]:
        found, now = await self._host.store.read(stored_sheets.in_club, club), self._host.wall()
        in_use = [it for _, it in found if is_in_use(it, now)][-LISTED:]
        return [sheet.in_club(visitor.words, club, in_use, visitor.person)] if in_use else []

    async def _tab(self, visitor: Visitor, club: str, tab: str, rest: list[str]) -> Section:
        words, person, calendar = visitor.words, visitor.person, self._clubs.calendars.of(club)
        match tab:
            case "events":
                number = number_in(rest)
                found = await self._read(outcomes.of_club, club, number * LISTED, LISTED + 1)
                return present.event_list(words, found, calendar, number)
            case "season":
                return await self._season(
                    visitor, club, number_in(rest, most=date.max.toordinal()), number_in(rest, 1)
                )
            case "ratings":
                rated = await self._read(ratings.top, club, _EVERYONE)
                return present.ratings(words, club, rated, person, number_in(rest), ratings.PROVISIONAL_GAMES)
            case "games":
                number = number_in(rest)
                past, voided = await self._read(
                    game_lists.of_club, club, games.LISTED + 1, number * games.LISTED
                )
                return games.listing(words, past, voided, person, calendar, present.at(club, tab), number)
        return unknown()

    async def _season(self, visitor: Visitor, club: str, day: int, number: int) -> Section:
        """`day` is the ordinal of one of its days, or 0 for today."""
        calendar, today = self._clubs.calendars.of(club), self._clubs.calendars.today(club)
        it = season_on(calendar.seasons, min(today, max(_FIRST_DAY, date.fromordinal(day))) if day else today)
        rows = await self._read(seasons.table, calendar, it)
        earlier = it.first - ONE_DAY if await self._read(seasons.has_earlier, calendar, it) else None
        later = it.last + ONE_DAY if it.last < today else None
        return present.season(visitor.words, club, it, rows, visitor.person, number, (earlier, later))
