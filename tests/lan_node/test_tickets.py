"""Tickets of every age and key at a laptop: no game is lost, and no hand reaches the wrong device."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from tests.lan_node.test_seats import agree, gone, told
from tests.lan_node.ticket_laptop import following, ticket_laptop
from tests.tichu_core.tickets.test_tickets import SECRET, cloud, links, play, send
from tichu_core.players.levels import decide
from tichu_core.rules.cards import spread
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.table import commands as do
from tichu_core.table.state import Status
from tichu_core.table.tickets import key_id, trick_of
from tichu_core.tickets.hand_back import read_file
from tichu_core.tickets.ticket import Ticket, read_link, write_link


def dealt_on(bench):
    """The tickets of the bot's next round."""
    key = key_id(bench.table)
    while key_id(bench.table) == key:
        play(bench, 1)
    return links(bench)


def made_up(link, seat):
    """A ticket with no share, from what is public."""
    clear = read_link(link).clear
    names = tuple(name if at == seat else "" for at, name in enumerate(clear.names))
    return write_link(Ticket(replace(clear, seat=seat, names=names, share_hashes=(b"",) * 4, key=(9999, 0))))


def hand(bench, seat):
    return list(spread(view(bench.table.game, seat).hand))


def screen(device):
    return next(it["screen"] for it in reversed(device.frames) if it.get("screen"))


def offers(device):
    return [it["name"] for it in screen(device)["actions"]]


async def move(laptop, moves=1):
    arbiter = laptop.node.role.room.arbiter
    while moves and (table := laptop.table).status is Status.PLAYING:
        moves -= 1
        if stage_of(table.game) is Stage.OVER:
            await arbiter.order(do.NextRound())
            continue
        seat = awaited(table.game)[0]
        choice = decide("normal", view(table.game, seat), 0)
        if stage_of(table.game) is Stage.CLOSING or seat not in table.people:
            await arbiter.order(do.Act(seat, table.decision, choice))
        else:
            await arbiter.submit(table.sitter(seat).person, do.Choose(table.decision, choice))


async def test_the_bots_next_deal_brings_everyone_back_to_the_offline_game(tmp_path):
    bench = cloud()
    async with ticket_laptop(tmp_path, hand_back=(file := tmp_path / "back")) as laptop:
        seats = await laptop.open(links(bench))
        await move(laptop, 30)
        before, saved = laptop.table, read_file(SECRET, file.read_bytes())
        for seat, link in enumerate(dealt_on(bench)):
            device = await laptop.hand_in(link, seats[seat].token)
            assert device.answer["table"] == before.id and "is kept" in device.answer["text"]
            assert (await laptop.seat(device)).view["seat"] == seat
        assert (laptop.table.id, laptop.table.game) == (before.id, before.game)
        assert read_file(SECRET, file.read_bytes()).steps == saved.steps


@pytest.mark.parametrize("finished", [False, True])
async def test_newer_tickets_on_new_devices_replace_nothing_even_after_a_restart(finished, tmp_path):
    bench = cloud(rounds=2)
    async with ticket_laptop(tmp_path) as laptop:
        first = await laptop.open(links(bench))
        await move(laptop, 1000 if finished else 30)
        before = laptop.table
    async with ticket_laptop(tmp_path, stay=False) as laptop:
        newer = dealt_on(bench)
        await laptop.seat(await laptop.hand_in(newer[0], first[0].token))
        for link in newer[1:]:
            device = await laptop.hand_in(link)
            assert "cannot check" in device.answer["text"] and not device.answer["may_redeal"]
        assert (laptop.table.id, laptop.table.game) == (before.id, before.game)


@pytest.mark.parametrize("release", ["handed back", "ended"])
async def test_newer_tickets_open_once_the_players_have_let_the_game_go_and_its_file_stays(release, tmp_path):
    bench = cloud(people=("ann", "bo"))
    async with ticket_laptop(tmp_path, hand_back=tmp_path / "back") as laptop:
        ann, bo = await laptop.open(links(bench))
        await move(laptop, 5)
        for device in (ann, bo):
            await (device.request("vote") if release == "ended" else device.request("hand_back", on=True))
        steps = laptop.table.from_tickets.game.steps
        again = await laptop.open(dealt_on(bench))
        assert again[0].view["id"] != ann.view["id"] and again[0].view["game"]["hand"] == hand(bench, 0)
    assert steps in [read_file(SECRET, it.read_bytes()).steps for it in tmp_path.glob("game-*.tichu")]


async def test_a_game_that_goes_on_here_after_all_is_not_replaced_by_tickets_that_were_coming_in(tmp_path):
    bench = cloud(people=("ann", "bo"))
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo = await laptop.open(links(bench))
        await ann.request("hand_back", on=True)
        waiting = await laptop.hand_in(dealt_on(bench)[1], bo.token)
        await ann.request("hand_back", on=False)
        await waiting.send("redeal")
        assert (await laptop.outcome(waiting))["table"] == ann.view["id"] == laptop.table.id


