"""Carries out a tap on one of the game's buttons, and finds its answer."""

import contextlib
import math
from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from msgspec import Struct
from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.buttons import old as old_buttons
from telegram_front.buttons.actions import Press
from telegram_front.handlers import exports
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.admins import is_admin
from telegram_front.handlers.arranging import offered_request, request_of
from telegram_front.handlers.coaching import Coaching
from telegram_front.handlers.commands import Commands
from telegram_front.handlers.moves import Moves
from telegram_front.handlers.opening import Opening
from telegram_front.handlers.practice import lay_out
from telegram_front.handlers.table_lookup import tables_of
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.render import pages
from telegram_front.render.words import escape
from telegram_front.transport import Placement, Urgency
from telegram_front.transport.places import group_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.present.broadcast import CHEERS
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.source import Kind
from tichu_core.table.state import Status
from tichu_core.text import LANGUAGES

DOUBLE_TAP = 2.0  # seconds
SECOND_TAP = 0.45  # seconds after a tap in which nobody has read the panel that it brings
_REPLACING = (
    actions.Move
    | actions.Accept
    | actions.Screen
    | actions.Begin
    | actions.Rematch
    | actions.Pause
    | actions.Return
)
# Nothing at a table refuses these a second time.
_SENDING = (
    actions.Command
    | actions.Sheet
    | actions.Record
    | actions.Turn
    | actions.SendStory
    | actions.Watch
    | actions.Retry
)


class Answer(Struct, frozen=True):
    text: str = ""
    alert: bool = False
    url: str | None = None


