"""Hands the club's commands, taps and links to what deals with each."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from telegram_front.club import actions
from telegram_front.club.calendar import CalendarCommands
from telegram_front.club.events import Events
from telegram_front.club.live import INVITATION, LiveMessages
from telegram_front.club.messages import Messages
from telegram_front.club.overview import Overview
from telegram_front.club.records import Records
from telegram_front.club.render import real_cards
from telegram_front.club.render import tournament_menus as menus
from telegram_front.club.render.records import forget_question
from telegram_front.club.sheets import SheetMessages
from telegram_front.club.taps import HELLO, ClubTaps
from telegram_front.club.wording import say
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.membership import Membership
from telegram_front.handlers.taps import Answer
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.render.words import typed_words
from telegram_front.transport import Content, Document, Placement, Urgency
from telegram_front.transport.places import home_of
from tichu_core.club import commands as do
from tichu_core.host.clubs import changes as told
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError

# One member's taps in a group, as seconds apart and at once. Edits of one message merge; new ones do not.
_EDITING, _SENDING = (3.0, 20), (20.0, 8)
_FOR_GROUPS = ("night", "tournament", "result", "tables", "club", "season", "timezone", "export", "guest")
_SCRUB_AFTER = 30.0  # seconds


class Club:
    """Each method for a command or a tap raises `Refusal`."""

    def __init__(self, chats: Chats, notifier: Notifier, membership: Membership) -> None:
        self._chats, self._host, self._clubs = chats, chats.host, chats.clubs
        self._notifier, self._membership = notifier, membership
        self._messages = messages = Messages(chats)
        self.overview = Overview(chats, notifier.boards, messages)
        self._live = LiveMessages(chats, messages, self.overview)
        self._events = Events(chats, messages, self._live, self.overview)
        self._calendar = CalendarCommands(chats, messages)
        self._sheets = SheetMessages(chats, messages)
        self._taps = ClubTaps(
            chats, messages, self._live, self._events, self._calendar, self.overview, self._sheets
        )
        self._records = Records(chats)
        self._editing, self._sending = KeyedRateLimit(*_EDITING), KeyedRateLimit(*_SENDING)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """To be entered before the boards follow the host, since it decides which tables have one."""
        async with contextlib.AsyncExitStack() as stack:
            await self._host.key_value.keep_loaded(self.overview.load)
            stack.callback(self._host.subscribe(self.overview.follow))
            stack.callback(self._clubs.subscribe(self._follow))
            await stack.enter_async_context(self._clubs.running())
            self._sheets.catch_up()
            yield

    async def command(self, actor: Actor, name: str, argument: str) -> bool:
        """False for a command that is not the club's."""
        in_group, sender = not actor.private and not actor.channel, self._taps.sender(actor)
        if name in _FOR_GROUPS and not in_group:
            raise Refusal("club.refusal.group_only", command=name)
        if name == "start" and actor.private:
            self._clubs.nights.reached(actor.person)
        match name:
            case "night" if await self._calendar.night(actor, sender, argument):
                pass
            case "night":
                planned = not argument and self._calendar.show_plans(actor, sender)
                if planned and actor.home not in self._clubs.nights.states:
                    return True  # Asking when it is must not open it.
                night = await self._clubs.nights.open(sender, argument)
                self.overview.show_night(night, Placement.RING, Urgency.REPLY)
            case "tournament":
                await self._events.tournament(actor, sender, argument)
            case "result":
                fillers = typed_words("points_words", "result_words")
                entries, saved = await self._clubs.tournaments.enter(sender, argument, fillers)
                it, entry = entries[0]
                is_old = self._clubs.director.in_opening_ratings
                old = [each.id for each, _ in entries if await is_old(each, entry.number)]
                answer = menus.typed_result(actor.words, entries, saved, old)
                self._chats.say(actor.place, answer, f"result {it.id} {entry.number}")
            case "sheet" | "round" | "guest":
                await self._sheets.command(actor, sender, name, argument)
            case "score" if not argument:
                return await self._sheets.show_score(actor, sender)
            case "forgetme" if in_group and argument:
                guest = await self._clubs.sheets.events.find_guest(sender, argument)
                self._messages.reply(actor, real_cards.forget_question(actor.words, guest), anew=True)
            case "season":
                await self._calendar.season(actor, sender, argument)
            case "timezone":
                await self._calendar.timezone(actor, sender, argument)
            case "export":
                name = f"tichu-{self._clubs.calendars.today(sender.club)}.csv"
                file = Document(name, await self._clubs.export(sender))
                self._chats.say(
                    actor.place, Content(say(actor.words, "export.about"), document=file), "export"
                )
            case "club":
                await self._taps.show_defaults(actor, anew=True)
            case "tables" if self.overview.has_many(actor.home):
                self.overview.redraw(actor.home, Placement.ANEW)
            case "tables" if (pub := self._clubs.nights.states.get(actor.home)) and pub.sheets:
                self.overview.show_night(pub, Placement.ANEW, Urgency.REPLY)
            case "organise" if not actor.private:  # a lobby's button
                await self._taps.tap(actor, do.Manage("", anew=True))
            case "find":
                await self._taps.find(actor)
            case "start" if actor.private and argument.startswith(INVITATION):
                await self._taps.find(actor, argument.removeprefix(INVITATION))
            case "end" if in_group:
                return await self._taps.end(actor, argument)
            case _:
                if page := await self._page(actor, name, argument):
                    self._chats.say(actor.place, page, f"{name} {actor.sender}")
                return page is not None
        return True

    async def typed(self, actor: Actor, text: str) -> bool:
        """False for a text that is not for a score sheet."""
        return await self._sheets.typed(actor, self._taps.sender(actor), text)

    async def tap(self, actor: Actor, data: str) -> Answer:
        action = actions.read(data)
        limit = self._sending if actions.sends(action) else self._editing
        if not actor.private and not limit.take(actor.sender, self._host.now()):
            raise Refusal("too_fast")
        match action:
            case actions.SendGame():
                return Answer(await self._records.send_game(actor, action))
            case actions.History(skip):
                self._messages.reply(actor, await self._records.past_games(actor, skip))
            case actions.Top():
                self._messages.reply(actor, await self._records.top(actor, action))
            case actions.Forget(yes):
                if not actor.private:
                    raise Refusal("club.refusal.unknown_button")
                outcome = await self._forget(actor.person) if yes else "kept"
                self._messages.reply(actor, Content(say(actor.words, f"forget.{outcome}")))
            case actions.ForgetGuest(person):
                await self._clubs.forget_guest(self._taps.sender(actor), person)
                self._messages.reply(actor, Content(actor.words.say("sheet.event.forgotten")))
                await self._scrub()
            case actions.Dismiss(asker):
                if asker != actor.user:
                    await self._taps.sender(actor).require_organiser()
                self._messages.dismiss(actor)
            case _:
                return await self._taps.tap(actor, action)
        return Answer()

    def _follow(self, change: told.ClubChange) -> None:
        match change:
            case told.TablesOpening(home, ids):
                self.overview.opened(home, ids)
                for id in ids:
                    self._host.spawn(self._notifier.checkpoints.register(id), essential=True)
            case told.SheetChanged():
                self._sheets.follow(change)
            case told.SeatFree(arbiter):
                self.overview.announce_seat(arbiter)
            case told.TournamentChanged(before, it):
                self._live.follow(change)
                if it != before and it.options.watchers:
                    self._live.relay(change, map(home_of, self._notifier.following.followers(it.id)))
                if it.stopped and not before.stopped:
                    self._host.spawn(self._notifier.following.drop(it.id), essential=True)
            case _:
                self._live.follow(change)

    async def _page(self, actor: Actor, name: str, argument: str) -> Content | None:
        match name:
            case "tables":
                return await self.overview.draw(actor.home, actor.words)
            case "stats":
                return await self._records.stats(actor)
            case "top":
                return await self._records.top(actor, actions.Top())
            case "history":
                return await self._records.past_games(actor, 0)
            case "forgetme":
                return forget_question(actor.words, actor.private)
            case "start" if actor.private and argument == HELLO:
                await self._membership.found(actor)
                for night in self._clubs.nights.states.values():
                    if actor.person in night.waiting:
                        self._live.show_wait(night, actor.person)
                return Content(say(actor.words, "hello"))
        return None

    async def _forget(self, person: str) -> str:
        with self._notifier.panels.forgetting(person):
            if not await self._clubs.forget(person):
                return "playing"
        await self._membership.forget(person)
        await self._scrub()
        return "done"

    async def _scrub(self) -> None:
        await self._host.store.scrub()
        self._host.spawn(self._scrub_again())

    async def _scrub_again(self) -> None:
        """By now the last messages to that person have gone out, and the notes on them are deleted."""
        await asyncio.sleep(_SCRUB_AFTER)
        with contextlib.suppress(StoreError):
            await self._host.store.scrub()
