"""The public board, for a table's group and for its watchers."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.cells import cell_len

from telegram_front.buttons import actions
from telegram_front.render.broadcast import broadcast_text, response_rows
from telegram_front.render.buttons import Buttons, evenly, keyboard
from telegram_front.render.ending import ending
from telegram_front.render.lobby import group_lobby, lobby_text
from telegram_front.render.menu import Invitations, has_vacancy, notices, title, watch_line
from telegram_front.render.scene import Scene, above
from telegram_front.render.watching import follow_button
from telegram_front.render.words import ChatWords, escape, lines, paragraphs
from telegram_front.transport import Button, Content
from tichu_core.present.broadcast import Broadcast
from tichu_core.table.events import Event
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

_THIRD = 13  # cells that fit a third of a small phone


def group_board(
    words: ChatWords, table: TableView, news: Sequence[Event], links: Invitations, broadcast: Broadcast | None
) -> Content:
    table = replace(table, name="", hands=None)  # The name is the group's own, and the players read it.
    if table.status is Status.LOBBY:
        return group_lobby(words, table)
    if table.status is not Status.PLAYING:
        return ending(words, table)
    button = Buttons(words, table)
    text = paragraphs(_game(words, table, news, broadcast), watch_line(words, table, links))
    take_over = button("ask_seat", actions.Join()) if table.may_take else None
    if has_vacancy(table):
        take_over = button("take_over", actions.Join(), "primary")
    tools = [
        button.link("my_hand", links.bot),
        button("story", actions.SendStory()),
        button("sheet", actions.Sheet()),
    ]
    across = 3 if all(cell_len(it.text) <= _THIRD for it in tools) else 2
    responses = response_rows(button, broadcast, counted=False) if broadcast else []
    return Content(text, keyboard([[take_over], *responses, *evenly(tools, across)]))


def watchers_board(
    words: ChatWords,
    table: TableView,
    news: Sequence[Event],
    feed: tuple[str, str, bool] | None,
    broadcast: Broadcast | None,
) -> Content:
    if table.status is Status.CLOSED:
        return ending(words, table)
    button, playing = Buttons(words, table), table.status is Status.PLAYING
    if playing:
        text = lines(title(words, table), _game(words, table, news, broadcast))
    else:
        text = lobby_text(words, table) if table.status is Status.LOBBY else ending(words, table).text
    rows: list[Sequence[Button | None]] = [
        *(response_rows(button, broadcast, counted=True) if broadcast and playing else []),
        [follow_button(button, *feed) if feed else None],
        [button("story", actions.SendStory()) if playing else None, button("unwatch", actions.Unwatch())],
    ]
    return Content(lines(words.line("watch.heading", code=table.code), text), keyboard(rows))


def _game(words: ChatWords, table: TableView, news: Sequence[Event], broadcast: Broadcast | None) -> str:
    scene = Scene(words, table)
    return paragraphs(
        lines(scene.score(), notices(words, table)),
        above(scene.middle(news, moments=broadcast.moments if broadcast else ()), escape(scene.awaited())),
        broadcast_text(broadcast) if broadcast else "",
    )
