"""A seat belongs to one person, and each client is sent what its release can read."""

import asyncio

import pytest

from tests.lan_node.harness import CODE, hosted
from tests.lan_node.test_gateway import playing
from tichu_core.records.packing import FORMAT, pack, unpack
from tichu_core.table.commands import Configure, Remove
from tichu_core.table.state import Table


def told(client, event):
    return [it for frame in client.frames for it in frame.get("events", ()) if it["event"] == event]


async def agree(client, yes=True):
    (vote,) = await client.until(lambda: client.view["votes"])
    assert (await client.request("reply", vote=vote["id"], yes=yes))["type"] == "answer"


async def gone(client, seen_by):
    await client.socket.close()
    await seen_by.until(lambda: seen_by.view["seats"][client.view["seat"]]["away"])


async def test_a_seat_code_ends_the_old_device_and_everyone_is_told():
    async with hosted(pace=1) as table:
        old, bo = await playing(table, "Ann", "Bo")
        new = await table.sit("", code=(await old.ask("invite", seat=0))["text"])
        assert await old.close_reason() == "seat_moved" and old.frames[-1]["final"]
        for again in ({}, {"code": CODE, "name": "Ann"}):
            assert await (await table.hello(token=old.token, **again)).close_reason() == "seat_moved"
        assert new.view["seat"] == 0 and not new.reading.done()
        assert told(bo, "seat_moved") == [{"event": "seat_moved", "seat": 0}]

        back = await table.hello(token=old.token, code=(await new.ask("invite", seat=0))["text"])
        assert back.view["seat"] == 0 and await new.close_reason() == "seat_moved"
        assert await (await table.hello(token=new.token, code=CODE, name="X")).close_reason() == "seat_moved"


async def test_an_opponents_seat_moves_only_with_their_partners_yes_and_while_they_are_away():
    async with hosted(pace=1) as table:
        ann, bo, _, di = await playing(table, "Ann", "Bo", "Cy", "Di")
        await gone(bo, ann)
        assert (await ann.ask("invite", seat=1))["code"] == "lan.refusal.not_invitable"
        await ann.request("ask_to_move", seat=1)
        await agree(di)
        code = (await ann.ask("invite", seat=1))["text"]
        assert await (await table.hello(token=ann.token, code=code)).close_reason() == "two_seats"
        await table.hello(token=bo.token)
        await ann.until(lambda: not ann.view["seats"][1]["away"])
        assert await (await table.sit("", code=code)).close_reason() == "seat_code_void"


async def test_one_who_was_put_out_stays_out_on_the_device_that_their_seat_had_moved_to():
    async with hosted() as table:
        _, old = [await table.sit(name) for name in ("Ann", "Bo")]
        new = await table.sit("", code=(await old.ask("invite", seat=1))["text"])
        await table.arbiter.order(Remove(1))
        assert await (await table.hello(token=new.token, code=CODE, name="Bo")).close_reason() == "barred"


async def test_a_host_whose_own_seat_moves_no_longer_sees_that_hand():
    async with hosted("Ann", pace=1) as table:
        await playing(table, "Bo")
        await table.sit("", code=(await table.node.seat_link(0)).rpartition("=")[2])
        update = await anext(table.node.updates())
        assert (update.view.seat, update.view.game.hand, update.notice) == (None, 0, "lan.refusal.seat_moved")


async def test_a_stranger_waits_for_a_yes_and_one_who_left_can_have_only_their_own_seat():
    async with hosted(pace=1) as table:
        ann, bo, cy = await playing(table, "Ann", "Bo", "Cy")
        for leaver in (bo, cy):
            await leaver.request("leave")
        assert (
            await (await table.hello(token=bo.token, code=CODE, name="Bo", seat=2)).close_reason()
            == "seat_taken"
        )
        assert (await table.hello(token=bo.token, code=CODE, name="Bo")).view["seat"] == 1

        eve = await table.sit("Eve")
        assert (eve.view["seat"], eve.view["asking"], eve.view["game"]["hand"]) == (None, 2, [])
        await agree(ann, yes=False)
        assert await eve.close_reason() == "declined"

        fay = await table.sit("Fay", seat=3)
        await agree(ann)
        assert await fay.close_reason() == "seated" and not fay.frames[-1]["final"]
        await ann.until(lambda: ann.view["seats"][3]["away"])  # unless she connects again
        assert (await table.hello(token=fay.token)).view["game"]["hand"]


