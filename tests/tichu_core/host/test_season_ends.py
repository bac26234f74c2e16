"""Nights and tournaments that are on at a season's last midnight."""

import asyncio

import pytest

from tests.tichu_core.host.test_clubs import BOSS, PEOPLE, heard, running, sender, take
from tichu_core.club import commands as do
from tichu_core.club.seasons import winners
from tichu_core.club.seating import Method
from tichu_core.club.sheets import commands as on_sheet
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import FORGOTTEN, Format
from tichu_core.host import forgetting
from tichu_core.host.clubs import changes as told
from tichu_core.store import seasons
from tichu_core.store.database import StoreError
from tichu_core.table.pace import DAY, HOUR


def set_clock(clubs, before_the_end):
    """Returns the season, which ends in that many seconds."""
    calendar, now = clubs.calendars.of("club"), clubs.host.now
    season = calendar.season_at(clubs.host.wall())
    offset = calendar.span(season)[1] - before_the_end - now()
    clubs.host.wall = lambda: now() + offset
    return season


async def real_night(clubs, people=PEOPLE[:4]):
    night = await clubs.nights.open(BOSS)
    await clubs.nights.submit(BOSS, do.SetCards(night.id, Cards.REAL))
    for person in people:
        await clubs.nights.submit(sender(person), do.SignUp(night.id))
    return night.id


async def seated(clubs):
    night = clubs.nights.states["club"]
    await clubs.nights.submit(BOSS, do.SeatAll(night.id, Method.NEW_PARTNERS, night.seatings))
    await asyncio.sleep(1)
    return clubs.nights.states["club"].sheets[len(night.sheets) :]


async def write(clubs, sheet, *scores):
    for score in scores:
        it = await clubs.sheets.find(BOSS, sheet.id)
        command = on_sheet.Write(it.id, it.edits, len(it.rounds) + 1, score)
        await clubs.sheets.submit(sender("boss", id=repr(command)), command)


async def judge(clubs, sheet, verb, person="boss"):
    it = await clubs.sheets.find(BOSS, sheet.id)
    command = on_sheet.Judge(it.id, it.edits, verb, sure=True)
    await clubs.sheets.submit(sender(person, id=repr(command)), command)
    await asyncio.sleep(1)


async def won(clubs, sheet):
    """By its upper team, whom it returns."""
    await write(clubs, sheet, (100, 0))
    await judge(clubs, sheet, "settle")
    return set(sheet.players[::2])


async def table(clubs, season=None):
    """Points and games, from the top. By default the present season's."""
    calendar = clubs.calendars.of("club")
    season = season or calendar.season_at(clubs.host.wall())
    rows = await clubs.host.store.long_read(seasons.table, calendar, season)
    return [(it.points, it.games) for it in rows]


def champions(clubs):
    return [set(winners(it.rows)) for it in heard(clubs, told.SeasonClosed)]


async def test_a_season_waits_for_its_last_night_and_has_all_of_it():
    async with running(None) as clubs:
        old, id = set_clock(clubs, HOUR), await real_night(clubs)
        best = await won(clubs, *await seated(clubs))
        await asyncio.sleep(2 * HOUR)
        await clubs.calendars.submit(BOSS, do.SetMinimum(5))  # for the new season
        best &= await won(clubs, *await seated(clubs))
        assert not champions(clubs)
        await clubs.nights.submit(BOSS, do.End(id, sure=True))
        await asyncio.sleep(1)
        assert champions(clubs) == [best] and len(best) == 1
        assert await table(clubs, old) == [(4, 2), (3, 2), (3, 2), (1, 2)] and not await table(clubs)


async def test_a_season_waits_a_week_for_a_dispute_and_is_corrected_after_it():
    async with running(None) as clubs:
        set_clock(clubs, HOUR)
        await real_night(clubs)
        first = await won(clubs, *await seated(clubs))
        (sheet,) = await seated(clubs)
        await write(clubs, sheet, *[(200, 0)] * 5)
        await judge(clubs, sheet, "report", sheet.players[0].person)
        await judge(clubs, sheet, "dispute", sheet.players[1].person)
        await asyncio.sleep(7 * DAY)
        assert not champions(clubs)
        await asyncio.sleep(3 * HOUR)
        await judge(clubs, sheet, "settle")
        assert champions(clubs) == [first, first & set(sheet.players[::2])]


async def final(clubs):
    it = await clubs.tournaments.open(BOSS)
    await clubs.tournaments.submit(BOSS, do.SetFormat(it.id, Format.KNOCKOUT))
    await clubs.tournaments.submit(BOSS, do.SetCards(it.id, Cards.REAL))
    for person in PEOPLE:
        await take(clubs, sender(person), "sign_up")
    await take(clubs, BOSS, "start")
    for sheet in clubs.tournaments.states[it.id].sheets:
        await won(clubs, sheet)
    await take(clubs, BOSS, "next_round")
    return clubs.tournaments.states[it.id].sheets[-1]


