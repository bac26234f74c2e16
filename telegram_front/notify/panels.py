"""Keeps each player's one panel for each table up to date, and decides when their phone rings."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from telegram_front.buttons.actions import Gifting, Main, Screen
from telegram_front.notify.chats import Chats
from telegram_front.notify.news import News
from telegram_front.render.ending import ending, farewell
from telegram_front.render.lobby import private_lobby
from telegram_front.render.menu import title
from telegram_front.render.panel import panel
from telegram_front.render.scene import deadline_line
from telegram_front.render.words import ChatWords, lines
from telegram_front.transport import Content, Place, Placement, Quiet, Urgency
from telegram_front.transport.places import place_of
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.present import is_asked
from tichu_core.rules.cards import Cards
from tichu_core.rules.choices import Give, Play
from tichu_core.table import events as told
from tichu_core.table.ahead import decided
from tichu_core.table.source import Kind
from tichu_core.table.state import Closing, Status
from tichu_core.table.view import TableView

ATTENTIVE = 45.0  # seconds after a tap in which a player is taken to be looking
NUDGE = 25.0  # seconds of a turn without a tap, after which the phone rings
LONE_NUDGE = 180.0  # where nobody else is kept waiting
_REMEMBERED = 16384  # panels; one that is forgotten opens on its main screen


@dataclass(slots=True)
class _Panel:
    screen: Screen = Main()  # noqa: RUF009 (it is frozen)
    draft: Gifting | None = None  # the exchange so far, which a look at another screen does not undo
    hand: Cards = 0  # the screen lasts as long as this does
    note: str = ""
    readings: tuple[Play, ...] = ()  # of a typed move, offered beside the note
    seen: float = float("-inf")
    asked: int | None = None  # the decision that the player has been prompted for
    drawn: int | None = None  # the decision that the panel last showed
    ticket_key: object = None  # of the ticket that it last held
    moment: int | None = None  # of the round, when the resting panel last heard of it
    renewed: int = 0  # the table's `seq` when its ticket was last worth a message by itself
    behind: bool = False  # the table has moved on while it rested
    nudge: asyncio.Task[None] | None = None


class Panels:
    def __init__(self, chats: Chats, news: News) -> None:
        self._chats, self._news, self._host = chats, news, chats.host
        self._panels: LRUCache[tuple[str, str], _Panel] = LRUCache(_REMEMBERED)
        self.resting: set[tuple[str, str]] = set()
        """Each person and table whose page is in view."""
        self._forgetting: set[str] = set()

    @contextlib.contextmanager
    def forgetting(self, person: str) -> Iterator[None]:
        """Meanwhile, the panel of a table that this person leaves just goes."""
        self._forgetting.add(person)
        try:
            yield
        finally:
            self._forgetting.discard(person)

    def follow(self, change: Change) -> None:
        arbiter = change.arbiter
        resting = []
        for person in arbiter.people.values():
            if (person, arbiter.id) not in self.resting:
                self._follow(change, person)
            elif (status := arbiter.view(person).status) is Status.PLAYING:
                resting.append(person)
            elif status is not Status.LOBBY:
                self._follow(change, person)
        if resting:
            self._renew_tickets(arbiter, resting)

    def _follow(self, change: Change, person: str) -> None:
        if (place := place_of(person)) is None:
            return
        table = change.arbiter.view(person)
        state, own = self._panel(person, table.id), change.entry.person == person
        if own:
            state.seen = self._host.now()
        if told.Posed() in change.events:
            state.screen, state.draft, state.note = Main(), None, ""
        placement = max((_placement(event, table) for event in change.events), default=Placement.IN_PLACE)
        seated = any(isinstance(it, told.Sat) and it.seat == table.seat for it in change.events)
        if not own and (seated or told.Filled() in change.events):
            placement = Placement.RING
        if not _must_act(table):
            state.asked = None
            self._cancel_nudge(state)
        elif state.asked != table.decision:
            placement = max(placement, self._prompt(place, person, table, state))
        if placement is Placement.RING:
            state.screen = Main() if table.decision != state.drawn else state.screen
            self._cancel_nudge(state)
        self._redraw(person, table, placement, Urgency.REPLY if own else _urgency(table))
        if table.closed:
            del self._panels[person, table.id]

    def _renew_tickets(self, arbiter: Arbiter, resting: list[str]) -> None:
        """Of resting panels. One current ticket is enough, so with no other the chats take turns."""
        key, moment = self._chats.tickets.key(arbiter), self._chats.tickets.moment(arbiter)
        on_turn = resting[moment % len(resting)] if len(resting) == len(arbiter.people) > 1 else None
        for person in resting:
            state = self._panel(person, arbiter.id)
            new, state.moment = moment != state.moment, moment
            if state.ticket_key != key:
                urgency = Urgency.WATCHER
            elif new and person == on_turn:
                urgency, state.renewed = Urgency.SPARE, arbiter.seq
            else:
                state.behind = True
                continue
            if place := place_of(person):
                self._chats.redraw(place, _key(arbiter.id), arbiter.id, partial(self._draw, person), urgency)

    def catch_up(self, arbiter: Arbiter, person: str) -> None:
        """After a restart or a rest. Nobody is rung at once, since they may well be looking."""
        table = arbiter.view(person)
        if (place := place_of(person)) and (person, table.id) not in self.resting:
            state = self._panel(person, table.id)
            state.seen = self._host.now()
            if _must_act(table) and state.asked is None:
                self._prompt(place, person, table, state)
            self._redraw(person, table, Placement.IN_PLACE, _urgency(table))

    def rest(self, person: str, table: str, resting: bool) -> None:
        """A panel costs no message while its player looks at the page, and catches up when they stop."""
        if resting:
            self.resting.add((person, table))
            self._cancel_nudge(state := self._panel(person, table))
            state.asked = None
        elif (person, table) in self.resting:
            self.resting.remove((person, table))
            self._host.spawn(self._wake(person, table))

    def uses_chats(self, arbiter: Arbiter) -> bool:
        """Whether anyone at the table may be playing on buttons."""
        people = arbiter.people.values()
        return not people or any((person, arbiter.id) not in self.resting for person in people)

    async def _wake(self, person: str, table: str) -> None:
        if (arbiter := await self._host.table(table)) and person in arbiter.people.values():
            if (state := self._panel(person, table)).behind:
                state.behind, state.renewed = False, arbiter.seq
            self.catch_up(arbiter, person)

    def show(self, arbiter: Arbiter, person: str, screen: Screen | None = None) -> None:
        """In answer to a tap."""
        table, state = arbiter.view(person), self._panel(person, arbiter.id)
        if screen is not None:
            self.screen(table, person)
            state.screen = screen
            state.draft = screen if isinstance(screen, Gifting) else state.draft
        self._redraw(person, table, Placement.IN_PLACE, Urgency.REPLY)

    def send(self, arbiter: Arbiter, person: str, note: str = "") -> None:
        """At the foot of the chat, in answer to a message. The note stays until the player does more."""
        table, state = arbiter.view(person), self._panel(person, arbiter.id)
        self.screen(table, person)
        self.resting.discard((person, arbiter.id))
        state.seen, state.note, state.readings = self._host.now(), note, ()
        self._redraw(person, table, Placement.ANEW, Urgency.REPLY)

    def annotate(self, arbiter: Arbiter, person: str, note: str) -> None:
        """In answer to a tap. The note stays until the player does more."""
        self.screen(arbiter.view(person), person)
        self._panel(person, arbiter.id).note = note
        self.show(arbiter, person)

    def offer(self, arbiter: Arbiter, person: str, note: str, readings: Sequence[Play | Give]) -> None:
        """Asks which of these a typed move meant."""
        gifts = [Gifting(it.cards) for it in readings if isinstance(it, Give)]
        self.show(arbiter, person, gifts[0] if gifts else Main())
        self.send(arbiter, person, note)
        self._panel(person, arbiter.id).readings = tuple(it for it in readings if isinstance(it, Play))

    def touch(self, arbiter: Arbiter, person: str, place: Place, message: int) -> None:
        """Notes a tap on a panel. One that was doubled by a lost answer is cleared away."""
        state = self._panel(person, arbiter.id)
        self.resting.discard((person, arbiter.id))
        state.seen, state.note = self._host.now(), ""
        self._cancel_nudge(state)
        self._chats.scrolled.pop(place, None)
        live = self._chats.outbox.live_message(place, _key(arbiter.id))
        if live not in (None, message):
            self._chats.outbox.remove(place, message)
            if live is not None and live < message:
                self.send(arbiter, person)

    def screen(self, table: TableView, person: str) -> Screen:
        state = self._panel(person, table.id)
        if state.hand != _hand(table):
            state.screen, state.draft, state.note, state.hand = Main(), None, "", _hand(table)
        return state.draft if state.draft and state.screen == Main() else state.screen

    def decision_shown(self, table: TableView, person: str) -> int:
        drawn = self._panel(person, table.id).drawn
        return table.decision if drawn is None else drawn

    def dismiss(self, arbiter: Arbiter, person: str, removed: bool) -> None:
        """For one who no longer has a seat."""
        if (place := place_of(person)) is None:
            return
        self._cancel_nudge(self._panels.pop((person, arbiter.id), _Panel()))
        if person in self._forgetting:
            self._chats.redraw(place, _key(arbiter.id), arbiter.id, lambda *_: None, Urgency.REPLY, last=True)
            return

        def draw(words: ChatWords, arbiter: Arbiter) -> Content:
            way_back = "" if removed else self._chats.links.personal(arbiter.id, person)
            return farewell(words, arbiter.view(None), way_back)

        placement = Placement.RING if removed else Placement.ANEW
        self._chats.redraw(place, _key(arbiter.id), arbiter.id, draw, Urgency.REPLY, placement, last=True)

    def tell_asker(self, arbiter: Arbiter, person: str) -> None:
        """For a newcomer who waits for a yes, or has not got one. A panel would take this message's place."""
        if place := place_of(person):
            waiting = person in arbiter.askers

            def draw(words: ChatWords, arbiter: Arbiter) -> Content:
                line = words.line("lobby.asked" if waiting else "lobby.turned_away")
                return Content(lines(title(words, arbiter.view(None)), line))

            placement = Placement.ANEW if waiting else Placement.RING
            self._chats.redraw(
                place, _key(arbiter.id), arbiter.id, draw, Urgency.REPLY, placement, not waiting
            )

    def _panel(self, person: str, table: str) -> _Panel:
        try:
            return self._panels[person, table]
        except KeyError:
            return self._panels.setdefault((person, table), _Panel())

    def _prompt(self, place: Place, person: str, table: TableView, state: _Panel) -> Placement:
        """How a new turn reaches its player."""
        state.asked = table.decision
        self._cancel_nudge(state)
        alone = table.alone
        if not alone and self._host.now() - state.seen > ATTENTIVE:
            return Placement.RING
        if not table.practice:
            state.nudge = self._host.spawn(self._nudge(person, table.id, LONE_NUDGE if alone else NUDGE))
        return Placement.ANEW if place in self._chats.scrolled else Placement.IN_PLACE

    async def _nudge(self, person: str, table: str, after: float) -> None:
        await asyncio.sleep(after)
        if (arbiter := await self._host.table(table)) and _must_act(seen := arbiter.view(person)):
            self._redraw(person, seen, Placement.RING, Urgency.TURN)

    def _cancel_nudge(self, state: _Panel) -> None:
        if state.nudge:
            state.nudge.cancel()
            state.nudge = None

    def _redraw(self, person: str, table: TableView, placement: Placement, urgency: Urgency) -> None:
        place = place_of(person)
        assert place is not None
        if placement is not Placement.IN_PLACE:
            self._chats.scrolled.pop(place, None)
        draw, last = partial(self._draw, person), table.closed is not None
        self._chats.redraw(
            place, _key(table.id), table.id, draw, min(urgency, _urgency(table)), placement, last
        )

    def _draw(self, person: str, words: ChatWords, arbiter: Arbiter) -> Content | None:
        table = arbiter.view(person)
        if table.seat is None:
            return None
        if table.status in (Status.OVER, Status.CLOSED):
            return ending(words, table)
        screen, state = self.screen(table, person), self._panel(person, table.id)
        invitations = self._chats.invitations(arbiter)
        state.drawn = table.decision
        if table.status is Status.LOBBY:
            return private_lobby(words, table, screen, invitations)
        state.ticket_key, news = self._chats.tickets.key(arbiter), self._news.fresh(table.id, table.decision)
        link = self._chats.tickets.link(arbiter, person)
        ticket = Quiet(link, (state.ticket_key, state.renewed)) if link else None
        note = lines(deadline_line(words, table, self._host.wall()), state.note)
        return panel(
            words, table, screen, news, invitations, note, ticket, state.readings if state.note else ()
        )