class Taps:
    def __init__(
        self,
        chats: Chats,
        notifier: Notifier,
        opening: Opening,
        commands: Commands,
        run: Callable[[Actor, str], Awaitable[None]],
    ) -> None:
        """`run` carries out the command that a button stands for."""
        self._run = run
        self._chats, self._notifier, self._opening, self._commands = chats, notifier, opening, commands
        self._host, self._panels, self._moves = chats.host, notifier.panels, Moves(notifier.panels)
        self._coaching = Coaching(chats)
        self._sent: TTLCache[tuple[int, Press], None] = TTLCache(math.inf, DOUBLE_TAP, chats.host.now)
        self._last_tap: TTLCache[int, Press] = TTLCache(
            math.inf, SECOND_TAP * chats.host.pace, chats.host.now
        )

    async def press(self, actor: Actor, press: Press) -> Answer:
        """Raises `Refusal`."""
        action = press.action
        self._refuse_second_tap(actor, press)
        if isinstance(action, _SENDING):
            if (actor.sender, press) in self._sent:
                return Answer()
            self._sent[actor.sender, press] = None
        if isinstance(action, actions.OnChat):
            if actor.channel:
                await self._require_admin(actor)
            if isinstance(action, actions.Daily):
                await self._commands.daily.tap(actor, press.table, action)
            else:
                await self._on_chat(actor, action)
            return Answer()
        if press.table == old_buttons.LESSON and actor.private:
            await self._run(actor, "learn")
            return Answer()
        if isinstance(action, actions.Retry) and actor.private:
            exercise = await self._commands.replays.exercise(actor, press.table, action)
            await lay_out(self._chats, self._notifier, actor, exercise)
            return Answer()
        if isinstance(action, actions.Review):
            return Answer(await self._coaching.review(actor, press.table, action))
        if isinstance(action, actions.Replay):
            return Answer(url=await self._commands.replays.show(actor, press.table, action))
        if isinstance(action, actions.ReplayPage):
            return Answer(await self._commands.replays.send_page(actor, press.table, action))
        if isinstance(action, actions.Watch | actions.Follow):
            return await self._watch(actor, press.table, action)
        if (arbiter := await self._host.table(press.table)) is None:
            raise Refusal("table_closed")
        if isinstance(action, actions.OnTable):
            return await self._on_table(actor, arbiter, press.decision, action)
        if not actor.private or actor.person not in arbiter.people.values():
            raise Refusal("not_seated")
        if arbiter.view(None).closed:
            raise Refusal("table_closed")
        self._panels.touch(arbiter, actor.person, actor.place, actor.message)
        try:
            await self._chats.profiles.change(actor.place.chat, table=arbiter.id)
            return await self._on_panel(actor, arbiter, press.decision, action)
        except Refusal:
            self._panels.show(arbiter, actor.person)
            raise

    def _refuse_second_tap(self, actor: Actor, press: Press) -> None:
        """The second half of a double tap can land on a button that the first half has brought."""
        action, first = press.action, self._last_tap.pop(actor.sender, press)
        after_a_move = isinstance(first.action, actions.Move) and isinstance(action, actions.Accept)
        if (
            first != press
            and first.table == press.table
            and (after_a_move or isinstance(action, actions.Move))
        ):
            raise Refusal("telegram.refusal.second_tap")
        if isinstance(action, _REPLACING):
            self._last_tap[actor.sender] = press

    async def _on_panel(
        self, actor: Actor, arbiter: Arbiter, decision: int, action: actions.OnPanel
    ) -> Answer:
        moves = self._moves
        if isinstance(action, actions.Move):
            await moves.make(actor, arbiter, decision, action)
        elif isinstance(action, actions.Screen):
            moves.turn_to(actor, arbiter, decision, action)
        elif isinstance(action, actions.Pick):
            return Answer(moves.pick(actor, arbiter, action))
        elif isinstance(action, actions.Put):
            return Answer(moves.put(actor, arbiter, decision, action))
        elif isinstance(action, actions.Hint):
            hint = await self._coaching.hint(actor, arbiter, decision)
            if arbiter.source.kind is not Kind.PRACTICE:
                return Answer(hint, alert=True)
            self._panels.annotate(arbiter, actor.person, f"💡 {escape(hint)}")  # It is too long for an alert.
        elif isinstance(action, actions.Why):
            return Answer(moves.explain(actor, arbiter))
        else:
            await self._arrange(actor, arbiter, decision, action)
        return Answer()

    async def _arrange(
        self, actor: Actor, arbiter: Arbiter, decision: int, action: actions.Arrangement
    ) -> None:
        request = request_of(action, arbiter.view(actor.person), decision, actor)
        await actor.submit(arbiter, request, old_buttons.command_id(action))
        if not isinstance(request, do.Configure | do.DecideAhead) and actor.person in arbiter.people.values():
            offered_seat = isinstance(request, do.Remove) and arbiter.view(None).status is Status.PLAYING
            self._panels.show(arbiter, actor.person, actions.Menu() if offered_seat else actions.Main())

    async def _on_table(
        self, actor: Actor, arbiter: Arbiter, decision: int, action: actions.OnTable
    ) -> Answer:
        table, group = arbiter.view(actor.person), group_of(arbiter.home)
        if isinstance(action, actions.Unwatch):
            if self._notifier.boards.watching.get(actor.place) != arbiter.id:
                raise Refusal("telegram.refusal.not_watching")
            if actor.channel:
                await self._require_admin(actor)
            await self._commands.watching.unwatch(actor, everything=False)
            return Answer()
        at_home = group is not None and group.chat == actor.place.chat
        watching = (
            isinstance(action, actions.SendStory | actions.Respond)
            and self._notifier.boards.watching.get(actor.place) == arbiter.id
        )
        if not at_home and not watching and not (actor.private and table.seat is not None):
            raise Refusal("telegram.refusal.members_only" if action == actions.Join() else "not_seated")
        if group and at_home:
            actor = replace(actor, place=group)  # A tap on an inaccessible message names no topic.
        if table.closed and not isinstance(action, actions.Sheet | actions.Record):
            raise Refusal("table_closed")
        match action:
            case actions.Join():
                return Answer(url=await self._opening.invite(actor, arbiter))
            case actions.Begin() | actions.Rematch() if decision != table.decision:
                raise Refusal("already_begun" if table.status is Status.PLAYING else "stale")
            case actions.Begin():
                await self._opening.begin(actor, arbiter)
            case actions.Rematch():
                await self._opening.rematch(actor, arbiter)
            case old_buttons.Ballot():
                await actor.submit(arbiter, old_buttons.request_of(action, table, actor.name))
            case actions.Reply(key):
                await actor.submit(arbiter, offered_request(key, table, actor, otherwise="no_vote"))
            case actions.Respond(choice):
                await self._host.audience.respond(arbiter, actor.person, actor.name, choice)
                return Answer(CHEERS.get(choice) or actor.own_words.label("watch.predicted"))
            case actions.SendStory():
                exports.send_story(self._chats, actor, arbiter)
            case actions.Turn() if actor.private:
                await self._chats.profiles.change(actor.place.chat, table=arbiter.id)
                self._panels.send(arbiter, actor.person)
            case actions.Sheet():
                exports.send_sheet(self._chats, actor, arbiter)
            case actions.Record():
                await exports.send_record(self._chats, actor, arbiter)
            case _:
                raise Refusal("not_seated")
        return Answer()

    async def _watch(self, actor: Actor, table: str, action: actions.Watch | actions.Follow) -> Answer:
        if actor.channel:
            await self._require_admin(actor)
        if isinstance(action, actions.Follow):
            return Answer(await self._commands.watching.follow(actor, action))
        await self._commands.watching.watch_listed(actor, table)
        return Answer()

    async def _on_chat(self, actor: Actor, action: actions.OnChat) -> None:
        chat, profiles = actor.place.chat, self._chats.profiles
        tables = await tables_of(self._chats, actor)
        match action:
            case actions.Command(name):
                await self._run(actor, name)
                return
            case actions.SetLanguage(language) if language in LANGUAGES:
                if not actor.private and not actor.channel and not await is_admin(self._chats, actor):
                    raise Refusal("club.refusal.not_admin")
                await profiles.change(chat, chosen=language)
                self._translate(actor, tables)
            case actions.SetAutoPass(on) if actor.private:
                await profiles.change(chat, auto_pass=on)
                for arbiter in tables:
                    with contextlib.suppress(Refusal):  # It has closed since.
                        await actor.submit(arbiter, do.AutoPass(on))
            case _:
                raise Refusal("telegram.refusal.unknown_button")
        auto_pass = (await profiles.of(chat)).auto_pass if actor.private else None
        page = pages.settings(await profiles.words(chat, actor.words.language), auto_pass)
        self._chats.outbox.edit(actor.place, actor.message, page)

    def _translate(self, actor: Actor, tables: list[Arbiter]) -> None:
        boards = self._notifier.boards
        for arbiter in tables:
            if actor.private:
                self._panels.show(arbiter, actor.person)
            else:
                boards.redraw(actor.place, arbiter.id, Urgency.BOARD, Placement.IN_PLACE)
        if watched := boards.watching.get(actor.place):
            boards.redraw(actor.place, watched, Urgency.BOARD, Placement.IN_PLACE)

    async def _require_admin(self, actor: Actor) -> None:
        """Any reader of a channel can tap."""
        if not await is_admin(self._chats, actor):
            raise Refusal("telegram.refusal.admins_only")
