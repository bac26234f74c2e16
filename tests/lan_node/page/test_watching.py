"""The broadcast and the replay."""

import pytest
from playwright.async_api import expect

from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import staged
from tichu_core.table import commands as do

pytestmark = pytest.mark.real_time


async def test_a_spectator_cheers_predicts_sees_open_hands_and_replays_each_round():
    async with chromium() as browser, staged(browser, target=10_000) as scene:
        phone = await scene.seated("<b>Mina</b>")
        await scene.to_first_lead(phone)
        screen = await scene.phone()
        await screen.watch()
        await scene.play(0, "tichu")
        await screen.sees("calls Tichu", ".log")
        await screen.tap("cheer.fire")
        await screen.sees("1", '[name="cheer.fire"]')
        await screen.tap("audience.predict")
        answer = screen.page.locator("dialog .setting", has_text="call").locator("button").first
        await answer.tap()
        await expect(answer).to_have_attribute("aria-pressed", "true")
        await screen.page.reload()
        await screen.tap("audience.predict")
        await expect(answer).to_have_attribute("aria-pressed", "true")
        await screen.tap("close")

        await phone.tap("menu.title", "open_hands", "sure.yes")
        await phone.until(lambda view: view.votes)
        for seat in (1, 2, 3):
            await expect(screen.page.locator(".held")).to_have_count(0)
            await scene.send(seat, do.OpenHands(True))
        await expect(screen.page.locator(".open-seat .face")).to_have_count(56)
        await expect(screen.page.locator(".open-seat.bottom")).to_contain_text("<b>Mina</b>")
        await screen.sees("calls Tichu", ".log")
        await phone.sees("every hand", ".standing")
        await phone.tap("menu.title", "hide_hands")
        await expect(screen.page.locator(".held")).to_have_count(0)
        await phone.page.close()

        await scene.finish_round()
        await screen.sees(" of 1", ".log")
        await scene.arbiter.order(do.NextRound())
        game = await scene.finish_round()
        await screen.tap("replay.title")
        viewer = screen.page.frame_locator("iframe")
        await viewer.locator("#last").tap()
        await expect(viewer.locator("#text")).to_contain_text("Round 2")
        await expect(viewer.locator("#teams")).to_contain_text(str(game.totals[0]))
        await screen.control("replay.round").select_option("1")
        await expect(viewer.locator(".held .face")).to_have_count(32)
        teams, buttons = [await viewer.locator(it).bounding_box() for it in ("#teams", "nav")]
        assert teams["y"] + teams["height"] <= buttons["y"]
        await viewer.locator("#next").tap()
        await expect(viewer.locator(".held .face")).to_have_count(56)
        await expect(viewer.locator(".plate").first).to_have_text("<b>Mina</b>")
        await expect(viewer.locator("#notes")).to_contain_text("The coach on <b>Mina</b>")
        for shade in ("light", "dark"):
            await screen.page.emulate_media(color_scheme=shade)
            await expect(viewer.locator("html")).to_have_attribute("data-theme", shade)
        assert not screen.errors
