"""Takes `/sheet`, `/round`, `/guest` and the taps on a score sheet, and keeps a sheet's copies up to date."""

from functools import partial

from cachetools import LRUCache

from telegram_front.club.messages import Messages
from telegram_front.club.render import real_cards
from telegram_front.club.render import sheet as render
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.taps import Answer
from telegram_front.notify.chats import Chats
from telegram_front.notify.ratings import changes_in
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Placement, Urgency
from telegram_front.transport.places import group_of
from tichu_core.club.naming import game_at
from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets.sheet import Sheet, Stage, event_of
from tichu_core.club.sheets.step import Page, Step, needs_admin_to_confirm
from tichu_core.club.sheets.typed import read_round
from tichu_core.host.clubs.changes import SheetChanged
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.sheets import vocabulary
from tichu_core.present.club.events import name_of
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import team_of
from tichu_core.table.state import Status


class SheetMessages:
    """A sheet's message is live until the sheet is finished. After that, a tap on it is answered in place.

    Each player at an event's table has a copy in private, so that rounds cost the group none of its few
    messages. The group gets one only when someone asks for it, or an admin is needed.
    """

    def __init__(self, chats: Chats, messages: Messages) -> None:
        self._chats, self._sheets, self._messages = chats, chats.clubs.sheets, messages
        self._in_group: LRUCache[str, None] = LRUCache(4096)  # the sheets shown there since the start

    async def command(self, actor: Actor, sender: Sender, name: str, text: str) -> None:
        """Raises `Refusal`, as `tap` does."""
        if actor.channel:
            raise Refusal("telegram.refusal.channel")
        if name == "guest":
            event, guests = await self._sheets.events.add_guests(sender, text, vocabulary())
            self._chats.say(actor.place, real_cards.guests(actor.words, event, guests), f"guests {event.id}")
            return
        if name == "sheet":
            done = Step(await self._sheets.open(sender, text))
        else:
            done = await self._sheets.type_round(sender, text)
        self._show(actor.home, done.sheet, done.page, Placement.ANEW, Urgency.REPLY)

    async def show_score(self, actor: Actor, sender: Sender) -> bool:
        """False unless the game that is going on is one with real cards."""
        if it := await self._only_game(actor, sender):
            self._show(actor.home, it, None, Placement.ANEW, Urgency.REPLY)
        return it is not None

    async def typed(self, actor: Actor, sender: Sender, text: str) -> bool:
        """Takes two scores that come without `/round`. False for other text, and if it could be a move."""
        try:
            number, _ = read_round(text, vocabulary())
        except Refusal:
            return False
        if number is not None or not await self._only_game(actor, sender):
            return False
        await self.command(actor, sender, "round", text)
        return True

    async def _only_game(self, actor: Actor, sender: Sender) -> Sheet | None:
        host = self._chats.host
        tables = await (host.tables(person=actor.person) if actor.private else host.tables(home=actor.home))
        if actor.channel or any(it.status is Status.PLAYING for it in tables):
            return None
        return await self._sheets.in_use(sender)

    async def tap(self, actor: Actor, sender: Sender, command: do.OnSheet | do.Sheets) -> Answer:
        if isinstance(command, do.Sheets):
            if not sender.club:
                raise Refusal("club.refusal.unknown_button")
            event = await self._sheets.events.event(sender, command.id)
            self._messages.reply(actor, real_cards.listing(actor.words, event, command.page), command.anew)
            return Answer()
        before = await self._sheets.find(sender, command.id)
        if isinstance(command, do.Show) and command.page == "chart":
            self._send_chart(actor.home, before)
        elif isinstance(command, do.NewSheet) or (isinstance(command, do.Show) and command.anew):
            shown = (await self._sheets.submit(sender, command)).sheet
            if shown.id != before.id:
                self._answer(actor, before, Step(before))
            self._show(actor.home, shown, None, Placement.ANEW, Urgency.REPLY)
        else:
            return await self._change(actor, sender, before, command)
        return Answer()

    def follow(self, change: SheetChanged) -> None:
        before, it = change.before, change.after
        if it.table:
            self._tell_players(before, it)
            self._tell_group(change.home, before, it)
        elif before and not before.finished:
            if it.finished:
                self._send_chart(change.home, it)
            self._show(change.home, it, None, Placement.ANEW if it.finished else Placement.IN_PLACE)

    def catch_up(self) -> None:
        """After a restart, for what was saved but not yet told."""
        for event in self._sheets.events.running():
            for it in (each for each in event.sheets if not each.finished):
                for person in it.persons:
                    self._show(person, it, None, Placement.IN_PLACE)
                self._tell_group(event.home, it, it)
                if _needs_admin(it):
                    self._show(event.home, it, None, Placement.IN_PLACE)

    async def _change(self, actor: Actor, sender: Sender, before: Sheet, command: do.OnSheet) -> Answer:
        try:
            done = await self._sheets.submit(sender, command)
        except Refusal as refusal:
            if refusal.code in ("sheet.refusal.changed", "sheet.refusal.closed", "sheet.refusal.confirmed"):
                self._answer(actor, latest := await self._sheets.find(sender, command.id), Step(latest))
            raise
        self._answer(actor, before, done)
        return Answer(done.receipt and actor.own_words.plain.text(f"sheet.toast.{done.receipt}"))

    def _answer(self, actor: Actor, before: Sheet, done: Step) -> None:
        """A change that finishes a sheet has been followed already."""
        it = done.sheet
        if before.finished and it.finished:
            draw = partial(self._draw, actor.home, it, done.page, actor.words)
            self._chats.outbox.edit(actor.place, actor.message, draw)
        elif before.finished:
            self._messages.dismiss(actor)
            self._show(actor.home, it, done.page, Placement.ANEW, Urgency.REPLY)
        elif not it.finished:
            self._show(actor.home, it, done.page, Placement.IN_PLACE, Urgency.REPLY)

    def _tell_players(self, before: Sheet | None, it: Sheet) -> None:
        """A phone rings for a new table, for what it is to answer, and for an admin's ruling."""
        for person in set(before.persons if before else ()) - set(it.persons):
            self._messages.remove(person, _key(it))
        if before and (before.finished and before.edits == it.edits):
            return
        asked = {Stage.REPORTED: [1 - it.reporter], Stage.DISPUTED: [it.reporter], Stage.CLOSED: [0, 1]}.get(
            it.stage, []
        )
        for seat, one in enumerate(it.players):
            news = before is None or before.finished or one.person not in before.persons
            if news or (before and before.stage is not it.stage and team_of(seat) in asked):
                self._show(one.person, it, None, Placement.RING, Urgency.WAITING)
            else:
                self._show(one.person, it, None, Placement.IN_PLACE)

    def _tell_group(self, home: str, before: Sheet | None, it: Sheet) -> None:
        if before is None or before.finished:
            return
        if _needs_admin(it) and before.stage is not it.stage:
            self._show(home, it, None, Placement.RING, Urgency.WAITING)
        elif it.id in self._in_group:
            self._show(home, it, None, Placement.IN_PLACE)
        else:
            self._messages.show(home, _key(it), partial(self._draw_if_shown, home, it), last=it.finished)

    def _show(
        self, home: str, it: Sheet, page: Page, placement: Placement, urgency: Urgency = Urgency.BOARD
    ) -> None:
        if group_of(home):
            self._in_group[it.id] = None
        self._messages.show(
            home, _key(it), partial(self._draw, home, it, page), placement, urgency, it.finished
        )

    async def _draw(self, home: str, it: Sheet, page: Page, words: ChatWords) -> Content | None:
        person = "" if group_of(home) else home
        if person and not await self._chats.can_reach(person):
            return None
        event = next((each for each in self._sheets.events.running() if each.id == event_of(it.id)), None)
        ratings = await changes_in(self._chats.host.store, game_at(it.id), words) if it.counts else ""
        return render.sheet(
            words, it, Viewer(person), page, name_of(words.plain, event) if event else "", ratings
        )

    async def _draw_if_shown(self, home: str, it: Sheet, words: ChatWords) -> Content | None:
        """It may have been shown before a restart."""
        place = group_of(home)
        shown = place and self._chats.outbox.live_message(place, _key(it))
        return await self._draw(home, it, None, words) if shown else None

    def _send_chart(self, home: str, it: Sheet) -> None:
        self._messages.announce(home, f"chart {it.id}", partial(render.chart, it))


def _needs_admin(it: Sheet) -> bool:
    return it.stage is Stage.DISPUTED or needs_admin_to_confirm(it)


def _key(it: Sheet) -> str:
    return f"real {it.id}"
