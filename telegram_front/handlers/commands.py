"""Carries out the commands that people type."""

import re
import unicodedata

from msgspec.structs import replace
from telegram import Message

from telegram_front.buttons.actions import Confirming
from telegram_front.buttons.links import DAILY, JOIN, REPLAY, WATCH
from telegram_front.handlers import exports, help
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.daily import DailyDeals
from telegram_front.handlers.opening import Opening
from telegram_front.handlers.practice import lay_out
from telegram_front.handlers.replays import Replays
from telegram_front.handlers.roles import Roles
from telegram_front.handlers.table_lookup import no_table, resolve_table, table_of, tables_of
from telegram_front.handlers.talk import Talk
from telegram_front.handlers.watching import Watching
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.notify.settings import Settings
from telegram_front.render import pages
from telegram_front.render.offers import key_of
from telegram_front.render.rulebook import rules_page
from telegram_front.render.words import typed_words
from telegram_front.transport import Placement, Urgency
from telegram_front.transport.places import club_of
from tichu_core import present
from tichu_core.club.fairness import leaving_loses
from tichu_core.coach.lesson import guided_deal
from tichu_core.host.admission import MOST_TABLES
from tichu_core.host.arbiter import Arbiter
from tichu_core.records.numbers import read_number
from tichu_core.rules.game import MAX_TARGET
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs
from tichu_core.table import commands as do
from tichu_core.table.options import Options, Timer
from tichu_core.table.resume import read_code
from tichu_core.table.state import Status, VoteKind

CHANGING = ("begin", "leave", "end")
_TARGET = re.compile(r"(\d.{0,5}?)\s*(\D*)")
_PRIVATE_ONLY = ("play", "games", "learn", "puzzle", "lan", "say", "mute")