async def test_a_later_ticket_takes_the_game_further_until_someone_moves(tmp_path):
    bench = cloud(0)
    early, later = links(bench), links(play(bench, 30))
    trick, game, latest = trick_of(bench.table.game), bench.table.game, links(play(bench, 10))
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo, *_ = await laptop.open(early)
        assert screen(bo)["notices"][0] == "Going on before the first trick."
        stale = bo.view["decision"]
        await laptop.hand_in(later[0], ann.token)
        await bo.until(lambda: told(bo, "went_further"))
        assert laptop.table.game == game and trick > 1 and bo.view["decision"] > stale
        assert screen(bo)["notices"][0] == f"Going on at trick {trick}."
        await laptop.hand_in(early[0], ann.token)
        assert laptop.table.game == game

        while not any(laptop.table.current.own_moves):
            await move(laptop)
        moved = laptop.table
        await laptop.hand_in(latest[0], ann.token)
        assert laptop.table.game == moved.game
        send(bench, laptop.node.game_file)
        assert bench.table.current.offered.game == moved.game


async def test_back_to_telegram_outlasts_a_rematch_and_a_restart(tmp_path):
    bench = cloud(people=("ann", "bo"), rounds=1)
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo = await laptop.open(links(bench))
        await move(laptop, 1000)
        totals = laptop.table.game.totals
    async with ticket_laptop(tmp_path, stay=False, screen=True) as laptop:
        ann, bo = [await laptop.hello(token=it.token, language="en") for it in (ann, bo)]
        await ann.request("rematch")
        await bo.until(lambda: bo.view["rematch_open"])
        assert ann.view["status"] == "lobby" and all("hand_back" in offers(it) for it in (ann, bo))
        await ann.request("begin")
    async with ticket_laptop(tmp_path, stay=False) as laptop:
        bo = await laptop.hello(token=bo.token, language="en")
        assert "hand_back" in offers(bo)
        await bo.request("hand_back", on=True)
        assert "game_file" in offers(bo) and "keep_here" not in offers(bo) and not bo.view["paused"]
        send(bench, (await bo.frame("update"))["game_file"])
        assert bench.table.current.offered.game.totals == totals


async def test_a_new_deal_takes_half_of_the_people_and_a_late_ticket_takes_its_seat(tmp_path):
    each = links(cloud())
    async with ticket_laptop(tmp_path) as laptop:
        ann = await laptop.hand_in(each[0])
        assert not ann.answer["may_redeal"] and "it takes 2 of you" in ann.answer["text"]
        await ann.send("redeal")
        await ann.frame("gathering", agreed=[0])
        assert laptop.node is None
        bo = await laptop.hand_in(each[1])
        await bo.send("redeal")
        ann = await laptop.seat(ann)
        (cy,) = await laptop.open(each[2:3])
        assert (cy.view["id"], cy.view["seat"], cy.view["seats"][2]["name"]) == (ann.view["id"], 2, "Cy")
        (again,) = await laptop.open(each[:1])
        assert again.view["seat"] == 0 and await ann.close_reason() == "seat_moved"


async def test_a_panel_of_another_round_counts_for_a_new_deal_and_then_asks_for_its_seat(tmp_path):
    bench = cloud(people=("ann", "bo", "cy"))
    old, new = links(bench), dealt_on(bench)
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo = await laptop.hand_in(new[0]), await laptop.hand_in(old[1])
        for device in (ann, bo):
            await device.send("redeal")
        ann = await laptop.seat(ann)
        assert ann.view["seats"][1]["computer"] and ann.view["game"]["totals"] == list(
            bench.table.game.totals
        )
        seating = asyncio.create_task(laptop.seat(bo))
        await agree(ann)
        assert (await seating).view["seat"] == 1


@pytest.mark.parametrize("wrong", ["old", "made up"])
@pytest.mark.parametrize("place", range(4))
async def test_only_a_share_that_opened_the_round_gives_a_seat(wrong, place, tmp_path):
    bench = cloud()
    old = links(bench)[1]
    bench.send("bo", do.Leave())
    bench.order(do.Place("ed", "Ed", 1))
    each = links(bench)
    order = [each[1], each[0], each[2], each[3]]
    order.insert(place, old if wrong == "old" else made_up(each[1], 1))
    async with ticket_laptop(tmp_path) as laptop:
        devices = [await laptop.hand_in(it) for it in order]
        bob = devices.pop(place)
        ed = await laptop.seat(devices[0])
        assert ed.view["game"]["hand"] == hand(bench, 1)
        if wrong == "old":
            assert (await laptop.outcome(bob))["code"] == "lan.refusal.ticket_spent"
        else:
            outcome = asyncio.create_task(laptop.outcome(bob))
            await agree(ed, yes=False)
            assert (await outcome)["code"] == "lan.refusal.declined"
        assert await (await laptop.hello(token=bob.token)).close_reason() == "unknown_seat"


