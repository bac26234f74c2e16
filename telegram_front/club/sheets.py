"""Takes `/sheet`, `/round` and the taps on a score sheet, and keeps each copy of a sheet up to date."""

from functools import partial

from telegram_front.club.messages import Messages
from telegram_front.club.render import sheet as render
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.taps import Answer
from telegram_front.notify.chats import Chats
from telegram_front.transport import Content, Placement, Urgency
from telegram_front.transport.places import group_of
from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.club.sheets.step import Page, Step
from tichu_core.host.clubs.changes import SheetChanged
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.rules.refusal import Refusal


class SheetMessages:
    """A sheet's message is live until the sheet is finished. After that, a tap on it is answered in place."""

    def __init__(self, chats: Chats, messages: Messages) -> None:
        self._chats, self._sheets, self._messages = chats, chats.clubs.sheets, messages

    async def command(self, actor: Actor, sender: Sender, name: str, text: str) -> None:
        """Raises `Refusal`, as `tap` does."""
        if actor.channel:
            raise Refusal("telegram.refusal.channel")
        done = (
            Step(await self._sheets.open(sender, text))
            if name == "sheet"
            else await self._sheets.type_round(sender, text)
        )
        self._show(actor.home, done.sheet, done.page, Placement.ANEW, Urgency.REPLY)

    async def tap(self, actor: Actor, sender: Sender, command: do.OnSheet) -> Answer:
        before = await self._sheets.find(sender, command.id)
        if isinstance(command, do.Show) and command.page == "chart":
            self._send_chart(actor.home, before)
            return Answer()
        try:
            done = await self._sheets.submit(sender, command)
        except Refusal as refusal:
            if refusal.code == "sheet.refusal.changed":
                self._answer(actor, before, Step(await self._sheets.find(sender, command.id)))
            raise
        if done.sheet.id != before.id or (isinstance(command, do.Show) and command.anew):
            self._show(actor.home, done.sheet, None, Placement.ANEW, Urgency.REPLY)
            done = Step(before)
        if not (isinstance(command, do.Show) and command.anew):
            self._answer(actor, before, done)
        return Answer(done.receipt and actor.own_words.plain.text(f"sheet.toast.{done.receipt}"))

    def follow(self, change: SheetChanged) -> None:
        before, it = change.before, change.after
        if before and not before.finished:
            if it.finished:
                self._send_chart(change.home, it)
            self._show(change.home, it, None, Placement.ANEW if it.finished else Placement.IN_PLACE)

    def _answer(self, actor: Actor, before: Sheet, done: Step) -> None:
        if not before.finished and not done.sheet.finished:
            self._show(actor.home, done.sheet, done.page, Placement.IN_PLACE, Urgency.REPLY)
        elif before.finished and done.sheet.finished:
            self._messages.reply(actor, self._drawing(actor.home, done.sheet, done.page)(actor.words))
        elif before.finished:
            self._messages.dismiss(actor)
            self._show(actor.home, done.sheet, done.page, Placement.ANEW, Urgency.REPLY)

    def _show(
        self, home: str, it: Sheet, page: Page, placement: Placement, urgency: Urgency = Urgency.BOARD
    ) -> None:
        self._messages.show(
            home, _key(it), self._drawing(home, it, page), placement, urgency, last=it.finished
        )

    def _drawing(self, home: str, it: Sheet, page: Page) -> partial[Content]:
        return partial(render.sheet, it, Viewer("" if group_of(home) else home), page, "")

    def _send_chart(self, home: str, it: Sheet) -> None:
        self._messages.announce(home, f"chart {it.id}", partial(render.chart, it))


def _key(it: Sheet) -> str:
    return f"real {it.id}"
