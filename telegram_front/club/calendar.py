"""A club's calendar in its group: `/timezone`, `/season`, and `/night` with a time."""

from telegram_front.club.messages import Messages
from telegram_front.club.render import calendar, seasons
from telegram_front.club.wording import say
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.transport import Content
from tichu_core.club import commands as do
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.dates import moment


class CalendarCommands:
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats, messages: Messages) -> None:
        self._host, self._calendars, self._messages = chats.host, chats.clubs.calendars, messages

    async def timezone(self, actor: Actor, sender: Sender, text: str) -> None:
        if text:
            await self._calendars.set_zone(sender, text)
        now = moment(actor.words.plain, self._calendars.of(sender.club), self._host.wall())
        self._messages.reply(actor, Content(say(actor.words, "calendar.zone", now=now)), anew=True)

    async def season(self, actor: Actor, sender: Sender, text: str) -> None:
        if text:
            page = seasons.question(actor.words, await self._calendars.read_season(sender, text))
        else:
            page = self._settings(actor, sender)
        self._messages.reply(actor, page, anew=True)

    async def night(self, actor: Actor, sender: Sender, text: str) -> bool:
        """Asks about a night's time. False if the text is none."""
        if read := await self._calendars.read_night(sender, text):
            page = calendar.question(actor.words, self._calendars.of(sender.club), *read)
            self._messages.reply(actor, page, anew=True)
        return bool(read)

    def show_plans(self, actor: Actor, sender: Sender) -> bool:
        """False if the chat has none."""
        it = self._calendars.of(sender.club)
        if has := any(each.home == actor.home for each in it.plans):
            self._messages.reply(actor, calendar.plans(actor.words, it, actor.home), anew=True)
        return has

    async def plan(self, actor: Actor, sender: Sender, command: do.PlanNight) -> None:
        await self._calendars.plan(sender, command)
        self._messages.reply(actor, calendar.plans(actor.words, self._calendars.of(sender.club), actor.home))

    async def tap(self, actor: Actor, sender: Sender, command: do.OnSeason) -> None:
        await self._calendars.submit(sender, command)
        self._messages.reply(actor, self._settings(actor, sender))

    def _settings(self, actor: Actor, sender: Sender) -> Content:
        it = self._calendars.of(sender.club)
        return seasons.settings(actor.words, it.season_at(self._host.wall()), it.seasons)
