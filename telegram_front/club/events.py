"""Shows a club's events: those that are on, those that were, and their rounds."""

from functools import partial

from telegram_front.club.live import LiveMessages
from telegram_front.club.messages import Messages
from telegram_front.club.overview import Overview
from telegram_front.club.render import duplicate, night, tournament
from telegram_front.club.render import events as render
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.transport import Placement, Urgency
from tichu_core.club import commands as do
from tichu_core.club.night import Night
from tichu_core.club.tournament import Tournament
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.events import LISTED
from tichu_core.rules.refusal import Refusal
from tichu_core.store import outcomes


class Events:
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats, messages: Messages, live: LiveMessages, overview: Overview) -> None:
        self._overview = overview
        self._chats, self._clubs, self._messages, self._live = chats, chats.clubs, messages, live

    async def tournament(self, actor: Actor, sender: Sender, name: str) -> None:
        first, *others = await self._clubs.tournaments.asked_for(sender, name)
        if others:
            await self.look(actor, sender, do.Events(anew=True))
            return
        self._show(actor, first, first.over and await sender.is_organiser())

    async def look(self, actor: Actor, sender: Sender, command: do.Looking) -> None:
        if isinstance(command, do.Deals) and not sender.club:
            own = self._clubs.tournaments.find(sender, command.id)
            own.entrant_of(sender.person)
            self._show_deal(actor, own, command)
            return
        if not sender.club:
            raise Refusal("club.refusal.unknown_button")
        if isinstance(command, do.Events):
            read, skip = self._chats.host.store.long_read, command.page * LISTED
            found = await read(outcomes.of_club, sender.club, skip, LISTED + 1)
            calendar = self._clubs.calendars.of(sender.club)
            page = render.listing(actor.words, found, command.page, await sender.is_organiser(), calendar)
            self._messages.reply(actor, page, command.anew)
            return
        outcome = await self._clubs.outcome(sender, command.id)
        match command, outcome.event:
            case do.ShowEvent(), Night() as it if not it.ended and it.home == actor.home:
                self._overview.show_night(it, Placement.ANEW, Urgency.REPLY)
            case do.ShowEvent(), Night() as it:
                self._chats.say(actor.place, night.result(outcome, actor.words), f"result {it.id}")
            case do.ShowEvent(), Tournament() as it:
                self._show(actor, it)
            case do.Standings(), Tournament() as it if it.round:
                self._live.send_standings(it, actor.home)
            case do.Rounds(_, round_, anew), Tournament() as it if it.round:
                self._messages.reply(actor, render.rounds(actor.words, it, round_), anew)
            case do.Deals(), Tournament() as it:
                self._show_deal(actor, it, command)
            case _:
                raise Refusal("club.refusal.unknown_button")

    def _show_deal(self, actor: Actor, it: Tournament, command: do.Deals) -> None:
        self._messages.reply(actor, duplicate.deal(actor.words, it, command, self._chats.links), command.anew)

    def _show(self, actor: Actor, it: Tournament, offer_another: bool = False) -> None:
        """The live message of one that is on stays in its own topic."""
        if it.home == actor.home and not it.over:
            self._live.show_tournament(it, Placement.RING, Urgency.REPLY)
            return
        if it.round:
            self._live.send_standings(it, actor.home)
        self._messages.announce(
            actor.home, f"summary {it.id}", partial(tournament.summary, it, offer_another)
        )
