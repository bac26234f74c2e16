"""Results are stored once, and every figure follows from them."""

import asyncio
import threading
from random import Random

import pytest
from msgspec.structs import replace

from tests.stored.samples import laid_out, sample
from tests.tables import PEOPLE, move, play_out, seated
from tests.tichu_core.store.living import PERSONS, Living, figures, last_move
from tichu_core.host import forgetting
from tichu_core.host.host import Host
from tichu_core.rules.game import Rules
from tichu_core.store import history, ratings, results, statistics
from tichu_core.table import commands as do


def hosting(place=None):
    return Host.open(place, "telegram", chance=Random(2), start=False)


async def test_a_renamed_player_keeps_their_earlier_rounds_and_a_namesake_gets_none():
    async with hosting() as host:
        arbiter = await seated(host, *PEOPLE, rounds=2, target=5000)
        while not arbiter.rounds():
            await move(arbiter)
        await arbiter.submit("ann", do.Sit("Anna"))
        await arbiter.order(do.Place("ed", "Bo", 1))
        await play_out(arbiter)
        played = len(arbiter.rounds())
        rounds = [(await host.store.read(statistics.career, it)).rounds for it in ("ann", "ed", "cy")]
        assert rounds == [played, played - 1, played]
        await forgetting.forget(host, "ann")
        await forgetting.forget(host, "bo")
        (game,) = await host.store.read(history.games_of, "cy", 9)
        assert [it.names[:2] for it in game.rounds[:2]] == [("?", "?"), ("?", "Bo")]
        assert game.rules == Rules(5000, rounds=2)


async def test_a_voided_game_counts_as_if_it_had_never_been_played(place):
    async with hosting(place) as host, hosting() as without:
        for number, winner in enumerate((0, 1, 1, 0)):
            for each in (host,) if number == 1 else (host, without):
                each.wall = lambda now=number: now
                await play_out(await last_move(each, f"t{number}", PERSONS[number % 2 :][:4], winner=winner))
        before = await host.store.long_read(figures, ["club"])
        await host.store.write(results.set_voided, "t1-1", True)
        assert await host.store.long_read(figures, ["club"]) == await without.store.read(figures, ["club"])
        await host.store.write(results.set_voided, "t1-1", False)
        assert await host.store.long_read(figures, ["club"]) == before


async def test_retention_drops_records_and_changes_no_figure(place):
    async with hosting(place) as host:
        await (living := Living(host, 1)).live(6, among=["play", "forfeit"])
        before = await host.store.read(figures, living.groups)
        await host.store.write(history.prune, 10**9)
        assert await host.store.read(figures, living.groups) == before
        assert await host.store.read(history.games_of, "ann", 9) == []
        assert await host.store.read(lambda sql: list(sql("SELECT COUNT(*) FROM games"))) == [(6,)]


def of_others(sql, groups, persons):
    """Their figures, without the names and the order that a forgotten partner or rival has in them."""
    found = [[it for it in ratings.top(sql, club, 99) if it.person in persons] for club in groups]
    for person in persons:
        career = statistics.career(sql, person)
        found.append(replace(career, partners=sorted((it.games, it.wins) for it in career.partners.values())))
        found.append(sorted((it.games, it.wins) for it in statistics.head_to_head(sql, person, 99)))
    return found


@pytest.mark.parametrize("seed", range(3))
async def test_forgetting_changes_nobody_elses_figures(seed, tmp_path):
    old = sample("release_2/bot")
    async with hosting(laid_out("release_2/bot", tmp_path)) as host:
        chance, persons = Random(seed), list(old["careers"])
        for number in range(8):
            await play_out(
                await last_move(host, f"t{number}", chance.sample(persons, 4), old["club"], number % 2)
            )
        for _ in range(2):
            gone = persons.pop(chance.randrange(len(persons)))
            before = await host.store.read(of_others, [old["club"]], persons)
            await forgetting.forget(host, gone)
            assert await host.store.read(of_others, [old["club"]], persons) == before
            assert (await host.store.read(statistics.career, gone)).games == 0
            assert {it.person for it in await host.store.read(ratings.top, old["club"], 9)} == set(persons)


@pytest.mark.real_time
async def test_a_long_read_and_a_move_do_not_wait_for_each_other(place):
    def held(sql):
        list(sql("SELECT * FROM results"))
        begun.set()
        assert released.wait(60)

    async with hosting(place) as host:
        arbiter = await last_move(host, "t", PEOPLE)
        for slow, other in (
            (host.store.long_read, lambda: play_out(arbiter)),
            (host.store.write, lambda: host.store.long_read(ratings.top, "club", 9)),
        ):
            begun, released = threading.Event(), threading.Event()
            task = asyncio.create_task(slow(held))
            await asyncio.to_thread(begun.wait)
            done = await other()
            assert not task.done()
            released.set()
            await task
        assert len(done) == 4
