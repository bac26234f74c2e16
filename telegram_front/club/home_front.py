"""What the core's home asks of Telegram: whose groups are whose, and tables that reach the chat too."""

import contextlib
import re

from telegram_front.buttons.links import DAILY
from telegram_front.club.live import INVITATION
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.commands import Commands
from telegram_front.handlers.daily import DailyDeals
from telegram_front.handlers.opening import Opening
from telegram_front.handlers.roles import Roles
from telegram_front.notify.chats import Chats
from telegram_front.transport import Place
from telegram_front.transport.places import club_of, place_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.home.part import Role, Visitor
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options, Timer

_LISTING = 1.0  # seconds for which the home screen waits for Telegram
_CLUB = re.compile(r"tg:(-[1-9]\d{0,17})", re.ASCII)


class HomeFront:
    """Each method raises `Refusal`."""

    def __init__(
        self, chats: Chats, roles: Roles, opening: Opening, commands: Commands, daily: DailyDeals
    ) -> None:
        self._daily = daily
        self._chats, self._roles, self._opening, self._commands = chats, roles, opening, commands

    async def clubs_of(self, person: str) -> list[tuple[str, bool]]:
        """A group that Telegram is silent about stays listed, and its page then says why it is closed."""
        groups = await self._roles.groups_of(_user(person), _LISTING)
        return [(club_of(Place(group)), proven) for group, proven in groups.items()]

    async def name_of(self, club: str) -> str:
        return (await self._chats.profiles.of(_group(club))).title

    async def role(self, visitor: Visitor, club: str) -> Role:
        role = await self._roles.of(_user(visitor.person), _group(club), recent=not visitor.id)
        if role is None:
            raise Refusal("home.refusal.not_member")
        return role

    async def open_table(self, visitor: Visitor, alone: bool) -> Arbiter:
        actor = await self._actor(visitor)
        if alone:
            return await self._opening.open_alone(actor, Options())
        return await self._opening.open(actor, Options(timer=Timer.LIVE))

    async def begin_daily(self, visitor: Visitor) -> Arbiter | None:
        return await self._daily.begin(_user(visitor.person), visitor.name)

    async def answer_in_chat(self, visitor: Visitor, command: str) -> None:
        await self._commands.run(await self._actor(visitor), command)

    def partner_link(self, token: str) -> str:
        return self._start_link(INVITATION + token)

    def daily_link(self) -> str:
        return self._start_link(DAILY)

    def event_link(self, key: str) -> str:
        return f"{self._chats.settings.public_url}/#event={key}"

    def _start_link(self, payload: str) -> str:
        with contextlib.suppress(RuntimeError):  # Telegram has yet to say what the bot is called.
            return f"{self._chats.links.bot()}?start={payload}"
        return ""

    async def _actor(self, visitor: Visitor) -> Actor:
        """As if they had asked in their private chat."""
        user = _user(visitor.person)
        words = await self._chats.profiles.words(user, visitor.words.language)
        return Actor(user, visitor.name, Place(user), False, "", words, words, visitor.id, 0)


def _user(person: str) -> int:
    place = place_of(person)
    assert place is not None
    return place.chat


def _group(club: str) -> int:
    if not (found := _CLUB.fullmatch(club)):
        raise Refusal("home.refusal.not_member")
    return int(found[1])