def _key(table: str) -> str:
    return f"panel {table}"


def _hand(table: TableView) -> Cards:
    return table.game.hand if table.game else 0


def _must_act(table: TableView) -> bool:
    game = table.game
    passing = game is not None and table.auto_pass and game.can_pass and not game.plays
    return is_asked(table) and not passing and not (game and decided(table.ahead, game))


def _urgency(table: TableView) -> Urgency:
    if table.stood_in:
        return Urgency.WATCHER
    return Urgency.TURN if _must_act(table) or (table.game and table.game.bombs) else Urgency.WAITING


def _placement(event: told.Event, table: TableView) -> Placement:
    if table.practice:
        return Placement.IN_PLACE
    match event:
        case told.Reminded(seat) | told.StoodIn(seat) if seat == table.seat:
            return Placement.RING
        case told.Closed() if table.kind is Kind.DAILY:
            return Placement.IN_PLACE  # or it would be a reminder that nobody has asked for
        case told.Closed(Closing.EXPIRED | Closing.OPERATOR) if not table.game or table.game.winner is None:
            return Placement.RING
        case told.WentQuiet() | told.CameBack() | told.PauseRanOut():
            return Placement.RING
        case told.Ended():
            return Placement.ANEW
        case told.RoundOver():
            return Placement.ANEW  # below the summary
        case told.Closed(Closing.AGREED) if not table.game or table.game.winner is None:
            return Placement.ANEW
    return Placement.IN_PLACE
