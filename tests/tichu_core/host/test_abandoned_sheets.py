"""A night with real cards whose players go home and leave their sheets open."""

import asyncio

import pytest

from telegram_front.club.render.night import result
from telegram_front.render.words import words_for
from tests.tichu_core.host.test_clubs import BOSS, PEOPLE, heard, running
from tests.tichu_core.host.test_season_ends import judge, real_night, seated, write
from tichu_core.club import commands as do
from tichu_core.host.clubs import changes as told
from tichu_core.table.pace import DAY, HOUR

WHOLE = [(200, 0)] * 5


async def left_open(clubs):
    """One game is played out and not confirmed, and the other is broken off."""
    id = await real_night(clubs, PEOPLE)
    whole, broken = await seated(clubs)
    await write(clubs, whole, *WHOLE)
    await write(clubs, broken, (100, 0))
    return id, whole, broken


def best(outcome):
    return {one for team in outcome.winners for one in team}


@pytest.mark.parametrize("ended", [False, True])
async def test_a_game_that_was_played_out_counts_and_one_that_was_broken_off_still_can(ended):
    async with running(None) as clubs:
        id, whole, broken = await left_open(clubs)
        if ended:
            await clubs.nights.submit(BOSS, do.End(id, sure=True))
        await asyncio.sleep(11 * HOUR)
        await write(clubs, broken, (100, 0))
        await asyncio.sleep(11 * HOUR)
        assert (await clubs.outcome(BOSS, id)).status == "running"
        await asyncio.sleep(2 * HOUR)
        outcome = await clubs.outcome(BOSS, id)
        assert best(outcome) == set(whole.players[::2]) and len(outcome.standings) == 4
        assert [best(it.outcome) for it in heard(clubs, told.NightSettled)] == [best(outcome)] * ended
        assert "unfinished games below do not count" in result(outcome, words_for("en")).text
        await judge(clubs, broken, "settle")
        outcome = heard(clubs, told.NightSettled)[-1].outcome
        assert len(outcome.standings) == 8 and "unfinished" not in result(outcome, words_for("en")).text


async def test_sheets_lapse_after_a_restart(tmp_path):
    async with running(tmp_path) as clubs:
        id, whole, _ = await left_open(clubs)
        await clubs.nights.submit(BOSS, do.End(id, sure=True))
    async with running(tmp_path) as clubs:
        await asyncio.sleep(13 * HOUR)
        assert [best(it.outcome) for it in heard(clubs, told.NightSettled)] == [set(whole.players[::2])]


@pytest.mark.parametrize("how", ["disputed", "reopened"])
async def test_a_sheet_that_is_in_doubt_waits_for_an_admin(how):
    async with running(None) as clubs:
        id, whole, _ = await left_open(clubs)
        await judge(clubs, whole, "report", whole.players[0].person)
        await judge(clubs, whole, "dispute" if how == "disputed" else "confirm", whole.players[1].person)
        if how == "reopened":
            await judge(clubs, whole, "reopen")
        await asyncio.sleep(DAY)
        outcome = await clubs.outcome(BOSS, id)
        assert outcome.status == "running" and not outcome.standings
        await judge(clubs, whole, "settle")
        assert best(await clubs.outcome(BOSS, id)) == set(whole.players[::2])
