"""`/night`: takes sign-ups, seats everyone, and fills free seats from the waiting list."""

from functools import partial

from msgspec.structs import replace

from tichu_core.club import night as rules
from tichu_core.club.night import Night
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events, ratings, statistics
from tichu_core.table.pace import DAY
from tichu_core.table.source import AtNight
from tichu_core.table.state import Status

from ..chats import Chats
from ..handlers.actor import Actor
from ..handlers.taps import Answer
from ..places import club_of, group_of
from ..render.words import ChatWords
from ..transport import Content, Placement, Urgency
from . import access, actions
from .messages import Messages
from .overview import Overview
from .reconciler import Reconciler
from .render import night as render
from .seats import NIGHT, Seats, free_seats, lineup_at, new_id
from .wording import button, question, say, toast

PARTNERS_REMEMBERED = 30 * DAY


class Nights:
    """Each method for a command or a tap raises `Refusal`."""

    def __init__(self, chats: Chats, messages: Messages, seats: Seats, overview: Overview) -> None:
        self._chats, self._messages, self._seats, self._overview = chats, messages, seats, overview
        self._host = chats.host
        self.saved = Reconciler[Night](
            chats.host, partial(events.current, kind=Night), events.change, self._step
        )
        self._announced: dict[str, set[str]] = {}  # by home, the tables whose free seat the group knows of
        overview.night_of = lambda home: night.id if (night := self.of(home)) else ""

    def of(self, home: str) -> Night | None:
        return self.saved.states.get(home)

    def follow(self, change: Change) -> None:
        arbiter = change.arbiter
        if isinstance(arbiter.source, AtNight) and (night := self.of(arbiter.home)):
            noted = any(it.lineup == lineup_at(arbiter) for it in night.tables)
            if not noted or arbiter.view(None).status is not Status.PLAYING:
                self.saved.wake(arbiter.home)

    async def command(self, actor: Actor) -> None:
        """Opens a night or, for anyone, brings the one that is on down to the bottom of the chat."""
        async with self.saved.lock(actor.home):
            if (night := self.of(actor.home)) is None:
                await access.require_admin(self._chats, actor)
                id = new_id(NIGHT, actor.id)
                night = Night(id, actor.home, club_of(actor.place), self._host.now(), title=actor.title)
                await self.saved.save(actor.home, night)
        self._show(night, Placement.RING, Urgency.REPLY)
        self.saved.wake(actor.home)

    async def tap(self, actor: Actor, action: actions.OnNight) -> Answer:
        if isinstance(action, actions.SeatAll | actions.End):
            await access.require_admin(self._chats, actor)
        home = actor.home
        if actor.private and isinstance(action, actions.LeftOver | actions.DropOut):
            home = next((it.home for it in self.saved.states.values() if it.id == action.id), home)
        async with self.saved.lock(home):
            night = self.of(home)
            if night is None or night.id != action.id:
                raise Refusal("club.refusal.night_over")
            if isinstance(action, actions.End):
                await self._end(actor, night, action.sure)
                return Answer()
            night, key = await self._changed(actor, night, action)
            await self._save(replace(night, touched=self._host.now()))
        self.saved.wake(home)
        if isinstance(action, actions.SignUp | actions.Partner):
            return await access.confirmation(self._chats, actor, key)
        return Answer(toast(actor.own_words, key))

    def greet(self, person: str) -> None:
        """For one whom the bot may write to only now."""
        for night in self.saved.states.values():
            if person in night.waiting:
                self._show_wait(night, person)

    def feeds(self, arbiter: Arbiter) -> dict[str, str]:
        """A night's table does not bear its club's name, by which it is followed."""
        night = self.of(arbiter.home)
        return {night.club: night.title} if night and isinstance(arbiter.source, AtNight) else {}

    async def forget(self, person: str) -> None:
        for home in list(self.saved.states):
            async with self.saved.lock(home):
                if night := self.of(home):
                    await self._save(rules.forget(night, person))

    async def move(self, old: str, new: str) -> None:
        async with self.saved.lock(old), self.saved.lock(new):
            if night := self.of(old):
                await self._save(replace(night, home=new, club=new))
                del self.saved.states[old]
                self.saved.wake(new)

    async def _changed(
        self, actor: Actor, night: Night, action: actions.OnSignUps | actions.SeatAll | actions.LeftOver
    ) -> tuple[Night, str]:
        """The night after a tap, and the key of its toast."""
        if isinstance(action, actions.SeatAll):
            return await self._seat_everyone(night, action), "seating"
        if isinstance(action, actions.LeftOver):
            night = rules.choose(night, actor.person, action.computers, self._host.now())
            return night, "computers" if action.computers else "waiting"
        entered, key = access.signed_up(night.signups, actor, action, rules.MOST_PEOPLE)
        if actor.person in night.playing and isinstance(action, actions.DropOut):
            key = "last_game"
        night = rules.with_signups(night, entered, actor.person)
        return night, "waiting" if key == "signed_up" and actor.person in night.waiting else key

    async def _seat_everyone(self, night: Night, action: actions.SeatAll) -> Night:
        if action.seatings != night.seatings:
            raise Refusal("club.refusal.done_already")
        self._seats.limits.require_room("", solo=False)
        read = self._host.store.long_read
        return rules.seat_everyone(
            night,
            action.method,
            self._host.chance,
            await read(ratings.points_by_person, night.club),
            await read(statistics.recent_partners, night.club, self._host.wall() - PARTNERS_REMEMBERED),
            await self._seats.in_play(night.home) | self._host.banned,
        )

    async def _end(self, actor: Actor, night: Night, sure: bool) -> None:
        if sure:
            await self._finish(night)
            self._messages.dismiss(actor)
        else:
            yes = button(actor.words, "end_night", actions.End(night.id, sure=True), "danger")
            self._messages.reply(actor, question(actor.words, say(actor.words, "night.end"), yes), anew=True)

    async def _finish(self, night: Night) -> None:
        await self.saved.save(night.home, None)
        self._announced.pop(night.home, None)
        for person in night.waiting:
            self._show_wait(night, person)
        over = partial(render.over, night)
        self._messages.show(night.home, f"night {night.id}", over, last=True)

    async def _step(self, home: str) -> float | None:
        night, host = self.saved.states[home], self._host
        await self._open_and_read_tables(night)
        busy = await self._seats.in_play(home) | host.banned
        await self._fill_seats(self.saved.states[home], busy)
        await self._open_and_read_tables(self.saved.states[home])
        night = rules.seat_waiting(self.saved.states[home], host.chance, host.now(), busy)
        await self._save(night)
        self._show(night)
        if not all(it.opened for it in night.tables):
            return host.now()
        if night.tables or host.now() < night.touched + rules.LIFE:
            return night.computers_at or max(night.touched, host.now() if night.tables else 0) + rules.LIFE
        await self._finish(night)
        return None

    async def _open_and_read_tables(self, night: Night) -> None:
        new = [it for it in night.tables if not it.opened]
        if new:
            options = await self._host.store.read(clubs.default_options, night.club)
            place = group_of(night.home)
            words = await self._chats.profiles.words(place.chat if place else 0)
            self._overview.opened(night.home, [_table_id(night, it.number) for it in new])
            for it in new:
                id, name = _table_id(night, it.number), words.plain.say("club.night.table", number=it.number)
                await self._seats.open(id, name, night.home, AtNight(night.club), options, it.lineup)
        for table in night.tables:
            arbiter = await self._host.table(_table_id(night, table.number))
            if arbiter:
                night = rules.with_table(night, table.number, lineup_at(arbiter))
            if arbiter is None or arbiter.view(None).status is not Status.PLAYING:
                night = replace(rules.with_table(night, table.number, None), touched=self._host.now())
        await self._save(night)

    async def _fill_seats(self, night: Night, busy: set[str]) -> None:
        """A given-up seat goes to whoever has waited longest, and a computer's to one who chose those."""
        waiting = [it.members[0] for it in night.queue(busy) if len(it.members) == 1]
        announced = self._announced.setdefault(night.home, set())
        for table in night.tables:
            if (arbiter := await self._host.table(_table_id(night, table.number))) is None:
                continue
            for member in list(waiting):
                seats = free_seats(arbiter)
                if member.person in night.for_computers:
                    seats += [seat for seat, it in enumerate(lineup_at(arbiter)) if it is None]
                if await self._seats.put_anywhere(arbiter, seats, member):
                    waiting.remove(member)
            if not free_seats(arbiter):
                announced.discard(arbiter.id)
            elif arbiter.id not in announced:
                announced.add(arbiter.id)
                self._overview.announce_seat(arbiter)

    async def _save(self, night: Night) -> None:
        before = self.of(night.home)
        await self.saved.save(night.home, night)
        for person in set(night.waiting) ^ set(before.waiting if before else ()):
            self._show_wait(night, person)
        if night != before:
            all_over = before is not None and before.tables and not night.tables
            self._show(night, Placement.ANEW if all_over else Placement.IN_PLACE)

    def _show_wait(self, night: Night, person: str) -> None:
        """The group's message is soon out of sight, so one who waits has their choices in private too."""
        key, now = f"night {night.id}", self.of(night.home)
        if now and person in now.waiting:
            self._messages.show(person, key, partial(render.no_seat, night), Placement.RING)
        else:
            self._messages.remove(person, key)

    def _show(
        self, night: Night, placement: Placement = Placement.IN_PLACE, urgency: Urgency = Urgency.BOARD
    ) -> None:
        async def draw(words: ChatWords) -> Content:
            options = await self._host.store.read(clubs.default_options, night.club)
            return render.night(words, self.of(night.home) or night, options)

        self._messages.show(night.home, f"night {night.id}", draw, placement, urgency)


def _table_id(night: Night, number: int) -> str:
    return new_id(NIGHT, night.id, number)
