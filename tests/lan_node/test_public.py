"""A bot's public address: who gets a seat there, what a spectator is sent, and each client's limits."""

import asyncio
import contextlib
from random import Random

import aiohttp
import msgpack
import pytest
from aiohttp import web
from websockets import ConnectionClosed, InvalidStatus

from lan_node.protocol import limits
from lan_node.protocol.links import read_address
from lan_node.public import serve_public
from lan_node.serving import serve_lan
from tests.dealing import deal
from tests.lan_node.harness import CODE, Clients
from tichu_core.club.signups import Member
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.dailies import Dailies
from tichu_core.host.home.home import Home
from tichu_core.host.host import Host
from tichu_core.records.notation import read_choice
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Begin, Choose, OpenHands, Sit

PEOPLE = ("tg:1", "tg:2", "tg:3", "tg:4")
PAGE = {"language": "en"}


class Users:
    """In the bot's place: launch data is a person's id."""

    def __init__(self, host, arbiter):
        self.arbiter, self.in_view = arbiter, {}
        self.home = Home(host, Clubs(host, "telegram", None, None), Dailies(host), None)

    def sign_in(self, init_data):
        if init_data not in PEOPLE:
            raise Refusal("telegram.refusal.bad_launch")
        return Member(init_data, "")

    async def table_for(self, person, table, or_home):
        return self.arbiter

    def invitation(self, arbiter):
        return ""

    async def talk_at(self, arbiter, person):
        return None

    def follow_talk(self, listener):
        return lambda: None

    def set_in_view(self, person, table, in_view):
        self.in_view[person] = in_view

    def ticket(self, arbiter, person):
        return f"ticket of {person}"


@contextlib.asynccontextmanager
async def public(dealt=None, **more):
    async with Host.open(
        None, "telegram", pace=1000, chance=Random(1), dealer=dealt and (lambda: dealt)
    ) as host:
        arbiter = await host.open_table(PEOPLE[0], code=CODE, id="t")
        for person in PEOPLE:
            await arbiter.submit(person, Sit(f"P{person[-1]}"), front="telegram")
        await arbiter.order(Begin())
        users = Users(host, arbiter)
        async with serve_public(host, "127.0.0.1", 0, "https://bot.test/play/", users, **more) as site:
            clients = Clients(site.port)
            clients.host, clients.arbiter, clients.users, clients.site = host, arbiter, users, site
            try:
                yield clients
            finally:
                await clients.close()


async def test_only_a_signature_gives_a_seat_and_a_code_only_watches():
    async with (
        public() as table,
        serve_lan(table.host, "127.0.0.1", 0, zeroconf=False, beside=table.site.gateway) as lan,
    ):
        ann = await table.hello(init_data="tg:1", **PAGE)
        assert ann.view["seat"] == 0 and (await ann.frame("update"))["ticket"] == "ticket of tg:1"
        assert (await ann.frame("standing"))["url"] == f"https://bot.test/play/#code={CODE}"
        assert (await ann.ask("invite", seat=0))["code"] == "lan.refusal.no_seat_codes"
        assert (
            await (await table.hello(init_data="forged", code=CODE)).close_reason()
            == "telegram.refusal.bad_launch"
        )

        token = read_address(await lan.seat_link(table.arbiter, "tg:2")).token
        assert await (await table.hello(table="t", token=token)).close_reason() == "needs_telegram"
        watcher = await table.hello(code=CODE, token=token, name="Eve", **PAGE)
        assert watcher.view["seat"] is None and not (await watcher.frame("update"))["ticket"]
        assert (await watcher.request("sit", name="Eve"))["code"] == "not_seated"

        # One person has one connection, at whichever address.
        local, token = Clients(lan.port), read_address(await lan.seat_link(table.arbiter, "tg:1")).token
        assert (await local.hello(table="t", token=token)).view["seat"] == 0
        assert await ann.close_reason() == "replaced" and table.users.in_view == {"tg:1": False}
        await local.close()


