import asyncio
import re

import pytest

from telegram_front.transport.places import person_of
from tests.positions import position
from tests.telegram_front.game.harness import panels, rings
from tests.telegram_front.tapping import join
from tichu_core.rules.choices import Pass
from tichu_core.table.options import Options, Timer
from tichu_core.table.resume import Resume, write_code
from tichu_core.table.state import Status

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def test_a_late_player_is_reminded_and_then_moved_for(harness):
    await harness.game(HANDS, timer=Timer.LIVE)
    start = harness.telegram.now()
    await asyncio.sleep(45)
    assert "Ann, your time is running out" in rings(harness.ann.chat, start)[-1].message.text
    await asyncio.sleep(20)
    assert len(await harness.history()) == 1 and "Ann ran out of time" in harness.ann.chat.last.text


async def test_a_paused_game_waits_for_any_player_to_go_on(harness):
    await harness.game(HANDS, timer=Timer.LIVE)
    before = harness.ann.chat.last
    await harness.tap(harness.bob, "More", "Pause")
    await asyncio.sleep(300)
    assert "is paused" in harness.group.last.text and "paused" in await harness.tap(
        harness.ann, "9", on=before
    )
    await harness.tap(harness.cy, "Go on")
    await harness.tap(harness.ann, "9")
    assert len(await harness.history()) == 1


async def test_ending_needs_a_yes_from_each_team(harness):
    harness.group.admins = {harness.di}  # An admin's /end would close the table.
    await harness.game(HANDS)
    await harness.say(harness.ann, "/end", harness.group)
    await harness.tap(harness.cy, "Yes")
    assert (await harness.table()).status is Status.PLAYING
    ballot = harness.bob.chat.last
    await harness.tap(harness.di, "No", on=harness.di.chat.last)
    assert not any(person.chat.saying("End this game?") for person in harness.people)
    assert "no such vote" in await harness.tap(harness.bob, "Yes", on=ballot)
    await harness.say(harness.ann, "/end")
    await harness.tap(harness.bob, "Yes")
    for chat in (harness.group, *(person.chat for person in harness.people)):
        assert chat.saying("The players ended the game").button("Rematch") and not chat.showing("More")


async def test_the_table_can_vote_a_player_out(harness):
    await harness.game(HANDS)
    await harness.tap(harness.bob, "More", "Players", "Vote Ann out", "Vote Ann out")
    assert not harness.ann.chat.showing("Yes")
    for person in (harness.cy, harness.di):
        await harness.tap(person, "Yes")
    assert "removed" in harness.ann.chat.last.text and not panels(harness.ann)
    assert "removed" in await harness.tap(harness.ann, "Take the free seat", on=harness.group.last)
    assert person_of(harness.ann.id) not in (await harness.arbiter()).people.values()


async def test_someone_else_takes_over_a_seat_that_was_left(harness):
    eve = harness.telegram.person("Eve")
    harness.group.members.add(eve)
    await harness.game(HANDS)
    await harness.say(harness.bob, "/leave")
    await harness.tap(harness.bob, "Leave")
    assert not panels(harness.bob) and harness.group.last.buttons[0].text == "Take the free seat"
    await join(eve, harness.group)
    await harness.quiet()
    await harness.tap(harness.ann, "Yes")
    assert "Eve (you) · 4 cards" in eve.chat.last.text


async def test_one_who_left_by_mistake_can_sit_down_again(harness):
    await harness.game(HANDS)
    await harness.say(harness.bob, "/leave")
    await harness.tap(harness.bob, "Leave")
    farewell = harness.bob.chat.last
    assert "Bob (you)" in (await harness.follow(harness.bob, farewell.button("Sit down again").url)).text


