"""A club that is run with no front at all."""

import asyncio
import contextlib
import subprocess
import sys
from random import Random

import pytest

from tests.tables import play_out
from tichu_core.club import commands as do
from tichu_core.club.seating import Method
from tichu_core.club.tournament import NO_SHOW_AFTER, Format, Schedule
from tichu_core.host.clubs import changes as told
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.host import Host
from tichu_core.present.club import tournament as present
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs as stored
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

    async with Host.open(place, "test", chance=Random(0)) as host:
        clubs = Clubs(host, "test", words_at)
        clubs.host, clubs.heard = host, []
        clubs.subscribe(clubs.heard.append)
        async with clubs.running():
            yield clubs


async def in_play(clubs):
    await asyncio.sleep(1)
    return [await clubs.host.table(it.id) for it in await clubs.host.tables() if it.status is Status.PLAYING]


async def take(clubs, who, name):
    """Takes the tournament's offer of that name."""
    offers = present.offers(WORDS, clubs.tournaments.states["club"], {})
    (command,) = (it.command for group in offers for it in group if it.name == name)
    return await clubs.tournaments.submit(who, command)


async def started(clubs, format, **options):
    options = Options(**{"timer": Timer.NONE, "hints": False, "target": 1} | options)
    await clubs.host.store.write(stored.set_default_options, "club", options)
    it = await clubs.tournaments.open(BOSS)
    await clubs.tournaments.submit(BOSS, do.SetFormat(it.id, format))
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
    assert it.over and not present.offers(WORDS, it, {})
    assert {one.person: row.wins for row in it.standings() for one in it.entrants[row.entrant]} == wins
    assert {wins[one.person] for team in present.winners(it) for one in team} == {max(wins.values())}


async def test_those_who_came_win_when_the_deadline_passes():
    async with running(None) as clubs:
        it = await started(clubs, Format.SWISS)
        for member in it.team(it.match(1), 1):
            await take(clubs, sender(member.person), "ready")
        await asyncio.sleep(NO_SHOW_AFTER[Schedule.EVENING] + 1)
        assert clubs.tournaments.states["club"].match(1).result.winners == it.match(1).sides[1]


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
