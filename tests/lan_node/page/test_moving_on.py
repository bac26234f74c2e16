"""The table moves on while something is open on the page: what is being read stays, and what is void goes."""

import pytest
from playwright.async_api import expect

from tests.dealing import deal
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import GIFTS, staged
from tichu_core.records.notation import read_cards
from tichu_core.table import commands as do

pytestmark = pytest.mark.real_time

# Each gives away the last three. South can follow East's straight in two ways, and West can bomb it.
STRAIGHTS = deal(
    south="Ph 5● 6▲ 7■ 8★ Q Q K K Dr Dog 2 2 3",
    east="1 3 4 5■ 6★ 7● 8 10 J Q K 4 2 3",
    north="5 6 7 8 Q K A A J 10 4 2 10 3",
    west="9 9 9 9 5 6 7 8 J A A 4 10 J",
)


async def test_the_story_stays_when_the_next_round_is_dealt():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.to_first_lead(phone)
        await phone.tap("menu.title", "story")
        await scene.finish_round()
        await phone.sees("Trick 5", "dialog")
        dialog = phone.page.locator("dialog")
        tricks = await dialog.locator(".lesson").all_inner_texts()
        await dialog.evaluate("it => it.scrollTo(0, 200)")
        await scene.arbiter.order(do.NextRound())
        await scene.play(0, *["no"] * 4)
        await scene.shown(phone)
        await phone.sees("Round 1", "dialog h2")
        assert await dialog.locator(".lesson").all_inner_texts() == tricks
        assert await dialog.evaluate("it => it.scrollTop") == 200


async def test_a_question_closes_once_it_can_no_longer_be_answered():
    async with chromium() as browser, staged(browser, deals=[STRAIGHTS]) as scene:
        phone = await scene.seated()
        dialog = phone.page.locator("dialog")
        await phone.tap("begin", "grand")
        await expect(dialog).to_have_count(1)
        await scene.play(0, "no")  # as from the chat
        await expect(dialog).to_have_count(0)

        await scene.play(1, "no", "no", "no", *GIFTS)
        await scene.play(1, "3 4 5 6 7", "x", "x")
        await scene.shown(phone)
        await phone.pick("ph 5 6 7 8")
        await phone.tap("play")
        await phone.sees("What is the Phoenix?", "dialog")
        await scene.play(3, "9 9 9 9")
        await expect(dialog).to_have_count(0)


async def test_an_open_hint_hides_neither_a_warning_nor_a_new_vote():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.send(0, do.Begin())
        await scene.play(0, *["no"] * 4)
        await scene.shown(phone)
        await phone.tap("hint")
        await phone.control("advice").wait_for()
        await phone.tap("slot.0")
        await phone.card(read_cards("9", phone.view.game.hand)[0]).tap()
        await phone.sees("bomb", ".notice .loud")
        await phone.tap("slot.0")
        await phone.control("advice").wait_for()
        await scene.send(1, do.Vote())
        await phone.control("votes").wait_for()
