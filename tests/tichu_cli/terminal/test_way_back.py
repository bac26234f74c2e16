"""A game that came from Telegram by its tickets, on its way back."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual.events import Paste

from tests.tichu_cli.terminal.harness import FakeNetwork, at, hosted, screen_on
from tests.tichu_cli.terminal.test_layout import drawn
from tests.tichu_core.tickets.test_tickets import cloud, laptop, links, play
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.host.client import LocalClient, Update
from tichu_core.table.commands import Rematch
from tichu_core.text import LANGUAGES, Words


class Saving(FakeNetwork):
    saves = 0

    def save_game_file(self):
        self.saves += 1
        return "game-CODE.tichu"


@asynccontextmanager
async def handed_back():
    async with hosted() as host:
        arbiter = await host.adopt(laptop(links(cloud())).table)
        async with screen_on(LocalClient(host, arbiter, "ann"), network=Saving()) as user:
            await user.press("escape")
            await user.click("Back to Telegram")
            assert not user.state.table.handed_back
            await user.click("Yes")
            yield user


async def test_handing_back_stops_the_table_and_says_where_the_file_is_and_what_to_do():
    async with handed_back() as user:
        assert user.state.network.saves == 1
        assert "game-CODE.tichu" in user.screen and "send that file to the bot" in user.screen
        await user.press("escape")
        assert "on its way back" in user.screen
        assert "thinking" not in user.screen and "Your move" not in user.screen
        await user.click("Go on here after all")
        await user.click("Yes")
        assert not user.state.table.paused


async def test_once_it_is_handed_back_nobody_needs_the_host():
    async with handed_back() as user:
        await user.press("escape")
        user.app.controller.follow(replace(user.state.update, connected=False))
        await user.press("left")
        assert "Save the file for the bot" in user.screen and "--resume" not in user.screen
        user.app.controller.follow(replace(user.state.update, connected=True))
        await user.press("ctrl+q")
        assert user.app.controller.done


async def test_a_ticket_that_is_pasted_into_a_game_alone_is_not_shown_and_says_where_it_belongs():
    async with at() as user:
        user.app.post_message(Paste(links(cloud())[0]))
        await user.look()
        assert "tichu host --carry" in user.screen and not user.state.typed


async def test_the_file_is_still_on_offer_in_the_lobby_of_a_rematch():
    over = play(laptop(links(cloud(rounds=1))), 1000)
    over.send("ann", Rematch())
    async with hosted() as host:
        client = LocalClient(host, await host.adopt(over.table), "ann")
        async with screen_on(client, network=Saving()) as user:
            await user.press("escape")
            await user.click("Back to Telegram")
            await user.click("Yes")
            assert user.state.network.saves == 1 and "game-CODE.tichu" in user.screen


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("moves", [0, 60])
def test_the_screen_has_room_to_say_where_the_game_has_gone_on(language, moves):
    table, words = laptop(links(cloud(moves))).view("ann"), Words(language)
    screen = drawn(ScreenState(words, Update(table), network=FakeNetwork()))
    where, later = present.notices(words, table)
    assert all(word in screen for word in f"{where} {later}".split())
