"""One table on the network: who is connected to it, what they are told, and who has gone away."""

import asyncio
import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from lan_node.protocol import codec, limits
from lan_node.protocol.frames import Audience, Standing, Welcome
from lan_node.server.connection import Connection
from lan_node.server.identity import FRONT
from lan_node.server.qr import qr_rows
from lan_node.server.session import Session
from lan_node.server.updates import Updates
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Reach, Request
from tichu_core.table.events import Event, Sat, SeatMoved
from tichu_core.table.view import TableView

GRACE = 2.0  # seconds in which a reloaded page is back before anyone is told that it was away
_RESPONSES_GAP = 0.5  # seconds over which spectators' cheers and predictions are sent as one
_NO_BACKUP = Standing("")


class Room:
    """A table that has no backup. It stays in `rooms` for as long as anyone is connected or expected."""

    epoch = 0

    def __init__(self, host: Host, arbiter: Arbiter, rooms: dict[str, "Room"]) -> None:
        self.arbiter = arbiter
        self.host = host
        self.seated: dict[str, Session] = {}
        self.watchers: list[Session] = []  # and newcomers who are waiting for a seat
        self.askers: set[Connection] = set()  # whose tickets wait for a yes
        self._rooms = rooms
        self._grace: dict[str, asyncio.Task[None]] = {}
        self._responses: asyncio.Task[None] | None = None
        rooms[arbiter.id] = self
        for person in sorted(arbiter.reached_through(FRONT)):
            self.expect(person)

    @property
    def sessions(self) -> list[Session]:
        return [*self.seated.values(), *self.watchers]

    async def join(self, session: Session) -> None:
        """Raises `Refusal`. `leave` must follow in any case."""
        person = session.person
        session.waiting = person in self.arbiter.askers
        if person is None or session.waiting:
            if len(self.watchers) >= limits.WATCHERS:
                raise Refusal("lan.refusal.crowded")
            if refusal := self._refusal(session, self.arbiter.view(None)):
                raise refusal
            self.watchers.append(session)
        else:
            self.host.refuse_banned(person)
            if old := self.seated.get(person):
                old.connection.close(Refusal("lan.refusal.replaced"))
                old.connection.site.set_in_view(person, self.arbiter.id, False)
            self.stop_expecting(person)
            self.seated[person] = session
        session.connection.send(self._welcome(session))
        self.send_updates()
        if person and not session.waiting:
            site = session.connection.site
            site.set_in_view(person, self.arbiter.id, session.in_view)
            if site.is_local or person in self.arbiter.reached_through(FRONT):
                with contextlib.suppress(Refusal):
                    await self.arbiter.order(Reach(person, FRONT, on=site.is_local))

    def leave(self, session: Session) -> None:
        if session in self.watchers:
            self.watchers.remove(session)
        elif session.person and self.seated.get(session.person) is session:
            del self.seated[session.person]
            session.connection.site.set_in_view(session.person, self.arbiter.id, False)
            self.expect(session.person)
            self.send_updates()
        self._close_if_empty()

    async def submit(self, person: str, request: Request, id: str, front: str = FRONT) -> None:
        await self.arbiter.submit(person, request, id, front)

    def follow(self, change: Change) -> None:
        for event in change.events:
            if isinstance(event, SeatMoved) and (old := self.seated.get(self.arbiter.people[event.seat])):
                old.connection.close(Refusal("lan.refusal.seat_moved"))
            elif isinstance(event, Sat):  # by a vote, perhaps after they had gone
                for person in sorted(
                    self.arbiter.reached_through(FRONT) - self.seated.keys() - self._grace.keys()
                ):
                    self.expect(person)
        self.send_updates(change.events)

    def send_updates(self, events: Sequence[Event] = ()) -> None:
        """Brings everyone up to date."""
        updates = Updates(self.arbiter, events, self.host.audience)
        table = self.arbiter.view(None)
        for session in self.sessions:
            # A newcomer who waits at a table with no spectators is shown it once, and not its play.
            shut_out = session.waiting and session.seq >= 0 and not table.options.watchers
            if self._prepare_update(session) and session.seq != self.arbiter.seq and not shut_out:
                updates.send(session)
            if not session.busy:
                self.evict_if_refused(session, table)

    def show_responses_soon(self) -> None:
        self._responses = self._responses or self.host.spawn(self._show_responses())

    def evict_if_refused(self, session: Session, table: TableView) -> None:
        """Closes the connection of a client that is no longer allowed here."""
        if (refusal := self._refusal(session, table)) or self.arbiter.closed:
            session.connection.close(refusal or Refusal("table_closed"))

    def kept(self, session: Session, offer: int) -> None:
        raise Refusal("lan.refusal.wrong_shape")  # nothing was offered

    def close(self) -> None:
        self._rooms.pop(self.arbiter.id, None)
        sessions, self.seated, self.watchers = self.sessions, {}, []
        for connection in (*self.askers, *(it.connection for it in sessions)):
            connection.close()
        for grace in self._grace.values():
            grace.cancel()

    def _welcome(self, session: Session) -> Welcome:
        return Welcome(
            self.arbiter.id, self.epoch, pace=self.host.pace, silence=session.connection.site.silence
        )

    def _prepare_update(self, session: Session) -> bool:
        """Sends what goes before an update, and says whether one may follow."""
        self._send_standing(session, _NO_BACKUP)
        return True

    def _send_standing(self, session: Session, standing: Standing) -> None:
        """`standing` has no link yet."""
        if session.standing != standing:
            session.standing, url = standing, session.connection.link(self.arbiter.code)
            session.connection.send(replace(standing, url=url, qr=qr_rows(url) if session.worded else ()))

    def _refusal(self, session: Session, table: TableView) -> Refusal | None:
        arbiter, person = self.arbiter, session.person
        if person is None:
            return None if table.options.watchers else Refusal("lan.refusal.no_watchers")
        seated = person in arbiter.people.values()
        if session.waiting:  # once seated, the client connects again as any player does
            return (
                None
                if person in arbiter.askers
                else Refusal(f"lan.refusal.{'seated' if seated else 'declined'}")
            )
        return None if seated else Refusal("barred" if arbiter.is_barred(person) else "lan.refusal.left")

    def expect(self, person: str) -> None:
        """Marks a person as away, unless they connect in a moment."""
        self._grace[person] = self.host.spawn(self._mark_away(person))

    def stop_expecting(self, person: str) -> None:
        if grace := self._grace.pop(person, None):
            grace.cancel()

    async def _mark_away(self, person: str) -> None:
        while True:
            await asyncio.sleep(GRACE)
            try:
                if person in self.arbiter.reached_through(FRONT):
                    await self.arbiter.order(Reach(person, FRONT, on=False))
            except Refusal as refusal:
                if refusal.code == "not_saved":
                    continue
            break
        del self._grace[person]
        self._close_if_empty()

    async def _show_responses(self) -> None:
        await asyncio.sleep(_RESPONSES_GAP)
        self._responses = None
        made: dict[str, bytes] = {}
        for connection in [it.connection for it in self.watchers if it.spectating]:
            words = connection.words
            if words.language not in made and (shown := self.host.audience.broadcast(words, self.arbiter)):
                made[words.language] = codec.encode(Audience(shown))
            if words.language in made:
                connection.send(made[words.language])

    def _close_if_empty(self) -> None:
        if not (self.seated or self.watchers or self._grace) and self._rooms.get(self.arbiter.id) is self:
            self.close()
