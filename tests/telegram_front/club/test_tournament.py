import asyncio

import pytest

from tests.telegram_front.club.swiss import play_swiss
from tests.telegram_front.game.harness import labels
from tichu_core.club.tournament import NO_SHOW_AFTER, READY_FOR, Schedule
from tichu_core.table.options import Timer
from tichu_core.table.pace import DAY

EVENING = NO_SHOW_AFTER[Schedule.EVENING]


async def started(club, count, *settings):
    people = await club.members(count)
    await club.defaults()
    await club.command(club.ann, "/tournament")
    await club.all_press(people, "Sign up")
    if settings:
        await club.press(club.ann, "Set it up", *settings, "Done")
    await club.press(club.ann, "Start")
    return people


def players(club, number):
    """Those of a match in the present round, as the group's message lists them."""
    block = club.group.saying("Tournament:").text.partition(f"Match {number}")[2].split("\n\n")[0]
    return [person for word in block.split() for person in club.people if person.name == word]


async def standings(club):
    await club.press(club.ann, "Standings")
    return club.group.last.text


@pytest.mark.timeout(900)  # 18 games by taps, which a loaded machine may need minutes for
async def test_twelve_pairs_play_a_swiss_over_three_evenings_with_a_no_show_a_withdrawal_and_a_crash(club):
    people = await club.members(24)
    await club.defaults(target=1, timer=Timer.LIVE)
    shown, counted = await play_swiss(
        club.group, people, club.crash, lambda *_: asyncio.sleep(EVENING), lambda: club.skip(DAY)
    )
    assert set(shown) == set(counted)
    assert [row[1:] for row in shown] == [row[1:] for row in counted]
    assert sum(wins for _, wins, _ in shown) == 18
    assert club.group.saying("won the tournament")


async def test_players_are_called_in_private_and_their_tables_options_are_locked(club):
    people = await started(club, 4)
    for person in people:
        assert not person.chat.last.silent
        await club.tap(person, "Ready")
    arbiter = await club.table_of(club.ann)
    assert arbiter.view(None).locked and not any(arbiter.view(it).manages for it in arbiter.people.values())
    assert "already started" in await club.tap(club.ann, "Sign up", on=club.group.log[0].message)
    await club.finish(arbiter)
    assert club.group.saying("Final standings").photo
    assert "Final standings" in (await club.command(club.bob, "/tournament")).text
    assert not club.group.showing("Open a new one")
    assert "Final standings" in (await club.command(club.ann, "/tournament")).text
    assert "admin" in await club.press(club.bob, "Open a new one")
    await club.press(club.ann, "Open a new one")
    assert club.group.last.button("Sign up")


async def test_a_correction_announces_the_right_winner_and_tells_the_players(club):
    await started(club, 4, "Knock-out")
    upper, _, lower, _ = players(club, 1)
    await club.skip(EVENING)
    assert "⏰ Tap Ready by" in upper.chat.last.text and "(UTC)" in upper.chat.from_bot[-2].text
    assert "no winner" in club.group.last.text and club.group.last.button("Manage")
    for score, winner in (("1000 600", upper), ("600 1000", lower)):
        await club.command(club.ann, f"/result 1 {score}")
        await club.press(club.ann, "Yes, save it")
        assert winner.name in club.group.saying("won the tournament").text.splitlines()[-1]
        assert "corrected your result" in upper.chat.last.text


async def test_a_mistyped_result_is_questioned_and_any_can_be_undone(club):
    await started(club, 8)
    assert "Only an admin" in (await club.command(club.bob, "/result 1 1000 600")).text
    assert "/result" in (await club.command(club.ann, "/result lots")).text
    assert "no match 9" in (await club.command(club.ann, "/result 9 1000 600")).text
    assert "level" in (await club.command(club.ann, "/result 1 1.000 Punkte zu 1.000")).text
    question = await club.command(club.ann, "/result 1 1000 60")
    assert "multiple of 100" in question.text and labels(question) == [["Yes, save it", "No"]]
    await club.press(club.ann, "No")
    assert "1–0" not in await standings(club)

    await club.command(club.ann, "/result #1 1,000:600")
    assert "1–0 · +400" in await standings(club)
    correction = await club.command(club.ann, "/result 1 1000 700")
    assert "It replaces" in correction.text
    await club.tap(club.ann, "Yes", on=correction)
    assert "changed" in await club.tap(club.ann, "Yes", on=correction)
    assert "+300" in await standings(club)
    await club.press(club.ann, "Undo")
    assert "+400" in await standings(club)


