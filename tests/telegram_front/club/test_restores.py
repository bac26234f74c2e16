"""An operator restores a backup while the bot runs, and its players see nothing go back."""

from tests.tables import play_out
from tests.telegram_front.club.test_night import signed_up
from tests.telegram_front.club.test_records import everything, quick_game
from tests.telegram_front.club.test_tournament import standings, started
from tests.telegram_front.game.test_tickets import send, ticket
from tests.tichu_core.tickets.test_tickets import laptop, play
from tichu_core.club.tournament import Tournament
from tichu_core.host.upkeep import Upkeep
from tichu_core.store import events
from tichu_core.store.backup import backup
from tichu_core.store.restore import restore
from tichu_core.store.store import Store
from tichu_core.table.pace import DAY
from tichu_core.tickets.hand_back import write_file


async def back_up(club):
    await club.host.store.long_read(backup, club.place.with_name("backup"))


async def restore_beside(club):
    """As `tichu restore` does, from another connection."""
    store = await Store.open(club.place, claim=False)
    await restore(store, club.place.with_name("backup"))
    await store.close()
    await Upkeep(club.host, 365).once()
    await club.quiet()


async def lose_the_disk(club):
    club.place = club.place.with_name("new disk")
    await club.restart(club.place, seed=7)
    await club.quiet()


async def test_a_tournament_stays_in_its_round_after_its_group_has_moved(club):
    await started(club, 8, "Round robin")
    await back_up(club)
    old, club.group = club.home, club.group.migrate()
    await club.quiet()
    for first in (1, 3):
        for match in (first, first + 1):
            await club.command(club.ann, f"/result {match} 1000 600")
        await club.press(club.ann, "Next round")
    before = await standings(club)
    await restore_beside(club)
    await club.restart(club.place)
    assert "round 3 of 3" in (await club.command(club.bob, "/tournament")).text
    assert await standings(club) == before
    assert list(await club.host.store.read(events.current, Tournament)) == [club.home] != [old]


async def test_a_record_of_six_wins_becomes_seven_after_a_game_on_a_new_disk(club):
    people = await club.members(4)
    for _ in range(6):
        await quick_game(club, people)
    await back_up(club)
    await lose_the_disk(club)
    await quick_game(club, people)
    assert (await club.records())["Ann"] == (1, 0)
    await restore_beside(club)
    assert "won 7, lost 0" in (await club.command(club.ann, "/top")).text.splitlines()[1]
    assert "Games won: 7 of 7" in (await club.say(club.ann, "/stats")).text


async def test_a_game_that_is_away_and_an_old_link_are_taken_on_a_new_disk(club):
    people = await club.members(5)
    await club.defaults()
    await play_out(arbiter := await club.new_table(people[:4]), moves=14)
    await club.tap(club.ann, "More", "We went offline", "We went offline")
    offline = play(laptop([ticket(it) for it in people[:4]]), 9)
    await club.say(people[4], "/newgame")
    link = next(it for it in people[4].chat.last.text.split() if "?start=join" in it)
    await back_up(club)
    await lose_the_disk(club)
    assert "another bot" in (await send(club, club.bob, write_file(offline.table))).text

    await restore_beside(club)
    await send(club, club.bob, write_file(offline.table))
    for person in people[:2]:
        await club.tap(person, "Yes")
    assert (await club.host.table(arbiter.id)).export().game == offline.table.game
    await club.follow(guest := club.telegram.person("Guest"), link)
    assert await club.table_of(guest) is await club.table_of(people[4]) is not None


async def test_a_tournament_and_a_chosen_language_are_taken_up_without_a_restart(club):
    await started(club, 8)
    await club.command(club.ann, "/result 1 1000 600")
    board = club.group.showing("Standings")
    await club.say(club.cy, "/settings")
    await club.tap(club.cy, "Deutsch")
    await back_up(club)
    await lose_the_disk(club)
    await club.command(club.ann, "/tournament")  # to see the standings, which opens a new one
    await restore_beside(club)
    await club.press(club.ann, "Set it up", "End the tournament", "End the tournament")
    await club.tap(club.ann, "Standings", on=board)
    assert "1–0 · +400" in club.group.last.text
    assert "Spiel" in (await club.say(club.cy, "/stats")).text


async def test_an_ended_night_a_closed_table_and_a_forgotten_person_stay_gone(club, tmp_path):
    club.di.name = "Zebedee"
    people = await signed_up(club, 4)
    await quick_game(club, people)
    await club.press(club.ann, "At random")
    arbiter = await club.table_of(club.ann)
    await back_up(club)
    await club.press(club.ann, "End the night", "End the night")
    await club.command(club.ann, "/end")
    await club.press(club.ann, "Yes")
    await club.skip(2 * DAY)
    assert await club.host.table(arbiter.id) is None
    await club.say(club.di, "/forgetme")
    await club.tap(club.di, "Forget me")
    await club.skip(60)
    before = await club.records()

    await restore_beside(club)
    await club.restart(club.place)
    assert await club.playing() == [] and await club.records() == before
    assert "Only an admin" in (await club.command(club.bob, "/night")).text
    assert b"Zebedee" not in await everything(club, tmp_path)
