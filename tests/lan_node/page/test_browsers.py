"""Other browsers, and what real ones do to a page."""

import io
import os

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.lan_node.page.phone import NO_BLOBS, Phone, chromium
from tests.lan_node.page.scene import GIFTS, NAMES, staged
from tests.lan_node.page.webdriver import browser
from tichu_core.players.levels import decide
from tichu_core.records.notation import read_cards, read_choice
from tichu_core.table import commands as do

pytestmark = pytest.mark.real_time

# Debian has no driver for Firefox, so it runs on request: BROWSERS="webkit firefox".
ENGINES = os.environ.get("BROWSERS", "webkit").split()
VIEWER = "document.querySelector('iframe')?.contentDocument"
STUCK = "window.WebSocket = class { close() {} }"  # as Safari after a locked screen: connecting for ever


@pytest.mark.parametrize("engine", ENGINES)
async def test_a_game_with_a_reload_and_a_socket_that_will_not_open(engine):
    async with browser(engine) as page, staged(None, target=1) as scene:

        async def move(choice):
            view = scene.arbiter.view(scene.arbiter.people[0])
            await page.move(read_choice(choice, view.game) if isinstance(choice, str) else choice, view)

        await page.open(scene.url)
        await page.fill("name", "Mina")
        await page.tap("join.sit")
        await page.drawn(1)
        for seat, name in enumerate(NAMES, 1):
            await scene.send(seat, do.Sit(name, seat))
        await page.tap("begin")
        await page.sees("Grand Tichu")
        await move("no")
        await scene.play(1, "no", "no", "no")
        await scene.play(1, *GIFTS[1:])
        await move(GIFTS[0])
        await move("tichu")
        await page.run("document.body.id = 'before'; location.reload()")
        await page.until("return !document.body.id")
        await move("1")
        await page.run(STUCK + "; import('./net/client.js').then((client) => client.renew())")
        await move("k")
        while not (game := await scene.play_on(until=lambda game: game.result or 0 in game.waiting)).result:
            await move(decide("normal", scene.arbiter.view(scene.arbiter.people[0]).game, 0))
        await page.sees(f"{game.sheet[0].score[0]}".replace("-", "−"))
        await page.tap("score")
        await page.sees("as dealt")
        await page.run(NO_BLOBS)
        await page.tap("replay.title")
        await page.until(f"return {VIEWER}?.querySelectorAll('.held .face').length === 32")
        assert await page.run(f"return getComputedStyle({VIEWER}.querySelector('nav')).position") == "fixed"
        assert await page.run(
            "return performance.getEntriesByType('resource').some(it => /poll/.test(it.name))"
        )


async def test_the_page_plays_over_http_where_no_socket_opens():
    async with chromium() as chrome, staged(chrome) as scene:
        phone = await scene.phone("about:blank")
        await phone.page.add_init_script(STUCK)
        await phone.page.goto(scene.url.replace("K7M2QX", "WRONG"))
        await phone.control("name").fill("Mina")
        await phone.tap("join.sit")
        await phone.sees("That is not this table's code.")
        await phone.control("code").fill("K7M2QX")
        await phone.tap("join.sit", "begin", "no_grand")
        await expect(phone.page.locator(".card")).to_have_count(14)
        await phone.page.reload()
        await expect(phone.page.locator(".card")).to_have_count(14)
        assert not phone.frames and not phone.errors


async def test_the_link_is_read_before_a_slow_browser_draws_its_first_frame():
    async with chromium() as chrome, staged(chrome) as scene:
        phone = await scene.phone("about:blank")
        await phone.page.add_init_script("window.requestAnimationFrame = () => 0")
        await phone.page.goto(scene.url)
        await expect(phone.control("code")).to_have_value("K7M2QX")


@pytest.mark.parametrize("lacks", ["dialog", "syntax"])
async def test_a_browser_that_is_too_old_is_told_so(lacks):
    async with chromium() as chrome, staged(chrome) as scene:
        page = (await scene.phone("about:blank")).page
        if lacks == "dialog":
            await page.add_init_script("delete window.HTMLDialogElement")
        else:
            await page.route(
                "**/dom.js", lambda it: it.fulfill(body="a ?!? b", content_type="text/javascript")
            )
        await page.goto(scene.url)
        await expect(page.get_by_text("This browser is too old")).to_be_visible()
        await expect(page.get_by_text("Loading…")).to_be_hidden()


async def test_cards_and_the_qr_code_keep_their_colours_where_dark_ones_are_forced():
    async def shades(locator):
        """The darkest and the lightest that cover a twentieth of its middle."""
        image = Image.open(io.BytesIO(await locator.screenshot())).convert("L")
        pixels = sorted(image.crop((4, 4, image.width - 4, image.height - 4)).tobytes())
        return pixels[len(pixels) // 20], pixels[-len(pixels) // 3]

    async with chromium("--blink-settings=forceDarkModeEnabled=true") as chrome, staged(chrome) as scene:
        phone = await Phone.open(chrome, scene.url, dark=False, scale=2)
        # Samsung Internet does not let a page opt out.
        await phone.page.evaluate("document.documentElement.style.colorScheme = 'light'")
        await phone.sit("Mina")
        assert (await shades(phone.page.locator("header")))[1] < 80, "the page is darkened"
        ink, paper = await shades(phone.page.locator(".qr"))
        assert ink < 60 and paper > 220
        for seat, name in enumerate(NAMES, 1):
            await scene.send(seat, do.Sit(name, seat))
        await scene.to_first_lead(phone)
        ink, paper = await shades(phone.card(read_cards("6▲", phone.view.game.hand)[0]))
        assert ink < 60 and paper > 220
