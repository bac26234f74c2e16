"""A club that is run with no front at all."""

import asyncio
import contextlib
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from tests.seasons import season
from tests.tables import play_out
from tichu_core.club import commands as do
from tichu_core.club.seating import Method
from tichu_core.club.tournament import NO_SHOW_AFTER, READY_FOR, REMINDED_BEFORE, Format, Schedule
from tichu_core.host.clubs import changes as told
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.host import Host
from tichu_core.present.club import tournament as present
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs as stored
from tichu_core.store import history, ratings, statistics
from tichu_core.table.commands import Leave
from tichu_core.table.options import Options, Timer
from tichu_core.table.source import AtNight, FromQueue
from tichu_core.table.state import Status
from tichu_core.text import Words

WORDS = Words("en")
PEOPLE = [f"p{number}" for number in range(8)]


def sender(person, club="club", id="1"):
    async def is_organiser():
        return person == "boss"

    return Sender(person, person.upper(), club or person, club, "The club", id, is_organiser)


BOSS = sender("boss")


@contextlib.asynccontextmanager
async def running(place):
    async def words_at(_):
        return WORDS

    async def can_reach(person):
        return person not in clubs.unreachable

    async with Host.open(place, "test", chance=Random(0)) as host:
        clubs = Clubs(host, "test", words_at, can_reach)
        clubs.host, clubs.heard, clubs.unreachable = host, [], set()
        clubs.subscribe(clubs.heard.append)
        async with clubs.running():
            yield clubs


async def in_play(clubs):
    await asyncio.sleep(1)
    return [await clubs.host.table(it.id) for it in await clubs.host.tables() if it.status is Status.PLAYING]


async def take(clubs, who, name):
    """Takes the tournament's offer of that name."""
    offers = present.offers(WORDS, clubs.tournaments.at("club")[-1], {})
    (command,) = (it.command for group in offers for it in group if it.name == name)
    return await clubs.tournaments.submit(who, command)


async def started(clubs, format, schedule=Schedule.EVENING, **options):
    options = Options(**{"timer": Timer.NONE, "hints": False, "target": 1} | options)
    await clubs.host.store.write(stored.set_default_options, "club", options)
    it = await clubs.tournaments.open(BOSS)
    await clubs.tournaments.submit(BOSS, do.SetFormat(it.id, format))
    await clubs.tournaments.submit(BOSS, do.SetSchedule(it.id, schedule))
    for person in PEOPLE:
        await take(clubs, sender(person), "sign_up")
    with pytest.raises(Refusal, match="not_admin"):
        await take(clubs, sender("p0"), "start")
    return (await take(clubs, BOSS, "start"))[0]


async def test_a_whole_tournament_is_played_with_a_restart_in_every_round(tmp_path):
    async with running(tmp_path) as clubs:
        await started(clubs, Format.ROUND_ROBIN)
        assert sorted(it.person for it in clubs.heard if isinstance(it, told.PlayerCalled)) == PEOPLE
    wins = dict.fromkeys(PEOPLE, 0)
    for number in (1, 2, 3):
        async with running(tmp_path) as clubs:
            if number > 1:
                await take(clubs, BOSS, "next_round")
            receipts = [(await take(clubs, sender(person), "ready"))[1] for person in PEOPLE]
            assert receipts.count("dealing") == 2
            tables = await in_play(clubs)
            assert {it.view(None).name for it in tables} == {f"Match {2 * number - n}" for n in (0, 1)}
            for arbiter in tables:
                await play_out(arbiter)
                for seat, person in arbiter.people.items():
                    wins[person] += seat % 2 == arbiter.view(None).game.winner
            assert not await in_play(clubs)
            (it,) = (c.after for c in clubs.heard if isinstance(c, told.TournamentChanged) and c.ends_round)
    assert it.over and [each.name for each in present.offers(WORDS, it, {})[0]] == ["rounds", "events"]
    assert {one.person: row.wins for row in it.standings() for one in it.entrants[row.entrant]} == wins
    assert {wins[one.person] for team in present.winners(it) for one in team} == {max(wins.values())}


def heard(clubs, kind):
    return [it for it in clubs.heard if isinstance(it, kind)]


async def test_nobody_forfeits_without_a_date_and_a_reminder():
    async with running(None) as clubs:
        it, wait = await started(clubs, Format.SWISS), NO_SHOW_AFTER[Schedule.EVENING]
        assert all(
            abs(call.deadline - clubs.host.wall() - wait) < 60 for call in heard(clubs, told.PlayerCalled)
        )
        came = {member.person for member in it.team(it.match(1), 1)}
        for person in came:
            await take(clubs, sender(person), "ready")
        clubs.heard.clear()
        await asyncio.sleep(wait - REMINDED_BEFORE[Schedule.EVENING] + 1)
        assert sorted(call.person for call in heard(clubs, told.PlayerCalled)) == sorted(set(PEOPLE) - came)
        assert len(clubs.tournaments.at("club")[-1].undecided) == 2
        await asyncio.sleep(REMINDED_BEFORE[Schedule.EVENING])
        assert clubs.tournaments.at("club")[-1].match(1).result.winners == it.match(1).sides[1]


