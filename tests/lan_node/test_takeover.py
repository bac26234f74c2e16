"""Takeovers, one story at a time, on the simulated network."""

import asyncio
import contextlib
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from lan_node.node.failover.ballots import Ballot, read, redealt, seal
from lan_node.protocol.links import read_address
from tests.dealing import deal
from tests.lan_node.simulation import invariants
from tests.lan_node.simulation.fake_network import FakeNetwork
from tests.lan_node.simulation.machine import Machine
from tests.lan_node.simulation.trial import finished, running, until
from tests.tables import PEOPLE, Bench
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Leave, Pause, Remove
from tichu_core.table.options import Level, Options


@contextlib.asynccontextmanager
async def in_mid_trick(kinds, rounds=0):
    """A machine for each letter, `L` a laptop and `P` a phone. The first hosts. The game is paused."""
    network = FakeNetwork(Random(2))
    machines = [Machine(network, n, phone=kind == "P", people=len(kinds)) for n, kind in enumerate(kinds, 1)]
    async with running(machines, Options(200 * rounds + 1, level=Level.EASY)):
        host = machines[0]
        await until(lambda: (game := host.view.game) and len(game.sheet) == rounds and game.top)
        for machine in machines:
            machine.playing = False
        await host.node.send(Pause(True))
        await asyncio.sleep(1)
        yield machines


async def play_on(*machines):
    for machine in machines:
        machine.playing = True
    await machines[0].node.send(Pause(False))
    await until(lambda: finished(machines))


def cut(machines, side):
    pairs = permutations(machines, 2)
    machines[0].network.cuts |= {(a.address, b.address) for a, b in pairs if (a in side) != (b in side)}


async def latest(machine):
    async with contextlib.aclosing(machine.node.updates()) as updates:
        return await anext(updates)


def hosts(machines):
    return [it for it in machines if it.node and it.node.hosting]


@pytest.mark.parametrize(("powered", "seconds"), [(True, 1.5), (False, 8)])
async def test_play_goes_on_in_the_same_trick_and_the_old_host_comes_back_as_a_player(powered, seconds):
    async with in_mid_trick("LLPP") as machines:
        old, heir, *phones = machines
        before = [it.view.game for it in (heir, *phones)]
        assert all(it.node.backup for it in machines)
        old.kill(powered=powered)
        await asyncio.sleep(seconds)
        assert hosts(machines) == [heir] and [it.seen[-1].epoch for it in phones] == [1, 1]
        assert [it.view.game for it in (heir, *phones)] == before
        assert heir.view.seats[0].stand_in and heir.view.manages and heir.adapter.announced
        old.start()
        await until(lambda: old.view.seat == 0 and old.seen[-1].epoch == 1 and not old.view.seats[0].stand_in)
        await play_on(*machines)
        invariants.check(machines, [])


async def test_it_works_again_when_the_second_host_dies_after_the_first_has_returned():
    async with in_mid_trick("LLPP", rounds=1) as machines:
        first, second, *_ = machines
        first.kill()
        await asyncio.sleep(3)
        first.start()
        await asyncio.sleep(5)
        second.kill()
        await asyncio.sleep(3)
        assert hosts(machines) == [first] and first.seen[-1].epoch == 2
        second.start()
        await play_on(*machines)
        invariants.check(machines, [])


async def test_a_host_who_leaves_hands_the_table_on():
    async with in_mid_trick("LLP") as (old, heir, phone):
        await old.node.send(Leave())
        await asyncio.sleep(0.1)
        old.kill()
        await asyncio.sleep(2)
        await play_on(heir, phone)
        assert phone.view.seats[0].computer


async def test_a_guest_who_leaves_is_no_longer_needed_for_a_takeover():
    async with in_mid_trick("LLLP") as (old, gone, heir, phone):
        await gone.node.send(Leave())
        await asyncio.sleep(0.5)
        assert (await latest(gone)).view.seat is None
        gone.kill()
        old.kill()
        await asyncio.sleep(2)
        await play_on(heir, phone)


