"""What players of other chat games complain of."""

import asyncio

from telegram_front.buttons.actions import read_press
from tests.positions import position
from tests.telegram_front.game.harness import panels, ranks
from tests.telegram_front.tapping import play
from tichu_core.rules.choices import Pass
from tichu_core.table.options import Timer
from tichu_core.table.pace import HOUR
from tichu_core.table.state import Status

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def test_the_hand_shown_is_never_stale(harness):
    await harness.game(HANDS)
    harness.telegram.fail_next("editMessageText")
    harness.bob.chat.delete(harness.bob.chat.last)
    await harness.tap(harness.ann, "5")
    await harness.tap(harness.bob, "Q")
    assert [[ranks(it) for it in panels(person)] for person in harness.people[:2]] == [["2 9 K"], ["3 7 A"]]


async def test_the_game_does_not_freeze(harness):
    await harness.game(position(south="9", east="3 K", north="4 A", west="6 7", totals=(5000, 0)))
    for method in ("editMessageText", "sendMessage", "answerCallbackQuery", "getUpdates", "sendPhoto"):
        for how in ("502", "drop"):
            harness.telegram.fail_next(method, how)
            harness.telegram.fail_next(method, how, after_effect=True)
    async with asyncio.timeout(300):
        await asyncio.gather(*map(play, harness.people))
    assert (await harness.table()).status is Status.OVER


async def test_there_is_a_way_to_play_without_a_timer(harness):
    await harness.game(HANDS, timer=Timer.LIVE)
    await harness.tap(harness.ann, "More", "Options", "none", "Back")
    await asyncio.sleep(HOUR)
    assert not await harness.history()
    assert await harness.tap(harness.ann, "9") == ""


async def test_an_absent_player_does_not_hold_everyone_up(harness):
    await harness.game(timer=Timer.LIVE)
    back = lambda: harness.bob.chat.showing("Take my seat back")  # noqa: E731
    others = [play(person, until=back) for person in harness.people if person is not harness.bob]
    async with asyncio.timeout(200):
        await asyncio.gather(*others)
    assert (await harness.table()).sitter(1).stand_in and not back().silent
    await harness.tap(harness.bob, "Take my seat back")
    assert (await harness.table()).sitter(1).present


async def test_lag_does_not_turn_a_tap_into_the_wrong_choice(harness):
    await harness.game(HANDS)
    await harness.tap(harness.ann, "2")
    old = harness.bob.chat.last
    await harness.trick(harness.bob, "pass", "4", "6", "9")
    for label in ("Pass", "Q"):  # Both are legal again, but as answers to another play.
        assert "moved on" in await harness.tap(harness.bob, label, on=old)
    assert (await harness.history()).count(Pass()) == 1 and len(await harness.history()) == 5


async def test_joins_in_the_same_second_are_not_dropped(harness):
    eve = harness.telegram.person("Eve")
    harness.group.members.add(eve)
    lobby, crowd = await harness.say(harness.ann, "/newgame", harness.group), [*harness.people, eve]
    for answer in await asyncio.gather(*(person.tap(lobby, "Join") for person in crowd)):
        answer.person.follow(answer.url)
    await harness.quiet()
    assert len((await harness.table()).people) == 4
    assert ["table is full" in person.chat.last.text for person in crowd].count(True) == 1


async def test_the_private_message_arrives_for_one_who_never_started_the_bot(harness):
    assert not any(person.chat.started for person in harness.people)
    await harness.game()
    assert all(person.chat.showing("No call") for person in harness.people)
    assert not [it for it in harness.telegram.refusals if it.status == 403]


async def test_people_banned_from_the_group_cannot_join_by_its_link(harness):
    harness.group.bot_is_admin = True
    lobby = await harness.say(harness.ann, "/newgame", harness.group)
    assert "t.me" not in lobby.html and not any(button.url for button in lobby.buttons)
    url = (await harness.bob.tap(lobby, "Join")).url
    harness.group.ban(harness.bob)
    assert "members of its group" in (await harness.follow(harness.bob, url)).text
    assert not (await harness.table()).people


async def test_no_stop_button_can_be_taken_for_a_move(harness):
    """Every button that can be reached from a panel is tapped, and the player is still in the game."""
    await harness.game(HANDS)
    ann, tapped = harness.ann, set()
    while fresh := [
        (entry.message, button)
        for entry in ann.chat.log
        for button in entry.message.buttons
        if button.data and "Hint" not in button.text and type(read_press(button.data).action) not in tapped
    ]:
        tapped.add(type(read_press(fresh[-1][1].data).action))
        await harness.tap(ann, fresh[-1][1], on=panels(ann)[-1])
    table = await harness.table()
    assert len(tapped) > 15 and table.status is Status.PLAYING and len(table.people) == 4


async def test_a_restart_ends_no_game(harness, tmp_path):
    await harness.restart(tmp_path)
    await harness.game(HANDS)
    await harness.tap(harness.ann, "5")
    before = harness.bob.chat.last
    await harness.restart(tmp_path)
    assert await harness.tap(harness.bob, "Q", on=before) == ""
    assert [it.id for it in panels(harness.bob)] == [before.id] and "Bob:  Q" in harness.group.last.text
