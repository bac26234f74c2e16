"""`tichu host --carry` and `tichu join TICKET`, as processes on the loopback."""

import asyncio
import re
import secrets
import subprocess
from argparse import Namespace

import pytest
from msgspec.structs import replace

from tests.lan_node.harness import CODE, Clients
from tests.lan_node.test_tickets import dealt_on
from tests.tichu_cli.cloud import cloud
from tests.tichu_cli.on_terminal import on_terminal
from tests.tichu_core.tickets import test_tickets as pure
from tichu_cli.commands.join import _seats_held
from tichu_core.rules.cards import spread
from tichu_core.rules.round import Stage
from tichu_core.rules.view import stage_of
from tichu_core.table.options import Level
from tichu_core.table.state import Status
from tichu_core.table.tickets import key_id

pytestmark = pytest.mark.real_time
CARRY = "host", "--carry", "--headless", "--json", "--port", 0


def mid_trick(game):
    return len(game.history) > 8 and game.top and game.stage is Stage.TURN


async def event(process, name, **options):
    return await asyncio.to_thread(process.wait_for, name, **options)


async def kill_once_seated(guest, data):
    """The host tells the table of a guest before that guest has saved its seat."""
    async with asyncio.timeout(60):
        while not await _seats_held(Namespace(data=data, name="")):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await asyncio.to_thread(guest.kill)


async def hand_in(clients, link, token=None, until=("gathering", "carried", "bye")):
    page = await clients.connect()
    page.token = token or secrets.token_bytes(16)
    await page.send("ticket", version=1, ticket=link, token=page.token, language="en")
    return page, await page.frame(*until)


async def sit(clients, page):
    carried = await page.frame("carried")
    return await clients.hello(table=carried["table"], token=page.token)


@pytest.fixture
async def pages():
    clients = Clients(0)
    yield clients
    await clients.close()


async def test_a_game_that_ends_offline_is_in_the_file_and_comes_back(lan_command, tmp_path):
    host = lan_command(*CARRY, "--pace", 0, "--hand-back", file := tmp_path / "back")
    async with cloud("ann", "bo", target=1, level=Level.EASY) as bot:
        await bot.play_until(mid_trick)
        links, port = await bot.cut_off(), (await event(host, "listening"))["port"]
        first = lan_command("join", links[0], "--auto", "--json", "--port", 0, "--at", f"127.0.0.1:{port}")
        assert (await event(host, "tickets"))["missing"] == [1]
        second = lan_command(
            "join", links[1].replace("tichu.local:8424", f"127.0.0.1:{port}"), "--auto", "--port", 0
        )
        assert [await asyncio.to_thread(it.finish) for it in (host, first, second)] == [0, 0, 0]
        history = bot.view.game.history
        await bot.take_back(file.read_bytes())
        assert bot.view.status is Status.OVER
        assert list(bot.view.game.totals) == first.wait_for("game_over")["score"]
        assert bot.arbiter.rounds()[0].round.history[: len(history)] == history
    secret = links[0].rpartition("=")[2][-40:]
    assert not any(secret in str([it.events, it.said]) for it in (host, first, second))


async def test_a_restart_keeps_the_game_and_a_newer_key_replaces_it(lan_command, pages):
    host = lan_command(*CARRY)
    pages.port = (await event(host, "listening"))["port"]
    async with cloud("ann", "bo", "cy", "di") as bot:
        await bot.play_until(mid_trick)
        links = await bot.cut_off()
        waiting = [(await hand_in(pages, it))[0] for it in links]
        seats = [await sit(pages, it) for it in waiting]
        assert [it.view["game"]["hand"] for it in seats] == [
            [card for card in range(56) if bot.arbiter.view(it).game.hand >> card & 1] for it in bot.people
        ]
        await seats[0].request("hand_back", on=True)
        file = (await seats[0].until(lambda: [it for it in seats[0].frames if it.get("game_file")]))[-1][
            "game_file"
        ]
        await asyncio.to_thread(host.kill)

        host = lan_command(*CARRY)
        pages.port = (await event(host, "listening"))["port"]
        again = await sit(pages, (await hand_in(pages, links[1], until=("carried",)))[0])
        assert (again.view["id"], again.view["handed_back"]) == (seats[0].view["id"], True)
        assert (await (await pages.hello(token=waiting[1].token)).frame("bye"))["final"]

        await bot.take_back(file)
        played = len(bot.view.game.history)
        await bot.play_until(lambda game: len(game.history) > played + 1)
        second = [(await hand_in(pages, it))[0] for it in await bot.cut_off()]
        back = await sit(pages, second[2])
        assert (back.view["handed_back"], back.view["id"] != again.view["id"]) == (False, True)
        assert len(back.view["game"]["history"]) >= len(bot.view.game.history)