async def test_a_match_whose_players_never_meet_is_put_to_the_organiser():
    async with running(None) as clubs:
        it = await started(clubs, Format.SWISS, Schedule.WEEKS)
        for member in it.lineup(it.match(1)):
            await take(clubs, sender(member.person), "ready")
            await asyncio.sleep(READY_FOR)
        await asyncio.sleep(NO_SHOW_AFTER[Schedule.WEEKS])
        assert [each.match.number for each in heard(clubs, told.MatchStuck)] == [1]


async def first_match_at(clubs, totals):
    it = await started(clubs, Format.KNOCKOUT, target=300)
    for member in it.lineup(it.match(1)):
        await take(clubs, sender(member.person), "ready")
    table = (await in_play(clubs))[0].export()
    return await clubs.host.adopt(table.with_current(game=replace(table.game, totals=totals)))


async def test_a_pair_that_leaves_loses_whatever_the_computers_make_of_its_seats():
    async with running(None) as clubs:
        arbiter = await first_match_at(clubs, (1500, 200))
        for seat in (0, 2):
            await arbiter.submit(arbiter.people[seat], Leave())
        await play_out(arbiter)
        await in_play(clubs)
        match = clubs.tournaments.at("club")[-1].match(1)
        assert arbiter.view(None).game.winner == 0
        assert (match.result.winners, match.forfeited) == match.sides[::-1] and match.result.score[1] >= 200
        top = await clubs.host.store.long_read(ratings.top, "club", 9)
        assert {it.person for it in top if it.wins} == set(arbiter.people.values())


async def test_a_correction_reaches_ratings_careers_history_and_the_season_and_can_be_undone():
    async with running(None) as clubs:
        arbiter, read = await first_match_at(clubs, (1500, 200)), clubs.host.store.long_read
        await play_out(arbiter)
        await in_play(clubs)
        person, id = arbiter.people[0], clubs.tournaments.at("club")[-1].id

        async def figures():
            (game,), table = (
                await read(history.games_of, person, 9),
                await read(season, "club"),
            )
            wins = next(it.wins for it in table if it.names == (person.upper(),))
            points = (await read(ratings.of, "club", person)).points
            return points - 1000, (await read(statistics.career, person)).wins, wins, game.winner, game.totals

        gain, *rest = played = await figures()
        assert gain > 0 and rest[:3] == [1, 1, 0]
        await clubs.tournaments.submit(BOSS, do.Enter(id, 1, 1, (100, 400)))
        assert await figures() == (-gain, 0, 0, 1, (100, 400))
        assert sorted(it.person for it in heard(clubs, told.ResultCorrected)) == sorted(
            arbiter.people.values()
        )
        await clubs.tournaments.submit(BOSS, do.Decide(id, 1, 2, "undo"))
        assert await figures() == played


async def test_someone_out_of_reach_is_seated_at_a_night_only_once_they_are_reached():
    async with running(None) as clubs:
        night, clubs.unreachable = await clubs.nights.open(BOSS), {"p0"}
        for person in PEOPLE[:4]:
            await clubs.nights.submit(sender(person), do.SignUp(night.id))
        await clubs.nights.submit(BOSS, do.SeatAll(night.id, Method.RANDOM, 0))
        assert not await in_play(clubs)
        clubs.unreachable.clear()
        clubs.nights.reached("p0")
        assert len(await in_play(clubs)) == 1


async def test_a_night_seats_its_people_and_moves_with_its_club():
    async with running(None) as clubs:
        night = await clubs.nights.open(BOSS)
        for person in PEOPLE[:5]:
            assert await clubs.nights.submit(sender(person), do.SignUp(night.id)) == "signed_up"
        await clubs.nights.submit(BOSS, do.SeatAll(night.id, Method.RANDOM, 0))
        (table,) = await in_play(clubs)
        await clubs.move("club", "new")
        assert (table.home, table.source) == ("new", AtNight("new"))
        assert {home: it.waiting for home, it in clubs.nights.states.items()} == {"new": ("p4",)}
        assert not await clubs.forget("p0") and await clubs.forget("p4")
        assert not clubs.nights.states["new"].waiting


async def test_any_four_in_the_queue_get_a_table():
    async with running(None) as clubs:
        for person in PEOPLE[:5]:
            await clubs.finder.submit(sender(person, club=""), do.Find("queue"))
        (table,) = await in_play(clubs)
        assert (table.source, sorted(table.people.values())) == (FromQueue(), PEOPLE[:4])
        assert await clubs.finder.search("p0") is None and (await clubs.finder.search("p4")).waiting == 1


def test_none_of_this_imports_a_front():
    fronts = "{'telegram_front', 'telegram', 'lan_node'} & sys.modules.keys()"
    code = f"import sys, tests.tichu_core.host.test_clubs; sys.exit(str({fronts}) if {fronts} else 0)"
    subprocess.run([sys.executable, "-c", code], check=True)