CUP = [(12, 2)] * 2 + [(9, 2)] * 2 + [(7, 1)] * 4
FINAL_ALONE = [(12, 1)] * 2 + [(9, 1)] * 2 + [(7, 0)] * 4


async def test_a_season_ends_as_it_stood_though_a_tournament_goes_on_and_gives_its_points_later():
    async with running(None) as clubs:
        old, sheet = set_clock(clubs, HOUR), await final(clubs)
        assert await table(clubs) == [(0, 1)] * 8
        await asyncio.sleep(2 * HOUR)
        assert champions(clubs) == [set(sheet.players)]
        await won(clubs, sheet)
        assert await table(clubs) == FINAL_ALONE and await table(clubs, old) == [(0, 1)] * 8
        assert champions(clubs) == [set(sheet.players)]


async def test_a_tournament_stays_in_its_season_when_its_final_is_reopened_in_the_next():
    async with running(None) as clubs:
        old, sheet = set_clock(clubs, HOUR), await final(clubs)
        best = await won(clubs, sheet)
        await asyncio.sleep(2 * HOUR)
        await judge(clubs, sheet, "reopen")
        await judge(clubs, sheet, "settle")
        assert await table(clubs, old) == CUP and not await table(clubs)
        assert champions(clubs)[0] == champions(clubs)[-1] == best


async def test_a_tournament_whose_end_is_taken_back_within_the_season_has_not_ended():
    async with running(None) as clubs:
        old, sheet = set_clock(clubs, HOUR), await final(clubs)
        await won(clubs, sheet)
        await judge(clubs, sheet, "reopen")
        await asyncio.sleep(2 * HOUR)
        await judge(clubs, sheet, "settle")
        assert [it[0] for it in await table(clubs)] == [it[0] for it in CUP]
        assert {it[0] for it in await table(clubs, old)} == {0}


async def test_a_later_night_crowns_nobody_in_place_of_a_champion_who_has_been_forgotten():
    async with running(None) as clubs:
        set_clock(clubs, HOUR)
        await real_night(clubs)
        best = await won(clubs, *await seated(clubs))
        await asyncio.sleep(DAY)
        for one in best:
            assert await clubs.forget(one.person)
        night = await clubs.nights.open(sender("boss", id="later"))
        await clubs.nights.submit(BOSS, do.End(night.id, sure=True))
        await clubs.nights.review((await clubs.outcome(BOSS, night.id)).event)
        await asyncio.sleep(1)
        assert champions(clubs) == [best]


async def standings(clubs, season):
    rows = await clubs.host.store.long_read(seasons.table, clubs.calendars.of("club"), season)
    return [(it.place, it.points, it.wins, it.losses) for it in rows], [it.member for it in rows]


@pytest.mark.parametrize("fails_once", [False, True])
async def test_forgotten_champions_keep_their_places_under_no_name(fails_once, monkeypatch):
    async def failing(host, person):
        raise StoreError("the disk is full")

    async with running(None) as clubs:
        old, sheet = set_clock(clubs, HOUR), await final(clubs)
        best = await won(clubs, sheet)
        await asyncio.sleep(DAY)
        figures, members = await standings(clubs, old)
        for one in best:
            if fails_once:
                with monkeypatch.context() as patch, pytest.raises(StoreError):
                    patch.setattr(forgetting, "forget", failing)
                    await clubs.forget(one.person)
            assert await clubs.forget(one.person)
        assert await standings(clubs, old) == (figures, [FORGOTTEN] * 2 + members[2:])
        assert not any(one.person in repr(clubs.calendars.of("club")) for one in best)
        clubs.calendars.note_correction("club")
        await asyncio.sleep(1)
        assert champions(clubs) == [best]


async def test_someone_forgotten_has_no_place_in_a_season_that_is_still_on():
    async with running(None) as clubs:
        set_clock(clubs, HOUR)
        for one in await won(clubs, await final(clubs)):
            assert await clubs.forget(one.person)
        await asyncio.sleep(DAY)
        (closed,) = heard(clubs, told.SeasonClosed)
        assert [(it.place, it.points) for it in closed.rows] == [(1, 9)] * 2 + [(3, 7)] * 4


async def test_a_game_that_nobody_confirms_keeps_its_night_in_the_season_in_which_it_was_played():
    async with running(None) as clubs:
        old, _ = set_clock(clubs, HOUR), await real_night(clubs)
        clubs.calendars.note_result("club")
        (sheet,) = await seated(clubs)
        await write(clubs, sheet, *[(200, 0)] * 5)
        await asyncio.sleep(2 * HOUR)
        assert not champions(clubs)
        await asyncio.sleep(11 * HOUR)
        assert champions(clubs) == [set(sheet.players[::2])]
        await judge(clubs, sheet, "reopen")
        await judge(clubs, sheet, "settle")
        assert await table(clubs, old) == [(4, 1)] * 2 + [(2, 1)] * 2 and not await table(clubs)