async def test_a_ticket_that_cannot_be_checked_needs_the_partners_yes_for_an_absent_seat(tmp_path):
    bench = cloud()
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo, _, di = await laptop.open(links(bench))
        cards = bo.view["game"]["hand"]
        await gone(bo, ann)
        new = await laptop.hand_in(dealt_on(bench)[1])
        assert new.answer["text"].endswith("a yes from: Di.")
        (vote,) = await ann.until(lambda: ann.view["votes"])
        assert (await ann.request("reply", vote=vote["id"], yes=True))["code"] == "no_say"
        await agree(di)
        assert (await laptop.seat(new)).view["game"]["hand"] == cards and told(ann, "seat_moved")


async def test_a_ticket_with_no_share_comes_back_only_on_the_device_that_has_the_seat(tmp_path):
    (link,) = links(cloud(people=["ann"]))
    async with ticket_laptop(tmp_path) as laptop:
        device = await laptop.hand_in(link)
        await device.send("redeal")
        ann = await laptop.seat(device)
        other = await laptop.hand_in(link)
        assert other.answer["text"].endswith("a yes from: Ann.")
        assert (await laptop.hand_in(link, ann.token)).answer["table"] == ann.view["id"]
        (vote,) = await ann.until(lambda: ann.view["votes"])
        await ann.send("request", id="yes", request={"command": "reply", "vote": vote["id"], "yes": True})
        assert await ann.close_reason() == "seat_moved"
        assert (await laptop.seat(other)).view["seat"] == 0


async def test_a_ticket_gives_no_second_seat_and_none_to_a_device_that_was_put_out(tmp_path):
    each = links(cloud())
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo, cy, di = await laptop.open(each)
        assert "already has a seat" in (await laptop.hand_in(each[2], ann.token)).answer["text"]
        for voter in (ann, cy, di):
            await voter.request("vote", seat=1)
        for link, token in ((each[1], bo.token), (each[1], None), (each[3], bo.token)):
            assert (await laptop.hand_in(link, token)).answer["code"] == "barred"
        assert not (cy.reading.done() or di.reading.done())


async def test_the_laptops_own_player_can_hand_a_ticket_in_late(tmp_path):
    bench = cloud(people=("ann", "bo"))
    early, later = links(bench), links(play(bench, 6))
    async with ticket_laptop(tmp_path) as laptop:
        ann, bo = await laptop.open(early)
        await laptop.node.hand_in(later[0])
        assert await ann.close_reason() == "seat_moved"
        await asyncio.sleep(10)
        own = laptop.node.latest.view
        assert (own.seat, list(spread(own.game.hand)), own.own.away) == (0, hand(bench, 0), False)
        assert told(bo, "went_further")


async def test_a_guests_laptop_passes_a_later_ticket_on_and_names_the_host_to_others(tmp_path):
    bench = cloud()
    early, later = links(bench), links(play(bench, 6))
    async with ticket_laptop(tmp_path / "host") as host:
        ann, bo, *_ = await host.open(early)
        async with following(host, ann.token, tmp_path / "guest") as guest:
            await guest.node.hand_in(later[0])
            await bo.until(lambda: told(bo, "went_further"))
            with pytest.raises(Refusal, match="is kept"):
                await guest.node.hand_in(dealt_on(bench)[0])
            assert (await guest.hand_in(early[1])).answer["facts"] == {"place": f"127.0.0.1:{host.port}"}
            assert guest.node.urls == host.node.urls


@pytest.mark.parametrize("seed", range(4))
async def test_tickets_of_every_age_in_any_order_lose_no_move_and_seat_nobody_else(seed, tmp_path):
    """Bo's seat goes to Ed between two rounds of tickets. Nobody says yes, and Zoe has only made-up ones."""
    chance, bench, owned = Random(seed), cloud(0), []
    for age in range(5):
        if age == 2:
            bench.send("bo", do.Leave())
            bench.order(do.Place("ed", "Ed", 1))
        each = dealt_on(bench) if age == 4 else links(play(bench, 8))
        owned += [(bench.table.sitter(seat).name, link) for seat, link in enumerate(each)]
        owned.append(("Zoe", made_up(each[age % 4], age % 4)))
    tokens = {name: chance.randbytes(16) for name, _ in owned}
    chance.shuffle(owned)
    kept = None
    for half in (owned, owned[::-1]):
        async with ticket_laptop(tmp_path) as laptop:
            for name, link in half:
                await laptop.hand_in(link, tokens[name])
                await asyncio.sleep(0.1)
                if laptop.node is None:
                    continue
                table, arbiter = laptop.table, laptop.node.role.room.arbiter
                for holder, token in tokens.items():
                    seat = table.seat_of(arbiter.holder_of(token))
                    assert seat is None or table.sitter(seat).name == holder
                if kept:
                    assert table.id == kept.id and table.from_tickets.game.steps.startswith(
                        kept.from_tickets.game.steps
                    )
                await move(laptop, chance.choice((0, 0, 3)))
                kept = laptop.table if any(laptop.table.current.own_moves) else None
    assert kept