async def test_a_game_that_was_ended_goes_on_from_its_code(harness):
    await harness.game(
        position(south="K", east="3", north="", west="4", totals=(200, 100)), [harness.ann], target=500
    )
    await harness.tap(harness.ann, "K")
    command = re.search("/resume .*", (await harness.say(harness.ann, "/score")).text)[0]
    assert command in (await harness.say(harness.ann, "/end")).text
    assert command.split()[1] not in next(it for it in harness.group.from_bot if it.photo).text
    assert "a mistake in it" in (await harness.say(harness.ann, command[:-1] + "XY"[command[-1] == "X"])).text
    assert "🔶 400 : 100 🔷" in (await harness.say(harness.ann, command.lower().replace("-", " "))).text


async def test_a_group_goes_on_from_a_code_in_its_old_seats(harness):
    await harness.game(position(south="K", east="3", north="2", west="4", totals=(200, 100)))
    command = re.search("/resume.*", (await harness.say(harness.ann, "/score", harness.group)).text)[0]
    elsewhere = harness.telegram.group("Elsewhere", *harness.people)
    assert "🔷 100 Kept for B…" in (await harness.say(harness.di, command, elsewhere)).text
    for person in reversed(harness.people):
        await join(person, elsewhere)
    await harness.say(harness.di, "/begin", elsewhere)
    table = await harness.table()
    assert [it.name for it in table.seats] == ["Ann", "Bob", "Cy", "Di"] and table.game.totals == (200, 100)


async def test_a_slow_game_does_not_bar_another(harness):
    ann = harness.ann
    await harness.game(HANDS, timer=Timer.SLOW)
    await harness.say(ann, "/play")
    slow, _ = panels(ann)
    assert "Several tables" in (await harness.say(ann, "9")).text
    await harness.say(ann, "9", reply_to=slow)
    assert [len((await harness.table(harness.bob)).game.round.history), len(panels(ann))] == [1, 2]
    assert "Tiger" in (await harness.say(ann, "/hand")).text
    assert "2. Club · Bob, Cy, Di" in (await harness.say(ann, "/games")).text
    await harness.tap(ann, "2")
    await harness.say(ann, "/leave")
    await harness.tap(ann, "Leave")
    assert ["Tiger" in it.text for it in panels(ann)] == [True]


async def test_a_player_who_blocks_the_bot_does_not_stop_the_table(harness):
    await harness.game(HANDS)
    harness.ann.block()
    await asyncio.sleep(40)
    assert len(await harness.history()) == 1 and "a computer plays" in harness.group.last.text
    assert not [it for it in harness.telegram.refusals if it.status == 403]
    harness.ann.unblock()
    await harness.quiet()
    assert (await harness.table()).sitter(0).present and "Ann (you) · 3 cards" in harness.ann.chat.last.text


async def test_a_block_that_is_found_only_by_writing_is_dealt_with_too(harness):
    await harness.game(HANDS)
    harness.bob.chat.closed = True
    await harness.tap(harness.ann, "K")
    await asyncio.sleep(40)
    assert len(await harness.history()) == 2
    harness.bob.chat.closed = False
    assert "Bob (you)" in (await harness.say(harness.bob, "/hand")).text
    assert (await harness.table()).sitter(1).present


async def test_the_game_goes_on_when_the_bot_is_put_out_of_the_group(harness):
    await harness.game(HANDS)
    harness.group.kick_bot(harness.ann)
    await harness.tap(harness.ann, "K")
    await harness.tap(harness.bob, "Pass")
    assert (await harness.history())[-1] == Pass()
    harness.group.add_bot(harness.ann)
    await harness.quiet()
    assert harness.group.saying("Passed: Bob")


@pytest.mark.parametrize("pasted", ["/resume /resume {}", "{}", "To go on elsewhere:\n/resume@bot {}"])
async def test_a_resume_code_works_however_it_is_pasted(harness, pasted):
    code = write_code(Resume(Options(), (300, 100), ("A", "", "", "")))
    assert "🔶 300 : 100 🔷" in (await harness.say(harness.ann, pasted.format(code))).text