async def test_a_new_device_takes_the_place_of_a_lost_one_among_the_voters():
    async with in_mid_trick("LLP") as (old, heir, lost):
        seat, hand = lost.view.seat, lost.view.game.hand
        lost.kill()
        await asyncio.sleep(3)
        new = Machine(old.network, 9, phone=True, code=read_address(await old.node.seat_link(seat)).code)
        new.start()
        await asyncio.sleep(1)
        old.kill()
        await asyncio.sleep(2)
        assert heir.node.hosting and (new.seen[-1].epoch, new.view.game.hand) == (1, hand)
        new.kill()


async def test_a_split_of_two_and_two_leaves_one_game():
    async with in_mid_trick("LLLL") as machines:
        cut(machines, machines[:2])
        await asyncio.sleep(20)
        assert hosts(machines) == machines[:1] and not (await latest(machines[2])).connected
        await play_on(*machines[:2])
        machines[0].network.mend()
        await until(lambda: finished(machines))
        invariants.check(machines, [])


async def test_a_host_that_hears_nobody_holds_the_game_and_then_steps_down():
    async with in_mid_trick("LLP") as machines:
        old, heir, _ = machines
        cut(machines, [old])
        await asyncio.sleep(60)
        held = await latest(old)
        assert (held.connected, held.notice) == (False, "lan.notice.held") and held.view.resume_code
        assert not any(it.stand_in for it in held.view.seats)
        with pytest.raises(Refusal, match="held"):
            await old.node.send(Pause(False))
        old.network.mend()
        await asyncio.sleep(5)
        assert hosts(machines) == [heir]
        await play_on(*machines)


async def test_a_successor_that_a_firewall_hides_leaves_it_to_the_next():
    async with in_mid_trick("LLLP") as machines:
        old = machines[0]
        first, second = (
            it
            for place in old.node.role.room.keys.successors
            for it in machines
            if it.address == place.address
        )
        first.adapter.receive = None
        old.kill()
        await asyncio.sleep(4)
        assert hosts(machines) == [second]


@pytest.mark.parametrize("kinds", ["LL", "LPP"])
async def test_with_no_election_possible_everyone_waits_for_the_host_to_restart(kinds):
    async with in_mid_trick(kinds) as machines:
        host, guest, *_ = machines
        before = guest.view.game
        assert not guest.node.backup and not read(guest.node.store.state.backup.ballot, Ballot).shares
        host.kill()
        await asyncio.sleep(60)
        waiting = await latest(guest)
        assert not hosts(machines) and not waiting.connected and waiting.view.resume_code
        with pytest.raises(Refusal, match="offline"):
            await guest.node.send(Pause(False))
        host.start()
        await asyncio.sleep(2)
        assert (await latest(guest)).connected and guest.view.game == before
        await play_on(*machines)


async def test_a_voter_that_restarts_while_the_host_is_dead_still_votes():
    async with in_mid_trick("LLL") as machines:
        old, _, other = machines
        before = other.view.game
        other.kill()
        old.kill()
        await asyncio.sleep(10)
        assert not hosts(machines)
        other.start()
        await asyncio.sleep(3)
        assert other.seen[-1].epoch == 1 and other.view.game == before


async def test_a_log_that_does_not_open_brings_a_new_deal_with_the_scores_kept():
    async with in_mid_trick("LLP", rounds=1) as machines:
        old, heir, phone = machines
        before, backup = phone.view.game, phone.node.store.state.backup
        phone.node.store.change(backup=replace(backup, ballot=backup.ballot[:-9]))
        old.kill()
        await asyncio.sleep(3)
        after = phone.view.game
        assert (after.sheet, after.totals, after.history) == (before.sheet, before.totals, ())
        assert phone.view.carried == (5, 0)  # or the sheet would count its rounds twice
        old.start()
        await asyncio.sleep(3)
        assert [(await latest(it)).notice for it in machines] == ["lan.notice.redealt"] * 3
        assert old.view.seat == 0
        await play_on(*machines)
        assert heir.node.rounds()[0].round.tally == before.sheet[0]


def test_a_new_deal_remembers_who_was_put_out_and_who_knew_which_hand():
    bench = Bench(*PEOPLE).begin()
    bench.order(Remove(1))
    table = redealt([Ballot(1, 1, {}, *seal(bench.table, bytes(32)))], deal())
    assert (
        (table.barred, table.current.former) == (bench.table.barred, bench.table.current.former) != ((), ())
    )
