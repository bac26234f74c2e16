"""Today's code goes on from what 3cf28de stored: a bot with its chats, laptops, tickets and codes."""

import asyncio
import itertools
from contextlib import AsyncExitStack
from random import Random

import pytest

from lan_node.node.failover.ballots import Ballot, opened, read, redealt
from lan_node.node.state import node_states
from lan_node.server.identity import FRONT
from tests.dealing import deal
from tests.seasons import season
from tests.stored.samples import (
    assert_kept,
    assert_seen_as_before,
    laid_out,
    plain,
    restored,
    sample,
    unzipped,
)
from tests.tables import move, play_out
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import UNLIMITED, Button, FakeTelegram
from tests.telegram_front.tapping import moves, turn
from tests.tichu_core.tickets.test_tickets import laptop
from tichu_core.club.night import Night
from tichu_core.club.tournament import Tournament
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.store import clubs, events, history, ratings, statistics
from tichu_core.table import commands as do
from tichu_core.table.resume import read_code
from tichu_core.table.state import Status
from tichu_core.tickets.hand_back import write_file

BOT, LAPTOP = sample("release_2/bot"), sample("release_2/laptop")
TABLES = BOT["tables"]


def hosting(place, role="telegram"):
    return Host.open(place, role, chance=Random(0), start=False, tickets=role == "telegram")


@pytest.fixture(params=["store", "backup", "backup in postgres"])
async def host(request, tmp_path):
    if request.param == "store":
        place = laid_out("release_2/bot", tmp_path)
    else:
        empty = tmp_path if request.param == "backup" else request.getfixturevalue("postgres").new_database()
        place = await restored("release_2/bot", empty)
    async with hosting(place) as host:
        await Tickets.open(host)
        yield host


async def test_everyone_sees_what_they_saw(host):
    for table in TABLES.values():
        await assert_seen_as_before(host, table)
    assert host.banned == {"tg:7"}


async def test_every_figure_of_the_club_is_what_it_was(host):
    read, club = host.store.read, BOT["club"]
    top = sorted(await read(ratings.top, club, 99), key=lambda it: it.person)  # They rank by other rules now.
    assert_kept(sorted(BOT["ratings"], key=lambda it: it["person"]), top)
    assert_kept(BOT["pairs"], await read(statistics.pairs, club, 99))
    assert_kept(BOT["season"], await read(season, club))
    games = await read(history.games_at, club, 99)
    assert_kept(BOT["games"], [plain(it) | plain(it.rules) | {"rounds": it.rounds} for it in games])
    assert [it.rules.rounds for it in games] == [3, 0, 0, 0, 0]
    for person, career in BOT["careers"].items():
        assert_kept(career, await read(statistics.career, person))
        assert_kept(BOT["against computers"][person], await read(statistics.against_computers, person))
        assert_kept(BOT["rivals"][person], await read(statistics.head_to_head, person, 99))


async def test_the_night_the_tournament_and_the_queue_are_whole(host):
    assert_kept(BOT["club.nights"], await host.store.read(events.current, Night))
    assert_kept(BOT["club.tournaments"], await host.store.read(events.current, Tournament))
    assert_kept(BOT["club.queue"]["find"], await host.store.read(clubs.queue))
    assert len(await host.store.read(events.kept)) == 2


async def test_the_open_vote_carries_and_the_finished_game_has_its_rematch(host):
    voting, finished = [await host.table(TABLES[it]["id"]) for it in ("voting", "finished")]
    (vote,) = voting.view(None).votes
    for seat in (1, 2, 3):
        if voting.view(None).votes:
            await voting.submit(voting.people[seat], do.Reply(vote.id, True))
    assert voting.view(None).status is Status.OVER
    await finished.submit(finished.people[0], do.Rematch())
    await finished.submit(finished.people[0], do.Begin())
    await play_out(finished)
    assert (await host.store.read(history.past_game, f"{finished.id}-2")).rated


async def test_the_game_that_is_away_comes_back_by_its_file(host):
    arbiter, _ = await (await Tickets.open(host)).receive(
        next(iter(TABLES["away"]["views"])), unzipped("release_2/away.tichu")
    )
    for seat in (0, 1):
        await arbiter.submit(arbiter.people[seat], do.Reply(arbiter.view(None).votes[0].id, True))
    assert_kept(TABLES["away"]["rounds"] + LAPTOP["rounds"], arbiter.rounds())
    assert_kept(next(iter(LAPTOP["views"].values()))["game"]["history"], arbiter.view(None).game.history)


