"""Keeps score sheets for real cards: finds the one that is meant, checks who may change it, and saves it."""

import asyncio
import contextlib
import zlib
from collections.abc import AsyncIterator, Callable
from functools import cache
from weakref import WeakValueDictionary

from msgspec.structs import replace

from tichu_core.club import naming
from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets import own, sheet, step, typed
from tichu_core.club.sheets.sheet import Sheet, Stage, event_of
from tichu_core.club.sheets.step import Step
from tichu_core.club.sheets.typed import Vocabulary
from tichu_core.host.clubs.changes import SheetChanged
from tichu_core.host.clubs.event_sheets import Draft, EventSheets
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.rules.refusal import Refusal
from tichu_core.store import sheets
from tichu_core.text import LANGUAGES, Words

_PREFIX = "s"  # begins the id of a sheet that is no event's


class Sheets:
    """Each method raises `Refusal`. One that changes a sheet also tells a `SheetChanged`."""

    def __init__(self, seats: Seats, events: EventSheets) -> None:
        self._host, self._tell, self.events = seats.host, seats.tell, events
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, sender: Sender, text: str = "") -> Sheet:
        """The sender's game, or the chat's if it lacks a player. Failing that, or for `text`, a new one."""
        wish, id = typed.read_wish(text, vocabulary()), naming.new_id(_PREFIX, sender.id)
        found, now = await self._candidates(sender), self._host.wall()
        if again := next((it for it in found if it.id == id), None):
            return again
        mine = [it for it in found if it.belongs_to(sender.person)][:1]
        if not text.strip():
            lacking = [it for it in found if own.is_in_use(it, now) and len(it.persons) < 4 and not it.table]
            if shown := [it for it in (*mine, *lacking) if not it.finished]:
                return shown[0]
        elif mine and not (wish.resume or mine[0].table) and _takes(mine[0], wish, now):
            return (
                await self._change(sender, mine[0].id, lambda it: Step(own.wished(it, sender.member, wish)))
            ).sheet
        return await self._add(sender, own.opened(id, sender.member, wish))

    async def current(self, sender: Sender) -> Sheet:
        """The one that the sender's typed rounds go to."""
        if not (found := await self._candidates(sender)):
            raise Refusal("sheet.refusal.no_sheet")
        return found[0]

    async def in_use(self, sender: Sender) -> Sheet | None:
        """The current one, if its game is going on."""
        found = await self._candidates(sender)
        return found[0] if found and own.is_in_use(found[0], self._host.wall()) else None

    async def type_round(self, sender: Sender, text: str, id: str = "") -> Step:
        """With no text, it asks for the next round."""
        it = await (self.find(sender, id) if id else self._typed_on(sender))
        asking = do.Ask(it.id, it.edits, len(it.rounds) + 1)
        if not text.strip():
            return await self.submit(sender, asking)
        number, score = typed.read_round(text, vocabulary())
        now = self._host.wall()
        return await self._change(
            sender, it.id, lambda it: step.typed(it, sender.member, number, score, now), asking
        )

    async def submit(self, sender: Sender, command: do.OnSheet) -> Step:
        if isinstance(command, do.NewSheet):
            return Step(await self._again(sender, await self.find(sender, command.id)))
        return await self._change(
            sender, command.id, lambda it: step.step(it, sender.member, command), command
        )

    async def find(self, sender: Sender, id: str) -> Sheet:
        if event_of(id):
            return await self.events.find(sender, id)
        for it in await self._host.store.read(sheets.at, sender.home):
            if it.id == id:
                return it
        raise Refusal("sheet.refusal.gone")

    async def _typed_on(self, sender: Sender) -> Sheet:
        """A table that one event has just drawn must not take the rounds of a game in another."""
        it, now = await self.current(sender), self._host.wall()
        if it.table and not it.rounds:
            others = (each for each in await self.events.of(sender) if each.id != it.id)
            if any(own.is_in_use(each, now) and not each.played_out for each in others):
                raise Refusal("sheet.refusal.which_sheet")
        return it

    async def _candidates(self, sender: Sender) -> list[Sheet]:
        """The sender's own first, and of those the ones in use, the latest first."""
        found = [*await self._host.store.read(sheets.at, sender.home), *await self.events.of(sender)]
        now = self._host.wall()
        return sorted(
            found,
            key=lambda it: (it.belongs_to(sender.person), own.is_in_use(it, now), it.touched),
            reverse=True,
        )

    async def _again(self, sender: Sender, old: Sheet) -> Sheet:
        """Of several players who ask for it, the first opens it."""
        if old.table:
            raise Refusal("club.refusal.unknown_button")
        new = own.rematch(old, naming.new_id(_PREFIX, sender.id), sender.member)
        async with self._lock(sender.home):
            for it in await self._candidates(sender):
                waiting = not (it.rounds or it.resumed) and it.players == new.players and not it.table
                if it.id == new.id or (waiting and it.championship == new.championship):
                    return it
            return await self._add(sender, new)

    async def _add(self, sender: Sender, it: Sheet) -> Sheet:
        it = replace(it, touched=self._host.wall())
        await self._host.store.write(sheets.save, sender.home, it)
        self._tell(SheetChanged(sender.home, None, it))
        return it

    async def _change(
        self, sender: Sender, id: str, change: Callable[[Sheet], Step], right: do.OnSheet | None = None
    ) -> Step:
        """`right` is the command whose right it takes."""
        mark, seen = zlib.crc32(sender.id.encode()), await self.find(sender, id)
        # Asked before the lock is taken, as the answer may be slow.
        organiser = (
            bool(right and step.needs_organiser(seen, sender.person, right)) and await sender.is_organiser()
        )
        async with (self.events.editing if seen.table else self._editing)(sender, id) as draft:
            if mark in (it := draft.sheet).done:
                return Step(it)
            if right and step.needs_organiser(it, sender.person, right) and not organiser:
                raise _no_right(it, right)
            if (done := change(it)).sheet != it:
                draft.sheet = sheet.noted(done.sheet, mark, self._host.wall())
        return replace(done, sheet=draft.sheet)

    @contextlib.asynccontextmanager
    async def _editing(self, sender: Sender, id: str) -> AsyncIterator[Draft]:
        async with self._lock(sender.home):
            before = await self.find(sender, id)
            yield (draft := Draft(before))
            if draft.sheet != before:
                await self._host.store.write(sheets.save, sender.home, draft.sheet)
                self._tell(SheetChanged(sender.home, before, draft.sheet))

    def _lock(self, home: str) -> asyncio.Lock:
        return self._locks.setdefault(home, asyncio.Lock())


@cache
def vocabulary() -> Vocabulary:
    """People type in whichever language they think in."""

    def listed(*keys: str) -> set[str]:
        return {
            word for it in LANGUAGES for key in keys for word in naming.folded(Words(it).text(key)).split()
        }

    return Vocabulary(
        listed("telegram.points_words", "telegram.result_words", "sheet.typed.fillers"),
        listed("sheet.typed.between"),
        listed("sheet.typed.championship"),
        listed("sheet.typed.new"),
    )


def _takes(it: Sheet, wish: typed.Wish, now: float) -> bool:
    """Whether a wish completes this sheet, rather than asking for another."""
    blank = not (it.rounds or it.resumed)
    return blank or (
        wish.names is not None and wish.target is None and own.lacks_names(it) and own.is_in_use(it, now)
    )


def _no_right(it: Sheet, command: do.OnSheet) -> Refusal:
    if isinstance(command, do.Judge | do.CallOff):
        return Refusal("club.refusal.not_admin")
    if it.stage is Stage.CONFIRMED:
        return Refusal("sheet.refusal.confirmed")
    return Refusal(f"sheet.refusal.{'join_first' if len(it.persons) < 4 and not it.table else 'not_player'}")
