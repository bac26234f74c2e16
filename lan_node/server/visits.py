"""Connections that are at the home and not at a table: the pages that they ask for, kept up to date."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from dataclasses import replace as changed

from cachetools import TTLCache
from msgspec.structs import replace

from lan_node.protocol import limits
from lan_node.protocol.frames import Act, Answer, Ask, AtHome, Browse, Refused, Topic
from lan_node.server.connection import Connection
from tichu_core.host.arbiter import Change
from tichu_core.host.home.home import Home
from tichu_core.host.home.part import Done, Visitor
from tichu_core.host.host import Host
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.present.home.page import Page
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table import events
from tichu_core.table.options import Timer

_GAP = 1.0  # seconds over which changes are gathered into one new drawing
_LONGEST = 30.0  # seconds after which a page is drawn anew in any case
_SPACING = 0.02  # seconds between any two such drawings, so that a crowd's leave room for the tables
_COST = 10  # frames that a page counts for, from one who is not signed in
_PASSING = ("not_saved", "home.refusal.no_answer")
_OF_A_CLUB = events.Began | events.GameOver | events.Closed


class Visits:
    def __init__(self, host: Host, home: Home) -> None:
        self.host, self.home = host, home
        self.following: defaultdict[str, set[_Visit]] = defaultdict(set)  # by person, and by club
        self.limit = KeyedRateLimit(1 / limits.PAGE_RATE, limits.PAGE_BURST)
        self.done: TTLCache[str, Done] = TTLCache(4096, 300, host.now)  # by request, in case one comes again
        self.spacing = asyncio.Lock()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.callback(self.host.subscribe(self._follow))
            stack.enter_context(self.home.following(self._wake))
            yield

    async def serve(self, connection: Connection, person: str, name: str, path: str) -> None:
        """Ends by raising `ConnectionError`, or the `Refusal` to close the connection with."""
        await _Visit(self, connection, Visitor(person, name, connection.words)).run(path)

    def _follow(self, change: Change) -> None:
        if not self.following:
            return
        arbiter = change.arbiter
        for person in (*arbiter.people.values(), *change.unseated):
            for visit in self.following.get(person, ()):
                visit.table_changed(change)
        if any(isinstance(it, _OF_A_CLUB) for it in change.events):
            self._wake(arbiter.club)

    def _wake(self, topic: str) -> None:
        for visit in self.following.get(topic, ()):
            visit.outdated.set()


class _Visit:
    def __init__(self, visits: Visits, connection: Connection, visitor: Visitor) -> None:
        self.outdated = asyncio.Event()
        self._visits, self._home, self._connection, self._visitor = visits, visits.home, connection, visitor
        self._shown: Page | None = None
        self._topics: set[str] = set()
        self._drawing = asyncio.Lock()

    async def run(self, path: str) -> None:
        host, replaying = self._visits.host, None
        self._take_turn("lan.refusal.too_fast")
        await self._show_or_leave(changed(self._visitor, id="hello"), path)
        keeping = host.spawn(self._keep_current())
        try:
            while True:
                match await self._connection.receive():
                    case Browse(id, page):
                        await self._answer(id, self._browse(id, page))
                    case Act() as act:
                        await self._answer(act.id, self._act(act))
                    case Ask(id, Topic.REPLAY) as ask if replaying is None or replaying.done():
                        replaying = host.spawn(self._answer(id, self._replay(ask)))
                    case Ask(id, about):
                        self._refuse(id, Refusal("too_fast" if about is Topic.REPLAY else "not_seated"))
                    case _:
                        raise Refusal("lan.refusal.wrong_shape")
                await asyncio.sleep(0)  # frames that have piled up must not keep the others waiting
        finally:
            for task in filter(None, (keeping, replaying)):
                task.cancel()
            self._follow(set())

    def table_changed(self, change: Change) -> None:
        """One who is dealt in by others is taken to that table."""
        person = self._visitor.person
        table = change.arbiter.view(person)
        seated = any(
            isinstance(it, events.Began)
            or (isinstance(it, events.Sat) and it.seat == table.seat and table.game)
            for it in change.events
        )
        if seated and change.entry.person != person and table.options.timer is not Timer.SLOW:
            self._send(table=table.id)
        elif self._shown and not self._shown.path:
            self.outdated.set()

    async def _answer(self, id: str, work: Awaitable[str]) -> None:
        try:
            self._connection.send(Answer(id, text=await work))
        except Refusal as refusal:
            self._refuse(id, refusal)
        except StoreError:
            self._refuse(id, Refusal("not_saved"))

    async def _browse(self, id: str, path: str) -> str:
        await self._show(self._asking(id), path)
        return ""

    async def _replay(self, ask: Ask) -> str:
        return await self._home.replay(self._asking(ask.id), ask.text)

    async def _act(self, act: Act) -> str:
        visitor = self._asking(act.id)
        if (done := self._visits.done.get(visitor.id)) is None:
            try:
                done = self._visits.done[visitor.id] = await self._home.act(visitor, act.action, act.typed)
            except Refusal:
                self.outdated.set()  # most often, the page was behind
                raise
        if done.table or done.in_chat:
            self._send(table=done.table, in_chat=done.in_chat)
        elif self._shown:
            await self._show_or_leave(self._visitor, self._shown.path if done.page is None else done.page)
        return done.text

    def _asking(self, id: str) -> Visitor:
        self._take_turn("too_fast")
        return changed(self._visitor, id=f"page {self._visitor.person} {id}")

    def _take_turn(self, refusal: str) -> None:
        if not self._visitor.person:
            self._connection.charge(_COST - 1)
        elif not self._visits.limit.take(self._visitor.person, self._visits.host.now()):
            raise Refusal(refusal)

    async def _keep_current(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST):
                    await self.outdated.wait()
            async with self._visits.spacing:
                await asyncio.sleep(_SPACING)
            self.outdated.clear()
            try:
                await self._show(self._visitor, None)
            except StoreError:
                pass
            except Refusal as refusal:
                if refusal.code not in _PASSING:
                    await self._leave_page(refusal)
            await asyncio.sleep(_GAP)

    async def _show_or_leave(self, visitor: Visitor, path: str) -> None:
        try:
            await self._show(visitor, path)
        except Refusal as refusal:
            await self._leave_page(refusal)

    async def _leave_page(self, why: Refusal) -> None:
        """For one who may no longer see it."""
        try:
            await self._show(self._visitor, "", str(self._visitor.words.refusal(why)))
        except (Refusal, StoreError):
            self._connection.close(why)

    async def _show(self, visitor: Visitor, path: str | None, text: str = "") -> None:
        """With no path, the present page, and only if it has changed."""
        async with self._drawing:
            page = await self._home.page(
                visitor, self._shown.path if path is None and self._shown else path or ""
            )
            if not self._connection.closed:
                self._follow({visitor.person, page.follows} - {""})
            if (page := replace(page, follows="")) != self._shown or path is not None:
                self._shown = page
                self._send(page, text=text)

    def _follow(self, topics: set[str]) -> None:
        following = self._visits.following
        for topic in self._topics - topics:
            following[topic].discard(self)
            if not following[topic]:
                del following[topic]
        for topic in topics:
            following[topic].add(self)
        self._topics = topics

    def _send(self, page: Page | None = None, table: str = "", text: str = "", in_chat: bool = False) -> None:
        self._connection.send(AtHome(page, table, text, in_chat, self._connection.site.silence))

    def _refuse(self, id: str, refusal: Refusal) -> None:
        self._connection.send(
            Refused(id, refusal.code, refusal.facts, str(self._visitor.words.refusal(refusal)))
        )
