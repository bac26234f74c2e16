"""Coming in, acting and coming back, over real sockets."""

import asyncio
import secrets
from random import Random

from lan_node.protocol.links import read_address
from lan_node.serving import serve_lan
from tests.dealing import deal, dealer
from tests.lan_node.harness import CODE, Clients, hosted
from tichu_core.host.host import Host
from tichu_core.records.notation import read_cards
from tichu_core.rules.cards import DECK
from tichu_core.table.commands import Begin, Configure, Reach, Sit
from tichu_core.table.options import Options


async def playing(table, *names, **fields):
    clients = [await table.sit(name, **fields) for name in names]
    await table.arbiter.order(Begin())
    for client in clients:
        await client.until(lambda it=client: it.view["game"])
    return clients


async def test_a_seek_tells_of_the_table_but_not_its_code():
    async with hosted("Ann") as table:
        client = await table.connect()
        await client.send("seek", version=1)
        here = await client.frame("here")
        assert (here["name"], here["free_seats"], here["table"]) == ("Cabin", 3, table.arbiter.id)
        assert CODE not in str(here)


async def test_the_code_is_read_in_any_case_and_a_hello_said_twice_seats_one_person():
    async with hosted() as table:
        first = await table.sit("Bo", code="tiger 7")
        again = await table.hello(code=CODE, name="Bo", token=first.token)
        assert again.view["seat"] == first.view["seat"] == 0 and len(table.arbiter.people) == 1
        assert await first.close_reason() == "replaced"


async def test_guesses_are_slowed_for_their_own_address_only():
    async with hosted() as table:
        seated = await table.sit("Bo")
        whys = [await (await table.sit("Eve", code=f"no{n}")).close_reason() for n in range(6)]
        assert whys == ["wrong_code"] * 5 + ["slow_down"]
        assert (
            await (await table.sit("Eve")).close_reason() == "slow_down"
        )  # or a guess could still be tested
        assert (await table.hello(token=seated.token)).view["seat"] == 0
        assert (await table.sit("Cy", source="127.0.0.2")).view["seat"] == 1
        await asyncio.sleep(10)
        assert (await table.sit("Eve")).view["seat"] == 2


async def test_those_who_cannot_come_in_are_told_why_in_their_language():
    async with hosted(watchers=False) as table:
        assert await (await table.hello(token=secrets.token_bytes(16))).close_reason() == "unknown_seat"
        assert await (await table.hello(token=b"short", code=CODE)).close_reason() == "wrong_shape"
        assert await (await table.hello()).close_reason() == "needs_code"
        assert await (await table.hello(code=CODE)).close_reason() == "no_watchers"
        assert await (await table.sit(" \x1b ")).close_reason() == "no_name"
        for name in "ABCD":
            await table.sit(name)
        late = await table.sit("E", language="ko-KR")
        assert await late.close_reason() == "table_full"
        assert late.frames[-1]["final"] and "테이블" in late.frames[-1]["text"]


async def test_names_lose_their_escape_codes_and_keep_the_rest():
    async with hosted() as table:
        client = await table.sit("\x1b[2J<b>민아</b>🐉\n\u202e")
        assert client.view["seats"][0]["name"] == "[2J<b>민아</b>🐉"


async def test_nobody_acts_for_another_seat_and_a_spectator_cannot_act():
    async with hosted() as table:
        ann, bo = await playing(table, "Ann", "Bo")
        watcher = await table.hello(code=CODE)
        for command in ("leave", "begin", "shuffle"):
            assert (await watcher.request(command))["code"] == "not_seated"
        assert (await watcher.request("sit", name="W"))["code"] == "not_seated"
        assert (await watcher.choose("grand", call=True))["code"] == "not_seated"
        assert (await watcher.ask("hint"))["code"] == "not_seated"
        assert (await bo.request("remove", seat=0))["code"] == "not_opener"
        grand = {"choice": "grand", "call": True}
        await bo.request("choose", decision=bo.view["decision"], choice=grand, seat=0, person="lan:ann")
        assert bo.view["game"]["calls"][:2] == [0, 200]
        await bo.send(
            "request", id="x", request={"command": "act", "seat": 0, "decision": 1, "choice": grand}
        )
        assert await bo.close_reason() == "wrong_shape"
        assert ann.view["game"]["calls"][0] == 0


async def test_a_request_that_is_sent_again_after_a_reconnection_is_done_once():
    async with hosted() as table:
        (ann,) = await playing(table, "Ann")
        await ann.request("pause", id="one", on=True)
        await ann.request("pause", id="two", on=False)
        back = await table.hello(token=ann.token)
        assert (await back.request("pause", id="one", on=True))["type"] == "answer"
        assert not table.arbiter.export().current.paused


async def test_a_removed_guest_stays_out_and_one_who_leaves_is_answered_first():
    async with hosted() as table:
        ann, bo, cy = [await table.sit(name) for name in ("Ann", "Bo", "Cy")]
        await ann.request("remove", seat=1)
        assert await bo.close_reason() == "barred"
        assert await (await table.hello(code=CODE, name="Bo", token=bo.token)).close_reason() == "barred"
        assert (await cy.request("leave"))["type"] == "answer"
        assert await cy.close_reason() == "left"