class Commands:
    """Each method raises `Refusal`."""

    def __init__(
        self, chats: Chats, notifier: Notifier, opening: Opening, roles: Roles, settings: Settings
    ) -> None:
        self._chats, self._notifier, self._opening, self._settings = chats, notifier, opening, settings
        self._host, self.talk = chats.host, Talk(chats, notifier.panels)
        self.watching, self.replays = Watching(chats, notifier), Replays(chats)
        self.daily = DailyDeals(chats, notifier, roles)

    async def run(self, actor: Actor, name: str, argument: str = "") -> None:
        chats, words = self._chats, actor.words
        if name in _PRIVATE_ONLY and not actor.private:
            raise Refusal("telegram.refusal.private_only", command=name, link=chats.links.bot())
        match name:
            case "start":
                await self._start(actor, argument)
            case "play":
                await self._opening.open_alone(actor, Options(_target(argument)))
            case "daily":
                await self.daily.command(actor)
            case "newgame":
                await self._opening.open(actor, await self._new_options(actor, argument))
            case "resume":
                await self._resume(actor, argument)
            case "watch":
                await self.watching.command(actor, argument)
            case "unwatch":
                await self.watching.unwatch(actor, everything=True)
            case "hand":
                await self._hand(actor)
            case "say":
                await self.say(actor, await table_of(chats, actor), argument)
            case "mute":
                await self.talk.mute(actor, await table_of(chats, actor))
            case "games":
                await self._games(actor)
            case "score":
                if (followed := await self._followed(actor)) is None:
                    raise no_table(actor)
                exports.send_sheet(chats, actor, followed)
            case "record":
                await exports.send_record(chats, actor, await self._followed(actor))
            case "lan":
                if self._settings.seat_link is None:
                    raise Refusal("telegram.refusal.no_lan")
                link = await self._settings.seat_link(await table_of(self._chats, actor), actor.person)
                exports.send_seat_link(chats, actor, link)
            case "settings":
                auto_pass = (await chats.profiles.of(actor.place.chat)).auto_pass
                chats.say(actor.place, pages.settings(words, auto_pass if actor.private else None), name)
            case "learn":
                await lay_out(chats, self._notifier, actor, guided_deal())
            case "puzzle":
                await lay_out(chats, self._notifier, actor, present.puzzle_named(words.plain, argument))
            case "rules":
                chats.say(actor.place, await rules_page(words), name)
            case "help":
                chats.say(actor.place, await help.help_page(chats, actor), name)
            case "commands":
                chats.say(actor.place, help.all_commands(chats, actor), name)
            case _:
                raise Refusal("telegram.refusal.unknown_command")

    async def change(self, actor: Actor, name: str, message: Message) -> None:
        """One of the `CHANGING` commands, which must not be carried out twice."""
        arbiter = await resolve_table(self._chats, actor, message)
        if name == "begin":
            await self._opening.begin(actor, arbiter)
            if actor.private:
                self._notifier.panels.send(arbiter, actor.person)
        elif (
            name == "leave"
            and (table := arbiter.view(actor.person)).seat is not None
            and leaving_loses(table)
        ):
            self._notifier.panels.show(arbiter, actor.person, Confirming(key_of(table, do.Leave())))
            self._notifier.panels.send(arbiter, actor.person)
            if not actor.private:
                self._chats.say(actor.place, actor.words.say("club.asked_in_private"), name)
        elif name == "leave":
            await actor.submit(arbiter, do.Leave())
        elif arbiter.view(actor.person).status is Status.OVER:
            raise Refusal("game_over")  # It was meant for the game, and must not cost the others a rematch.
        else:
            await actor.submit(arbiter, do.Vote())
            if any(it.kind is VoteKind.END for it in arbiter.view(None).votes):
                self._chats.say(actor.place, actor.words.line("vote.asked"), name)

    async def say(self, actor: Actor, arbiter: Arbiter, text: str) -> None:
        await self.talk.say(actor, arbiter, text)
        self._notifier.panels.send(arbiter, actor.person, actor.words.line("talk.sent"))

    async def _new_options(self, actor: Actor, target: str) -> Options:
        if actor.private:
            return Options(_target(target), timer=Timer.LIVE)
        options = await self._host.store.read(clubs.default_options, club_of(actor.place))
        return replace(options, target=_target(target)) if target else options

    async def _start(self, actor: Actor, payload: str) -> None:
        if payload.startswith(WATCH):
            await self.watching.command(actor, payload)
        elif actor.private and payload.startswith(REPLAY):
            await self.replays.show(actor, *self._chats.links.read_replay(payload))
        elif payload == DAILY:
            await self.daily.command(actor)
        elif actor.private and payload.startswith(JOIN):
            await self._opening.join(actor, payload)
        else:
            self._chats.say(actor.place, await help.welcome(self._chats, actor), "start")

    async def _resume(self, actor: Actor, code: str) -> None:
        if not code:
            raise Refusal("telegram.refusal.resume_what")
        resume = read_code(code)
        alone = actor.private and sum(map(bool, resume.initials)) == 1
        await (self._opening.open_alone if alone else self._opening.open)(actor, resume.options, resume)

    async def _hand(self, actor: Actor) -> None:
        arbiter = await table_of(self._chats, actor)
        if actor.person not in arbiter.people.values():
            raise Refusal("not_seated")
        self._notifier.panels.send(arbiter, actor.person)
        if not actor.private:
            self._notifier.boards.redraw(actor.place, arbiter.id, Urgency.BOARD, Placement.ANEW)

    async def _games(self, actor: Actor) -> None:
        tables = [arbiter.view(actor.person) for arbiter in await tables_of(self._chats, actor)]
        if not tables:
            raise no_table(actor)
        tables.sort(key=lambda table: table.status is Status.OVER)
        self._chats.say(actor.place, pages.games(actor.words, tables[: MOST_TABLES + 2]), "games")

    async def _followed(self, actor: Actor) -> Arbiter | None:
        return next(iter(await tables_of(self._chats, actor)), None) or await self.watching.watched(actor)


def _target(argument: str) -> int:
    if not argument:
        return Options().target
    found = _TARGET.fullmatch(unicodedata.normalize("NFKC", argument).casefold())
    target = read_number(found[1]) if found and found[2] in ("", *typed_words("points_words")) else None
    if target is None:
        raise Refusal("bad_target", limit=MAX_TARGET)
    return target