async def test_each_bad_ticket_gets_its_reason_and_the_others_still_count(lan_command, pages):
    host = lan_command(*CARRY)
    pages.port = (await event(host, "listening"))["port"]
    async with cloud("ann", "bo") as bot, cloud("xu", "yi", seed=1) as other:
        early = bot.links()
        await bot.play_until(lambda game: game.sheet and game.history and not game.result)
        links = await bot.cut_off()
        ann, status = await hand_in(pages, links[0])
        assert (status["present"], status["text"]) == (
            [True, *[False] * 3],
            "Tickets are still missing from: Bo.",
        )
        wrong = links[1][:-30] + ("A" if links[1][-30] != "A" else "B") + links[1][-29:]
        bad = {
            links[1][:-9]: "damaged",
            wrong: "damaged",
            other.links()[0]: "other_table",
            "hello": "unknown",
        }
        for link, reason in bad.items():
            assert (await hand_in(pages, link))[1]["code"] == f"ticket_{reason}"
        assert "from another round" in (await hand_in(pages, early[1]))[1]["text"]
        await hand_in(pages, f" <{links[1]}>\r\n")
        assert (await sit(pages, ann)).view["seat"] == 0
        assert (await hand_in(pages, other.links()[0]))[1]["code"] == "lan.refusal.ticket_busy"


async def test_without_a_ticket_those_present_agree_on_a_new_deal(lan_command, pages):
    host = lan_command(*CARRY)
    pages.port = (await event(host, "listening"))["port"]
    async with cloud("ann", "bo", "cy") as bot:
        await bot.play_until(lambda game: game.sheet and game.history and not game.result)
        links = await bot.cut_off()
        ann, cy = [(await hand_in(pages, links[seat]))[0] for seat in (0, 2)]
        await ann.send("redeal")
        assert "For a new deal: Ann." in (await cy.frame("gathering", agreed=[0]))["text"]
        await cy.send("redeal")
        view = (await sit(pages, cy)).view
        assert (view["seat"], view["game"]["totals"]) == (2, list(bot.view.game.totals))
        assert [it["name"] for it in view["seats"]] == ["Ann", "", "Cy", ""]
        assert (view["carried_here"], bool(view["resume_code"])) == (False, True)


async def test_a_host_with_no_screen_needs_the_flag(lan_command):
    port = (await event(lan_command("host", "--headless", "--json", "--port", 0), "listening"))["port"]
    async with cloud("ann", "bo") as bot:
        guest = lan_command("join", bot.links()[0], "--auto", "--at", f"127.0.0.1:{port}")
        cut = lan_command("join", bot.links()[0][:-5], "--auto")
        assert [await asyncio.to_thread(it.finish) for it in (guest, cut)] == [1, 1]
    assert guest.said == ["This host takes no tickets. On the laptop, run: tichu host --carry"]
    assert len(cut.said) == 1 and "cut short" in cut.said[0]


@pytest.mark.parametrize("first", ["a guest's", "its own"])
async def test_a_plain_host_takes_tickets_once_its_player_agrees(first, pages, tmp_path):
    flags = "--json", "--port", 0, "--bind", "127.0.0.1", "--no-zeroconf", "--data", tmp_path

    async def shows(text):
        terminal.output = b""
        await asyncio.to_thread(terminal.wait_for, text)

    async with cloud("ann", "bo") as bot:
        await bot.play_until(mid_trick)
        own, other = await bot.cut_off()
    with on_terminal("host", *flags) as terminal:
        await shows("Empty seat")
        pages.port = int(re.search(rb'"port": ?(\d+)', terminal.output)[1])
        if first == "its own":
            terminal.paste(own)
            await shows("missing from: Bo")
            bo, _ = await hand_in(pages, other)
        else:
            bo, status = await hand_in(pages, other)
            assert status["text"] == "Waiting for a yes on the laptop's screen."
            await shows("Bo has handed in a ticket")
            await asyncio.sleep(0.5)  # a key that comes sooner was meant for the lobby
            terminal.type("y\r")
            await shows("missing from: Ann")
            terminal.paste(own[:-9])
            await shows("cut short")
            terminal.paste(own)
        await shows("Round 1")
        view = (await sit(pages, bo)).view
        assert (view["seat"], view["seats"][0]["name"], view["seats"][0]["away"]) == (1, "Ann", False)


async def test_from_every_stage_the_latest_panel_goes_on_and_comes_back(lan_command, pages, tmp_path):
    """Two people and two computers, whose panels are a move apart. One host takes each game in turn."""
    host = lan_command(*CARRY, "--stay", "--pace", 100, "--hand-back", file := tmp_path / "back")
    pages.port = (await event(host, "listening"))["port"]
    bench, panels = pure.cloud(0, ("ann", "bo")), {}
    while panels.keys() != set(Stage):
        before, after = bench.table, pure.play(bench, 1).table
        if key_id(before) == key_id(after):
            panels.setdefault(stage_of(after.game), (before, after))
    for stage, tables in panels.items():
        links = []
        for seat, table in enumerate(tables):
            bench.table = replace(table, id=stage.value)
            links.append(pure.links(bench)[seat])
        left = bench.view("ann").game
        waiting = [(await hand_in(pages, it))[0] for it in links]
        ann, _ = [await sit(pages, it) for it in waiting]
        first = next(it["view"]["game"] for it in ann.frames if "view" in it)
        assert (first["stage"], first["hand"]) == (stage, list(spread(left.hand)))
        watcher = await pages.hello(code=ann.view["code"])
        await ann.request("hand_back", on=True)
        await watcher.until(lambda it=watcher: it.view["handed_back"])
        assert not any(it.get("game_file") for it in watcher.frames)
        pure.send(bench, file.read_bytes())
        for person in ("ann", "bo"):
            bench.answer(person, True)
        back = bench.view("ann")
        assert (back.came_back, len(back.game.history)) == (True, len(watcher.view["game"]["history"]))
        assert back.game.history[: len(left.history)] == left.history or stage is Stage.OVER


