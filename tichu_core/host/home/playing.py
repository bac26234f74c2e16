"""A person's own tables, and their ways to a new one."""

from collections.abc import Sequence

from tichu_core.club import commands as do
from tichu_core.host.clubs.finder import Finder
from tichu_core.host.home.part import Done, Front, Part, Visitor, unknown
from tichu_core.host.host import Host
from tichu_core.present.home import playing, tables
from tichu_core.present.home.commands import read_command
from tichu_core.present.home.page import Page, Section
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

MOST_SHOWN = 12  # of a person's tables; those past it are over, and the least recently used


async def tables_of(host: Host, person: str) -> list[TableView]:
    listings = sorted(await host.tables(person=person), key=lambda it: it.status is Status.OVER)
    return [arbiter.view(person) for it in listings[:MOST_SHOWN] if (arbiter := await host.table(it.id))]


class Playing(Part):
    def __init__(self, host: Host, finder: Finder, front: Front) -> None:
        self._host, self._finder, self._front = host, finder, front

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        words, own = (
            visitor.words,
            list(filter(tables.is_listed, await tables_of(self._host, visitor.person))),
        )
        searching = any(visitor.person in it.persons for it in self._finder.states.values())
        ways = playing.section(words, self._finder.on, searching, urged=not any(map(tables.waits, own)))
        return (tables.section(words, own), ways) if own else (ways,)

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        match rest:
            case ["alone" | "friends" as company]:
                return Done(table=(await self._front.open_table(visitor, alone=company == "alone")).id)
            case ["rules" | "commands" as command]:
                await self._front.answer_in_chat(visitor, command)
                return Done(in_chat=True)
        return unknown()


class Searching(Part):
    def __init__(self, finder: Finder, front: Front) -> None:
        self._finder, self._front = finder, front

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        it = await self._finder.search(visitor.person)
        return playing.search(
            visitor.words, it, self._front.partner_link(it.party.token) if it and it.party else ""
        )

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        command = read_command(rest[0]) if rest else do.Find("queue")
        if not isinstance(command, do.OnQueue):
            unknown()
        await self._finder.submit(visitor.sender(), command)
        if isinstance(command, do.Advertise):
            return Done(table=command.table, text=visitor.words.text("club.find.advertised"))
        return Done("" if command.what in ("stop", "computers", "free_seat") else playing.FIND)
