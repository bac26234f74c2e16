"""Results and winners that come late, or change."""

import asyncio

import pytest

from tests.seasons import season
from tests.tables import play_out
from tests.tichu_core.host.test_clubs import (
    BOSS,
    PEOPLE,
    first_match_at,
    heard,
    in_play,
    running,
    sender,
    started,
    take,
)
from tichu_core.club import commands as do
from tichu_core.club.matches import How
from tichu_core.club.seasons import winners
from tichu_core.club.seating import Method
from tichu_core.club.sheets import commands as on_sheet
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import Format
from tichu_core.host.clubs import changes as told
from tichu_core.table.commands import Leave
from tichu_core.table.pace import DAY


async def test_a_pair_loses_though_the_one_who_walked_out_is_forgotten():
    async with running(None) as clubs:
        arbiter = await first_match_at(clubs, (1500, 200))
        await arbiter.submit(person := arbiter.people[0], Leave())
        assert await clubs.forget(person)
        it = clubs.tournaments.at("club")[-1]
        match = it.match(1)
        assert match.result and (match.result.how, match.result.winners) == (How.LEFT, match.sides[1])
        assert repr(person) not in repr(it) and not await in_play(clubs)


@pytest.mark.parametrize("game", ["closed", "voided", "corrected"])
async def test_a_typed_result_counts_once_for_the_season_whatever_became_of_its_game(game):
    async with running(None) as clubs:
        arbiter, id = await first_match_at(clubs, (1500, 200)), clubs.tournaments.at("club")[-1].id
        people = dict(arbiter.people)
        if game != "closed":
            await play_out(arbiter)
            await in_play(clubs)
        if game == "voided":
            await clubs.director.submit(BOSS, do.Void(arbiter.export().game_id))
        await clubs.tournaments.submit(
            BOSS, do.Enter(id, 1, clubs.tournaments.states[id].match(1).edits, (0, 300))
        )
        await clubs.tournaments.submit(BOSS, do.End(id, sure=True))
        rows = await clubs.host.store.long_read(season, "club")
        assert {it.names[0]: (it.games, it.wins) for it in rows} == {
            person.upper(): (1, seat % 2) for seat, person in people.items()
        }


async def test_a_tournament_announces_the_winner_that_reinstating_gives_it():
    async with running(None) as clubs:
        id = (await started(clubs, Format.SWISS)).id
        for number in (1, 2, 3):
            if number == 3:
                await take(clubs, BOSS, "next_round")
            await clubs.tournaments.submit(BOSS, do.Enter(id, number, 0, (300, 0)))
        (best,) = clubs.tournaments.states[id].match(3).result.winners
        await clubs.tournaments.submit(BOSS, do.Withdraw(id, best, sure=True))
        it, _ = await clubs.tournaments.submit(BOSS, do.Enter(id, 4, 0, (300, 0)))
        assert it.over and best not in it.leaders()
        clubs.heard.clear()
        done = await clubs.director.submit(BOSS, do.Reinstate(id, best))
        (change,) = (each for each in heard(clubs, told.TournamentChanged) if each.before != each.after)
        assert change.after.leaders() == [best] and change.ends_round and change.corrects and not done.undo


async def test_a_season_is_announced_again_when_its_last_night_is_settled_after_it():
    async with running(None) as clubs:
        night = await clubs.nights.open(BOSS)
        await clubs.nights.submit(BOSS, do.SetCards(night.id, Cards.REAL))
        for person in PEOPLE[:4]:
            await clubs.nights.submit(sender(person), do.SignUp(night.id))

        async def count(it):
            await clubs.sheets.submit(sender("boss", id="2"), on_sheet.Judge(it.id, 1, "settle", sure=True))
            await asyncio.sleep(1)

        async def played(seatings):
            await clubs.nights.submit(BOSS, do.SeatAll(night.id, Method.NEW_PARTNERS, seatings))
            await asyncio.sleep(1)
            it = clubs.nights.states["club"].sheets[-1]
            await clubs.sheets.submit(BOSS, on_sheet.Write(it.id, 0, 1, (100, 0)))
            return it

        await count(first := await played(0))
        abandoned = await played(1)
        await clubs.nights.submit(BOSS, do.End(night.id, sure=True))
        await asyncio.sleep(1)
        calendar = clubs.calendars.of("club")
        _, end = calendar.span(calendar.season_at(clubs.host.wall()))
        clubs.host.wall = lambda: end + 8 * DAY
        await asyncio.sleep(DAY)
        await count(abandoned)
        assert [(it.again, set(winners(it.rows))) for it in heard(clubs, told.SeasonClosed)] == [
            (False, set(first.players[::2])),
            (True, set(first.players[::2]) & set(abandoned.players[::2])),
        ]
        assert [it.games for it in heard(clubs, told.SeasonClosed)[-1].rows] == [2] * 4
        assert not await clubs.host.store.long_read(season, "club", calendar.local(end).date())
