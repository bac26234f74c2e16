"""Brings the screen's state up to date, and drops input that was begun for a position that has passed."""

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Confirm, Opened, Page, Readings, SeatMenu
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.picks import Picks
from tichu_cli.terminal.state import ScreenState
from tichu_core.host.client import Update
from tichu_core.rules.choices import Choice
from tichu_core.rules.round import Stage
from tichu_core.table.events import Posed
from tichu_core.table.exercise import Phase
from tichu_core.table.view import TableView


def follow(state: ScreenState, update: Update) -> None:
    before, table, game = state.table, update.view, update.view.game
    reconnected = update.connected != state.update.connected
    state.update = update
    if _outdated(state.opened, table, before):
        state.open(None)
    if is_answered(table) and not is_answered(before):
        state.open(Page.ANSWER)
    if _question(table) != _question(before) or reconnected:
        state.message = None
        state.focus = "" if state.opened is None else state.focus
        # A line can be typed ahead of one's turn. It is not cleared, for its tail could be another move.
        state.typed_late |= bool(before.game and before.game.asked)
    if (
        game
        and before.game
        and game.seat is not None
        and game.calls[game.seat] != before.game.calls[game.seat]
    ):
        state.message = None  # a hint to call has been taken
    if _phase(table) != _phase(before):
        state.picks, state.typed_late = Picks(), True
    state.picks = state.picks.within(game.hand if game else 0)
    if Posed() in update.events:
        state.log.clear()
    state.log += [(event, state.words.event(event, state.names)) for event in update.events]
    if update.notice and update.connected:  # else it says why not, and shows for as long as that lasts
        state.message = Span(state.words.say(update.notice), theme.BRIGHT)
        state.log.append((None, state.message.text))


def input_context(update: Update) -> object:
    """Whatever changes the meaning of Enter or a click without changing the table's decision."""
    table = update.view
    practice = table.practice and (table.games, table.practice.phase)
    return (
        update.connected,
        table.status,
        table.paused,
        table.stood_in,
        [it.id for it in table.votes],
        practice,
    )


def is_answered(table: TableView) -> bool:
    return table.practice is not None and table.practice.phase is Phase.ANSWERED


def _question(table: TableView) -> object:
    """Stays the same while others move and nothing new is asked of the viewer."""
    return _phase(table), table.decision if table.game and table.game.asked else None


def _phase(table: TableView) -> object:
    """Cards that were picked in one phase would mean something else in the next."""
    game = table.game
    if game is None:
        return None
    early = game.stage in (Stage.GRAND, Stage.EXCHANGE)
    return table.games, len(game.sheet), table.seat, early, game.gave is None


def _outdated(opened: Opened | None, table: TableView, before: TableView) -> bool:
    if opened is Page.ANSWER:
        return not is_answered(table)
    if isinstance(opened, Readings):
        return table.decision != before.decision
    if isinstance(opened, Confirm) and isinstance(opened.action, Choice):
        return table.game is None or opened.action not in table.game.choices
    # Whoever was to be removed may have changed seats.
    about_seats = isinstance(opened, Confirm | SeatMenu) and _occupants(table) != _occupants(before)
    if opened is Page.AHEAD and table.game and table.game.asked:
        return True
    return about_seats or (table.game is None) != (before.game is None)


def _occupants(table: TableView) -> list[tuple[str, int] | None]:
    return [(it.name, it.mark) if it else None for it in table.seats]