async def test_a_page_that_closes_wakes_the_panel_and_its_player_is_not_away():
    async with public() as table:
        ann = await table.hello(init_data="tg:1", **PAGE)
        assert (await ann.frame("welcome"))["silence"] == limits.PUBLIC_SILENCE
        assert (await ann.choose("grand", call=False))["type"] == "answer"
        await asyncio.sleep(100)
        assert table.users.in_view == {"tg:1": True}
        ann.socket.transport.pause_reading()
        await asyncio.sleep(100)
        assert table.users.in_view == {"tg:1": False} and not table.arbiter.view(None).seats[0].away


async def test_guesses_count_against_the_client_behind_a_proxy_and_only_a_proxy_is_believed():
    async def guess(source, forwarded, code="WRONG"):
        client = await table.hello(source, forwarded, code=code)
        return "in" if client.view else await client.close_reason()

    async with public(proxies=["127.0.0.1"]) as table:
        for n in range(5):
            await guess("127.0.0.1", f"10.0.0.{n}, 2001:db8::{n}")
            await guess("127.0.0.2", f"10.0.1.{n}")
        assert await guess("127.0.0.1", "10.9.9.9, 2001:db8::99", CODE) == "slow_down"
        assert await guess("127.0.0.2", "10.9.9.9", CODE) == "slow_down"
        assert await guess("127.0.0.1", "2001:db8:0:1::1", CODE) == "in"
        assert await guess("127.0.0.1", "no address", CODE) == "in"


async def test_each_client_may_open_only_so_many_sockets_and_so_fast(monkeypatch):
    async def status(forwarded):
        try:
            return bool((await table.hello(forwarded=forwarded, code=CODE)).view) and 101
        except InvalidStatus as refused:
            return refused.response.status_code

    monkeypatch.setattr(limits, "CLIENT_CONNECTIONS", 3)
    monkeypatch.setattr(limits, "PUBLIC_CONNECTIONS", 4)
    async with public() as table:
        assert [await status("10.0.0.1") for _ in range(4)] == [101, 101, 101, 429]
        assert [await status("10.0.0.2") for _ in range(2)] == [101, 503]
        await table.close()
        await asyncio.sleep(0.1)
        assert await status("10.0.0.1") == 429
        await asyncio.sleep(1)
        assert await status("10.0.0.1") == 101


