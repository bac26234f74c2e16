"""One try a day, its ranking and streaks, and the coach's queue of rounds."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from tests.quick_coach import quick_losses
from tests.tables import move, play_out, seated
from tichu_core.coach import daily
from tichu_core.coach.daily import Entry, Stand
from tichu_core.coach.losses import Losses
from tichu_core.coach.progress import progress
from tichu_core.host import forgetting, judging
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import JobFailed
from tichu_core.rules.refusal import Refusal
from tichu_core.store import backup, clubs, losses, retention
from tichu_core.store.restore import restore
from tichu_core.table import commands as do
from tichu_core.table.options import Level
from tichu_core.table.pace import DAY, HOUR
from tichu_core.table.state import Status

TODAY = 20_000


def at(host, hours):
    host.wall = lambda: TODAY * DAY + hours * HOUR
    return Dailies(host)


async def play(arbiter, rounds):
    while len(arbiter.export().archive) < rounds:
        await move(arbiter)


async def test_a_try_outlasts_a_restart_and_is_ranked_by_one_coach(place, tmp_path_factory, monkeypatch):
    async with Host.open(place, "bot", pace=0) as host:
        dailies = at(host, 12)
        first, second = await asyncio.gather(dailies.play("ann", "Ann"), dailies.play("ann", "Ann"))
        assert first is second
        await play(first, 2)
        assert (await dailies.standing("ann")).rankings == ()
    async with Host.open(place, "bot", pace=0) as host:
        dailies = at(host, 13)
        await play_out(arbiter := await dailies.play("ann", "Ann"))
        await dailies.rank_in(TODAY, "ann", {"old": "Club"})
        await host.store.write(clubs.move, "old", "club")
        assert arbiter.id == first.id and (await dailies.standing("ann")).stand is Stand.JUDGING
        assert await dailies.play("ann", "Ann") is None
        await host.judging.catch_up()
        await dailies.play_as_coach(TODAY)
        standing = await dailies.standing("ann")
        lost = [await quick_losses(None, it.round, 0, None) for it in arbiter.export().rounds()]
        assert [it.losses for it in standing.deals] == lost and len(standing.coach_scores) == 4
        assert (standing.stand, standing.streak) == (Stand.DONE, 1)
        [(place_, entry)] = (await dailies.ranking(TODAY, "club", "")).rows
        assert (place_, entry.lost) == (1, sum(it.total for it in lost))
        assert (await at(host, 30).standing("ann")).streak == 1
        assert (await at(host, 50).standing("ann")).streak == 0
        skipped = await Dailies(host).standing("ann", TODAY + 1)
        assert (skipped.stand, skipped.streak) == (Stand.SKIPPED, 0)
        file = tmp_path_factory.mktemp("backup") / "file"
        await host.store.read(backup.backup, file)

    async def stricter(*_):
        return Losses(calls=100)

    monkeypatch.setattr(Thinker, "losses", stricter)
    monkeypatch.setattr(judging, "coach_id", lambda: "another")
    async with Host.open(None, "bot") as host:
        dailies = at(host, 14)
        await restore(host.store, file)
        assert await dailies.play("ann", "Ann") is None
        await host.judging.catch_up()
        assert (await dailies.ranking(TODAY, "club", "")).rows[0][1].lost == 400
        assert (await dailies.progress("ann")).average.mean == 100
        await forgetting.forget(host, "ann")
        await restore(host.store, file)
        assert not (await dailies.ranking(TODAY, "club", "")).players and not await dailies.progress("ann")
        assert await dailies.play("ann", "Ann") is None
        assert await at(host, 25).play("ann", "Ann")
        await host.store.write(retention.prune, "bot", host.wall(), 0, -2 * DAY)
        assert await host.store.read(lambda sql: list(sql("SELECT * FROM tries"))) == []
    async with Host.open(None, "bot") as host:  # a store that knew nothing of the try
        await forgetting.forget(host, "ann")
        await restore(host.store, file)
        assert await at(host, 14).play("ann", "Ann") is None


@pytest.mark.parametrize(("hours", "stand"), [(24.9, Stand.DONE), (25, Stand.MISSED)])
async def test_the_last_deal_is_finished_after_midnight_and_counts_until_the_day_closes(hours, stand):
    async with Host.open(None, "bot", pace=0, chance=Random(3)) as host:
        arbiter = await at(host, 23.9).play("ann", "Ann")
        await play(arbiter, 3)
        await asyncio.sleep(1)
        assert await at(host, 24.5).play("ann", "Ann") is arbiter
        other = await Dailies(host).play("bo", "Bo")
        assert other.source.day == TODAY + 1 and other.source.deals.cards != arbiter.source.deals.cards
        dailies = at(host, hours)
        running = host.spawn(dailies.run())
        await play_out(arbiter)
        await host.judging.catch_up()
        assert (await dailies.standing("ann", TODAY)).stand is stand
        assert arbiter.hidden is (stand is Stand.DONE) and other.hidden
        assert (await dailies.play("ann", "Ann")).source.day == TODAY + 1
        running.cancel()


async def test_no_try_is_used_where_there_is_no_room_or_the_clock_has_been_set_back():
    def full(_):
        raise Refusal("no_room")

    async with Host.open(None, "bot") as host:
        with pytest.raises(Refusal, match="no_room"):
            await at(host, 1).play("ann", "Ann", opening=full)
        assert (await Dailies(host).standing("ann")).stand is Stand.NEW
        await host.reveal(f"daily {TODAY}")
        with pytest.raises(Refusal, match="closed"):
            await Dailies(host).play("ann", "Ann")


async def test_daily_deals_are_judged_first_and_the_backlog_of_others_is_bounded(monkeypatch):
    monkeypatch.setattr(losses, "BACKLOG", 2)
    async with Host.open(None, "bot", pace=0) as host:
        at(host, 1)
        await play(try_ := await Dailies(host).play("bo", "Bo"), 1)
        arbiter = await seated(host, "ann", level=Level.EASY, target=10_000)
        for number in range(1, 5):
            at(host, 1 + number)
            await play(arbiter, number)
        assert await host.store.read(losses.backlog) == {"daily": 1, "other": 2}
        judged = []
        host.judging.listeners.append(lambda it, _: judged.append((it.person, it.key.number)))
        asked = await host.judging.of(arbiter.export(), 1, "ann")  # which had been dropped
        assert asked == await quick_losses(None, arbiter.rounds()[0].round, 0, None)
        await host.judging.catch_up()
        assert judged == [("bo", 1), ("ann", 1), ("ann", 4)]
        with pytest.raises(Refusal):
            await host.judging.of(try_.export(), 1, "ann")


async def test_a_round_that_the_coach_fails_at_holds_no_other_up_and_is_tried_again(monkeypatch):
    failures = [JobFailed("the worker ended")]

    async def failing(*facts):
        if failures:
            raise failures.pop()
        return await quick_losses(*facts)

    monkeypatch.setattr(Thinker, "losses", failing)
    async with Host.open(None, "bot", pace=0) as host:
        arbiter = await seated(host, "ann", "bo", level=Level.EASY)
        host.spawn(host.judging.run())
        await play(arbiter, 1)
        await asyncio.sleep(1)
        assert host.judging.judged == 1
        await asyncio.sleep(judging.RETRY + 1)
        assert host.judging.judged == 2


async def test_a_round_with_a_stand_ins_move_is_not_judged():
    async with Host.open(None, "bot", pace=0) as host:
        arbiter = await seated(host, "ann", "bo", level=Level.EASY, rounds=1)
        await arbiter.order(do.StandIn(1))
        await asyncio.sleep(1)
        await arbiter.submit("bo", do.Return())
        await play(arbiter, 1)
        assert arbiter.export().status is not Status.LOBBY
        assert await host.judging.of(arbiter.export(), 1, "bo") is None
        assert [it.person for it in await host.store.read(losses.waiting, 9)] == ["ann"]


def test_equal_figures_share_a_place_and_only_those_who_asked_are_named():
    entries = [Entry(it, it, lost, 0) for it, lost in zip("abcde", (30, 10, 10, -5, 50), strict=True)]
    places = [(place, it.person) for place, it in daily.ranking("", entries, 3, "e").rows]
    assert places == [(1, "d"), (2, "b"), (2, "c"), (5, "e")]
    among_all = daily.ranking("", entries, 3, "b", {"a"})
    assert [(place, it.person) for place, it in among_all.rows] == [(2, "b"), (4, "a")]


def test_a_streak_is_the_days_in_a_row():
    assert [daily.streak({1, 3, 4, 5}, today) for today in (2, 5, 6, 7)] == [1, 3, 3, 0]


def test_progress_has_its_uncertainty_its_trend_and_its_areas():
    found = progress([Losses(leads=60, calls=10)] * 8 + [Losses(leads=20, calls=10)] * 8)
    assert (found.average.mean, round(found.average.error, 2)) == (50, 5.16)
    assert [it.mean for it in found.trend] == [70, 70, 30, 30]
    assert found.areas == {"calls": 10, "exchange": 0, "leads": 40, "following": 0}
    few = progress([replace(Losses(), leads=9)] * 4)
    assert (few.average.error, few.trend) == (30, ())


async def test_nobody_is_told_of_a_figure_whose_person_was_forgotten_while_it_was_worked_out(monkeypatch):
    async with Host.open(None, "bot", pace=0) as host:

        async def slow(*facts):
            await forgetting.forget(host, "ann")
            return await quick_losses(*facts)

        monkeypatch.setattr(Thinker, "losses", slow)
        await play(await at(host, 1).play("ann", "Ann"), 1)
        told = []
        host.judging.listeners.append(lambda it, _: told.append(it.person))
        await host.judging.catch_up()
        assert (host.judging.judged, told) == (1, [])
