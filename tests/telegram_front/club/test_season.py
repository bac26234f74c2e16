"""A season with the club's own dates, and its results as a file."""

import csv
from datetime import UTC, datetime

import pytest

from tests.telegram_front.club import season
from tests.telegram_front.club.test_events import opened
from tests.telegram_front.club.test_records import quick_game
from tests.telegram_front.club.test_restores import back_up, lose_the_disk, restore_beside
from tichu_core.store import orders
from tichu_core.table.pace import HOUR


async def it_is(club, *moment):
    """Sets the wall clock, in UTC, and lets the bot notice."""
    club.host.wall = datetime(*moment, tzinfo=UTC).timestamp
    await club.skip(HOUR)


def side(message, mark):
    return next(line for line in message.text.splitlines() if line.startswith(mark)).split()[-3::2]


async def exported(club):
    file = (await club.command(club.bob, "/export")).document[1]
    assert file.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))


async def test_a_season_closes_at_the_clubs_midnight_and_a_correction_announces_it_again(club):
    await it_is(club, 2031, 2, 12)
    assert "admin" in (await club.command(club.bob, "/timezone Seoul")).text
    assert "09:00 (Seoul)" in (await club.command(club.ann, "/timezone 서울")).text
    assert "today or later" in (await club.command(club.ann, "/season 2031-02-01")).text
    question = await club.command(club.ann, "/season 3/5")
    assert len(question.buttons) == 3 and "admin" in await club.press(club.bob, "March 5")
    await club.press(club.ann, "March 5")
    await opened(club, "Cup", 4)
    await club.command(club.ann, "/result 1 1000 0")
    winners, losers = (sorted(side(club.group.saying("Saved"), mark)) for mark in "🏆🔷")
    club.group = club.group.migrate()
    await club.crash()

    await it_is(club, 2031, 3, 5, 14, 59)
    assert not club.group.saying("season is over")
    await it_is(club, 2031, 3, 5, 15)
    closing = club.group.last.text
    assert f"Best of the season: {', '.join(winners)}" in closing and f"{losers[0]} 9 · 0–1" in closing
    assert "The next season: March 6, 2031 – March 31, 2031" in closing
    await club.command(club.ann, "/result 1 0 1000")
    await club.press(club.ann, "Yes, save it")
    assert f"Best of the season: {', '.join(losers)}" in club.group.saying("A correction has changed").text
    await club.command(club.bob, "/top")
    await club.press(club.bob, "Season", "Season before")
    assert f"🥇 {losers[0]} 12 · 1–0" in club.group.last.text
    assert sum("season is over" in it.text for it in club.group.from_bot) == 1


async def test_a_season_that_waited_for_a_night_is_announced_after_that_nights_result(club):
    await it_is(club, 2031, 3, 31, 22)
    people = await club.members(4)
    await club.defaults(target=300)
    await club.command(club.ann, "/night")
    await club.press(club.ann, "Real cards")
    await club.all_press(people, "Sign up")
    await club.press(club.ann, "At random")
    await club.say(club.ann, "/round 300 0")
    await club.press(club.ann, "Table 1", "Count this result")
    await it_is(club, 2031, 4, 1, 1)
    await club.skip(12 * HOUR)
    result, closing = club.group.from_bot[-2:]
    assert "night is over" in result.text and "season is over" in closing.text


@pytest.mark.parametrize("disk_lost", [False, True])
async def test_a_restore_gives_a_forgotten_champion_their_place_once(club, disk_lost):
    await it_is(club, 2031, 2, 12)
    people = await opened(club, "Cup", 4)
    await club.command(club.ann, "/result 1 1000 0")
    best = side(club.group.saying("Saved"), "🏆")
    await it_is(club, 2031, 4, 2)
    for one in (it for it in people if it.name in best):
        await club.say(one, "/forgetme")
        await club.tap(one, "Forget me")
    await back_up(club)
    if disk_lost:
        await lose_the_disk(club)
        await it_is(club, 2031, 4, 3)
        await club.command(club.ann, "/timezone Seoul")
    await restore_beside(club)
    rows = [it for it in await exported(club) if it["kind"] == "season"]
    assert [(it["place"], it["player_1"] == "?") for it in rows] == [("1", True)] * 2 + [("3", False)] * 2


async def test_too_few_games_or_a_ban_give_no_place_and_a_restore_brings_the_calendar(club):
    people = await club.members(4)
    await club.command(club.ann, "/season")
    await club.press(club.ann, "5", "Done")
    await back_up(club)
    await lose_the_disk(club)
    await quick_game(club, people)
    await restore_beside(club)
    await club.host.store.write(orders.set_banned, f"tg:{club.cy.id}", True)
    await club.command(club.bob, "/top")
    for tab in ("Ratings", "Pairs", "Season"):
        await club.press(club.bob, tab)
        assert "Di" in club.group.last.text and "Cy" not in club.group.last.text
    assert "▫️ Ann" in club.group.last.text and "until 5 games" in club.group.last.text


async def test_the_export_has_games_standings_and_ratings_and_names_stay_text(club):
    club.cy.name, club.di.name, club.bob.name = "=1+1", '보라, "B"', "007"
    await quick_game(club, await club.members(4))
    await opened(club, "@Cup", 4)
    await club.command(club.ann, "/result 1 1005 -105")
    rows = await exported(club)
    assert [it["kind"] for it in rows] == ["game"] * 2 + ["standing"] * 2 + ["season"] * 4 + ["rating"] * 4
    casual, match = rows[:2]
    seats = ("player_1", "opponent_1", "player_2", "opponent_2")
    assert [casual[it] for it in seats] == ["Ann", "'007", "'=1+1", '보라, "B"']
    assert (casual["winner"], casual["date"][:2]) == ("players", "20")
    assert [match[it] for it in ("event", "score", "opponent_score", "how")] == [
        "'@Cup",
        "1005",
        "-105",
        "entered",
    ]
    assert [(it["place"], it["difference"]) for it in rows[2:4]] == [("1", "1110"), ("2", "-1110")]
    assert [it["points"] for it in rows[4:]] == ["12", "12", "9", "9", "1079", "1079", "921", "921"]
    await club.say(club.di, "/forgetme")
    await club.tap(club.di, "Forget me")
    assert "보라" not in str(await exported(club))
    assert "for a group" in (await club.say(club.ann, "/export")).text


async def test_a_club_of_25_plays_a_six_week_league_with_a_cup_a_late_entry_a_dispute_and_a_crash(club):
    """`benchmarks.club_season` plays every game with the bot; here most are played with real cards."""
    with season.rigged():
        await club.restart(club.place)
        played = season.Season(
            club, online=lambda *match: match in (("League", 6), ("League", 18), ("Cup", 3))
        )
        await played.play()
        await season.check(played)
    assert len(played.results) == 38
