"""Tells every chat that follows a table what has changed at it."""

import asyncio
import contextlib
import itertools
from collections import deque
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from telegram_front.buttons.actions import Replay
from telegram_front.notify.boards import Boards
from telegram_front.notify.chats import Chats
from telegram_front.notify.checkpoints import Checkpoints
from telegram_front.notify.following import Following
from telegram_front.notify.news import News
from telegram_front.notify.own_summary import OwnSummary
from telegram_front.notify.panels import Panels
from telegram_front.notify.ratings import rating_changes
from telegram_front.render.broadcast import tally_text
from telegram_front.render.ending import ballot, game_summary, round_summary
from telegram_front.render.words import ChatWords, paragraphs
from telegram_front.transport import Content, Place, Placement, Urgency
from telegram_front.transport.places import place_of
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.store.database import StoreError
from tichu_core.table import events as told
from tichu_core.table.source import Kind
from tichu_core.table.state import Closing, Status
from tichu_core.table.view import TableView

_AT_ONCE = 64  # tables that a restart catches up with before it slows to what the outbox can send
_CATCH_UP_PAUSE = 0.25
_BEGUN_AT_ONCE = (Kind.NIGHT, Kind.MATCH, Kind.QUEUE, Kind.DAILY)  # whose first lobby is only being filled
_LEAVES_VOTES = told.Played | told.Passed | told.TrickWon | told.WentOut | told.Wished | told.Called


class Notifier:
    def __init__(self, chats: Chats) -> None:
        self._chats, self._news = chats, News()
        self.panels = Panels(chats, self._news)
        self.boards = Boards(chats, self._news, self.panels.uses_chats)
        self.following = Following(chats, self.boards)
        self.checkpoints = Checkpoints(chats, self._is_shown)
        self._muted: set[str] = set()

    @contextlib.contextmanager
    def muted(self, table: str) -> Iterator[None]:
        """Keeps steps that only lead up to something from flickering past."""
        self._muted.add(table)
        try:
            yield
        finally:
            self._muted.discard(table)

    def notify(self, change: Change) -> None:
        arbiter, events = change.arbiter, change.events
        if arbiter.id in self._muted and not any(isinstance(event, told.Began) for event in events):
            return
        table = arbiter.view(None)
        if table.status is Status.LOBBY and table.kind in _BEGUN_AT_ONCE and not table.games:
            return
        self._news.note(table.id, table.decision, events)
        self.checkpoints.mark_dirty(table.id)
        placement = Placement.IN_PLACE
        for event in events:
            match event:
                case told.RoundOver() | told.Closed() if table.kind is Kind.PRACTICE:
                    pass
                case told.RoundOver():
                    self._summarise(arbiter)
                    placement = Placement.ANEW
                case told.CameBack() if _is_won(table):
                    self._summarise(arbiter)
                    placement = Placement.ANEW
                case told.Left(removed=removed):
                    for leaver in change.unseated:
                        self.panels.dismiss(arbiter, leaver, removed)
                        self._ballot(arbiter, leaver, Placement.IN_PLACE)
                case told.Filled() | told.Ended():
                    placement = Placement.ANEW
                case told.Closed(Closing.EXPIRED | Closing.OPERATOR) if not _is_won(table):
                    placement = Placement.ANEW
        self.panels.follow(change)
        voting = table.votes or not all(isinstance(event, _LEAVES_VOTES) for event in events)
        for seat, person in arbiter.people.items() if voting else ():
            if not (table.votes and (person, table.id) in self.panels.resting):
                proposed = any(it.id == table.seq and seat not in it.yes for it in table.votes)
                self._ballot(arbiter, person, Placement.RING if proposed else Placement.IN_PLACE)
        for person in change.turned_away:
            self.panels.tell_asker(arbiter, person)
        self.boards.follow(arbiter, placement)
        self.following.follow(change)

    async def catch_up(self, stale: list[str]) -> None:
        """Redraws these tables. One that the store cannot read is tried again after the others."""
        queue, count = deque(stale), itertools.count()
        while queue:
            await asyncio.sleep(0 if next(count) < _AT_ONCE else _CATCH_UP_PAUSE)
            id = queue.popleft()
            try:
                arbiter = await self._chats.host.table(id)
            except StoreError:
                queue.append(id)
                continue
            self.checkpoints.mark_dirty(id)
            if arbiter:
                for person in arbiter.people.values():
                    self.panels.catch_up(arbiter, person)
                    self._ballot(arbiter, person, Placement.IN_PLACE)
                self.boards.follow(arbiter)

    def _is_shown(self, arbiter: Arbiter) -> bool:
        """Whether every chat that follows the table shows it as it stands."""
        resting = any((person, arbiter.id) in self.panels.resting for person in arbiter.people.values())
        places = [*_players(arbiter), *self.boards.audience(arbiter)]
        return not resting and all(map(self._chats.outbox.is_idle, places))

    def _summarise(self, arbiter: Arbiter) -> None:
        table = arbiter.view(None)
        replay = self._chats.links.replay(table.id, table.games, len(table.game.sheet) if table.game else 1)
        views = {place: (table, urgency) for place, urgency in self.boards.audience(arbiter).items()}
        views |= {
            place: (arbiter.view(person), Urgency.WAITING)
            for place, person in _players(arbiter).items()
            if _is_won(arbiter.view(person)) or (person, table.id) not in self.panels.resting
        }
        for place, (seen, urgency) in views.items():
            # One key a table: after an outage, a chat gets the last round's summary and no flood.
            key, draw = f"round {table.id}", partial(self._round_summary, arbiter, seen, replay)
            if seen.seat is None:
                self._chats.announce(place, key, draw, urgency)
            else:
                OwnSummary(self._chats, place, draw, arbiter, arbiter.people[seen.seat]).send(key, urgency)
            if _is_won(seen) and seen.kind is not Kind.DAILY:
                self._chats.announce(place, f"game {table.id}", partial(self._game_summary, seen), urgency)

    async def _game_summary(self, table: TableView, words: ChatWords) -> Content:
        summary = await game_summary(table, words)
        added = await rating_changes(self._chats.host.store, table, words)
        return replace(summary, text=paragraphs(summary.text, added))

    async def _round_summary(
        self, arbiter: Arbiter, table: TableView, replay: Replay, words: ChatWords
    ) -> Content:
        broadcast = self._chats.host.audience.broadcast(words.plain, arbiter) if table.seat is None else None
        return await round_summary(table, replay, tally_text(broadcast), words)

    def _ballot(self, arbiter: Arbiter, person: str, placement: Placement) -> None:
        def draw(words: ChatWords, arbiter: Arbiter) -> Content | None:
            return ballot(words, arbiter.view(person))

        if place := place_of(person):
            self._chats.redraw(place, f"vote {arbiter.id}", arbiter.id, draw, Urgency.WAITING, placement)


def _players(arbiter: Arbiter) -> dict[Place, str]:
    return {place: person for person in arbiter.people.values() if (place := place_of(person))}


def _is_won(table: TableView) -> bool:
    return table.game is not None and table.game.winner is not None