async def test_a_spectator_gets_the_seat_that_they_asked_for():
    async with hosted() as table:
        assert (await table.sit("Ann", seat=3)).view["seat"] == 3


async def test_configure_keeps_the_options_that_it_omits():
    async with hosted() as table:
        ann = await table.sit("Ann")
        await table.arbiter.order(Configure.of(table.arbiter.view(None).options, rounds=4, target=750))
        await ann.request("configure", options={"hints": False})
        options = table.arbiter.view(None).options
        assert (options.rounds, options.target, options.hints) == (4, 750, False)


async def test_a_game_that_is_ended_can_have_a_rematch():
    async with hosted(pace=1) as table:
        ann, bo = await table.sit("Ann", language="en"), await table.sit("Bo", language="en", revision=2)
        await ann.request("begin")
        await bo.request("vote")
        await ann.request("vote")
        for client in (ann, bo):
            await client.until(lambda client=client: told(client, "ended"))
            assert "rematch" in [it["name"] for it in (await client.frame("update"))["screen"]["actions"]]


@pytest.mark.parametrize(("format", "successors"), [(FORMAT, ["127.0.0.1:9"]), (FORMAT - 1, [])])
async def test_a_node_of_another_store_format_is_never_a_successor(format, successors):
    async with hosted(name="Ann") as table:
        await table.sit("Node", port=9, format=format)
        await table.sit("Cy")
        assert (await (await table.sit("Di")).frame("standing"))["successors"] == successors


async def test_the_host_knows_when_a_table_is_watched():
    async with hosted() as table:
        watcher = await table.hello(code=CODE)
        host, id = table.node.role.room.host, table.arbiter.id
        assert host.is_watched(id)
        await watcher.socket.close()
        await asyncio.sleep(1)
        assert not host.is_watched(id)


async def test_the_phone_that_a_seat_has_left_needs_a_yes_once_its_player_has_left_too():
    async with hosted(pace=1) as table:
        ann, old, cy = await playing(table, "Ann", "Bo", "Cy")
        new = await table.sit("", code=(await old.ask("invite", seat=1))["text"])
        for leaver in (new, cy):
            await leaver.request("leave")
        elsewhere = await table.hello(token=old.token, code=CODE, name="Bo", seat=2)
        assert await elsewhere.close_reason() == "knows_a_hand"
        asker = await table.hello(token=old.token, code=CODE, name="Bo")
        assert (asker.view["seat"], asker.view["asking"], asker.view["game"]["hand"]) == (None, 1, [])
        await agree(ann)
        assert (await table.hello(token=old.token)).view["seat"] == 1


async def test_a_host_that_starts_again_still_knows_the_devices_of_one_who_was_put_out():
    async with hosted() as table:
        ann, old = [await table.sit(name) for name in ("Ann", "Bo")]
        new = await table.sit("", code=(await old.ask("invite", seat=1))["text"])
        await table.arbiter.order(Remove(1))
        stored = pack(table.arbiter.export())
    async with hosted(table=unpack(stored, Table)) as table:
        ann = await table.hello(token=ann.token)
        for code in (CODE, (await ann.ask("invite", seat=0))["text"]):
            for device in (old, new):
                assert (
                    await (await table.hello(token=device.token, code=code, name="X")).close_reason()
                    == "barred"
                )


async def test_a_seat_code_that_is_spent_or_too_old_is_called_so():
    async with hosted() as table:
        ann = await table.sit("Ann")
        ann = await table.sit("", code=(used := (await ann.ask("invite", seat=0))["text"]))
        late = (await ann.ask("invite", seat=0))["text"]
        await asyncio.sleep(601)
        for code in (used, late, "K7M2QX9A"):  # the last is from before a restart
            assert await (await table.sit("X", code=code)).close_reason() == "seat_code_spent"
        assert await (await table.sit("X", code="K7M2QX")).close_reason() == "wrong_code"
