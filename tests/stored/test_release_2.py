"""Today's code goes on from what 3cf28de stored: a bot with its chats, laptops, tickets and codes."""

import asyncio

import pytest

from tests.seasons import season
from tests.stored.any_release import AnyRelease, Release
from tests.stored.samples import (
    assert_kept,
    laid_out,
    plain,
)
from tests.tables import play_out
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.tapping import moves, turn
from tests.tichu_core.host.test_clubs import running, sender
from tichu_core.club.commands import Void
from tichu_core.club.night import Night
from tichu_core.club.tournament import Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events, history, ratings, statistics
from tichu_core.table import commands as do
from tichu_core.table.state import Status

RELEASE = Release("release_2")
BOT, TABLES = RELEASE.bot, RELEASE.tables
host = RELEASE.host_fixture()


class TestAsAnyRelease(AnyRelease):
    release = RELEASE


async def test_every_figure_of_the_club_is_what_it_was(host):
    read, club = host.store.read, BOT["club"]
    top = sorted(await read(ratings.top, club, 99), key=lambda it: it.person)  # They rank by other rules now.
    assert_kept(sorted(BOT["ratings"], key=lambda it: it["person"]), top)
    assert host.banned == {"tg:7"}
    assert_kept(BOT["pairs"], await read(statistics.pairs, club, 99))
    assert_kept(BOT["season"], await read(season, club))
    games = await read(history.games_at, club, 99)
    assert_kept(BOT["games"], [plain(it) | plain(it.rules) | {"rounds": it.rounds} for it in games])
    assert [it.rules.rounds for it in games] == [3, 0, 0, 0, 0]
    for person, career in BOT["careers"].items():
        assert_kept(career, await read(statistics.career, person))
        assert_kept(BOT["against computers"][person], await read(statistics.against_computers, person))
        assert_kept(BOT["rivals"][person], await read(statistics.head_to_head, person, 99))


@pytest.mark.parametrize("club_named", [True, False])
async def test_an_old_game_is_voided_for_all_but_the_opening_balances(tmp_path, club_named):
    async with running(laid_out("release_2/bot", tmp_path)) as it:
        store, club = it.host.store, BOT["club"]
        game = next(each for each in await store.read(history.games_at, club, 99) if each.rated)
        if not club_named:
            await store.write(lambda sql: sql("UPDATE results SET club = '' WHERE game_id = ?", game.id))

        async def figures():
            games = sum(row.games for row in await store.read(season, club))
            career = await store.read(statistics.career, game.persons[0])
            return games, career, await store.read(ratings.top, club, 99)

        games, *balances = await figures()
        with pytest.raises(Refusal, match="gone"):
            await it.director.submit(sender("boss", "another"), Void(game.id))
        done = await it.director.submit(sender("boss", club), Void(game.id))
        assert {one.name for one in done.members} == set(game.names)
        assert await store.read(history.voided, [game.id]) == {game.id}
        assert await figures() == (games - 4 * club_named, *balances)
        await it.director.submit(sender("boss", club), done.undo)
        assert await figures() == (games, *balances)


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


async def test_a_bot_that_was_left_in_mid_tournament_goes_on_under_its_old_buttons(tmp_path):
    async with FakeTelegram(limits=UNLIMITED) as telegram:
        club = ClubHarness(telegram, laid_out("release_2/bot", tmp_path))
        club.group = RELEASE.old_chats(telegram)["Cup"]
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
