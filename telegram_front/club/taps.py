"""Hands a tap's command to the core's clubs, and answers it with a toast or a menu."""

from functools import partial

from telegram_front.club.calendar import CalendarCommands
from telegram_front.club.events import Events
from telegram_front.club.live import SEARCH, LiveMessages
from telegram_front.club.messages import Messages
from telegram_front.club.overview import Overview
from telegram_front.club.render import director, night, organiser
from telegram_front.club.render import tournament_menus as menus
from telegram_front.club.sheets import SheetMessages
from telegram_front.club.wording import menu, say, toast
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.admins import is_admin
from telegram_front.handlers.taps import Answer
from telegram_front.notify.chats import Chats
from telegram_front.render.words import paragraphs
from telegram_front.transport import Content, Placement, Urgency
from telegram_front.transport.places import club_of, person_of
from tichu_core.club import commands as do
from tichu_core.club.sheets.commands import OnSheet, Sheets
from tichu_core.club.tournament import Tournament
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.nights import is_night
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.appointments import to_pick
from tichu_core.present.club.dates import moment, place
from tichu_core.rules.refusal import Refusal

HELLO = "club-hello"  # the payload of the link by which someone lets the bot write to them


class ClubTaps:
    """Each method raises `Refusal`."""

    def __init__(
        self,
        chats: Chats,
        messages: Messages,
        live: LiveMessages,
        events: Events,
        calendar: CalendarCommands,
        overview: Overview,
        sheets: SheetMessages,
    ) -> None:
        self._chats, self._clubs, self._messages = chats, chats.clubs, messages
        self._calendar, self._sheets = calendar, sheets
        self._live, self._events, self._overview = live, events, overview

    def sender(self, actor: Actor) -> Sender:
        person, asking = person_of(actor.user) if actor.user else "", partial(is_admin, self._chats, actor)
        return Sender(person, actor.name, actor.home, club_of(actor.place), actor.title, actor.id, asking)

    async def tap(self, actor: Actor, command: do.Command) -> Answer:
        sender, receipt = self.sender(actor), ""
        if isinstance(command, OnSheet | Sheets):
            return await self._sheets.tap(actor, sender, command)
        if isinstance(command, do.OnTables):
            receipt = await self._on_tables(actor, sender, command)
        elif isinstance(command, do.OnOptions):
            if isinstance(command, do.SetOption):
                await self._clubs.set_option(sender, command)
            else:
                await sender.require_right(command)
            await self.show_options(actor, command.scope, command.id)
        elif isinstance(command, do.SetPreset):
            await self._clubs.set_preset(sender, command)
            await self.show_defaults(actor)
        elif isinstance(command, do.Looking):
            await self._events.look(actor, sender, command)
        elif isinstance(command, do.Pick):
            await sender.require_right(command)
            event = self._clubs.director.event(sender, command.id)
            self._messages.reply(actor, director.picking(actor.words, event, command), command.anew)
        elif isinstance(command, do.AskToVoid):
            old = await self._clubs.director.require_voidable(sender, command)
            question = director.void_question(actor.words, do.Void(command.game), old)
            self._messages.reply(actor, question, anew=True)
        elif isinstance(command, do.Directing):
            done = await self._clubs.director.submit(sender, command)
            under_a_file = isinstance(command, do.Void) and command.undo
            self._messages.reply(actor, director.done(done, actor.words, undoable=True), anew=under_a_file)
        elif isinstance(command, do.PlanNight):
            await self._calendar.plan(actor, sender, command)
        elif isinstance(command, do.OnSeason):
            await self._calendar.tap(actor, sender, command)
        elif isinstance(command, do.NewTournament):
            if not sender.club:
                raise Refusal("club.refusal.unknown_button")
            it = await self._clubs.tournaments.open(sender)
            self._messages.dismiss(actor)
            self._live.show_tournament(it, Placement.RING, Urgency.REPLY)
        elif isinstance(command, do.OnQueue):
            await self._on_queue(actor, command)
        elif isinstance(command, do.SeatAll | do.LeftOver) or (
            isinstance(command, do.OnNight) and is_night(command.id)
        ):
            receipt = await self._clubs.nights.submit(sender, command)
            if command == do.End(command.id):
                self._messages.reply(actor, night.end_question(actor.words, command.id), anew=True)
        else:
            it, receipt = await self._clubs.tournaments.submit(sender, command)
            self._answer_for(it, actor, command)
        if isinstance(command, do.End) and command.sure:
            self._messages.dismiss(actor)
        to_be_dealt_in = isinstance(command, do.SignUp | do.Partner | do.Ready | do.Volunteer | do.Reserve)
        if to_be_dealt_in and not actor.private and not await self._chats.can_reach(actor.person):
            return Answer(url=f"{self._chats.links.bot()}?start={HELLO}")
        return Answer(toast(actor.own_words, receipt))

    async def show_options(self, actor: Actor, scope: do.Scope, id: str) -> None:
        table = await self._clubs.options(self.sender(actor), scope, id)
        self._messages.reply(actor, organiser.options(actor.words, scope, id, table))

    async def show_defaults(self, actor: Actor, anew: bool = False) -> None:
        table = await self._clubs.options(self.sender(actor), "club", "")
        self._messages.reply(actor, organiser.defaults(actor.words, table), anew)

    async def find(self, actor: Actor, token: str = "") -> None:
        self._require_private(actor)
        await self._clubs.finder.submit(self.sender(actor), do.Find("queue"), token)
        self._live.show_search(actor.person, Placement.ANEW)

    async def end(self, actor: Actor, code: str) -> bool:
        """Asks whether to close a table. False for one whose `/end` is a vote."""
        closable = await self._clubs.organiser.closable(self.sender(actor), code)
        if len(closable) > 1:
            tables = [it.view(None) for it in await self._overview.tables(actor.home) if it in closable]
            self._messages.reply(actor, organiser.which_to_close(actor.words, tables, actor.user), anew=True)
        elif closable:
            self._messages.reply(actor, await self._closing_question(actor, closable[0]), anew=True)
        return bool(closable)

    def _require_private(self, actor: Actor) -> None:
        if not actor.private and self._clubs.finder.on:
            raise Refusal("telegram.refusal.private_only", command="find", link=self._chats.links.bot())

    async def _on_queue(self, actor: Actor, command: do.OnQueue) -> None:
        self._require_private(actor)
        await self._clubs.finder.submit(self.sender(actor), command)
        if actor.message != self._chats.outbox.live_message(actor.place, SEARCH):
            self._messages.dismiss(actor)
        if isinstance(command, do.Advertise):
            self._chats.say(actor.place, say(actor.words, "find.advertised"))
        elif command.what == "stop":
            self._chats.say(actor.place, say(actor.words, "find.stopped"))

    async def _on_tables(self, actor: Actor, sender: Sender, command: do.OnTables) -> str:
        words, anew = actor.words, isinstance(command, do.Manage) and command.anew
        if isinstance(command, do.Manage) and not command.table:
            if len(tables := await self._overview.tables(actor.home)) != 1:
                await sender.require_right(command)
                self._messages.reply(
                    actor, organiser.table_list(words, [it.view(None) for it in tables]), anew
                )
                return ""
            command = do.Manage(tables[0].id)
        arbiter = await self._clubs.organiser.submit(sender, command)
        table = arbiter.view(None)
        match command:
            case do.Close(sure=True):
                content = Content(say(words, "organiser.closed", code=table.code))
            case do.Close():
                content = await self._closing_question(actor, arbiter)
            case do.Volunteer():
                content = Content(say(words, "organiser.taken", name=actor.name))
            case do.ManageSeat(_, seat):
                content = organiser.seat(
                    words, table, seat, await self._clubs.organiser.candidates(sender, arbiter)
                )
            case do.AskForSubstitute(_, seat):
                content = organiser.substitute_wanted(words, table, seat)
            case _:
                content = organiser.table(words, table, self._overview.has_many(actor.home))
        self._messages.reply(actor, content, anew)
        return "seated" if isinstance(command, do.Volunteer) else ""

    async def _closing_question(self, actor: Actor, arbiter: Arbiter) -> Content:
        costs = await self._clubs.organiser.closing_costs(self.sender(actor), arbiter)
        return organiser.closing_question(actor.words, arbiter.view(None), costs, actor.user)

    def _answer_for(self, it: Tournament, actor: Actor, command: do.OnTournament) -> None:
        words, reply = actor.words, partial(self._messages.reply, actor)
        match command:
            case do.PickTime(_, number, day):
                calendar, due = (
                    self._clubs.calendars.of(it.club),
                    self._clubs.tournaments.due(it, it.match(number)),
                )
                offers = to_pick(words.plain, command, calendar, self._chats.host.wall(), due)
                question = say(words, "appointment.when", zone=place(calendar))
                reply(menu(question, offers, actor.user), not day)
            case do.Propose(accepting=False):
                self._messages.dismiss(actor)
            case do.Extend(_, number):
                calendar, due = (
                    self._clubs.calendars.of(it.club),
                    self._clubs.tournaments.due(it, it.match(number)),
                )
                deadline = say(words, "tournament.deadline", date=moment(words.plain, calendar, due or 0))
                reply(Content(paragraphs(menus.line(words, it, it.match(number)), deadline)))
            case do.Withdraw(_, entrant, sure):
                who = it.entrant_of(actor.person) if entrant is None else entrant
                reply(menus.withdrawal(words, it, who, sure, actor.user), entrant is None)
            case do.Organise(_, "withdraw"):
                reply(menus.entrants(words, it))
            case (
                do.Organise()
                | do.SetFormat()
                | do.SetSchedule()
                | do.SetRounds()
                | do.SetCards()
                | do.SetDuplicate()
            ):
                reply(menus.main(words, it), isinstance(command, do.Organise) and command.anew)
            case do.End(sure=False):
                reply(menus.end_question(words, it))
            case do.ManageMatch(_, number):
                reply(menus.match(words, it, it.match(number)))
            case do.Enter(_, number) | do.Decide(_, number, _, "no_show"):
                reply(menus.entered(words, it, it.match(number)))
            case do.Decide(_, number, _, how):
                line = menus.line(words, it, it.match(number))
                reply(Content(say(words, "result.undone" if how == "undo" else "result.begun", match=line)))
