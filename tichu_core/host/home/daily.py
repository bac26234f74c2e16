"""The daily deals and a person's progress."""

from collections.abc import Sequence

from tichu_core.host.dailies import Dailies
from tichu_core.host.home.part import Done, Front, Part, Visitor, unknown
from tichu_core.host.host import Host
from tichu_core.present.daily import daily_info
from tichu_core.present.home import daily as present
from tichu_core.present.home.page import Page, Section
from tichu_core.present.losses import ProgressInfo, progress_info
from tichu_core.store import statistics


class DailyPages(Part):
    def __init__(self, dailies: Dailies, front: Front) -> None:
        self._dailies, self._front = dailies, front

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        standing = await self._dailies.standing(visitor.person)
        return (present.on_home(visitor.words, daily_info(visitor.words, standing)),)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        person, dailies = visitor.person, self._dailies
        match rest:
            case ["of", table]:  # a try that was finished after midnight is yesterday's
                late = (await dailies.standing(person, dailies.today - 1)).table == table != ""
                rest = ["yesterday"] if late else []
            case [] | ["yesterday"]:
                pass
            case _:
                unknown()
        clubs = [club for club, proven in await self._front.clubs_of(person) if proven]
        standing = await dailies.standing(person, dailies.today - 1 if rest else None, clubs)
        info = daily_info(visitor.words, standing, await dailies.wishes(person), person)
        return present.page(visitor.words, info, f"{standing.table}-1", bool(rest), self._front.daily_link())

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        match rest:
            case ["play"]:
                arbiter = await self._front.begin_daily(visitor)
                return Done(table=arbiter.id) if arbiter else Done(present.DAILY)
            case ["listed" | "unlisted" as wish]:
                await self._dailies.set_listed(visitor.person, wish == "listed")
            case ["remind" | "no_reminder" as wish]:
                await self._dailies.set_reminder(visitor.person, wish == "remind")
            case _:
                unknown()
        return Done()


class ProgressPage(Part):
    def __init__(self, host: Host, dailies: Dailies) -> None:
        self._host, self._dailies = host, dailies

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        return (present.progress_on_home(visitor.words, await self._info(visitor)),)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        it = await self._host.store.long_read(statistics.career, visitor.person)
        calls = (it.tichus_won, it.tichus), (it.grands_won, it.grands)
        career = present.career(visitor.words, it.games, it.wins, *calls)
        return present.progress(visitor.words, await self._info(visitor), career)

    async def _info(self, visitor: Visitor) -> ProgressInfo | None:
        progress = await self._dailies.progress(visitor.person)
        return progress_info(visitor.words, progress) if progress else None
