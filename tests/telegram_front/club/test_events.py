"""Several events in one chat, each with its name, its rounds and its result."""

import asyncio
import json
import subprocess
import sys

from tests.telegram_front.club.test_night import signed_up
from tests.telegram_front.club.test_records import everything
from tests.telegram_front.club.test_restores import back_up, lose_the_disk, restore_beside
from tichu_core.club.tournament import MOST_AT_ONCE, Tournament
from tichu_core.host.clubs.tournaments import CORRECTABLE
from tichu_core.store import events, outcomes


async def opened(club, name, count, *settings):
    people = await club.members(count)
    await club.defaults()
    await club.skip(60)
    await club.command(club.ann, f"/tournament {name}")
    await club.all_press(people, "Sign up")
    await club.press(club.ann, "Set it up", "Over weeks", *settings, "Done", "Start")
    return people


async def test_a_cup_is_played_beside_a_league_and_both_are_kept(club):
    await opened(club, "League", 8, "Round robin")
    await club.command(club.ann, "/result 1 1000 600")
    await opened(club, "Cup <b>", 8, "Knock-out")
    assert "Cup <b> · Semi-finals" in club.group.showing("Bracket").text
    await club.press(club.bob, "Bracket")
    assert "the winners of match 2" in club.group.last.text.partition("Final")[2]

    question = await club.command(club.ann, "/result 2 1000 0")
    assert "Which tournament" in question.text
    await club.tap(club.ann, "Cup", on=question)
    await club.command(club.ann, "/result cup <B> 1 0 1000")
    assert club.group.saying("Saved:\nCup <b> · Match 1")
    await club.press(club.ann, "Next round")
    await club.crash()
    picker = await club.command(club.bob, "/tournament")
    assert "Final" in picker.text and "round 1 of 3" in picker.text
    await club.tap(club.bob, "Cup", on=picker)
    await club.command(club.ann, "/result 3 1000 900")  # which only the cup has
    champions = club.group.saying("won the tournament").text.splitlines()[-1].split()[1:4:2]

    league = await club.command(club.bob, "/tournament")
    assert "League · round 1 of 3" in league.text and "waiting" in league.text
    await club.press(club.bob, "All rounds", "Round after")
    assert "round 2 of 3" in club.group.last.text and club.group.last.text.count("&") == 4
    await club.press(club.bob, "Events and winners")
    assert f"🥇 {' & '.join(champions)}" in club.group.last.text
    await club.press(club.bob, "2. Cup")
    assert "Cup <b> · Final standings" in club.group.from_bot[-2].text

    command = [sys.executable, "-m", "tichu_cli", "admin", "events", "--json", "--data", club.place]
    printed = await asyncio.to_thread(subprocess.check_output, command, timeout=60)
    listed = [json.loads(line) for line in printed.splitlines()]
    assert [(it["name"], it["status"], it["winners"]) for it in listed] == [
        ("League", "running", []),
        ("Cup <b>", "over", champions),
    ]
    assert (listed[1]["standings"][0]["place"], listed[1]["standings"][0]["names"]) == (1, champions)


async def test_ready_is_for_the_tournament_that_called(club):
    people = await opened(club, "League", 4, "Round robin")
    await opened(club, "Cup", 4, "Knock-out")
    for person in people:
        await club.tap(person, "Ready", on=person.chat.saying("League"))
    (table,) = await club.playing()
    assert table.name == "League · Match 1"
    await club.finish(await club.host.table(table.id))
    assert "League" in club.group.saying("won the tournament").text
    assert "Cup · Final" in (await club.command(club.bob, "/tournament")).text


async def test_names_and_numbers_of_tournaments_have_limits(club):
    await club.members(4)
    assert "Only an admin" in (await club.command(club.bob, "/tournament Mine")).text
    assert "40 characters" in (await club.command(club.ann, f"/tournament {'x' * 41}")).text
    for name in ("Cup 0", *(f"CUP {number}" for number in range(MOST_AT_ONCE + 1))):
        await club.skip(60)
        answer = await club.command(club.ann, f"/tournament {name}")
    assert f"has {MOST_AT_ONCE} tournaments on" in answer.text
    assert "Cup 0" in (await club.command(club.bob, "/tournament cup 0")).text


async def test_an_old_tournament_stays_in_view_after_a_move_and_a_restore_and_forgets_a_person(
    club, tmp_path
):
    club.di.name = "Zebedee"
    for number in range(CORRECTABLE + 2):
        await opened(club, f"Cup {number}", 4)
        await club.command(club.ann, "/result 1 1000 0")
    assert len(await club.host.store.read(events.in_use, Tournament)) == CORRECTABLE + 1
    club.group = club.group.migrate()
    await club.quiet()
    await club.say(club.di, "/forgetme")
    await club.tap(club.di, "Forget me")
    await club.skip(60)
    assert b"Zebedee" not in await everything(club, tmp_path)
    await back_up(club)
    await lose_the_disk(club)
    await restore_beside(club)
    await club.command(club.bob, "/tournament")
    await club.press(club.bob, "Events and winners", "Older", "10. Cup 0", "All rounds")
    assert "Cup 0" in club.group.last.text and "?" in club.group.last.text


async def test_a_night_has_its_result_when_its_last_game_is_over(club):
    await signed_up(club, 4)
    await club.press(club.ann, "At random")
    arbiter = await club.table_of(club.ann)
    await club.press(club.ann, "End the night", "End the night")
    assert "The result follows" in club.group.saying("night is over").text
    table = (await club.finish(arbiter, winner=1)).view(None)
    winners = sorted(table.seats[seat].name for seat in (1, 3))
    assert club.group.saying(f"Best of the night: {', '.join(winners)}")
    await club.skip(3 * 24 * 3600)
    assert sum("Best of the night" in it.text for it in club.group.from_bot) == 1
    (outcome,) = await club.host.store.read(outcomes.of_club, club.home, 0, 9)
    assert [(row.place, row.wins) for row in outcome.standings] == [(1, 1), (1, 1), (3, 0), (3, 0)]


async def test_a_result_can_be_given_to_either_of_two_cups_that_a_restore_left_with_one_name(club):
    await opened(club, "Cup", 8, "Round robin")
    await back_up(club)
    await lose_the_disk(club)
    await opened(club, "Cup", 8, "Knock-out")
    await restore_beside(club)
    question = await club.command(club.ann, "/result Cup 1 1000 600")
    assert [it.text for row in question.keyboard for it in row] == ["Cup", "Cup 2", "Cancel"]
    _, first, second = question.text.split("\n\n")
    assert first.startswith("Cup · Match 1") and second.startswith("Cup 2 · Match 1")
    await club.tap(club.ann, "Cup 2", on=question)
    assert club.group.saying("Saved:").text.splitlines()[2:] == second.splitlines()[1:]
    cups = await club.host.store.read(events.kept)
    assert sorted((it.name, bool(it.match(1).result)) for it in cups) == [("Cup", False), ("Cup", True)]
