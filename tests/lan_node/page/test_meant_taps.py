"""What a player means is what is done, and the page remembers who they are."""

import time

import pytest
from playwright.async_api import expect

from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import GIFTS, staged
from tichu_core.records.notation import read_cards
from tichu_core.table import commands as do
from tichu_core.table.options import Timer

pytestmark = pytest.mark.real_time

# The page's short timers stand still, so that a slow machine's second tap is as quick as a finger's.
FREEZE = """() => {
  const set = window.setTimeout;
  const held = [];
  window.setTimeout = (work, time, ...more) =>
    (time >= 300 && time < 1000 ? held.push([work, time]) : set(work, time, ...more));
  window.thaw = () => ((window.setTimeout = set), held.forEach((timer) => set(...timer)));
}"""


NEXT_CLICK = """() => {
  window.clicked = new Promise((done) => addEventListener("click", done, { capture: true, once: true }));
}"""
# The host answers in order, so by then it has dealt with whatever the tap sent.
SETTLED = """async () => {
  await clicked;
  await (await import("./net/client.js")).ask("story").catch(() => {});
  await new Promise(requestAnimationFrame);
}"""


async def tap_at(phone, x, y, when=None):
    """Returns once the tap has had all its effect. `when` is the time at which the finger came down."""
    await phone.page.evaluate(NEXT_CLICK)
    touch = await phone.page.context.new_cdp_session(phone.page)
    stamp = {"timestamp": when or time.time()}
    for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **stamp})
    await phone.page.evaluate(SETTLED)
    await touch.detach()


async def middle(phone, name):
    """Of a button, once no guard is over it."""
    await phone.control(name).tap(trial=True)
    box = await phone.control(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def tap_twice(scene, phone, name, changed):
    """The second tap comes once the first has changed the screen. Returns whether it did anything."""
    await expect(phone.page.locator(".shield")).to_have_count(0)
    await phone.control(name).tap(trial=True)
    box = await phone.control(name).bounding_box()
    spot = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
    await phone.page.evaluate(FREEZE)
    await phone.page.touchscreen.tap(*spot)
    await phone.until(changed)
    sent = len(phone.requests)
    await tap_at(phone, *spot)
    await scene.shown(phone)
    await phone.page.evaluate("thaw()")
    return len(phone.requests) > sent


async def test_a_second_tap_does_not_land_on_the_next_button():
    async with chromium() as browser, staged(browser, target=1) as scene:
        phone = await scene.seated()
        assert not await tap_twice(scene, phone, "begin", lambda view: view.game)
        await scene.send(1, do.Pause(True))
        assert not await tap_twice(scene, phone, "unpause", lambda view: not view.paused)
        assert not await tap_twice(scene, phone, "grand", lambda view: True)
        await phone.tap("sure.no")
        assert phone.view.game.asked and phone.view.game.calls[0] == 0

        await scene.play(0, *["no"] * 4, *GIFTS)
        await scene.play(1, "tichu")  # so that the round is no tie
        await phone.page.evaluate(FREEZE)
        await scene.finish_round()
        await scene.shown(phone)
        box = await phone.control("rematch").bounding_box()
        await tap_at(phone, box["x"] + 20, box["y"] + 20)  # meant for a card
        await phone.page.evaluate("thaw()")
        assert scene.arbiter.view(None).status == "over"

        await scene.send(1, do.Rematch())
        await phone.sees("Others are in the lobby", ".result")
        await phone.tap("review")
        await phone.page.locator("dialog .lesson").first.wait_for()
        await phone.tap("close", "rematch", "begin")


async def test_a_tap_that_a_stalling_phone_hands_over_late_is_judged_by_its_own_time():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        before = time.time()
        await scene.send(0, do.Begin())
        await scene.shown(phone)
        await tap_at(phone, *await middle(phone, "no_grand"), when=before)
        assert phone.view.game.asked

        # The menu's button and then its dialog are no answers to a question, so only the shield guards them.
        spot = await middle(phone, "menu.title")
        await tap_at(phone, *spot, when=(first := time.time()))
        await expect(phone.page.locator(".shield")).to_have_count(0)
        await tap_at(phone, *spot, when=first + 0.4)
        assert await phone.page.locator("dialog").count() == 1
        await tap_at(phone, *spot)
        assert await phone.page.locator("dialog").count() == 0


async def test_a_typed_target_outlasts_the_next_option_and_a_spectator_gets_the_seat_they_tapped():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated(others=())
        await phone.tap("options.title")
        await phone.control("target").fill("750")
        await phone.tap("options.hints")
        await phone.until(lambda view: (view.options.target, view.options.hints) == (750, False))

        other = await scene.phone()
        await other.watch()
        await other.page.locator('[data-seat="3"] [name="sit"]').tap()
        await other.sit("Jun")
        await other.until(lambda view: view.seat == 3)

        await scene.arbiter.order(do.Remove(3))
        await other.sees("You were removed")
        await other.page.reload()
        await other.control("code").fill("k7m 2qx")
        await other.tap("join.sit")
        await other.sees("You were removed")
        assert len(scene.arbiter.people) == 1


async def test_a_newcomer_is_let_into_a_game_by_a_tap():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated(others=())
        await phone.tap("begin")
        other = await scene.phone()
        await other.watch()
        await other.tap("menu.title", "menu.players", "ask_for_seat")
        await other.sit("Jun")
        await other.sees("Waiting for a player to say yes.")
        await phone.sees("May Jun take Koi's seat?")
        await phone.tap("yes")
        await expect(other.page.locator(".card")).not_to_have_count(0)


async def test_the_story_and_the_calls_are_told_rightly():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.to_first_lead(phone)
        await scene.play(0, "tichu")
        await scene.play(0, "dr")
        await phone.sees("Waiting for Jun.", ".turn")
        await expect(phone.page.locator(".turn .badge")).to_have_count(0)
        await phone.sees("youTichu", ".own-call")
        await phone.tap("menu.title", "story")
        await scene.play(1, "x", "x", "x")
        await scene.take()
        await scene.play(0, "left")
        await phone.sees("Mina gave the Dragon's trick to Theo", "dialog")
        await phone.tap("close")
        await scene.finish_round()
        await phone.sees("Mina: Tichu", ".result")


async def test_the_exchange_is_decided_ahead_at_a_slow_table():
    async with chromium() as browser, staged(browser, timer=Timer.SLOW) as scene:
        phone = await scene.seated()
        await phone.tap("begin", "no_grand")
        await phone.until(lambda view: not view.game.asked)
        gift = read_cards("2 2 3", phone.view.game.hand)
        for card in reversed(gift):
            await phone.card(card).tap()
        await phone.tap("queue_gift")
        await phone.sees("You will give", ".controls")
        assert list(phone.view.ahead.gift.cards) == list(gift)
