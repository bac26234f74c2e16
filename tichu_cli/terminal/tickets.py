"""The screen on which a table's tickets come in: whose are there, a QR code, and a line to paste one into."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size

from lan_node.protocol.frames import Gathering
from tichu_cli.terminal import theme
from tichu_cli.terminal.app import TICK, CanvasView
from tichu_cli.terminal.canvas import Canvas, Line, Span, clipped, width_of, wrapped
from tichu_cli.terminal.draw.qr import qr_lines
from tichu_cli.terminal.state import typed_as
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Words
from tichu_core.tickets.ticket import MAX_TEXT

_TEXT_WIDTH = 40


@dataclass(frozen=True)
class TicketSource:
    status: Callable[[], Gathering]
    agree: Callable[[], Awaitable[None]]  # to a new deal
    hand_in: Callable[[str], Awaitable[None]] | None = None  # these are the host's alone
    url: Callable[[], str] = str
    warning: Callable[[], str] = str


class GatheringApp(App[None], inherit_bindings=False):
    """It runs until its user quits, or it is cancelled because the table has opened."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(self, words: Words, source: TicketSource) -> None:
        super().__init__()
        self.canvas_view = CanvasView(self._draw)
        self._words = words
        self._source = source
        self._typed = self._complaint = ""
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield self.canvas_view

    def on_mount(self) -> None:
        self.set_interval(TICK, self._show)

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if event.key == "enter":
            await self._enter()
        elif event.key in ("backspace", "escape", "ctrl+u"):
            self._typed = self._typed[:-1] if event.key == "backspace" else ""
        elif event.is_printable:
            self._typed = (self._typed + (event.character or ""))[: MAX_TEXT + 1]
        self._show()

    async def on_paste(self, event: events.Paste) -> None:
        self._typed = event.text[: MAX_TEXT + 1]
        await self._enter()
        self._show()

    async def _enter(self) -> None:
        text, self._typed, self._complaint = self._typed.strip(), "", ""
        try:
            if text.casefold() in typed_as("redeal") and self._source.status().may_redeal:
                await self._source.agree()
            elif text.casefold() in typed_as("quit"):
                self.exit()
            elif text and self._source.hand_in:
                await self._source.hand_in(text)
        except Refusal as refusal:
            self._complaint = self._words.refusal(refusal)

    def _show(self) -> None:
        source = self._source
        now = source.status(), source.url(), source.warning(), self._typed, self._complaint
        if now != self._shown:
            self._shown = now
            self.canvas_view.redraw()

    def _draw(self, size: Size) -> Canvas:
        canvas, url, say = Canvas(*size), self._source.url(), self._words.say
        top, rest = canvas.area.split_horizontal(1)
        body, bar = rest.split_horizontal(-1)
        for area in (top, bar):
            canvas.fill(area, theme.BAR)
        canvas.write(
            top, [Span(f" {say('core.tichu')}", theme.BRIGHT), Span(f"  {say('terminal.carry.title')}")]
        )
        code = qr_lines(url, body.width - _TEXT_WIDTH - 3, body.height - 1) if url else []
        width = _TEXT_WIDTH + (width_of(code[0]) + 1 if code else 0)
        area = Region(
            max(0, body.width - width) // 2, body.y + max(0, body.height - 22) // 2, width, body.height
        )
        canvas.write_lines(area.intersection(body), self._lines(url))
        if code:
            caption = [Span(say("terminal.carry.scan"), theme.QUIET)]
            canvas.write_lines(area.split_vertical(_TEXT_WIDTH + 1)[1], [caption, *code], "centre")
        paste = say("terminal.carry.paste") if self._source.hand_in else ""
        typed = (
            Span(clipped(self._typed, bar.width - 24), theme.STRONG)
            if self._typed
            else Span(paste, theme.QUIET)
        )
        canvas.write(bar, [Span(" > ", theme.BRIGHT), typed])
        canvas.write(bar, [Span("Ctrl+Q ", theme.BRIGHT), Span(f"{say('terminal.button.quit')} ")], "right")
        return canvas

    def _lines(self, url: str) -> list[Line]:
        status, say = self._source.status(), self._words.say
        lines: list[Line] = [[]]
        for team in (0, 1) if status.table else ():
            title = say("terminal.lobby.team", n=team + 1), say("terminal.seat.points", n=status.totals[team])
            lines.append([Span("  ".join(title), theme.TEAMS[team])])
            for seat in (team, team + 2):
                mark = (
                    Span("✓ ", theme.GOOD)
                    if status.present[seat]
                    else Span("… " if status.names[seat] else "  ")
                )
                name = clipped(status.names[seat] or say("present.seat.computer"), 24)
                lines.append(
                    [Span("  "), mark, Span(name + f" ({say('present.seat.you')})" * (seat == status.seat))]
                )
        redeal = status.may_redeal and status.seat not in status.agreed
        paragraphs = [
            (status.text, theme.BRIGHT),
            (self._complaint or self._source.warning(), theme.BAD),
            (say("terminal.carry.redeal") if redeal else "", theme.PLAIN),
            (
                say("terminal.carry.address", url=url.partition("#")[0]) if url and not redeal else "",
                theme.PLAIN,
            ),
            (say("terminal.carry.trust"), theme.QUIET),
        ]
        for text, style in paragraphs:
            lines += [*wrapped(text, _TEXT_WIDTH, style), []] if text else []
        return lines
