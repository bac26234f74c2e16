import asyncio
import re

from telegram_front.places import person_of
from tests.positions import position
from tests.telegram_front.game.salon import panels, rings
from tests.telegram_front.tapping import join
from tichu_core.rules.choices import Pass
from tichu_core.table.options import Timer
from tichu_core.table.state import Status

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def test_a_late_player_is_reminded_and_then_moved_for(salon):
    await salon.game(HANDS, timer=Timer.LIVE)
    start = salon.telegram.now()
    await asyncio.sleep(45)
    assert "Ann, your time is running out" in rings(salon.ann.chat, start)[-1].message.text
    await asyncio.sleep(20)
    assert len(await salon.history()) == 1 and "Ann ran out of time" in salon.ann.chat.last.text


async def test_a_paused_game_waits_for_any_player_to_go_on(salon):
    await salon.game(HANDS, timer=Timer.LIVE)
    before = salon.ann.chat.last
    await salon.tap(salon.bob, "More", "Pause")
    await asyncio.sleep(300)
    assert "Paused" in salon.group.last.text and "paused" in await salon.tap(salon.ann, "9", on=before)
    await salon.tap(salon.cy, "Go on")
    await salon.tap(salon.ann, "9")
    assert len(await salon.history()) == 1


async def test_ending_needs_a_yes_from_each_team(salon):
    await salon.game(HANDS)
    await salon.say(salon.ann, "/end", salon.group)
    await salon.tap(salon.cy, "Yes, end")
    assert (await salon.table()).status is Status.PLAYING
    ballot = salon.bob.chat.last
    await salon.tap(salon.di, "No, play on")
    assert not any(person.chat.saying("End this game?") for person in salon.people)
    assert "no such vote" in await salon.tap(salon.bob, "Yes, end", on=ballot)
    await salon.say(salon.ann, "/end")
    await salon.tap(salon.bob, "Yes, end")
    for chat in (salon.group, *(person.chat for person in salon.people)):
        assert chat.saying("closed by its players") and not any(it.keyboard for it in chat.from_bot)


async def test_the_table_can_vote_a_player_out(salon):
    await salon.game(HANDS)
    await salon.tap(salon.bob, "More", "Players", "Vote Ann out")
    assert not salon.ann.chat.showing("Yes")
    for person in (salon.cy, salon.di):
        await salon.tap(person, "Yes, put them out")
    assert "removed" in salon.ann.chat.last.text and not panels(salon.ann)
    await join(salon.ann, salon.group)
    assert person_of(salon.ann.id) not in (await salon.arbiter()).people.values()


async def test_someone_else_takes_over_a_seat_that_was_left(salon):
    eve = salon.telegram.person("Eve")
    salon.group.members.add(eve)
    await salon.game(HANDS)
    await salon.say(salon.bob, "/leave")
    assert not panels(salon.bob) and salon.group.last.buttons[0].text == "Take the free seat"
    await join(eve, salon.group)
    assert "Eve (you) · 4 cards" in eve.chat.last.text


async def test_one_who_left_by_mistake_can_sit_down_again(salon):
    await salon.game(HANDS)
    farewell = await salon.say(salon.bob, "/leave")
    assert "Bob (you)" in (await salon.follow(salon.bob, farewell.button("Sit down again").url)).text


async def test_a_game_that_was_ended_goes_on_from_its_code(salon):
    await salon.game(
        position(south="K", east="3", north="", west="4", totals=(200, 100)), [salon.ann], target=500
    )
    await salon.tap(salon.ann, "K")
    command = re.search("/resume .*", (await salon.say(salon.ann, "/score")).text)[0]
    assert command in (await salon.say(salon.ann, "/end")).text
    assert command in next(it for it in salon.group.from_bot if it.photo).text
    assert "a mistake in it" in (await salon.say(salon.ann, command[:-1] + "XY"[command[-1] == "X"])).text
    assert "🔶 400 : 100 🔷" in (await salon.say(salon.ann, command.lower().replace("-", " "))).text


async def test_a_group_goes_on_from_a_code_in_its_old_seats(salon):
    await salon.game(position(south="K", east="3", north="2", west="4", totals=(200, 100)))
    command = re.search("/resume .*", (await salon.say(salon.ann, "/score", salon.group)).text)[0]
    elsewhere = salon.telegram.group("Elsewhere", *salon.people)
    assert "Going on from 200 : 100" in (await salon.say(salon.di, command, elsewhere)).text
    for person in reversed(salon.people):
        await join(person, elsewhere)
    await salon.say(salon.di, "/begin", elsewhere)
    table = await salon.table()
    assert [it.name for it in table.seats] == ["Ann", "Bob", "Cy", "Di"] and table.game.totals == (200, 100)


async def test_a_slow_game_does_not_bar_another(salon):
    ann = salon.ann
    await salon.game(HANDS, timer=Timer.SLOW)
    await salon.say(ann, "/play")
    slow, _ = panels(ann)
    assert "Several tables" in (await salon.say(ann, "9")).text
    await salon.say(ann, "9", reply_to=slow)
    assert [len((await salon.table(salon.bob)).game.round.history), len(panels(ann))] == [1, 2]
    assert "Tiger" in (await salon.say(ann, "/hand")).text
    assert "2. Club · Bob, Cy, Di" in (await salon.say(ann, "/games")).text
    await salon.tap(ann, "2")
    await salon.say(ann, "/leave")
    assert ["Tiger" in it.text for it in panels(ann)] == [True]


async def test_a_player_who_blocks_the_bot_does_not_stop_the_table(salon):
    await salon.game(HANDS)
    salon.ann.block()
    await asyncio.sleep(40)
    assert len(await salon.history()) == 1 and "a computer plays" in salon.group.last.text
    assert not [it for it in salon.telegram.refusals if it.status == 403]
    salon.ann.unblock()
    await salon.quiet()
    assert (await salon.table()).sitter(0).present and "Ann (you) · 3 cards" in salon.ann.chat.last.text


async def test_a_block_that_is_found_only_by_writing_is_dealt_with_too(salon):
    await salon.game(HANDS)
    salon.bob.chat.closed = True
    await salon.tap(salon.ann, "K")
    await asyncio.sleep(40)
    assert len(await salon.history()) == 2
    salon.bob.chat.closed = False
    assert "Bob (you)" in (await salon.say(salon.bob, "/hand")).text
    assert (await salon.table()).sitter(1).present


async def test_the_game_goes_on_when_the_bot_is_put_out_of_the_group(salon):
    await salon.game(HANDS)
    salon.group.kick_bot(salon.ann)
    await salon.tap(salon.ann, "K")
    await salon.tap(salon.bob, "Pass")
    assert (await salon.history())[-1] == Pass()
    salon.group.add_bot(salon.ann)
    await salon.quiet()
    assert salon.group.saying("Passed: Bob")
