"""`/daily`: the day's deals and a person's result in private, and the ranking in a group."""

import contextlib
from collections.abc import AsyncIterator

from telegram_front.buttons import actions
from telegram_front.buttons.links import DAILY
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.admins import is_admin
from telegram_front.handlers.roles import Roles
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.render import daily as render
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Place, Urgency
from telegram_front.transport.places import FRONT, club_of, person_of, place_of
from tichu_core.coach.daily import DEALS, Stand, closes
from tichu_core.coach.losses import Losses
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.daily_notices import EVENING, DailyNotices
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.store.losses import Waiting
from tichu_core.table.source import Daily


class DailyDeals:
    """Each method for a command or a tap raises `Refusal`."""

    def __init__(self, chats: Chats, notifier: Notifier, roles: Roles) -> None:
        self._roles = roles
        self._chats, self._notifier, self._host, self._dailies = chats, notifier, chats.host, chats.dailies
        self._notices = DailyNotices(
            self._host, self._dailies, chats.clubs.calendars.of, self._remind, self._post
        )

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """With the coach's work on all rounds, daily or not."""
        host = self._host
        with contextlib.ExitStack() as ending:
            host.judging.listeners.append(self._judged)
            ending.callback(host.judging.listeners.remove, self._judged)
            await host.key_value.keep_loaded(host.judging.take_over)
            for work in (host.judging.run, self._dailies.run, self._notices.run):
                ending.callback(host.spawn(work()).cancel)
            yield

    async def command(self, actor: Actor) -> None:
        if actor.channel:
            raise Refusal("telegram.refusal.channel")
        if not actor.private:
            self._chats.say(actor.place, await self._for_group(actor, self._dailies.today), "daily")
            return
        before = await self._dailies.standing(actor.person)
        introduction = render.introduction(actor.words, before.day) if before.stand is Stand.NEW else ""
        if arbiter := await self.begin(actor.place.chat, actor.name, introduction):
            self._notifier.panels.send(arbiter, actor.person)
        else:
            self._chats.say(actor.place, await self._own(actor.place.chat, before.day, actor.words), "daily")

    async def begin(self, user: int, name: str, introduction: str = "") -> Arbiter | None:
        """The table at which this person's deals are in play. None if their try is over."""
        person, limits, profiles = person_of(user), self._host.admission, self._chats.profiles

        @contextlib.asynccontextmanager
        async def opening(id: str) -> AsyncIterator[None]:
            limits.take_room(id, solo=True)
            await self._notifier.checkpoints.register(id)
            if introduction:
                self._chats.say(Place(user), introduction, "daily")
            yield

        front = FRONT if await self._chats.can_reach(person) else ""
        arbiter = await self._dailies.play(person, name, home=person, front=front, opening=opening)
        if arbiter and isinstance(arbiter.source, Daily):
            await profiles.change(user, table=arbiter.id)
            self._host.spawn(self._rank(user, arbiter.source.day))
        return arbiter

    async def tap(self, actor: Actor, table: str, action: actions.Daily) -> None:
        """A button on a finished table names that table, and any other its day."""
        arbiter = await self._host.table(table) if table else None
        day = arbiter.source.day if arbiter and isinstance(arbiter.source, Daily) else action.day
        day = min(day or self._dailies.today, self._dailies.today)
        match action.wish:
            case "listed" | "unlisted" if actor.private:
                await self._dailies.set_listed(actor.person, action.wish == "listed")
            case "remind" | "no_reminder" if actor.private:
                await self._dailies.set_reminder(actor.person, action.wish == "remind")
            case "evenings" | "no_evenings" if not actor.private:
                if not await is_admin(self._chats, actor):
                    raise Refusal("club.refusal.not_admin")
                await self._notices.set_evenings(club_of(actor.place), actor.home, action.wish == "evenings")
        page = await (
            self._own(actor.place.chat, day, actor.words) if actor.private else self._for_group(actor, day)
        )
        if table:
            self._chats.say(actor.place, page, "daily")
        else:
            self._chats.outbox.edit(actor.place, actor.message, page)

    async def _own(self, user: int, day: int, words: ChatWords) -> Content:
        person = person_of(user)
        standing = await self._dailies.standing(person, day, await self._rank(user, day))
        wishes = await self._dailies.wishes(person)
        return render.own_day(words, standing, wishes, person, self._dailies.today, self._link())

    async def _for_group(self, actor: Actor, day: int) -> Content:
        """Whoever asks here is one of the group."""
        if actor.user is not None:
            await self._dailies.rank_in(day, actor.person, {club_of(actor.place): actor.title})
        return await self._ranking(actor.place, day, actor.words)

    async def _ranking(self, place: Place, day: int, words: ChatWords) -> Content:
        club, evenings = club_of(place), ""
        if await self._notices.has_evenings(club):
            evenings = words.say(
                "daily.evenings_on", hour=EVENING, zone=self._chats.clubs.calendars.of(club).zone
            )
        ranking = await self._dailies.ranking(day, club, words.plain.text("losses.title"))
        closed = closes(day) <= self._host.wall()
        return render.group_day(
            words, ranking, day, self._dailies.today, closed=closed, evenings=evenings, link=self._link()
        )

    async def _rank(self, user: int, day: int) -> list[str]:
        """In each of their groups that they may still be in. Returns those that they surely are in."""
        profiles, groups = self._chats.profiles, dict[int, bool]()
        with contextlib.suppress(StoreError):  # It is done again with their result.
            groups = await self._roles.groups_of(user)
            clubs = {club_of(Place(it)): (await profiles.of(it)).title or "👥" for it in groups}
            await self._dailies.rank_in(day, person_of(user), clubs)
        return [club_of(Place(it)) for it, proven in groups.items() if proven]

    def _judged(self, it: Waiting, _: Losses) -> None:
        if it.day and it.key.number == DEALS and (place := place_of(it.person)):

            async def result(words: ChatWords) -> Content:
                return await self._own(place.chat, it.day, words)

            self._chats.announce(place, "daily", result, Urgency.WAITING)

    async def _remind(self, person: str) -> None:
        if (place := place_of(person)) and await self._chats.can_reach(person):
            words = await self._chats.profiles.words(place.chat)
            self._chats.outbox.send(place, render.reminder(words), Urgency.WATCHER, keep=True, key="daily")

    async def _post(self, club: str, home: str, day: int) -> None:
        if (place := place_of(home)) and (await self._dailies.ranking(day, club, "")).players:
            self._chats.announce(
                place, "daily", lambda words: self._ranking(place, day, words), Urgency.BOARD
            )

    def _link(self) -> str:
        return f"{self._chats.links.bot()}?start={DAILY}"