async def test_a_ticket_is_not_in_the_list_of_processes_and_can_be_pasted_at_a_prompt(lan_command, tmp_path):
    host = lan_command(*CARRY)
    at = "--at", f"127.0.0.1:{(await event(host, 'listening'))['port']}"
    links = pure.links(pure.cloud())
    guest = lan_command("join", links[0], "--auto", "--json", "--port", 0, *at)
    await event(guest, "tickets")
    ps = "ps", "-ww", "-o", "args=", "-p", str(guest.popen.pid)
    listed = await asyncio.to_thread(subprocess.check_output, ps, text=True)
    assert listed.startswith("tichu join ... --auto") and links[0][-20:] not in listed
    with on_terminal("join", "--ticket", "--no-zeroconf", "--port", 0, "--data", tmp_path, *at) as terminal:
        await asyncio.to_thread(terminal.wait_for, "Paste your ticket's link:")
        terminal.type(links[1] + "\r")
        assert (await event(host, "tickets", count=2))["missing"] == [2, 3]


async def test_a_node_comes_back_to_its_seat_with_the_ticket_of_the_bots_next_deal(
    lan_command, pages, tmp_path
):
    host, bench = lan_command(*CARRY, "--pace", 100), pure.cloud(people=("ann", "bo"))
    pages.port = (await event(host, "listening"))["port"]
    flags = "--auto", "--json", "--port", 0, "--at", f"127.0.0.1:{pages.port}"
    first = lan_command("join", pure.links(bench)[0], *flags)
    bo = await sit(pages, (await hand_in(pages, pure.links(bench)[1]))[0])
    await bo.until(lambda: any(len(it.get("devices", ())) == 3 for it in bo.frames))
    await kill_once_seated(first, tmp_path)
    await bo.until(lambda: bo.view["seats"][0]["away"])
    again = lan_command("join", dealt_on(bench)[0], *flags)
    await event(host, "returned")
    assert not bo.view["votes"] and "is kept" in again.said[0]


async def test_a_node_keeps_its_seat_at_a_seat_code_and_stays_out_once_removed(lan_command, pages, tmp_path):
    host = lan_command("host", "--headless", "--json", "--port", 0, "--code", CODE)
    pages.port = (await event(host, "listening"))["port"]
    ann = await pages.sit("Ann")

    def join(code):
        place = f"127.0.0.1:{pages.port}"
        return lan_command("join", place, "--code", code, "--auto", "--port", 0)

    async def turned_away(code):
        await asyncio.to_thread((guest := join(code)).finish)
        return guest.said[-1]

    bo = join(CODE)
    await ann.until(lambda: any(len(it.get("devices", ())) == 3 for it in ann.frames))
    await kill_once_seated(bo, tmp_path)
    code = (await ann.ask("invite", seat=0))["text"]
    assert [await turned_away(code) for _ in range(2)] == [
        "This device already has a seat at that table."
    ] * 2
    await ann.request("remove", seat=1)
    assert [await turned_away(it) for it in (CODE, code)] == ["You were removed from this table."] * 2


async def test_a_host_that_stays_exits_0_when_its_last_game_is_ended(lan_command, pages):
    host = lan_command("host", "--headless", "--stay", "--json", "--port", 0, "--code", CODE)
    pages.port = (await event(host, "listening"))["port"]
    ann = await pages.sit("Ann")
    for command in ("begin", "vote"):
        await ann.request(command)
    assert await asyncio.to_thread(host.finish) == 0 and host.wait_for("closed")


async def test_a_host_with_no_screen_serves_the_file_for_as_long_as_a_page_is_open(lan_command, pages):
    host, bench = lan_command(*CARRY), pure.cloud(people=("ann", "bo"))
    pages.port = (await event(host, "listening"))["port"]
    waiting = [(await hand_in(pages, it))[0] for it in pure.links(bench)]
    table = (await waiting[0].frame("carried"))["table"]
    seats = [await pages.hello(table=table, token=it.token, language="en") for it in waiting]
    for page in seats:
        await page.request("vote")
    await event(host, "ended")
    await seats[1].socket.close()
    await seats[0].until(lambda: seats[0].view["seats"][1]["away"])
    assert (await seats[0].ask("save_game"))["url"].endswith("/game.tichu")
    await seats[0].socket.close()
    await asyncio.to_thread(host.finish)
