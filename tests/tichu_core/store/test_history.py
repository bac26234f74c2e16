import asyncio
from datetime import date
from random import Random

from tests.seasons import season
from tests.tables import PEOPLE, move, play_out, seated
from tichu_core.host.host import Host
from tichu_core.store import clubs, history, ratings, statistics, tables
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume
from tichu_core.table.source import Casual
from tichu_core.table.state import Closing


def hosting(place=None):
    return Host.open(place, "test", chance=Random(2))


async def test_a_game_adds_to_careers_and_to_its_clubs_ratings_once(place):
    async with hosting(place) as host:
        arbiter = await seated(host, *PEOPLE, target=300, hints=False, club="club")
        await play_out(arbiter)
        await host.store.write(history.record, arbiter.export(), 0)
        game = arbiter.export().game
        for seat, person in enumerate(PEOPLE):
            career = await host.store.read(statistics.career, person)
            assert (career.games, career.wins, career.rounds) == (1, seat % 2 == game.winner, len(game.sheet))
            calls = [(it.calls[seat], it.out[0] == seat) for it in game.sheet if it.calls[seat]]
            assert career.tichus + career.grands == len(calls)
            assert (career.tichus_won, career.grands_won) == (
                calls.count((100, True)),
                calls.count((200, True)),
            )
            assert career.best_partner.name == PEOPLE[seat - 2].title()
        top = await host.store.read(ratings.top, "club", 10)
        assert [it.person for it in top[:2]] == list(PEOPLE[game.winner :: 2])
        assert top[0].points > 1000 > top[3].points
        assert await host.store.read(ratings.top, "elsewhere", 10) == []


async def test_games_with_computers_or_from_a_code_or_with_hints_or_very_short_are_not_rated():
    async with hosting() as host:
        with_computer = await seated(host, *PEOPLE[:3], target=300, hints=False, club="club")
        hinted = await seated(host, *PEOPLE, target=300, club="club")
        short = await seated(host, *PEOPLE, target=1, hints=False, club="club")
        resume = Resume(Options(300, hints=False), (0, 0), tuple("ABCD"))
        resumed = await host.open_table("ann", resume=resume, source=Casual("club"))
        for person in PEOPLE:
            await resumed.submit(person, do.Sit(person))
        await resumed.order(do.Begin())
        await asyncio.gather(*map(play_out, (with_computer, hinted, short, resumed)))
        games = await host.store.read(history.games_of, "ann", 9)
        assert sorted(game.unrated for game in games) == ["computers", "hints", "resumed", "short"]
        assert not any(game.rated for game in games)
        assert await host.store.read(ratings.top, "club", 10) == []


async def test_a_leaver_loses_even_before_a_round_is_scored_and_only_once(place):
    async with hosting(place) as host:
        arbiter = await seated(host, *PEOPLE, hints=False, club="club")
        await arbiter.submit("ann", do.Leave())
        await arbiter.order(do.Close(Closing.AGREED))
        await host.store.write(history.record, arbiter.export(), 0)
        top = await host.store.read(ratings.top, "club", 10)
        assert [(it.person, it.games, it.wins) for it in top] == [("bo", 1, 1), ("di", 1, 1), ("ann", 1, 0)]
        assert top[-1].points < 1000
        assert await host.store.read(history.games_at, "club", 9) == []


async def test_seasons_pairs_and_head_to_head_outlast_the_games_records(place):
    async with hosting(place) as host:
        host.wall = lambda: 50
        arbiter = await seated(host, *PEOPLE, target=300, hints=False, club="club")
        await play_out(arbiter)
        await play_out(await seated(host, "ann", target=1))
        await host.store.write(history.prune, 99)
        winner, read = arbiter.export().game.winner, host.store.read
        names = tuple(it.title() for it in PEOPLE[winner::2])
        assert (await read(statistics.pairs, "club", 9))[0] == statistics.WinLoss(names, 1, 1)
        assert [it.wins for it in await read(season, "club")] == [1, 1, 0, 0]
        assert await read(season, "club", date(1970, 1, 2)) == []
        assert await read(statistics.head_to_head, "ann", 9) == [
            statistics.WinLoss((it,), 1, winner == 0) for it in ("Bo", "Di")
        ]
        assert (await read(statistics.against_computers, "ann")).games == 1
        assert sorted(await read(statistics.recent_partners, "club", 0)) == [("ann", "cy"), ("bo", "di")]


async def test_a_game_that_is_given_up_keeps_its_record_but_counts_for_nothing():
    async with hosting() as host:
        arbiter = await seated(host, *PEOPLE, club="club")
        while not arbiter.rounds():
            await move(arbiter)
        await arbiter.order(do.Close(Closing.AGREED))
        (game,) = await host.store.read(history.games_at, "club", 9)
        assert (game.winner, game.rated, list(game.rounds)) == (None, False, arbiter.rounds())
        assert (await host.store.read(statistics.career, "ann")).games == 0


async def test_someone_who_is_forgotten_leaves_no_name_or_id_in_the_history(place):
    async with hosting(place) as host:
        await play_out(await seated(host, *PEOPLE, target=300, hints=False, club="club"))
        await host.store.write(history.forget, "ann")
        assert await host.store.read(history.games_of, "ann", 9) == []
        assert (await host.store.read(statistics.career, "ann")).games == 0
        left = (
            await host.store.read(history.games_of, "cy", 9),
            await host.store.read(statistics.career, "cy"),
            await host.store.read(ratings.top, "club", 9),
        )
        assert "'ann'" not in repr(left).lower()
        assert left[0][0].rounds[0].names == ("?", "Bo", "Cy", "Di")


async def test_a_group_keeps_its_games_and_ratings_under_a_new_id(place):
    async with hosting(place) as host:
        await play_out(await seated(host, *PEOPLE, target=300, hints=False, club="old"))
        await host.store.write(clubs.move, "old", "new")
        assert len(await host.store.read(history.games_at, "new", 9)) == 1
        assert len(await host.store.read(ratings.top, "new", 9)) == 4


async def test_a_damaged_career_does_not_stop_a_game_from_ending(caplog):
    async with hosting() as host:
        await host.store.write(lambda sql: sql("INSERT INTO opening_careers VALUES ('ann', ?)", b"\x01oops"))
        await play_out(await seated(host, "ann", target=1))
        assert (await host.store.read(statistics.career, "ann")).games == 1
        assert "damaged" in caplog.text


async def test_a_rematch_is_a_second_game_with_a_log_of_its_own():
    async with hosting() as host:
        arbiter = await seated(host, "ann", target=1)
        await play_out(arbiter)
        await arbiter.submit("ann", do.Rematch())
        assert await host.store.read(tables.read_log, arbiter.id) == (arbiter.export(), [])
        await arbiter.submit("ann", do.Begin())
        await play_out(arbiter)
        assert len(await host.store.read(history.games_of, "ann", 9)) == 2
