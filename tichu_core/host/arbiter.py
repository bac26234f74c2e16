"""Runs one table: referees each command, saves its effect, and only then tells anyone."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from tichu_core.coach.hints import Hint
from tichu_core.host.entries import Supplier, entry_for
from tichu_core.host.thinking import Thinker
from tichu_core.host.views import Views
from tichu_core.players.levels import NETWORK
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import Take
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.store import steps
from tichu_core.store.database import StoreError
from tichu_core.store.store import Store
from tichu_core.store.tables import Logged
from tichu_core.table import commands as do
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Entry, Order, Request
from tichu_core.table.events import Event
from tichu_core.table.pace import (
    DAY,
    ComputerTurn,
    Conditions,
    Outage,
    TimeOut,
    automatic_view,
    computer_turn,
    next_due,
)
from tichu_core.table.permissions import may_move_seat
from tichu_core.table.source import Source
from tichu_core.table.state import Table
from tichu_core.table.step import step
from tichu_core.table.view import TableView

KEPT_CLOSED = DAY  # so that a front which was down can still tell people that the table has closed
_RETRY = 2.0  # seconds until the table tries again what could not be saved
_OVERTIME = 0.5  # seconds for which a search may go on after its move is due
_EARLY = 0.002  # seconds by which the loop may call a timer before its time
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    """One saved step. `entry` can hold hidden cards: only `events` and views may be shown."""

    arbiter: "Arbiter"
    entry: Entry
    events: list[Event]
    unseated: tuple[str, ...] = ()  # the people who lost their seats in it
    turned_away: tuple[str, ...] = ()  # and those whose wait for a seat ended without one


class ArbiterHost(Supplier, Protocol):
    """What an arbiter needs of the process that runs it."""

    store: Store
    role: str
    thinker: Thinker
    outages: tuple[Outage, ...]
    issues_tickets: bool
    revealed: set[str]

    def is_watched(self, id: str) -> bool: ...
    def pace_of(self, id: str) -> float: ...
    def refuse_banned(self, person: str | None) -> None: ...
    def tell(self, change: Change) -> None: ...
    def wake_at(self, id: str, at: float | None) -> None: ...
    def spawn(self, work: Coroutine[Any, Any, Any], *, essential: bool = False) -> asyncio.Task[Any]: ...
    async def discard(self, arbiter: "Arbiter") -> None: ...


class Arbiter:
    def __init__(self, host: ArbiterHost, table: Table) -> None:
        self.id = table.id
        self._table = table
        self._host = host
        self._lock = asyncio.Lock()
        self._luck = host.chance.random()
        self._unsaved = False  # a save has failed since the present turn's time began
        self._held = False
        self._retired = False
        self._views = Views()
        self._turn: ComputerTurn | None = None
        self._thinking: asyncio.Task[None] | None = None

    @property
    def home(self) -> str:
        return self._table.home

    @property
    def people(self) -> Mapping[Seat, str]:
        return self._table.persons

    @property
    def code(self) -> str:
        return self._table.code

    @property
    def source(self) -> Source:
        return self._table.source

    @property
    def club(self) -> str:
        return self._table.club

    @property
    def still_for(self) -> float:
        """The seconds since a person last did anything."""
        return self._host.now() - self._table.touched

    @property
    def askers(self) -> list[str]:
        """The newcomers who are waiting for a yes."""
        return [it.person for it in self._table.votes if it.person]

    @property
    def seq(self) -> int:
        return self._table.seq

    @property
    def closed(self) -> bool:
        return self._table.closed is not None

    @property
    def hidden(self) -> bool:
        """Whether others have yet to play its deals."""
        deals = self._table.terms.deals
        return deals is not None and bool(deals.hidden_by) and deals.hidden_by not in self._host.revealed

    @property
    def packed_rounds(self) -> tuple[bytes, ...]:
        """`rounds` as they are stored, which is cheap to compare."""
        return () if self.hidden else self._table.archive

    def reached_through(self, front: str) -> set[str]:
        """The seated people whom this front can reach, as far as the table knows."""
        return {it.person for it in self._table.people.values() if it.person and front in it.fronts}

    def may_move_seat(self, by: str | None, seat: Seat) -> bool:
        """Whether this person, or for None the host, may give a seat to a new device now."""
        return may_move_seat(self._table, by, seat)

    def is_barred(self, person: str) -> bool:
        return person in self._table.barred

    def export(self) -> Table:
        """The whole table with every hand, to seal for a failover or in a ticket. Never shown."""
        return self._table

    def view(self, person: str | None) -> TableView:
        return self._views.of(self._table, self.hidden, person, self._host.now(), self._conditions)

    def rounds(self) -> list[RoundRecord]:
        """The finished rounds of the present or the last game, if they are public."""
        return [] if self.hidden else self._table.rounds()

    async def hint(self, person: str) -> Hint:
        """The person's round then no longer counts among their points lost. Raises `Refusal`."""
        table = self.view(person)
        if table.seat is None or not table.hints:
            raise Refusal("no_hints")
        if table.game is None:
            raise Refusal("not_begun")
        if table.practice:
            return await self._host.thinker.practice_hint(table.game, table.practice)
        hint = await self._host.thinker.hint(table.game)
        if hint.choice is not None:
            await self.submit(person, do.Hinted())
        return hint

    def holder_of(self, token: bytes) -> str | None:
        """The seated person whom this secret was admitted for."""
        hashed = token_hash(token)
        for sitter in self._table.people.values():
            if any(hmac.compare_digest(hashed, known) for known in sitter.tokens):
                return sitter.person
        return None

    async def submit(self, person: str, request: Request, id: str = "", front: str = "") -> list[Event]:
        """Carries out a person's request, once for each `id`. Raises `Refusal`."""
        if isinstance(request, do.Sit):
            self._host.refuse_banned(person)
        return await self._execute(request, person, id, front)

    async def order(self, command: Request | Order) -> list[Event]:
        """Carries out a command on the host's own authority. Raises `Refusal`."""
        if isinstance(command, do.Place):
            self._host.refuse_banned(command.person)
        return await self._execute(command, None, "", "")

    def hold(self, held: bool) -> None:
        """Stops or restarts whatever the table does by itself. This is not saved."""
        self._held = held
        self.schedule()

    def retire(self) -> None:
        """Stops this arbiter for good, because its table has been replaced or removed."""
        self.hold(True)
        self._retired = True

    @asynccontextmanager
    async def replaced(self) -> AsyncIterator[None]:
        """Takes no command while the block saves its successor, and retires only if that succeeds."""
        async with self._lock:
            yield
            self.retire()

    def schedule(self) -> None:
        """Starts the computers' thinking and the timer that the table's present state needs."""
        if self._retired:
            return
        conditions = self._conditions()
        turn = None if self._held else computer_turn(self._table, conditions.pace, conditions.watched)
        if turn != self._turn:
            if self._thinking:
                self._thinking.cancel()
            self._turn = turn
            self._thinking = (
                None if turn is None else self._host.spawn(self._guarded(partial(self._think, turn)))
            )
        self._host.wake_at(self.id, None if self._held else self._next_wake(self._table))

    async def wake(self) -> None:
        """Does what has come due."""
        await self._guarded(self._do_due)

    def wake_time(self, table: Table) -> float:
        """When a host that has just started must load the table."""
        return table.since if computer_turn(table, 1) else self._next_wake(table)

    def _next_wake(self, table: Table) -> float:
        due = next_due(table, self._conditions())
        return max(table.touched, table.since) + KEPT_CLOSED if due is None else due.at

    def _conditions(self) -> Conditions:
        host = self._host
        watched = bool(self.club) or host.is_watched(self.id)
        tickets = host.issues_tickets and self._table.terms.portable
        return Conditions(
            host.now(), host.pace_of(self.id), host.outages, self._luck, watched, tickets, self.hidden
        )

    async def _execute(
        self, command: Request | Order, person: str | None, id: str, front: str
    ) -> list[Event]:
        async with self._lock:
            return await self._step(command, person, id, front)

    async def _step(
        self, command: Request | Order, person: str | None, id: str = "", front: str = ""
    ) -> list[Event]:
        host = self._host
        if self._retired:
            raise Refusal("table_closed")
        entry = await entry_for(host, self._table, command, person, id, front)
        table, events = step(self._table, entry)
        if table is not self._table:
            change = Change(self, entry, events, *_gone(self._table, table))
            await _await_uninterrupted(host.spawn(self._commit(table, change), essential=True))
        return events

    async def _commit(self, table: Table, change: Change) -> Refusal | None:
        """Runs as a task of its own, so a refusal is returned: raised, it would be logged as a fault."""
        before, host = self._table, self._host
        due, logged, wall = self.wake_time(table), Logged(change.entry, change.events), host.wall()
        if self._retired:
            return Refusal("table_closed")
        try:
            await host.store.write(lambda sql: steps.save(sql, host.role, before, table, due, logged, wall))
        except StoreError as error:
            _log.error("A move at table %s was refused. %s", table.code, error)
            self._unsaved = True
            refusal = Refusal("not_saved")
            refusal.__cause__ = error
            return refusal
        if table.since != before.since:
            self._unsaved = False
        if table.decision != before.decision:
            self._luck = host.chance.random()
        self._table = table
        self.schedule()
        host.tell(change)
        return None

    async def _think(self, turn: ComputerTurn) -> None:
        """Thinks at once but moves at a set time, so that the wait says nothing about the hand."""
        host = self._host
        move = turn.otherwise.what if turn.otherwise else None
        at = turn.otherwise.at if turn.otherwise else turn.at
        for seen in turn.views:
            plain = seen.seat in self._table.people or self._table.terms.repeatable
            level = NETWORK if plain else self._table.options.level
            seconds = turn.at + _OVERTIME - host.now() if host.pace_of(self.id) else None  # 0 keeps no time
            choice = await host.thinker.decide(level, seen, host.chance.getrandbits(63), seconds)
            if choice not in (None, Take()) and seen.seat is not None:
                move, at = do.Act(seen.seat, turn.decision, choice), turn.at
                break
        if isinstance(move, do.Act):
            await asyncio.sleep(at - host.now())
            async with self._lock:
                self._thinking = self._turn = None  # the move that follows must not cancel this task
                await self._step(move, None)

    async def _do_due(self) -> None:
        host = self._host
        async with self._lock:
            table, due = self._table, next_due(self._table, self._conditions())
            if self._held or self._next_wake(table) > host.now() + _EARLY:
                self.schedule()
            elif due is None:
                await host.discard(self)
            elif self._unsaved and isinstance(due.what, TimeOut | do.Remind | do.PauseQuiet):
                await self._step(do.Rewind(), None)  # nobody could have moved, so the time starts afresh
            elif isinstance(due.what, TimeOut):
                seat = due.what.seat
                choice = await host.thinker.decide(
                    NETWORK, automatic_view(table, seat), host.chance.getrandbits(63)
                )
                assert choice is not None
                await self._step(do.Act(seat, table.decision, choice, timed_out=True), None)
            else:
                await self._step(due.what, None)

    async def _guarded(self, work: Callable[[], Awaitable[None]]) -> None:
        """A failure of the table's automatic moves is logged, and this table alone tries again."""
        try:
            await work()
        except Exception as error:
            unsaved = isinstance(error, StoreError) or isinstance(error.__cause__, StoreError)
            if not unsaved:
                _log.exception("Table %s failed to move on.", self._table.code)
            self._turn = None
            self._host.wake_at(self.id, self._host.now() + (_RETRY if unsaved else 10 * _RETRY))


def _gone(before: Table, after: Table) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who has lost their seat, and who has waited for one in vain."""
    if before.persons == after.persons and not before.votes:
        return (), ()
    seated = after.persons.values()
    kept = {"", *seated, *(it.person for it in after.votes)}
    unseated = tuple(it for it in before.persons.values() if it not in seated)
    return unseated, tuple(it.person for it in before.votes if it.person not in kept)


async def _await_uninterrupted(commit: asyncio.Task[Refusal | None]) -> None:
    """Defers every cancellation, or the next command would start from an outdated table."""
    cancelled = False
    while not commit.done():
        try:
            await asyncio.wait([commit])
        except asyncio.CancelledError:
            cancelled = True
    try:
        if refusal := commit.result():
            raise refusal
    finally:
        if cancelled:
            raise asyncio.CancelledError
