"""The Mini App's home in real browsers: a newcomer's first visit behind Caddy, and every screen's layout."""

import asyncio
import contextlib
import os
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from telegram_front.transport.places import person_of
from tests.lan_node.page.faults import FAULTS, LANGUAGE, NAMES
from tests.lan_node.page.gallery import SIZES
from tests.lan_node.page.home_gallery import staged_club, tour
from tests.lan_node.page.mini_app import Framed, behind_caddy, in_frame, launched
from tests.lan_node.page.phone import PATIENCE, chromium
from tests.lan_node.page.webdriver import Browser, browser
from tichu_core.players.levels import decide

pytestmark = pytest.mark.real_time

# A list that scrolls has one layout upright, one on its side, and one on a television.
_FEW_SIZES = ((640, 280), (1920, 1080), (360, 560))
_AT_TABLE = ("lobby", "lobby-full", "partner-asked", "talk", "table")
_SHARED = "heard.find(([event]) => event === 'web_app_open_tg_link')?.[1].path_full"


class InChromium(Framed):
    async def click(self, selector):
        await self.page.locator(selector).tap()

    async def shared(self):
        return await (await self.chat.wait_for_function(f"() => {_SHARED}")).json_value()

    async def choose(self, choice, view):
        await self.until(lambda it: it.seq >= view.seq)
        await self.move(choice)


class InWebKit(Browser):
    choose = Browser.move

    async def shared(self):
        await asyncio.to_thread(self.driver.switch_to.default_content)
        path = await self.until(f"return {_SHARED}")
        await self.enter_frame()
        return path


@contextlib.asynccontextmanager
async def opened(engine, url):
    if engine == "chromium":
        async with chromium() as chrome:
            yield (phone := await InChromium.launch(chrome, url))
            assert not phone.errors
    else:
        async with browser(engine) as page:
            await page.open(url)
            await page.enter_frame()
            yield InWebKit(page.driver)


async def until(holds):
    async with asyncio.timeout(PATIENCE):
        while not (found := holds()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


@pytest.mark.timeout(600)
@pytest.mark.parametrize("engine", ["chromium", "webkit"])
async def test_a_newcomer_plays_a_daily_deal_invites_a_friend_and_changes_tables(engine, tmp_path):
    async with behind_caddy(tmp_path, pace=0) as app, contextlib.AsyncExitStack() as stack:
        ann, person = app.ann, person_of(app.ann.id)
        ann.say("/start")
        menu = await until(lambda: app.telegram.menu_button.get("web_app"))
        url = in_frame(app.frame, launched(menu["url"], app.telegram.token, ann))
        page = await stack.enter_async_context(opened(engine, url))

        await page.tap("home.daily", "home.play")
        await page.sees("Grand Tichu?")
        daily = await app.arbiter(ann)
        while (
            await until(lambda: daily.view(person).game.asked) and not (view := daily.view(person)).game.sheet
        ):
            await page.choose(decide("normal", view.game, 0), view)

        await page.tap("home.title", "home.friends", "invite")
        app.bob.follow(parse_qs(urlsplit(await page.shared()).query)["url"][0])
        await page.sees("With Bob")
        await page.tap("begin")
        await page.sees("Grand Tichu?")

        for row, name in ((2, "Daily deals"), (1, "With Bob")):
            await page.click('.waits[name="home.title"]')
            await page.click(f'li:nth-child({row}) > [name="home.table"]')
            await page.sees("Grand Tichu?")
            await page.sees(name)
        assert [it.text for it in ann.chat.messages.values() if it.author] == ["/start"]


@pytest.mark.timeout(600)
async def test_every_screen_of_the_home_can_be_read_and_tapped():
    faults = {}

    async def look(phone, screen):
        for width, height in (*SIZES[1:], SIZES[0]) if screen in _AT_TABLE else _FEW_SIZES:
            await phone.page.set_viewport_size({"width": width, "height": height})
            if found := await phone.page.evaluate(FAULTS):
                faults[screen, width, height] = found
                if directory := os.environ.get("PICTURES"):
                    await phone.page.screenshot(path=Path(directory, f"{screen}-{width}x{height}.png"))

    async with chromium() as chrome, staged_club(NAMES, LANGUAGE) as app:
        await tour(app, chrome, look, LANGUAGE)
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
