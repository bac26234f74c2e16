"""Many tables in one group, and what its organiser can do with them."""

import asyncio

from telegram_front.handlers.opening import MOST_GROUP_TABLES
from tests.tables import play_out
from tests.telegram_front.game.harness import labels
from tichu_core.table.options import Timer
from tichu_core.table.state import Status


async def two_tables(club):
    people = await club.members(9)
    await club.defaults()
    return people, await club.new_table(people[:4]), await club.new_table(people[4:8])


def names(arbiter):
    return [it and it.name for it in arbiter.view(None).seats]


async def test_two_tables_share_one_overview_and_the_last_gets_its_board_back(club):
    club.group.bot_is_admin = True
    _, first, second = await two_tables(club)
    (overview,) = club.group.from_bot
    assert club.group.pinned == {overview.id}
    assert all(
        words in overview.text for words in ("2 tables", first.code, second.code, "Ann & Cy", "Flo & Hana")
    )
    await club.finish(first)
    result, board = club.group.saying("🏆"), club.group.showing("My hand")
    assert "Ann & Cy" in result.text and "📈 Ann 1" in result.text and "📉 Bob 9" in result.text
    assert "Ed" in board.text and not club.group.saying("2 tables")
    assert not any(message.photo for message in club.group.from_bot)
    assert "📈 Ann" in club.bob.chat.saying("📉 Bob").text


async def test_an_overview_that_cannot_be_pinned_comes_down_again_and_outlives_a_restart(club):
    people, first, _ = await two_tables(club)
    await club.restart(club.place)
    await club.quiet()
    talk = people[8].say("Who is winning?", club.group)
    await asyncio.sleep(130)
    await play_out(await club.host.table(first.id), moves=1)
    await club.quiet()
    (overview,) = club.group.from_bot
    assert overview.id > talk.id and overview.silent


async def test_a_fifth_person_is_told_to_open_another_table_up_to_a_limit(club):
    people = await club.members(5)
    await club.new_table(people[:4], begin=False)
    assert "/newgame" in await club.tap(people[4], club.group.last.buttons[0], on=club.group.last)
    for count in range(MOST_GROUP_TABLES):
        message = await club.command(people[count % 4], "/newgame")
        assert count == MOST_GROUP_TABLES - 1 or message.buttons[0].text.endswith("Join")
    assert f"{MOST_GROUP_TABLES} tables open" in message.text


async def test_a_command_in_the_group_is_about_the_senders_own_table_and_a_freed_seat_is_announced(club):
    people, first, second = await two_tables(club)
    assert "private chat" in (await club.command(club.bob, "/leave")).text
    await club.tap(club.bob, "Leave")
    assert (len(first.people), len(second.people)) == (3, 4)
    notice = club.group.saying("A seat is free")
    assert first.code in notice.text and not notice.silent
    assert "1 seat free" in club.group.saying("2 tables").text
    assert (await people[8].tap(notice, notice.buttons[0])).url


async def test_an_admin_closes_a_table_after_one_confirming_tap_even_anonymously(club):
    _, first, second = await two_tables(club)
    club.group.admins.add(boss := club.people[8])
    assert labels(await club.command(boss, "/end"))[0] == [first.code, second.code]
    assert "No table here" in (await club.command(boss, "/end NOSUCH")).text
    question = await club.command(boss, f"/end {second.code.lower()}", anonymous=True)
    assert labels(question) == [["Yes, close it", "No"]] and "If you are playing" in question.text
    assert "admin" in await club.tap(club.bob, "Yes", on=question)
    assert not second.closed
    await club.tap(boss, "Yes", on=question)
    assert second.closed and not first.closed and await club.records() == {}
    assert "closed" in await club.tap(club.ann, "Yes", on=question)


async def test_an_admin_who_closes_their_own_game_is_warned_and_loses_it(club):
    await club.defaults()
    await club.new_table(await club.members(4))
    assert "your loss" in (await club.command(club.ann, "/end")).text
    await club.press(club.ann, "Yes")
    assert await club.records() == {"Ann": (0, 1), "Bob": (1, 0), "Di": (1, 0)}
    assert "📉 Ann" in club.group.saying("📈").text


async def test_anyone_closes_a_table_that_has_been_still_for_an_hour(club):
    people = await club.members(6)
    await club.defaults()
    arbiter = await club.new_table(people[1:5])
    assert "still for an hour" in (await club.command(people[5], "/end")).text
    await asyncio.sleep(3600)
    await club.command(people[5], "/end")
    await club.press(people[5], "Yes")
    assert arbiter.closed


async def test_an_organiser_who_does_not_play_sets_options_swaps_people_and_begins(club):
    people = await club.members(7)
    first, second = await club.new_table(people[1:5], False), await club.new_table(people[5:7], False)
    assert "admin" in await club.press(club.bob, "Organiser")
    await club.press(club.ann, "Organiser")
    await club.tap(club.ann, first.code, on=club.group.last)
    await club.press(club.ann, "Table options", "500", "Back")
    assert first.view(None).options.target == 500
    await club.press(club.ann, "Bob", "Cy", "Di", "Flo")
    assert (names(first), names(second)) == (["Cy", "Bob", "Flo", "Ed"], ["Di", "Gus", None, None])
    menu = club.group.showing("Close the table")
    await club.tap(club.ann, "Begin", on=menu)
    assert first.view(None).status is Status.PLAYING
    club.group.admins.clear()
    assert "Only an admin" in await club.tap(club.ann, "Table options", on=menu)


async def test_a_substitute_comes_from_the_group_once_and_harms_nobody(club):
    people, first, _ = await two_tables(club)
    await club.press(club.ann, "Organiser")
    await club.tap(club.ann, first.code, on=club.group.last)
    await club.press(club.ann, "Bob", "Ask the group")
    offer = club.group.showing("Take the seat")
    assert "already have a table" in await club.tap(people[4], "Take the seat", on=offer)
    await club.tap(people[8], "Take the seat", on=offer)
    assert "changed" in await club.tap(club.bob, "Take the seat", on=offer)
    assert names(first) == ["Ann", "Ivo", "Cy", "Di"]
    assert people[8].chat.showing("More")
    await club.finish(first)
    assert await club.records() == {"Ann": (1, 0), "Cy": (1, 0), "Di": (0, 1)}


async def test_an_admin_cannot_dodge_a_loss_by_substituting_themselves(club):
    await club.defaults()
    arbiter = await club.new_table(await club.members(4))
    await club.command(club.ann, "/tables")
    await club.press(club.ann, "Organiser", "Ann", "Let a computer play")
    await club.finish(arbiter)
    assert (await club.records())["Ann"] == (0, 1)


async def test_club_keeps_the_defaults_of_new_tables_through_a_change_of_the_groups_id(club):
    people = await club.members(4)
    assert "Rated game" in (await club.command(club.bob, "/club")).text
    assert len(club.group.last.buttons) == 5 and club.group.last.button("✓ 🃏 Full")
    assert "admin" in await club.press(club.bob, "Over days")
    await club.press(club.ann, "Over days", "All options")
    assert "admin" in await club.press(club.bob, "Hints")
    await club.press(club.ann, "Hints")
    assert "Not rated: hints" in club.group.last.text
    club.group = club.group.migrate()
    await club.quiet()
    options = (await club.new_table(people[:1], begin=False)).view(None).options
    assert (options.hints, options.timer) == (True, Timer.SLOW)
    assert "for a group" in (await club.say(club.ann, "/club")).text
