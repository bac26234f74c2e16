"""Draws one viewer's table on every front, with each screen that it can open."""

from textual.geometry import Size

from lan_node.protocol import codec, frames
from lan_node.server.wording import wording
from telegram_front.buttons import actions
from telegram_front.render import board, ending, lobby, panel
from telegram_front.render.menu import Invitations
from telegram_front.render.words import words_for
from tichu_cli.terminal.actions import Page
from tichu_cli.terminal.draw.screen import draw
from tichu_cli.terminal.state import ScreenState
from tichu_cli.terminal.updates import follow
from tichu_core import present
from tichu_core.host.client import Update
from tichu_core.table.state import Status

LINKS = Invitations("https://t.me/bot", "https://t.me/bot?start=join", "https://bot.test")
SCREENS = (actions.Main(), actions.Menu(), actions.Setup(), actions.Players(), actions.Ahead())
PAGES = (None, Page.MENU, Page.OPTIONS, Page.SEATS, Page.SCORE, Page.STORY, Page.AHEAD)


def page(table, events, language):
    words = words_for(language).plain
    update = frames.Update(table, events, wording=wording(words, table, events))
    assert codec.from_host(codec.encode(update)).view == table
    return codec.encode(frames.Answer("", story=present.story(words, table))), present.screen(words, table)


def telegram(table, events, language):
    words = words_for(language)
    if table.seat is None:
        drawn = [
            board.group_board(words, table, events, LINKS, None),
            board.watchers_board(words, table, events, (), None),
        ]
    elif table.status is Status.LOBBY:
        drawn = [lobby.private_lobby(words, table, screen, LINKS) for screen in SCREENS]
    elif table.status is Status.PLAYING:
        drawn = [panel.panel(words, table, it, events, LINKS) for it in (*SCREENS, actions.Story())]
    else:
        drawn = [ending.ending(words, table)]
    for content in filter(None, [*drawn, ending.ballot(words, table)]):
        assert 0 < len(content.text) <= 4096
        assert all(len(button.data or "") <= 64 for row in content.buttons for button in row)


def terminal(table, events, language):
    state = ScreenState(words_for(language).plain, Update(table))
    follow(state, Update(table, events))
    for opened in PAGES if table.game else PAGES[:4]:
        state.open(opened)
        draw(state, Size(80, 24))
