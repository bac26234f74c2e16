"""What the page says is true in the states in which it is shown, and it tells what the others have done."""

from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from lan_node.public import serve_public
from tests.lan_node.page.phone import Phone, chromium
from tests.lan_node.page.scene import staged
from tests.lan_node.test_public import Users
from tichu_core.club.signups import Member
from tichu_core.rules.choices import Grand
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.options import Options, Timer
from tichu_core.table.resume import Resume

pytestmark = pytest.mark.real_time

# The page's sockets carry nothing and no new one opens, until `mend` is called.
CUT_OFF = """async () => {
  const { Connection } = await import("./net/connection.js");
  const { attempt } = Connection.prototype;
  Connection.prototype.attempt = function () {
    this.allow(100);
  };
  window.mend = () => void (Connection.prototype.attempt = attempt);
  (await import("./net/client.js")).renew();
}"""


async def test_a_phone_that_is_cut_off_is_warned_and_then_told_what_it_missed():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.send(0, do.Begin())
        await scene.shown(phone)
        await phone.page.evaluate(CUT_OFF)
        await phone.sees("the others play on, and a computer soon plays for you", ".lost-host")
        await scene.until(lambda view: view.seats[0].away)
        await scene.arbiter.order(do.StandIn(0))
        await scene.arbiter.order(do.Act(0, scene.arbiter.view(None).decision, Grand(False)))
        await phone.page.evaluate("mend()")
        await phone.sees("A computer made 1 move for you.", ".standing")
        await scene.play(1, "no", "no", "no")
        await scene.play(0, "2 2 3")
        await expect(phone.page.locator(".standing")).to_have_count(0)


@pytest.mark.parametrize("watchers", [True, False])
async def test_a_full_table_offers_watching_only_where_it_is_allowed(watchers):
    async with chromium() as browser, staged(browser, watchers=watchers) as scene:
        for seat, name in enumerate("ABCD"):
            await scene.send(seat, do.Sit(name, seat))
        phone = await scene.phone()
        await phone.control("name").fill("Late")
        await phone.tap("join.sit")
        await phone.sees("ask its partner for a seat code", ".problem")
        assert ("You can watch" in await phone.page.inner_text(".problem")) is watchers


async def test_the_page_tells_what_the_others_did_to_the_table():
    async with chromium() as browser, staged(browser, timer=Timer.SLOW) as scene:
        phone = await scene.seated()
        await scene.send(0, do.Begin())
        await scene.arbiter.order(do.Configure.of(scene.arbiter.view(None).options, hints=False))
        await phone.sees("An option was changed. Hints: off.", ".toast")
        await scene.send(1, do.OpenHands(True))
        await scene.send(2, do.Reply(scene.arbiter.view(None).votes[0].id, False))
        await phone.sees("Sora wants the hands to stay hidden.", ".toast")
        await scene.send(1, do.Pause(True))
        await phone.sees(
            "It is kept for 14 days, and any player can set it going. The turn then has 24 hours"
        )
        await scene.send(1, do.Vote())
        await scene.send(3, do.Leave())
        await phone.sees("The players have changed, so the vote has ended.", ".toast")


async def test_a_resumed_lobby_asks_before_a_change_of_teams_and_tells_whoever_is_moved():
    resume = Resume(Options(), (400, 20), ("M", "J", "", ""))
    async with chromium() as browser, staged(browser, resume=resume) as scene:
        phone = await scene.seated(others=["Jun"])
        await phone.page.locator('[data-seat="3"] [name="sit"]').tap()
        await phone.sees("20 points and not 400", "dialog")
        await phone.tap("sure.yes")
        await phone.until(lambda view: view.seat == 3)
        await scene.arbiter.order(do.Swap(3, 0))
        await phone.sees("You have been moved to the other team.", ".standing")


async def test_a_mini_app_promises_only_what_its_client_and_its_table_allow():
    async with chromium() as browser, staged(browser, watchers=False) as scene:
        await scene.send(0, do.Sit("Mina"))
        in_view = []

        def sign_in(init_data):
            if init_data != "good":
                raise Refusal(init_data)
            return Member("test:0", "Mina")

        users = Users(scene.host, scene.arbiter)
        users.sign_in, users.set_in_view = sign_in, lambda *given: in_view.append(given[-1])
        async with serve_public(scene.host, "127.0.0.1", 0, "https://tichu.example", users) as public:

            async def launched(data, platform="ios"):
                given = urlencode({"tgWebAppData": data, "tgWebAppPlatform": platform})
                return await Phone.open(browser, f"http://127.0.0.1:{public.port}/#{given}")

            for refusal, helps in (("telegram.refusal.old_launch", False), ("lan.refusal.crowded", True)):
                phone = await launched(refusal)
                await phone.page.locator("main [role=alert]").wait_for()
                assert await phone.control("telegram.again").count() == helps

            for platform, rests in (("ios", True), ("tdesktop", False)):
                phone = await launched("good", platform)
                await phone.until()
                assert in_view[-1] is rests
                assert await phone.page.locator(".invitation").count() == 0