async def test_a_flood_spread_over_sockets_ends_that_client_alone():
    async with public() as table:
        ann = await table.hello(forwarded="10.0.0.1", init_data="tg:1", **PAGE)
        flood = [await table.hello(forwarded="10.0.0.2", code=CODE) for _ in range(8)]
        for client in flood:
            with contextlib.suppress(ConnectionClosed):
                for _ in range(limits.CLIENT_BURST // 6):
                    await client.send("pong")
        assert await flood[-1].close_reason() == "too_fast"
        assert (await ann.choose("grand", call=False))["type"] == "answer"


async def test_a_costly_question_counts_for_more_against_the_address_too():
    async with public() as table:
        watchers = [await table.hello(forwarded="10.0.0.2", code=CODE) for _ in range(8)]
        for client in watchers:
            with contextlib.suppress(ConnectionClosed):
                for _ in range(limits.CLIENT_BURST // 60):
                    await client.send("ask", id="a", about="record")
        assert await watchers[-1].close_reason() == "too_fast"


async def test_spectators_who_ask_too_fast_cost_nobody_else_at_their_address_a_connection():
    async def ask_too_fast():
        for _ in range(6):
            hasty = await table.hello(forwarded="10.0.0.1", code=CODE)
            with contextlib.suppress(ConnectionClosed):
                for _ in range(limits.BURST):
                    await hasty.send("ask", id="a", about="record")
            assert await hasty.close_reason() == "too_fast"

    async with public() as table:
        ann = await table.hello(forwarded="10.0.0.1", init_data="tg:1", **PAGE)
        quiet = await table.hello(forwarded="10.0.0.1", code=CODE)
        await asyncio.sleep(limits.PUBLIC_HEARTBEAT - 0.5)
        await ask_too_fast()
        # However long they keep that up.
        table.site.gateway.clients.frames("10.0.0.1").spend(asyncio.get_running_loop().time(), 10**5)
        assert (await ann.choose("grand", call=False))["type"] == "answer"
        bo = await table.hello(forwarded="10.0.0.1", init_data="tg:2", **PAGE)
        assert [(await bo.ask("story"))["type"] for _ in range(3)] == ["answer"] * 3
        await asyncio.sleep(3 * limits.PUBLIC_HEARTBEAT)
        assert not any(it.reading.done() for it in (ann, bo, quiet))

        with contextlib.suppress(ConnectionClosed):
            for _ in range(limits.BURST + 5):
                await bo.send("pong")
        assert await bo.close_reason() == "too_fast" and not ann.reading.done()


async def test_the_page_may_be_framed_and_the_webhook_is_under_no_clients_limit(monkeypatch):
    async def webhook(request):
        return web.Response(text=str(len(await request.read())))

    monkeypatch.setattr(limits, "CLIENT_REQUEST_BURST", 3)
    async with (
        public(webhook=webhook) as table,
        aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as http,
    ):
        page = await http.get("/?table=t")
        assert (
            "data-public" in await page.text()
            and "frame-ancestors" not in page.headers["Content-Security-Policy"]
        )
        assert [(await http.get("/icon.svg")).status for _ in range(3)] == [200, 200, 429]
        assert await (await http.post("/hook", data=bytes(200_000))).text() == "200000"


async def test_cheers_and_predictions_reach_spectators_together_and_no_player():
    async with public() as table:
        ann = await table.hello(init_data="tg:1", **PAGE)
        one, two = [await table.hello(code=CODE, viewer=viewer, **PAGE) for viewer in "ab"]
        choice = (await one.frame("update"))["broadcast"]["predictions"][0]["answers"][0]["choice"]
        for client, response in ((one, "clap"), (two, "clap"), (one, choice)):
            assert (await client.ask("respond", choice=response))["type"] == "answer"
        assert (await ann.ask("respond", choice="clap"))["code"] == "spectators_only"
        assert (await one.ask("respond", choice="nonsense"))["type"] == "refused"
        await asyncio.sleep(2)
        (shown,) = [it["broadcast"] for it in two.frames if it["type"] == "audience"]
        assert (shown["cheers"][0]["count"], shown["predictions"][0]["answers"][0]["count"]) == (2, 1)
        await ann.choose("grand", call=False)
        assert not any(it.get("broadcast") for it in ann.frames)


@pytest.mark.parametrize("open_hands", [False, True])
async def test_no_frame_to_a_spectator_changes_when_the_hidden_cards_are_shuffled(open_hands):
    """The cards that are played stay, and the rest of two hands changes places."""
    south, north = "1 2● 3● 4● 5■ 6● 7● 8● 9■ 10● J● Q● K■ A●", "2■ 3■ 4■ 5● 6■ 7■ 8■ 9● 10■ J■ Q■ K● A■ Dog"
    east, west = "2▲ 3▲ 4▲ 5★ 6▲ 7▲ 8▲ 9★ 10▲ J▲ Q▲ K★ A▲ Dr", "2★ 3★ 4★ 5▲ 6★ 7★ 8★ 9▲ 10★ J★ Q★ K▲ A★ Ph"
    swapped = "2▲ 3▲ 4▲ 5★ 6★ 7★ 8★ 9▲ 10★ J★ Q★ K▲ A★ Ph", "2★ 3★ 4★ 5▲ 6▲ 7▲ 8▲ 9★ 10▲ J▲ Q▲ K★ A▲ Dr"

    async def watched(east, west):
        async with public(deal(south=south, east=east, north=north, west=west)) as table:
            for person in PEOPLE if open_hands else ():
                await table.arbiter.submit(person, OpenHands(True))
            watcher = await table.hello(code=CODE, **PAGE)
            moves = [*["no"] * 4, *["2 3 4"] * 4, "1"]
            for seat, move in [
                *enumerate(moves),
                (0, "none"),
                (1, "5★"),
                (2, "A"),
                (3, "x"),
                (0, "x"),
                (1, "x"),
            ]:
                view = table.arbiter.view(PEOPLE[seat % 4])
                await table.arbiter.submit(
                    PEOPLE[seat % 4], Choose(view.decision, read_choice(move, view.game))
                )
            await watcher.until(lambda: watcher.view["seq"] == table.arbiter.seq)
            assert watcher.frames[-1]["broadcast"]["chances"] and len(watcher.frames) > 15
            return msgpack.packb(watcher.frames)

    assert (await watched(east, west) != await watched(*swapped)) == open_hands