def test_the_tickets_open_the_round_that_the_bot_had():
    bench = laptop(unzipped("release_2/away-tickets.txt").decode().split())
    for view in TABLES["away"]["views"].values():
        seen = bench.view(bench.table.sitter(view["seat"]).person).game
        assert_kept(
            [view["game"][it] for it in ("hand", "history", "totals")], [seen.hand, seen.history, seen.totals]
        )


async def test_the_laptop_plays_its_carried_game_on_and_the_bot_takes_it(tmp_path):
    async with (
        hosting(laid_out("release_2/laptop", tmp_path / "laptop"), FRONT) as host,
        hosting(laid_out("release_2/bot", tmp_path / "bot")) as bot,
    ):
        await assert_seen_as_before(host, LAPTOP)
        (state,) = await node_states(host.key_value)
        assert state.hosting and len(state.key.shares) == 4
        arbiter = await host.table(state.table)
        arbiter.hold(False)
        await arbiter.submit(arbiter.people[0], do.Pause(False))
        while len(arbiter.rounds()) == len(LAPTOP["rounds"]):
            await move(arbiter)
        sender = next(iter(TABLES["away"]["views"]))
        _, new = await (await Tickets.open(bot)).receive(sender, write_file(arbiter.export()))
        assert new


async def test_the_guests_ballots_open_the_laptops_table(tmp_path):
    async with AsyncExitStack() as stack:
        names = ["laptop", *(f"guest-{it}" for it in range(4))]
        host, *guests = [
            await stack.enter_async_context(hosting(laid_out(f"release_2/{it}", tmp_path / it), FRONT))
            for it in names
        ]
        ballots = [read((await node_states(it.key_value))[0].backup.ballot, Ballot) for it in guests]
        table = (await host.table(LAPTOP["id"])).export()
        assert opened(ballots) == table
        assert redealt(ballots[:1], deal()).game.totals == table.game.totals


def test_every_resume_code_reads_the_same():
    for code, meaning in sample("release_2/resume-codes").items():
        assert_kept(meaning, read_code(code))


def with_the_old_chats(club):
    """They are made in the order that gave them their numbers."""
    telegram = club.telegram
    for old in BOT["chats"]:
        if old["id"] not in telegram.chats and old["id"] > 0:
            telegram.person(old["title"])
        elif old["id"] not in telegram.chats:
            telegram.group(old["title"], *(telegram.people[it] for it in old["members"]))
        chat = telegram.chats[old["id"]]
        chat.started = True
        for id, text, rows in old["messages"]:
            chat.ids = itertools.count(id)
            chat.add(text=text, html=text, keyboard=tuple(tuple(Button(*it) for it in row) for row in rows))
    return {it.title: it for it in telegram.chats.values()}


async def test_a_bot_that_was_left_in_mid_tournament_goes_on_under_its_old_buttons(tmp_path):
    async with FakeTelegram(limits=UNLIMITED) as telegram:
        club = ClubHarness(telegram, laid_out("release_2/bot", tmp_path))
        club.group = with_the_old_chats(club)["Cup"]
        people = sorted(club.group.members, key=lambda it: it.id)
        board = club.group.showing("Ready")
        playing = [it for it in people if f"tg:{it.id}" in TABLES["match"]["views"]]
        ((mover, panel),) = [(it, turn(it)) for it in playing if turn(it)]
        await club.start(club.place)
        await club.quiet()

        match = await club.host.table(TABLES["match"]["id"])
        before = match.view(None).game.history
        await club.tap(mover, moves(panel)[0], on=panel)
        assert match.view(None).game.history[len(before)].seat == match.view(f"tg:{mover.id}").seat
        late = [it for it in people if it not in playing and f"{it.name} ✓" not in board.text]
        assert len(late) == 2
        for person in late:
            await club.tap(person, "Ready", on=board)
        await asyncio.gather(club.finish(match), club.finish(await club.table_of(late[0])))
        assert club.group.saying("won the tournament")
        await club.tap(people[0], "Standings", on=board)
        assert club.group.last.text.count("2–0") == 1 and club.group.last.text.count("1–1") == 2
        await club.stop()
    assert not telegram.mistakes
