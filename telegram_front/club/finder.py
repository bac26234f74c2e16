"""`/find`: the bot's one queue for a game with anyone."""

import secrets
from functools import partial

from msgspec.structs import replace

from tichu_core.club import queue as rules
from tichu_core.club import signups
from tichu_core.club.queue import Queue
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs
from tichu_core.table.options import Options, Timer
from tichu_core.table.source import FromQueue
from tichu_core.table.state import Status

from ..chats import Chats
from ..handlers.actor import Actor
from ..places import group_of
from ..render.words import ChatWords
from ..transport import Content, Placement, Urgency
from . import access, actions
from .messages import Messages
from .reconciler import Reconciler
from .render import finder as render
from .seats import QUEUE, Seats, free_seats, new_id

INVITATION = "club-find-"  # begins the payload of the link by which a friend makes a pair
HOME = "queue"  # of the tables that it opens, which belong to no chat
_KEY = "find"


class Finder:
    """Each method for a command or a tap raises `Refusal`."""

    def __init__(self, chats: Chats, messages: Messages, seats: Seats, on: bool) -> None:
        self._chats, self._messages, self._seats, self._on = chats, messages, seats, on
        self._host = chats.host
        self.saved = Reconciler[Queue](
            chats.host,
            lambda sql: {_KEY: it} if (it := clubs.queue(sql)) else {},
            lambda sql, _, it: clubs.set_queue(sql, it or Queue()),
            self._step,
        )
        self._needy: set[str] = set()  # the tables with a seat for anyone
        self._short = False  # the queue lacks just one person for a table

    @property
    def _queue(self) -> Queue:
        return self.saved.states.get(_KEY, Queue())

    def follow(self, change: Change) -> None:
        arbiter = change.arbiter
        if arbiter.id in self._queue.tables and (
            arbiter.closed or bool(free_seats(arbiter)) != (arbiter.id in self._needy)
        ):
            self.saved.wake(_KEY)

    async def command(self, actor: Actor, token: str = "") -> None:
        """With a `token`, joins the friend who sent it."""
        await self._admit(actor)
        member, now = access.member_of(actor), self._host.now()
        async with self.saved.lock(_KEY):
            queue = self._queue
            await self._save(
                rules.accept(queue, member, token, now) if token else rules.enter(queue, member, now)
            )
        self._show(actor.person, Placement.ANEW)
        self.saved.wake(_KEY)

    async def tap(self, actor: Actor, action: actions.OnQueue) -> None:
        if action != actions.Find("stop"):
            await self._admit(actor)
        async with self.saved.lock(_KEY):
            await self._save(await self._changed(actor, action))
        if actor.message != self._chats.outbox.live_message(actor.place, _KEY):
            self._messages.dismiss(actor)
        if isinstance(action, actions.Advertise):
            self._chats.say(actor.place, render.advertised(actor.words))
        elif action.what == "stop":
            self._chats.say(actor.place, render.stopped(actor.words))
        self.saved.wake(_KEY)

    async def forget(self, person: str) -> None:
        async with self.saved.lock(_KEY):
            await self._save(rules.leave(self._queue, person))

    async def _admit(self, actor: Actor) -> None:
        if not self._on:
            raise Refusal("club.refusal.find_off")
        if not actor.private:
            raise Refusal("telegram.refusal.private_only", command="find", link=self._chats.links.bot())
        await self._seats.limits.require_few_tables(actor.person)

    async def _changed(self, actor: Actor, action: actions.OnQueue) -> Queue:
        queue, member, now = self._queue, access.member_of(actor), self._host.now()
        match action:
            case actions.Advertise(table):
                if (arbiter := await self._own_table(actor.person)) is None or arbiter.id != table:
                    raise Refusal("club.refusal.changed")
                return replace(rules.leave(queue, actor.person), tables=tuple({*queue.tables, table}))
            case actions.Find("invite"):
                return rules.invite(queue, member, secrets.token_hex(8), now)
            case actions.Find("computers"):
                self._seats.limits.take_opening(actor.sender)
                self._seats.limits.require_room("", solo=True)
                return rules.draw_with_computers(queue, actor.person, _table_id())
            case actions.Find("call_me"):
                return rules.call_later(queue, member, now)
            case actions.Find("stop"):
                return rules.leave(queue, actor.person)
            case actions.Find("free_seat"):
                for id in list(self._needy):
                    needy = await self._host.table(id)
                    if needy is None or actor.person in needy.people.values():
                        continue
                    if await self._seats.put_anywhere(needy, free_seats(needy), member):
                        return rules.leave(queue, actor.person)
        return rules.enter(queue, member, now)

    async def _own_table(self, person: str) -> Arbiter | None:
        """One that this person runs, outside any group, and that has a seat free."""
        for arbiter in await self._chats.arbiters(await self._host.tables(person=person)):
            if not group_of(arbiter.home) and arbiter.view(person).manages and free_seats(arbiter):
                return None if arbiter.id in self._queue.tables else arbiter
        return None

    async def _step(self, _: str) -> float | None:
        before, now = self._queue, self._host.now()
        queue = rules.aged(rules.leave(before, *self._host.banned), now) if self._on else Queue()
        for member in signups.members(tuple(it.signup for it in before.parties)):
            if queue.party_of(member.person) is None and self._on and member.person not in self._host.banned:
                self._messages.announce(member.person, _KEY, render.nobody_came, ring=True)
        full = False
        try:
            self._seats.limits.require_room("", solo=False)
            queue = rules.draw(queue, _table_id())
        except Refusal:
            full = bool(queue.parties)
        await self._save(queue)
        for drawn in queue.drawn:
            await self._seats.open(drawn.id, "", HOME, FromQueue(), Options(timer=Timer.LIVE), drawn.lineup)
        tables = [await self._host.table(id) for id in (*queue.tables, *(it.id for it in queue.drawn))]
        open_ = [it for it in tables if it and _stays_on_offer(it)]
        await self._call(replace(queue, drawn=(), tables=tuple(it.id for it in open_)), open_)
        if len(signups.members(self._queue.ready)) >= 4:
            return now + 5 * full
        return rules.next_change(self._queue)

    async def _call(self, queue: Queue, tables: list[Arbiter]) -> None:
        """Rings those on call when a table comes to need someone."""
        needy, short = {it.id for it in tables if free_seats(it)}, len(signups.members(queue.ready)) == 3
        news = needy - self._needy or (short and not self._short)
        queue, called = rules.call(queue, self._host.now()) if news else (queue, [])
        await self._save(queue)
        if bool(needy) != bool(self._needy):
            for member in signups.members(queue.ready):
                self._show(member.person, Placement.RING if needy else Placement.IN_PLACE)
        self._needy, self._short = needy, short
        for member in called:
            self._messages.announce(member.person, _KEY, render.needed, ring=True)

    async def _save(self, queue: Queue) -> None:
        before = self._queue
        if queue == before:
            return
        await self.saved.save(_KEY, queue)
        for person in _persons(before) - _persons(queue):
            self._messages.remove(person, _KEY)
        for person in _persons(queue):
            was, party = before.party_of(person), queue.party_of(person)
            if (
                party != was
                or person not in _persons(before)
                or (party and len(queue.ready) != len(before.ready))
            ):
                offered = party and was and party.offered and not was.offered
                self._show(person, Placement.RING if offered else Placement.IN_PLACE)

    def _show(self, person: str, placement: Placement) -> None:
        self._messages.show(person, _KEY, partial(self._draw, person), placement, Urgency.REPLY)

    async def _draw(self, person: str, words: ChatWords) -> Content | None:
        queue, own = self._queue, await self._own_table(person)
        if (party := queue.party_of(person)) is None:
            return render.on_call(words) if person in _persons(queue) else None
        if party.signup.seeking:
            return render.invitation(words, f"{self._chats.links.bot()}?start={INVITATION}{party.token}")
        waiting = len(signups.members(queue.ready))
        return render.queued(words, party, waiting, bool(self._needy), own.id if own else "")


def _stays_on_offer(arbiter: Arbiter) -> bool:
    """A table of friends is on offer only until it is full."""
    if arbiter.home == HOME:
        return arbiter.view(None).status is not Status.CLOSED
    return bool(free_seats(arbiter))


def _persons(queue: Queue) -> set[str]:
    return {
        *(person for it in queue.parties for person in it.signup.persons),
        *(it.member.person for it in queue.on_call),
    }


def _table_id() -> str:
    return new_id(QUEUE, secrets.token_hex(8))
