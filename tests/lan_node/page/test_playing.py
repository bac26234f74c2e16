import pytest
from playwright.async_api import expect

from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import GIFTS, staged
from tichu_core.players.suggestions import suggested_gift
from tichu_core.records.notation import read_cards
from tichu_core.records.writing import write_tch
from tichu_core.rules.cards import spread
from tichu_core.table import commands as do
from tichu_core.table.state import Reaction

pytestmark = pytest.mark.real_time

COUNT_NOTES = """() => {
  window.notes = 0;
  Object.assign(OscillatorNode.prototype, { start: () => notes++, stop() {} });
}"""


async def test_picking_cards():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.to_first_lead(phone)
        hand = phone.view.game.hand
        button = phone.control("play")

        await expect(phone.card(read_cards("j", hand)[0])).to_have_accessible_name("J of pagodas, from Theo")
        await phone.pick("9■ 9★")
        await expect(button).to_have_text("Play pair of 9s")
        await phone.pick("5 6 7")
        await expect(button).to_have_text("A straight needs five cards or more.")
        await expect(button).to_be_disabled()

        run = read_cards("4 5 6 7 8", hand)
        await phone.tap("play.clear")
        await phone.swipe(run[0], run[-1])
        assert await phone.picked() == run
        await expect(button).to_have_text("Play straight 4–8")
        await phone.swipe(run[-1], run[1])
        assert await phone.picked() == run[:1]

        await phone.tap("play.cycle")
        assert run[0] in (picked := await phone.picked()) and len(picked) > 1

        await scene.play(0, "4", "q", "x", "x")
        await scene.shown(phone)
        await phone.pick([])
        cycled = []
        for _ in range(4):
            await phone.tap("play.cycle")
            cycled.append(await phone.picked())
        assert sorted(cycled[:3]) == sorted(spread(play.cards) for play in phone.view.game.plays)
        assert cycled[3] == cycled[0]

        # What was picked stays picked while others act, and the button follows the table.
        await phone.pick("ph")
        await scene.play(0, "x")
        await scene.take()
        await expect(button).to_have_text("It is not your turn.")
        await phone.tap("menu.title", "menu.language.ko", "close")
        await expect(button).to_have_text("아직 차례가 아닙니다.")
        assert not any(seat.away for seat in phone.view.seats)


async def test_what_the_table_shows_and_sounds():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.send(0, do.Begin())
        await scene.play(0, *["no"] * 4)
        await phone.tap("gifts.suggest")
        assert await phone.picked() == sorted(suggested_gift(phone.view.game).cards)
        await scene.play(0, *GIFTS)
        await expect(phone.page.locator(".seat.left .gift .row")).to_have_accessible_name("J of pagodas")
        await phone.page.evaluate(COUNT_NOTES)
        await phone.move("1")
        await phone.move("9")
        await phone.sees("Wish: 9", ".wish")
        await scene.play(1, "tichu")
        await scene.play(1, "5", "x")
        await phone.sees("Waiting for Theo.", ".turn")
        await phone.sees("Pass", ".seat.top")
        await phone.sees("Tichu", ".seat.right")
        await expect(phone.page.locator(".seat.right .count")).to_have_accessible_name("13 cards")
        await phone.sees("Sora passes.", "[role=log]")

        notes = await phone.page.evaluate("notes")
        await scene.play(3, "x")
        await phone.sees("Your turn", ".turn")
        await expect(phone.control("play.pass")).to_be_disabled()
        assert await phone.page.evaluate("notes") == notes + 2

        await phone.tap("menu.title", "menu.sound", "close", "hint")
        await phone.control("advice").wait_for()
        assert await phone.picked() in [spread(play.cards) for play in phone.view.game.plays]
        await scene.play(0, "9", "k", "x", "x", "x")
        await phone.sees("Everyone has passed.")
        assert await phone.page.evaluate("notes") == notes + 2

        await scene.finish_round()
        await phone.sees("4th", ".result")
        await phone.tap("score")
        await phone.sees(scene.arbiter.view(None).resume_code, "dialog")
        async with phone.page.expect_download() as download:
            await phone.tap("record")
        assert (await (await download.value).path()).read_text("utf-8") == write_tch(
            scene.arbiter.rounds(), scene.arbiter.view(None).game
        )


async def test_the_lobby_and_the_tables_manners():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.phone(scene.lan.url())
        await phone.control("code").fill("WRONG")
        await phone.tap("join.sit")
        await phone.sees("That is not this table's code.")
        await phone.control("code").fill("k7m 2qx")
        await phone.tap("join.sit")
        await phone.sees("A name needs at least one character.")
        await phone.sit("Mina")
        await scene.send(1, do.Sit("Jun", 1))
        await phone.page.locator('[data-seat="1"] [name="remove"]').tap()
        await phone.tap("sure.yes")
        await phone.until(lambda view: view.seats[1] is None)
        await phone.page.locator('[data-seat="3"] [name="sit"]').tap()
        await phone.page.locator('[data-seat="0"] [name="add_computer"]').tap()
        await phone.until(lambda view: view.seat == 3 and view.seats[0] and view.seats[0].computer)
        await phone.tap("options.title", "options.level.0")
        await phone.until(lambda view: view.options.level == "easy")
        await phone.control("target").fill("0")
        await phone.control("target").press("Enter")
        await phone.sees("The target must be a number from 1 to 10,000.", "dialog")
        await phone.control("target").fill("1")
        await phone.control("target").press("Enter")
        await phone.until(lambda view: view.options.target == 1)
        await scene.send(2, do.Sit("Sora", 2))
        await phone.tap("close", "begin")

        await phone.tap("menu.react", "sorry")
        await phone.until(lambda view: view.seats[3].reaction is Reaction.SORRY)
        await phone.tap("menu.title", "pause")
        await phone.until(lambda view: view.paused)
        await phone.tap("unpause")
        await phone.until(lambda view: not view.paused)
        await scene.send(2, do.React(Reaction.HURRY_UP))
        await phone.sees("Hurry up", ".seat.left")
        await scene.send(2, do.Vote())
        await phone.tap("no")
        await phone.until(lambda view: view.seq == scene.arbiter.seq and view.poll is None)
        await phone.tap("menu.title", "auto_pass", "menu.players")
        await phone.page.locator(".shield").wait_for(state="detached")  # The next button lies under the last.
        await phone.tap("offer_seat")
        await phone.until(lambda view: view.auto_pass and view.seats[1].vacated)
        await phone.tap("vote_out", "sure.yes")
        await phone.sees("One vote is not enough")
        await phone.tap("menu.title", "leave", "sure.yes")
        await phone.control("join.sit").wait_for()
        assert scene.arbiter.view(None).seats[3].vacated
        assert await phone.page.evaluate("localStorage['tichu.ticket']") == "null"
