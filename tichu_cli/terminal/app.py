"""The Textual application: passes keys, clicks and updates to the controller, and paints its state."""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from functools import partial
from logging.handlers import BufferingHandler
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tichu_cli.terminal import keys
from tichu_cli.terminal.actions import Do
from tichu_cli.terminal.canvas import Canvas, Span
from tichu_cli.terminal.controller import Controller
from tichu_cli.terminal.draw.screen import draw, fits
from tichu_cli.terminal.network_info import NetworkInfo
from tichu_cli.terminal.state import ScreenState
from tichu_core.host.client import TableClient, Update
from tichu_core.rules.refusal import Refusal
from tichu_core.table.events import Reminded
from tichu_core.text import Words

TICK = 0.25  # seconds
_HELD_RECORDS = 200


class CanvasView(Widget):
    """Shows a canvas that fills the screen."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "CanvasView { width: 100%; height: 100%; }"

    def __init__(self, draw: Callable[[Size], Canvas]) -> None:
        super().__init__()
        self._draw = draw
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        """Drawn only when it is needed, so that a burst of updates costs one drawing."""
        if self._canvas is None or self._canvas.area.size != self.size:
            self._canvas = self._draw(self.size)
            self.app.cursor_position = self._canvas.caret
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.segments(y), self.size.width)


class TichuApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(
        self,
        client: TableClient,
        updates: AsyncIterator[Update],
        state: ScreenState,
        drawn: Callable[[], None] | None,
    ) -> None:
        super().__init__()
        self.controller = Controller(client, state, self._show)
        self.canvas_view = CanvasView(partial(draw, state))
        self.failure: Exception | None = None
        self._drawn = drawn
        self._updates = updates

    def compose(self) -> ComposeResult:
        yield self.canvas_view

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.set_interval(TICK, self._tick)
        if self._drawn:
            self.call_after_refresh(self._drawn)

    def on_unmount(self) -> None:
        self.controller.close()

    async def action_quit(self) -> None:
        self._handle(lambda: self.controller.act(Do.QUIT))

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        character = event.character if event.is_printable else None
        if fits(self.size):  # nobody moves at a table that they cannot see
            self._handle(lambda: keys.press(self.controller, event.key, character, _age(event)))

    def on_paste(self, event: events.Paste) -> None:
        self._handle(lambda: keys.paste(self.controller, event.text))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Not a click, whose two halves could fall on two positions.
        if event.button == 1 and (action := self.canvas_view.canvas.action_at(*event.screen_offset)):
            self._handle(lambda: keys.click(self.controller, action, _age(event)))

    def on_mouse_scroll_down(self) -> None:
        self.controller.state.scroll += 1
        self._show()

    def on_mouse_scroll_up(self) -> None:
        self.controller.state.scroll -= 1
        self._show()

    def _handle(self, act: Callable[[], None]) -> None:
        self.controller.state.message = None
        try:
            act()
        except Refusal as refusal:
            self.controller.refuse(refusal)
        self._show()

    def _show(self) -> None:
        self.canvas_view.redraw()
        if self.controller.done:
            self.exit()

    def _tick(self) -> None:
        if self.controller.tick():
            self._show()

    async def _follow(self) -> None:
        try:
            async for update in self._updates:
                self.controller.follow(update)
                self._show()
                if any(isinstance(it, Reminded) and it.seat == update.view.seat for it in update.events):
                    self.bell()
        except Exception as error:
            self.failure = error
            self.exit()


def _age(event: events.InputEvent) -> float:
    """A press is stamped when it is read, and can wait behind other work."""
    return events.Event().time - event.time


async def application(
    client: TableClient,
    words: Words,
    name: str,
    network: NetworkInfo | None,
    greeting: str,
    drawn: Callable[[], None] | None = None,
) -> TichuApp:
    updates = client.updates()
    state = ScreenState(
        words, await anext(updates), name, network, message=Span(greeting) if greeting else None
    )
    return TichuApp(client, updates, state, drawn)


async def run(app: App[None]) -> None:
    with _held_log():
        await app.run_async()
    if isinstance(app, TichuApp) and app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)


class _LastRecords(BufferingHandler):
    def flush(self) -> None:
        del self.buffer[: -self.capacity]


@contextlib.contextmanager
def _held_log() -> Iterator[None]:
    """Keeps log lines off the screen, and prints them once it is gone."""
    root, held = logging.getLogger(), _LastRecords(_HELD_RECORDS)
    handlers, root.handlers = root.handlers, [held]
    try:
        yield
    finally:
        root.handlers = handlers
        for record in held.buffer:
            root.handle(record)
