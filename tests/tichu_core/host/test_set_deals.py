"""What a source's terms do to a table: set deals, hidden until they are revealed, and the same answers."""

import asyncio
from random import Random

import pytest

from tests.tables import move, play_out, seated
from tichu_core import present
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.records.packing import unpack
from tichu_core.rules.choices import Grand, Tichu
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import shuffled
from tichu_core.store import history, statistics
from tichu_core.table import commands as do
from tichu_core.table.options import Level, Options
from tichu_core.table.played import PlayedRound
from tichu_core.table.source import Daily, SetDeals
from tichu_core.table.state import Status
from tichu_core.text import Words

CARDS = shuffled(Random(1)), shuffled(Random(2))


async def begun(host, person="ann", cards=CARDS, **terms):
    source = Daily(0, SetDeals(cards, "the day", **terms))
    arbiter = await host.open_table(None, source=source, options=Options(rounds=2))
    await arbiter.order(do.Place(person, person.title(), 0))
    await arbiter.order(do.Begin())
    return arbiter


async def refusal(request):
    with pytest.raises(Refusal) as refused:
        await request
    return refused.value.code


async def test_set_deals_stay_hidden_until_they_are_revealed_and_through_a_restart(place):
    async with Host.open(place, "bot", tickets=True) as host:
        arbiter = await begun(host)
        while not arbiter.view("ann").game.sheet:
            await move(arbiter)
        own, others = arbiter.view("ann"), arbiter.view("bo")
        assert own.game.result.deal == CARDS[0] and not (own.tickets or own.resume_code or own.hints)
        assert not (others.game.result or others.game.history or others.options.watchers or others.may_take)
        assert not {"record", "review", "end"} & {it.name for it in present.actions(Words("en"), own)}
        assert (await Tickets.open(host)).link(arbiter, "ann") == ""
        assert await refusal(arbiter.submit("bo", do.Sit("Bo", ask=True))) == "table_private"
        assert await refusal(arbiter.submit("ann", do.GoOffline())) == "not_now"
        assert await refusal(arbiter.submit("ann", do.Vote())) == "daily.refusal.no_end"
        assert await refusal(arbiter.hint("ann")) == "no_hints"
        await play_out(arbiter)
        assert await refusal(arbiter.submit("ann", do.Rematch())) == "table_locked"
    async with Host.open(place, "bot") as host:
        arbiter = await host.table(arbiter.id)
        assert not (arbiter.rounds() or arbiter.packed_rounds)
        assert not await host.store.read(history.games_of, "ann", 5)
        assert not await host.store.read(history.past_game, f"{arbiter.id}-1")
        assert arbiter.view("ann").hidden
        await host.reveal("the day")
        assert not arbiter.view("ann").hidden
    async with Host.open(place, "bot") as host:
        assert tuple(it.round.deal for it in (await host.table(arbiter.id)).rounds()) == CARDS
        assert len((await host.store.read(history.games_of, "ann", 5))[0].rounds) == 2
        assert (await host.store.read(statistics.career, "ann")).games == 0


async def test_the_same_play_meets_the_same_answers_however_fast_it_is():
    async with Host.open(None, "bot") as host:
        fast, slow = await begun(host, "ann"), await begun(host, "bo")
        await play_out(fast)
        while slow.export().status is Status.PLAYING:
            before = slow.view("bo")
            await asyncio.sleep(5)
            assert not before.game.asked or slow.seq == before.seq
            await move(slow)
        assert [it.round for it in fast.export().rounds()] == [it.round for it in slow.export().rounds()]


async def test_no_call_races_the_computers_first_decisions():
    async with Host.open(None, "bot") as host:
        arbiter = await begun(host)
        decision = arbiter.view("ann").decision
        await arbiter.submit("ann", do.Choose(decision, Grand(False)))
        assert await refusal(arbiter.submit("ann", do.Choose(decision, Tichu()))) == "not_now"
        await asyncio.sleep(5)
        assert Tichu() in arbiter.view("ann").game.choices


async def test_the_deal_in_play_is_finished_when_the_time_is_up_and_no_other_is_dealt():
    async with Host.open(None, "bot") as host:
        host.wall = lambda: 99
        arbiter = await begun(host, until=100)
        host.wall = lambda: 100
        await play_out(arbiter)
        table = arbiter.view("ann")
        assert table.ended and len(table.game.sheet) == 1
        assert present.prompt(Words("en"), table).text == "These daily deals are over."


async def test_a_hint_marks_its_seat_for_that_round_alone():
    async with Host.open(None, "bot") as host:
        arbiter = await seated(host, "ann", "bo", rounds=2, level=Level.EASY)
        await arbiter.hint("bo")
        await play_out(arbiter)
        helped = [unpack(it, PlayedRound).helped for it in arbiter.packed_rounds]
        assert helped[:2] == [(1, 2, 3), (2, 3)]
