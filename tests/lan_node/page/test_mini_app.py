"""The page inside Telegram: the real bot behind real Caddy, in a frame that speaks Telegram's protocol.

With PICTURES set to a directory, it leaves pictures there.
"""

import asyncio

import pytest
from playwright.async_api import expect

from lan_node.public import serve_public
from telegram_front.notify.settings import Settings
from telegram_front.transport.places import person_of
from tests.lan_node.page.caddy import caddy, free_ports
from tests.lan_node.page.mini_app import DARK, Framed, in_frame, launched
from tests.lan_node.page.phone import PATIENCE, chromium
from tests.lan_node.page.webdriver import browser
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram
from tichu_core.players.levels import decide
from tichu_core.table.commands import Choose

pytestmark = pytest.mark.real_time


async def until(holds):
    async with asyncio.timeout(4 * PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.mark.timeout(600)
async def test_two_on_the_page_and_two_on_buttons_change_over_and_finish_a_game(tmp_path):
    ports = dict(zip(("bot", "frame", "upstream"), free_ports(3), strict=True))
    url = f"https://127.0.0.1:{ports['bot']}/play"
    async with (
        FakeTelegram() as telegram,
        tapping.serving(telegram, settings=Settings(public_url=url), pace=0.05) as bot,
        serve_public(bot.host, "127.0.0.1", ports["upstream"], url, bot.mini_app),
        caddy(tmp_path, **ports) as proxy,
        chromium() as chrome,
        browser("webkit") as safari,
    ):
        ann, bob, cy, di = people = [telegram.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
        await tapping.gather(people, telegram.group("Club", *people), 1)
        await until(lambda: all(map(tapping.turn, people)))
        arbiter, moved = await bot.host.table((await bot.host.tables())[0].id), []
        bot.host.subscribe(lambda it: isinstance(it.entry.command, Choose) and moved.append(it.entry.person))
        opened = next(it.web_app for it in tapping.turn(ann).buttons if it.web_app)

        def framed(person, token=telegram.token):
            return in_frame(ports["frame"], launched(opened, token, person))

        def over():
            return arbiter.view(None).status == "over"

        async def in_webkit():
            await safari.open(framed(bob))
            await safari.enter_frame()
            while True:
                await until(lambda: over() or arbiter.view(person_of(bob.id)).game.asked)
                if over():
                    return await safari.sees("Rematch")
                view = arbiter.view(person_of(bob.id))
                await safari.move(decide("normal", view.game, 0), view)

        forged = await Framed.launch(chrome, framed(ann, token="1:another-bot"))
        await forged.page.locator("main [role=alert]").wait_for()
        assert forged.view is None
        await forged.chat.close()

        phone = await Framed.launch(chrome, framed(ann))
        assert (await phone.until()).seat == 0
        await phone.posted("web_app_setup_swipe_behavior", allow_vertical_swipe=False)
        await expect(phone.page.locator("#page")).to_have_css("padding-top", "30px")
        await expect(phone.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        await phone.tap("menu.title")
        await phone.posted("web_app_setup_back_button", is_visible=True)
        await phone.tell("back_button_pressed")
        await expect(phone.page.locator("dialog")).to_have_count(0)

        changed = False
        async with asyncio.TaskGroup() as players:
            players.create_task(in_webkit())
            players.create_task(tapping.play(di, 0, until=over, patience=1))
            on_buttons = players.create_task(tapping.play(cy, 0, until=lambda: changed, patience=1))
            await phone.play_until(lambda view: view.game.top and view.game.asked, 4 * PATIENCE)
            await phone.photograph("light")
            await phone.tell("theme_changed", theme_params=DARK)
            await expect(phone.page.locator("body")).to_have_css("background-color", "rgb(23, 33, 43)")
            await phone.posted("web_app_trigger_haptic_feedback", type="selection_change")
            await phone.photograph("dark")

            # In mid-trick, Ann goes to the chat and Cy to the page.
            changed, before = True, len(moved)
            await on_buttons
            await phone.tell("visibility_changed", is_visible=False)
            players.create_task(tapping.play(ann, 0, until=over, patience=1))
            other = await Framed.launch(chrome, framed(cy))
            await other.play_until(lambda view: view.status == "over", 4 * PATIENCE)
        assert {person_of(ann.id), person_of(bob.id)} <= set(moved[before:])
        await until(lambda: tapping.is_over(ann) and tapping.is_over(di))
        await phone.tell("visibility_changed", is_visible=True)
        await phone.until(lambda view: view.status == "over")
        await phone.photograph("over")

        await phone.tap("rematch", "begin")
        await phone.until(lambda view: view.status == "playing")
        proxy.kill()
        await phone.tap("telegram.ticket")
        await phone.photograph("no-signal")
        link = next(it.ticket for it in reversed(phone.frames) if getattr(it, "ticket", ""))
        assert link.startswith("http://tichu.local:8424/#ticket=")
        await phone.posted("web_app_open_link", url=link)