async def test_spectators_are_seen_out_when_the_table_stops_allowing_them():
    async with hosted() as table:
        watcher = await table.hello(code=CODE)
        await table.arbiter.order(Configure(Options(watchers=False)))
        assert await watcher.close_reason() == "no_watchers"


async def test_a_quick_reload_is_not_noticed_and_a_long_absence_gets_a_stand_in():
    async with hosted(pace=1) as table:
        ann, bo = await playing(table, "Ann", "Bo")
        hand = bo.view["game"]["hand"]
        await bo.socket.close()
        await asyncio.sleep(1)
        bo = await table.hello(token=bo.token)
        await asyncio.sleep(5)
        assert bo.view["game"]["hand"] == hand and "went_away" not in str(ann.frames)
        bo.socket.transport.pause_reading()  # as a locked phone does
        await ann.until(lambda: ann.view["seats"][1]["away"])
        await ann.until(lambda: ann.view["seats"][1]["stand_in"])
        bo = await table.hello(token=bo.token)
        await bo.until(lambda: not bo.view["seats"][1]["stand_in"])


async def test_the_opener_gives_an_away_seat_to_a_new_device_once():
    async with hosted(pace=1) as table:
        ann, bo, cy = await playing(table, "Ann", "Bo", "Cy")
        assert (await ann.ask("invite", seat=1))["code"] == "lan.refusal.not_invitable"
        await bo.socket.close()
        await ann.until(lambda: ann.view["seats"][1]["away"])
        assert (await cy.ask("invite", seat=1))["code"] == "lan.refusal.not_invitable"
        invitation = await ann.ask("invite", seat=1)
        assert read_address(invitation["url"]).code == invitation["text"]
        new = await table.sit("", code=invitation["text"].lower())
        assert new.view["game"]["hand"] == bo.view["game"]["hand"]
        assert await (await table.sit("Eve", code=invitation["text"])).close_reason() == "seat_code_spent"
        stale = await cy.ask("invite", seat=2)
        await asyncio.sleep(601)
        assert await (await table.sit("", code=stale["text"])).close_reason() == "seat_code_spent"


async def test_a_client_that_knows_no_rule_is_given_the_words():
    hand = "MJ 2 3 4 9 9 Ph K K A A 7 7 8"
    async with hosted(dealer=dealer(deal(south=hand))) as table:
        (ann,) = await playing(table, "Ann", language="en")
        assert (await ann.ask("review"))["code"] == "lan.refusal.no_round"
        await ann.choose("grand", call=False)
        gift = await ann.until(lambda: ann.frames[-1].get("wording") and ann.frames[-1]["wording"]["gift"])
        assert set(gift["cards"]) < set(ann.view["game"]["hand"])
        await ann.choose("give", cards=read_cards("2 3 4", table.arbiter.export().game.round.deal.hands[0]))
        await ann.until(lambda: ann.view["game"]["stage"] == "turn")
        wording = (await ann.frame("update"))["wording"]
        assert wording["names"] == ["Ann", "Tiger", "Crane", "Koi"]
        assert "pair of 9s" in [it["name"] for it in wording["shortlist"]]
        nines = read_cards("9 9", DECK)
        assert [it["name"] for it in (await ann.ask("pick", cards=nines))["plays"]] == ["pair of 9s"]
        assert (await ann.ask("pick", cards=[1, nines[0]]))["text"] == "Those cards make no combination."
        hint = await ann.ask("hint")
        assert hint["text"] and hint["choice"] in ann.view["game"]["choices"]
        await ann.choose("play", cards=nines)
        after = next(it for it in ann.frames if "Ann plays pair of 9s." in str(it.get("wording")))
        assert after["wording"]["trick"] == ["pair of 9s"]


async def test_a_shared_host_serves_each_table_by_its_code_and_each_seat_by_its_link():
    async with Host.open(None, "telegram", chance=Random(1)) as host:
        one, two = [await host.open_table("tg:1", code=code) for code in ("ONE", "TWO")]
        for arbiter in (one, two):
            await arbiter.submit("tg:1", Sit("Ann"), front="telegram")
        await two.order(Reach("tg:1", "lan"))  # left over from a process that was killed
        async with serve_lan(host, "127.0.0.1", 0, zeroconf=False) as lan:
            clients, link = Clients(lan.port), read_address(await lan.seat_link(one, "tg:1"))
            ann = await clients.hello(table=link.table, token=link.token)
            bo = await clients.sit("Bo", code=read_address(lan.url(two)).code)
            assert [(it.view["code"], it.view["seat"]) for it in (ann, bo)] == [("ONE", 0), ("TWO", 1)]
            assert (
                await (await clients.hello(table=two.id, token=link.token)).close_reason() == "unknown_seat"
            )
            assert await (await clients.hello(table=two.id, code="THREE")).close_reason() == "wrong_code"
            await asyncio.sleep(3)
            assert [it.export().sitter(0).fronts for it in (one, two)] == [("lan", "telegram"), ("telegram",)]
            assert not any(it["type"] == "backup" or it.get("backup") for it in ann.frames)
            await clients.close()
