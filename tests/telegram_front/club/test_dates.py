"""Nights that are set ahead, and the times of a league's matches."""

from tests.telegram_front.club.test_events import opened
from tests.telegram_front.club.test_season import it_is
from tichu_core.store import clubs
from tichu_core.table.pace import DAY


async def test_a_weekly_night_keeps_its_hour_over_a_change_of_clocks_a_move_and_a_crash(club):
    await it_is(club, 2031, 3, 26)
    await club.command(club.ann, "/timezone Zurich")
    assert "has passed" in (await club.command(club.ann, "/night 2031-03-21 20:00")).text
    assert "Friday, March 28, 2031, 20:00 (Zurich)" in (await club.command(club.ann, "/night Fr 20 Uhr")).text
    assert "admin" in await club.press(club.bob, "every week")
    await club.press(club.ann, "every week")
    club.group = club.group.migrate()
    await club.quiet()
    for day, hour in ((28, 19), (4, 18)):
        await it_is(club, 2031, 3 if day > 9 else 4, day, hour - 1, 59)
        assert "to come" in (await club.command(club.bob, "/night")).text
        await it_is(club, 2031, 3 if day > 9 else 4, day, hour)
        assert club.group.last.button("Sign up") and not club.group.last.silent
        await club.press(club.ann, "End the night", "End the night")
        await club.crash()
    await club.press(club.ann, "Call off 1")
    await it_is(club, 2031, 4, 11, 18)
    assert "Only an admin" in (await club.command(club.bob, "/night")).text


async def test_players_agree_on_a_time_by_taps_and_the_organiser_puts_the_deadline_off(club):
    await it_is(club, 2031, 3, 26)
    first, *others = await opened(club, "League", 4)
    await club.tap(first, "Propose a time", "Thu, Mar 27", "19:00")
    stale = others[0].chat.last
    await club.tap(others[1], "Propose a time", "Fri, Mar 28", "20:30")
    assert "changed" in await club.tap(others[0], "That suits me", on=stale)
    for person in (first, others[0], others[2]):
        await club.tap(person, "That suits me")
    assert all("agreed on Friday, March 28, 2031, 20:30" in it.chat.last.text for it in (first, *others))
    await it_is(club, 2031, 3, 28, 20, 20)
    await club.skip(3 * DAY)
    assert "Your match is at" in first.chat.last.text and not first.chat.last.silent

    told = len(first.chat.from_bot)
    await club.press(club.ann, "Manage", "#1", "A week more")
    assert len(first.chat.from_bot) == told + 1
    await club.skip(9 * DAY)
    assert not club.group.saying("Final standings")
    await club.skip(2 * DAY)
    assert club.group.saying("Final standings")


async def test_each_weekly_night_keeps_its_own_cards(club):
    await it_is(club, 2031, 3, 3)
    for day in ("Tuesday", "Friday"):
        await club.command(club.ann, f"/night {day} 20:00")
        await club.press(club.ann, "every week")
    for day, real in ((4, False), (7, False), (11, False), (14, True)):
        await it_is(club, 2031, 3, day, 20)
        assert ("Real cards ·" in club.group.last.text) is real
        await club.press(club.ann, *["Real cards"] * (day == 7), "End the night", "End the night")


async def test_a_single_night_leaves_a_weekly_one_as_it_is(club):
    async def set_for(day, how):
        await club.command(club.ann, f"/night 2031-03-{day} 20:00")
        await club.press(club.ann, how)

    async def plans():
        calendar = (await club.host.store.read(clubs.calendars))[club.home]
        return [(it.at.day, it.weekly) for it in calendar.plans]

    await it_is(club, 2031, 3, 3)
    await set_for(21, "every week")
    for day in (21, 28, 14):
        await set_for(day, "once")
    assert await plans() == [(14, False), (21, True)]
    await club.press(club.ann, "Call off 1")
    assert await plans() == [(21, True)]
    await set_for(28, "every week")
    assert await plans() == [(28, True)]