async def test_a_result_entered_for_a_game_in_play_closes_its_table(club):
    await started(club, 8)
    await club.all_press(players(club, 1), "Ready")
    arbiter = await club.table_of(players(club, 1)[0])
    assert "will close" in (await club.command(club.ann, "/result 1 600 1000")).text
    await club.press(club.ann, "Yes")
    assert arbiter.closed and "+400" in await standings(club)


async def test_nobody_is_a_no_show_while_telegram_is_away(club):
    await started(club, 4)
    came = players(club, 1)[:2]
    await club.all_press(came, "Ready")
    club.telegram.go_down()
    await asyncio.sleep(2 * EVENING)
    club.telegram.come_back()
    await asyncio.sleep(EVENING / 2)
    assert not club.group.saying("Final standings")
    await asyncio.sleep(EVENING / 2)
    assert came[0].name in club.group.saying("won the tournament").text.splitlines()[-1]


async def test_over_weeks_the_others_are_rung_when_one_turns_up(club):
    await started(club, 4, "Over weeks")
    await club.skip(3 * DAY)
    await club.tap(club.bob, "Ready")
    assert "ready to play now" in club.cy.chat.last.text and "Bob ✓" in club.cy.chat.last.text
    await asyncio.sleep(READY_FOR + 9)
    assert "✓" not in club.group.saying("Tournament:").text


async def test_the_organiser_begins_without_someone_and_nobody_due_elsewhere_can_stand_in(club):
    people = await started(club, 9)
    await club.press(club.ann, "Manage", "#1", "Begin without waiting")
    first, elsewhere = players(club, 1), players(club, 2)
    await club.command(club.ann, "/tables")
    await club.press(club.ann, "Organiser", first[0].name)
    menu = club.group.last
    assert not any(menu.button(it.name) for it in elsewhere)
    await club.tap(club.ann, people[8].name, on=menu)
    assert await club.table_of(people[8]) is await club.table_of(first[1])


async def test_a_match_whose_table_is_closed_is_called_again(club):
    club.group.admins.add(boss := (await club.members(5))[4])
    people = await started(club, 4)
    await club.all_press(people, "Ready")
    await club.command(boss, "/end")
    await club.press(boss, "Yes")
    await club.all_press(people, "Ready")
    assert len(await club.playing()) == 1


async def test_individuals_change_partners_and_only_they_or_an_admin_can_withdraw_them(club):
    people = await started(club, 5, "Changing partners")
    assert "Bye" in club.group.saying("Tournament:").text
    first = players(club, 1)
    await club.command(club.ann, "/result 1 1000 0")
    club.group.admins.add(club.bob)
    taps = [it.tap(club.group.showing("Next round"), "Next round") for it in (club.ann, club.bob)]
    assert [(await it).text for it in taps] == ["", "That has just been done."]
    await club.quiet()
    second = players(club, 2)
    assert not {frozenset(first[:2]), frozenset(first[2:])} & {frozenset(second[:2]), frozenset(second[2:])}
    await club.press(club.cy, "Withdraw")
    assert "admin" in await club.press(people[4], "Yes, withdraw")
    await club.press(club.cy, "Yes, withdraw")
    assert club.group.saying("Withdrawn from the tournament: Cy")


async def test_the_largest_field_fits_its_messages(club):
    people = [club.telegram.person(f"{'Wolfeschlegelstein'[: n % 9 + 10]} {n}") for n in range(129)]
    club.group.members.update(people)
    await club.command(club.ann, "/tournament")
    await club.all_press(people[:128], "Sign up")
    assert "128" in await club.press(people[128], "Sign up")
    await club.press(club.ann, "Start", "Standings", "Manage", "Withdraw someone")
    assert sum(bool(it.photo) for it in club.group.from_bot) == 4
    assert len(club.group.last.buttons) == 65
