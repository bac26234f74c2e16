"""Opens tables, seats people and begins games, within the core's limits and for a group's own members."""

import contextlib
import hashlib
from collections.abc import Callable

from telegram_front.handlers.actor import Actor
from telegram_front.handlers.membership import is_outsider
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.render.menu import has_vacancy
from telegram_front.transport import Placement, Urgency
from telegram_front.transport.places import club_of, group_of, person_of, place_of
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.events import Sat
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume
from tichu_core.table.source import Casual
from tichu_core.table.state import Closing, Status

UNUSED_AFTER = 120.0  # seconds after which anyone's new table may replace an empty lobby
MOST_GROUP_TABLES = 12  # past which /newgame is refused; a night or a tournament opens what it needs


class Opening:
    def __init__(self, chats: Chats, notifier: Notifier, opened: Callable[[str, list[str]], None]) -> None:
        """`opened` is told the home and the id of each new table in a group."""
        self._chats, self._notifier, self._opened = chats, notifier, opened
        self._host, self._limits = chats.host, chats.host.admission

    async def open(self, actor: Actor, options: Options, resume: Resume | None = None) -> Arbiter:
        """In a private chat the opener sits down. In a group they join like anyone, by a link."""
        id = _table_id(actor)
        if (arbiter := await self._host.table(id)) is None:
            if actor.channel:
                raise Refusal("telegram.refusal.channel")
            options.checked()
            if actor.private:
                await self._host.require_few_tables(actor.person)
            await self._make_way(actor)
            self._limits.take_opening(person_of(actor.sender))
            await self._notifier.checkpoints.register(id)
            arbiter = await self._host.open_table(
                None if actor.user is None else actor.person,
                name=actor.title,
                options=options,
                resume=resume,
                home=actor.home,
                source=Casual(club_of(actor.place)),
                id=id,
            )
        if actor.private:
            await self._sit(actor, arbiter)
        else:
            if not self._chats.clubs.has_event(club_of(actor.place)):
                await self._chats.profiles.change(actor.place.chat, heard=actor.own_words.language)
            self._notifier.checkpoints.mark_dirty(id)
            self._notifier.boards.redraw(actor.place, id, Urgency.REPLY, Placement.RING)
            self._opened(arbiter.home, [id])
        return arbiter

    async def open_alone(self, actor: Actor, options: Options, resume: Resume | None = None) -> Arbiter:
        id = _table_id(actor)
        self._limits.take_room(id, solo=True)
        try:
            with self._notifier.muted(id):
                await self.begin(actor, arbiter := await self.open(actor, options, resume))
        except Refusal:
            self._limits.free_room(id)
            raise
        return arbiter

    async def rematch(self, actor: Actor, arbiter: Arbiter) -> None:
        """Friends go back to their lobby. One who plays alone is dealt in at once."""
        if arbiter.view(actor.person).status is Status.LOBBY:
            return
        if len(arbiter.people) > 1 or group_of(arbiter.home):
            await actor.submit(arbiter, do.Rematch())
            return
        self._limits.require_room(arbiter.id, solo=True)
        with self._notifier.muted(arbiter.id):
            await actor.submit(arbiter, do.Rematch())
            await actor.submit(arbiter, do.Begin())

    async def invite(self, actor: Actor, arbiter: Arbiter) -> str:
        """The link for one who has tapped Join. That tap is the proof that they are in the group."""
        group = group_of(arbiter.home)
        if group is None or group.chat != actor.place.chat:
            raise Refusal("telegram.refusal.members_only")
        table = arbiter.view(actor.person)
        if table.seat is None and len(arbiter.people) == len(table.seats):
            raise Refusal("club.refusal.table_full")
        if table.seat is None and table.status is Status.PLAYING and not table.may_take:
            raise Refusal("barred" if arbiter.is_barred(actor.person) else "already_begun")
        if table.seat is None and table.status is Status.OVER and not has_vacancy(table):
            raise Refusal("already_begun")
        return self._chats.links.personal(arbiter.id, actor.person)

    async def join(self, actor: Actor, payload: str) -> None:
        arbiter = await self._host.table(self._chats.links.table_of(payload, actor.person))
        if arbiter is None:
            raise Refusal("table_closed")
        if actor.person not in arbiter.people.values():
            await self._host.require_few_tables(actor.person)
            if (group := group_of(arbiter.home)) and await is_outsider(self._chats, actor, group.chat):
                raise Refusal("telegram.refusal.members_only")
        await self._sit(actor, arbiter)

    async def begin(self, actor: Actor, arbiter: Arbiter) -> None:
        if arbiter.view(None).status is Status.LOBBY and arbiter.view(actor.person).may_begin:
            self._limits.make_ready(arbiter)
        await actor.submit(arbiter, do.Begin(checked=True))

    async def _sit(self, actor: Actor, arbiter: Arbiter) -> None:
        if actor.person in arbiter.people.values():
            self._notifier.panels.send(arbiter, actor.person)
        await actor.submit(arbiter, do.Sit(actor.name, ask=True))
        if actor.person in arbiter.askers:
            self._notifier.panels.tell_asker(arbiter, actor.person)
        else:
            await self._settle_in(arbiter, actor.person)

    def follow(self, change: Change) -> None:
        """To be called with every change."""
        self._limits.count(change, self._notifier.panels.uses_chats(change.arbiter))
        if isinstance(command := change.entry.command, do.Pose):
            self._host.spawn(self._settle_in(change.arbiter, command.person))
        for event in change.events:
            person = change.arbiter.people.get(event.seat) if isinstance(event, Sat) else None
            if person and person != change.entry.person:  # A yes, or an organiser, has seated them.
                self._host.spawn(self._settle_in(change.arbiter, person))

    async def _settle_in(self, arbiter: Arbiter, person: str) -> None:
        """Makes it the table that their commands are about, with their settings."""
        if place := place_of(person):
            await self._chats.profiles.change(place.chat, table=arbiter.id)
            with contextlib.suppress(Refusal):  # They have left it since.
                await arbiter.submit(
                    person, do.AutoPass((await self._chats.profiles.of(place.chat)).auto_pass)
                )

    async def _make_way(self, actor: Actor) -> None:
        """Closes this chat's tables that are done with. In a group, others' may still be in use."""
        listings = await self._host.tables(home=actor.home)
        active = sum(it.status is not Status.OVER for it in listings)
        for listing in listings:
            if (arbiter := await self._host.table(listing.id)) is None:
                continue
            idle = self._host.now() - listing.touched > UNUSED_AFTER
            if actor.private:
                over, unused = len(arbiter.people) == 1, idle or arbiter.view(actor.person).manages
            else:
                over, unused = not arbiter.view(None).locked and (idle or len(listings) == 1), idle
            if over if listing.status is Status.OVER else unused and not arbiter.people:
                active -= listing.status is not Status.OVER
                with contextlib.suppress(Refusal):  # It has closed since.
                    await arbiter.order(do.Close(Closing.AGREED))
        if not actor.private and active >= MOST_GROUP_TABLES:
            raise Refusal("club.refusal.many_tables", limit=MOST_GROUP_TABLES)


def _table_id(actor: Actor) -> str:
    """The same if the update comes again, which then opens no second table."""
    return hashlib.blake2b(actor.id.encode(), digest_size=8).hexdigest()
