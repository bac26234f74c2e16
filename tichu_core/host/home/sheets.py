"""Score sheets for real cards: a person's own, a club's, and those of its events."""

from collections.abc import Sequence

from cachetools import LRUCache

from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets.sheet import Sheet, event_of
from tichu_core.club.sheets.step import Doubt, Step
from tichu_core.club.sheets.step import Page as Asking
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.sheets import Sheets
from tichu_core.host.home.part import Done, Front, Part, Visitor, unknown
from tichu_core.host.host import Host
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.present.home import club as clubs
from tichu_core.present.home import sheet as present
from tichu_core.present.home.commands import packed, read_command
from tichu_core.present.home.page import Page, Section, path
from tichu_core.rules.refusal import Refusal
from tichu_core.store import events, sheets

_DOUBT = "doubt"
_ASKED_FIRST = ("settle", "reopen")
_FOR_CHATS = ("sheet.refusal.round_form", "sheet.refusal.sheet_form")  # which name commands


class SheetPages(Part):
    """A path is the club, the sheet's id, and then the command whose question is shown."""

    def __init__(self, host: Host, sheets: Sheets, front: Front) -> None:
        self._host, self._sheets, self._front = host, sheets, front
        self._doubts: LRUCache[tuple[str, str, int], Doubt] = LRUCache(1024)  # by person, sheet and its edits

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        return (Section("own", rows=(present.own_row(visitor.words),)),)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        sender = await self._sender(visitor, rest)
        it = await self._sheets.find(sender, rest[1])
        asking: Asking = None
        if rest[2:]:
            asking = (
                self._doubts.get((visitor.person, it.id, it.edits))
                if rest[2] == _DOUBT
                else _command(rest, it)
            )
        if isinstance(asking, do.Judge) and asking.verb not in _ASKED_FIRST:
            unknown()
        back = path("event", event_of(it.id)) if it.table else clubs.at(sender.club) if sender.club else ""
        viewer = Viewer(visitor.person, await sender.is_organiser())
        return present.page(visitor.words, it, sender.club, viewer, asking, path("sheet", *rest), back)

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        if not rest:
            return await self._shown(visitor, "", Step(await self._sheets.open(visitor.sender())))
        sender, text = await self._sender(visitor, rest), " ".join(typed)
        try:
            match rest[2:]:
                case ["round"]:
                    done = await self._sheets.type_round(sender, text, rest[1])
                case ["names"] if not sender.club:
                    done = Step(await self._sheets.open(sender, text))
                case _:
                    done = await self._sheets.submit(
                        sender, _command(rest, await self._sheets.find(sender, rest[1]))
                    )
        except Refusal as refusal:
            raise Refusal(f"home.refusal.{rest[2]}_form") if refusal.code in _FOR_CHATS else refusal from None
        return await self._shown(visitor, sender.club, done)

    async def _shown(self, visitor: Visitor, club: str, done: Step) -> Done:
        it, asking = done.sheet, done.page
        if it.table and not club:  # their own is an event's
            club = (await self._sheets.events.event(visitor.sender(), event_of(it.id))).club
        if isinstance(asking, Doubt):
            self._doubts[visitor.person, it.id, it.edits] = asking
        receipt = done.receipt and visitor.words.text(f"sheet.toast.{done.receipt}")
        return Done(path(present.at(club, it.id), *_part(asking)), text=receipt)

    async def _sender(self, visitor: Visitor, rest: list[str]) -> Sender:
        club, id = rest[:2] if rest[1:] else unknown()
        if club == present.OWN:
            return unknown() if event_of(id) else visitor.sender()
        role = await self._front.role(visitor, club)
        if event_of(id):
            event = await self._host.store.read(events.find, event_of(id))
            homes = [event.home] if event and event.club == club else []
        else:
            homes = [home for home, it in await self._host.store.read(sheets.in_club, club) if it.id == id]
        if not homes:
            raise Refusal("sheet.refusal.gone")
        return visitor.sender(homes[0], club, "", role)


def _command(rest: list[str], it: Sheet) -> do.OnSheet:
    command = read_command("".join(rest[2:]))
    return command if isinstance(command, do.OnSheet) and command.id == it.id else unknown()


def _part(asking: Asking) -> list[str]:
    if asking is None or (isinstance(asking, do.Show) and asking.page == "sheet"):
        return []
    return [_DOUBT if isinstance(asking, Doubt) else packed(asking)]
