"""One live message for all of a group's tables, which is the night's while one is on.

A table that is alone keeps its own board.
"""

import asyncio
from collections.abc import Iterable
from functools import partial

from telegram_front.club.messages import Messages
from telegram_front.club.render import tables as render
from telegram_front.club.render.night import night as night_message
from telegram_front.notify.boards import Boards
from telegram_front.notify.chats import Chats
from telegram_front.notify.ratings import rating_changes
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Placement, Urgency
from telegram_front.transport.places import group_of
from tichu_core.club.night import Night
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.present.club.tables import free_seats
from tichu_core.store import clubs, events
from tichu_core.table import events as told
from tichu_core.table.source import AtNight
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

_KEY = "tables"
_ACTIVE = (Status.LOBBY, Status.PLAYING)


def night_key(it: Night) -> str:
    return f"night {it.id}"


class Overview:
    def __init__(self, chats: Chats, boards: Boards, messages: Messages) -> None:
        self._chats, self._boards, self._messages = chats, boards, messages
        self._active: dict[str, dict[str, Status]] = {}  # by home, the oldest table first
        self._shown: dict[str, object] = {}  # what the overview last had to say of each table
        self._free: dict[str, int] = {}

    async def load(self) -> None:
        listings = [it for it in await self._chats.host.tables() if group_of(it.home)]
        for it in sorted(listings, key=lambda it: (len(it.name), it.name, it.code)):
            if it.status in _ACTIVE:
                self._active.setdefault(it.home, {})[it.id] = it.status
        for it in listings:
            if it.status is not Status.LOBBY and self.has_many(it.home):
                self._boards.shared.add(it.id)
        nights = await self._chats.host.store.read(events.current, Night)  # Each is drawn once it is loaded.
        for home in filter(self.has_many, self._active.keys() - nights.keys()):
            self.redraw(home)

    def has_many(self, home: str) -> bool:
        return len(self._active.get(home, ())) > 1

    async def tables(self, home: str) -> list[Arbiter]:
        """The lobbies and the games in play."""
        found = [await self._chats.host.table(id) for id in list(self._active.get(home, ()))]
        return [it for it in found if it and it.view(None).status in _ACTIVE]

    def opened(self, home: str, ids: Iterable[str]) -> None:
        """Several that open together are given together, so that the first gets no board of its own."""
        if group_of(home) is None:
            return
        had_many = self.has_many(home)
        for id in ids:
            self._active.setdefault(home, {}).setdefault(id, Status.LOBBY)
        self._rearrange(home, had_many)

    def moved(self, old: str, new: str) -> None:
        if tables := self._active.pop(old, None):
            self._active.setdefault(new, {}).update(tables)

    def follow(self, change: Change) -> None:
        """To be called with each change, before the boards are."""
        arbiter, home = change.arbiter, change.arbiter.home
        if group_of(home) is None:
            return
        table, had_many = arbiter.view(None), self.has_many(home)
        active = self._active.setdefault(home, {})
        was = active.get(table.id)
        if table.status in _ACTIVE:
            active[table.id] = table.status
        else:
            active.pop(table.id, None)
        if was is Status.PLAYING and self._ends_tournament(arbiter):
            self._boards.shared.add(table.id)  # Its standings and its winner say all that the board would.
            if place := group_of(home):
                self._boards.redraw(place, table.id, Urgency.BOARD, Placement.IN_PLACE)
            self._rearrange(home, had_many)
            was = None
        if was is not active.get(table.id):
            self._rearrange(home, had_many)
        if not active:
            del self._active[home]
        self._announce(change, table, was)
        summary = render.summary(table)
        key = night_key(night) if (night := self._night_at(home)) else _KEY
        if self.has_many(home) and (
            self._shown.get(table.id) != summary or self._messages.is_buried(home, key)
        ):
            self.redraw(home)
        self._shown[table.id] = summary
        if table.status not in _ACTIVE:
            del self._shown[table.id]
            self._free.pop(table.id, None)
        if table.closed:
            asyncio.get_running_loop().call_soon(self._boards.shared.discard, table.id)

    def redraw(self, home: str, placement: Placement = Placement.IN_PLACE) -> None:
        urgency = Urgency.BOARD if placement is Placement.IN_PLACE else Urgency.REPLY
        if night := self._night_at(home):
            self.show_night(night, placement, urgency)
        else:
            self._messages.show(home, _KEY, partial(self._draw_unless_night, home), placement, urgency)

    def show_night(self, it: Night, placement: Placement, urgency: Urgency = Urgency.BOARD) -> None:
        self._messages.show(it.home, night_key(it), partial(self._draw_night, it), placement, urgency)
        if self.has_many(it.home):
            self._messages.remove(it.home, _KEY)

    async def draw(self, home: str, words: ChatWords) -> Content:
        tables = [it.view(None) for it in await self.tables(home)]
        return render.overview(words, tables, self._chats.links.bot())

    def announce_seat(self, arbiter: Arbiter) -> None:
        def draw(words: ChatWords) -> Content | None:
            night = self._night_at(arbiter.home) if isinstance(arbiter.source, AtNight) else None
            table = arbiter.view(None)
            return render.free_seat(words, table, night.id if night else "") if free_seats(table) else None

        self._messages.announce(arbiter.home, f"seat {arbiter.id}", draw, ring=True)

    def _night_at(self, home: str) -> Night | None:
        return self._chats.clubs.nights.states.get(home)

    async def _draw_unless_night(self, home: str, words: ChatWords) -> Content | None:
        return None if self._night_at(home) else await self.draw(home, words)

    async def _draw_night(self, it: Night, words: ChatWords) -> Content:
        options = await self._chats.host.store.read(clubs.default_options, it.club)
        tables = [each.view(None) for each in await self.tables(it.home)] if self.has_many(it.home) else []
        latest = self._night_at(it.home) or it
        unreachable = await self._chats.clubs.nights.unreachable(latest)
        return night_message(words, latest, options, unreachable, tables, self._chats.links.bot())

    def _ends_tournament(self, arbiter: Arbiter) -> bool:
        cup, game = self._chats.clubs.tournaments.of_table(arbiter), arbiter.view(None).game
        won = game is not None and game.winner is not None
        return won and cup is not None and cup.round >= cup.rounds and len(cup.undecided) == 1

    def _rearrange(self, home: str, had_many: bool) -> None:
        """Takes boards away or gives them back, as the number of tables asks."""
        place, many = group_of(home), self.has_many(home)
        assert place is not None
        for id, status in self._active.get(home, {}).items():
            shared = many and status is Status.PLAYING
            if shared != (id in self._boards.shared):
                (self._boards.shared.add if shared else self._boards.shared.discard)(id)
                self._boards.redraw(place, id, Urgency.BOARD, Placement.IN_PLACE)
        if many or (had_many and self._night_at(home)):
            self.redraw(home)
        elif had_many:
            self._messages.remove(home, _KEY)

    def _announce(self, change: Change, table: TableView, was: Status | None) -> None:
        arbiter = change.arbiter
        free = len(free_seats(table)) if table.status is Status.PLAYING else 0
        left = any(isinstance(it, told.Left) for it in change.events)
        before, self._free[table.id] = self._free.get(table.id, free - left), free
        if free > max(0, before) and not isinstance(arbiter.source, AtNight):  # A night tells of its own.
            if arbiter.id in self._boards.shared or table.locked:
                self.announce_seat(arbiter)
            elif place := group_of(arbiter.home):
                self._boards.redraw(place, table.id, Urgency.BOARD, Placement.RING)
        if (
            was is Status.PLAYING
            and table.status not in _ACTIVE
            and not table.deals  # Its tournament tells of it, when the round closes.
            and (table.closed or arbiter.id in self._boards.shared)
        ):
            draw = partial(self._ending, table, arbiter.id in self._boards.shared)
            self._messages.announce(arbiter.home, f"ending {table.id}", draw)

    async def _ending(self, table: TableView, shared: bool, words: ChatWords) -> Content | None:
        """A board tells of the end itself, and lacks only what a forfeit did to the ratings."""
        changes = await rating_changes(self._chats.host.store, table, words)
        return render.ending(words, table, changes) if shared else Content(changes) if changes else None
