"""Tickets and seat codes off the tidy path. tests/tichu_cli/test_tickets_end_to_end.py has that."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.lan_node.namespaces import Hotspot
from tests.lan_node.page.phone import Phone, chromium
from tests.lan_node.page.scene import staged
from tests.lan_node.test_tickets import dealt_on, move
from tests.lan_node.ticket_laptop import following, ticket_laptop
from tests.tichu_core.tickets.test_tickets import SECRET, cloud, links, play
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.table import commands as do
from tichu_core.table.tickets import trick_of
from tichu_core.tickets.hand_back import read_file

pytestmark = pytest.mark.real_time


async def test_a_ticket_that_is_cut_short_and_a_new_deal_without_the_missing_one(tmp_path):
    async with Host.open(None, "telegram", pace=100, tickets=True) as bot:
        tickets, cloud = await Tickets.open(bot), await bot.open_table(None)
        for seat, name in enumerate(("Mina", "Jun")):
            await cloud.submit(name, do.Sit(name, seat))
        await cloud.order(do.Begin())
        link = tickets.link(cloud, "Mina")

    with Hotspot() as hotspot:
        host = hotspot.machine().tichu("host", "--carry", "--headless", "--json", data=tmp_path)
        async with chromium(namespace=hotspot.machine().name) as browser:
            url = (await asyncio.to_thread(host.wait_for, "listening"))["url"].partition("#")[0]
            phone = await Phone.open(browser, url)
            await phone.tap("ticket.title")
            await phone.control("ticket").fill(link[:-40])
            await phone.tap("ticket.hand_in")
            await phone.sees("That ticket is cut short")

            await phone.page.goto(f"{url}#{link.partition('#')[2]}")
            await phone.sees("still missing", '[data-seat="1"]')
            await phone.page.reload()
            await phone.sees("ticket is in", '[data-seat="0"]')
            await phone.tap("ticket.redeal", "sure.yes")
            view = await phone.until(lambda view: view.game)
            assert view.seat == 0 and view.seats[1].computer and "ticket" not in phone.page.url


def at(laptop, link):
    return f"http://127.0.0.1:{laptop.port}/#{link.partition('#')[2]}"


async def test_later_and_newer_tickets_bring_a_phone_back_to_its_game(tmp_path):
    bench = cloud(0, ("ann", "bo"))
    early, later, trick = links(bench), links(play(bench, 30)), trick_of(bench.table.game)
    async with chromium() as browser, ticket_laptop(tmp_path) as laptop:
        phone = await Phone.open(browser, at(laptop, early[0]))
        await laptop.open(early[1:])
        await phone.sees("Going on before the first trick. A later ticket")
        await phone.page.goto(at(laptop, later[0]))
        await phone.sees(f"Going on at trick {trick}.")
        before = laptop.table

        tab = Phone(await phone.page.context.new_page())
        await tab.page.goto(at(laptop, (newer := dealt_on(bench))[0]))
        await tab.sees("Your game on this laptop is kept")
        assert ((await tab.until()).seat, laptop.table.game) == (0, before.game)

        other = await Phone.open(browser, at(laptop, newer[0]))
        await other.sees("Waiting for a yes from: Ann.")
        await tab.tap("votes")
        await tab.sees("cannot check", "dialog")
        await tab.tap("yes")
        assert (await other.until()).game.hand == tab.view.game.hand


async def test_the_file_is_saved_from_an_address_after_a_rematch_and_from_the_page_with_no_host(tmp_path):
    bench = cloud(people=("ann", "bo"), rounds=1)

    async def saved():
        async with phone.page.expect_download() as download:
            await phone.tap("game_file")
        file = await download.value
        return file.url, file.suggested_filename, read_file(SECRET, (await file.path()).read_bytes()).steps

    async with chromium() as browser, AsyncExitStack() as running:
        laptop = await running.enter_async_context(ticket_laptop(tmp_path))
        phone = await Phone.open(browser, at(laptop, links(bench)[0]))
        (bo,) = await laptop.open(links(bench)[1:])
        await move(laptop, 1000)
        await bo.request("rematch")
        await phone.until(lambda view: view.rematch_open)
        await phone.sees("Back to Telegram", ".result")
        await phone.tap("rematch")
        await phone.until(lambda view: not view.game)
        await phone.tap("menu.title", "hand_back", "sure.yes")
        await phone.sees("sends its file to the bot", "dialog")
        url, name, steps = await saved()
        assert url.startswith("http://") and (name, steps) == (
            "game.tichu",
            laptop.table.from_tickets.game.steps,
        )
        await running.aclose()
        await phone.sees("Save the file for the bot", ".lost-host")
        assert (await saved())[1:] == (name, steps)


async def test_a_seat_code_takes_no_phone_from_its_seat_and_lets_none_back_in_that_was_put_out():
    async with chromium() as browser, staged(browser) as scene:
        mina, jun, sora = [await scene.phone() for _ in range(3)]
        for phone, name in ((mina, "Mina"), (jun, "Jun"), (sora, "Sora")):
            await phone.sit(name)
        await scene.arbiter.order(do.Remove(2))
        await scene.arbiter.order(do.Begin())
        code = await mina.page.evaluate(
            "import('./net/client.js').then(async ({ ask }) => (await ask('invite', { seat: 0 })).text)"
        )
        for phone in (jun, sora):
            await phone.page.goto(scene.url.replace("K7M2QX", code))
            await phone.tap("join.sit")
        await sora.sees("You were removed from this table.")
        await jun.sees("This device already has a seat", ".table")
        assert {it.view.seat for it in jun.frames if hasattr(it, "view")} == {1}

        await mina.page.close()
        await jun.until(lambda view: view.seats[0].away)
        other = await scene.phone(scene.url.replace("K7M2QX", code))
        await asyncio.gather(
            jun.page.locator(".toast", has_text="seat has moved").wait_for(), other.sit("Mina")
        )
        await jun.until(lambda view: not view.seats[0].away)


async def test_a_laptop_that_has_stepped_down_sends_its_old_link_and_tickets_on_to_the_host(tmp_path):
    each = links(cloud())
    async with chromium() as browser, ticket_laptop(tmp_path / "new") as new:
        seats = await new.open(each)
        async with following(new, seats[0].token, tmp_path / "old") as old:
            phone = await Phone.open(browser, at(old, each[1]))
            assert (await phone.until()).seat == 1 and f":{new.port}/" in phone.page.url
            watcher = await Phone.open(browser, at(old, f"#code={new.table.code}"))
            await watcher.tap("join.watch")
            await watcher.page.wait_for_url(f"**:{new.port}/**")
            await watcher.watch()
