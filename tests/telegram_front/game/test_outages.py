"""Whose timers wait while Telegram fails, and that the bot gets over it by itself."""

import asyncio

import pytest

from telegram_front.transport.outbox.stalls import LONE_STALL
from tests.positions import position
from tests.telegram_front.game.harness import panels
from tests.telegram_front.tapping import gather
from tichu_core.table.options import Timer

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")
COSMETIC = "setMyCommands getChatMenuButton getMyDescription setMyDescription getMyShortDescription"


async def test_timers_run_again_after_an_outage_in_which_replies_expired(harness):
    telegram, askers = harness.telegram, [harness.telegram.person(it) for it in ("Ed", "Flo")]
    await harness.game(HANDS, timer=Timer.LIVE)
    telegram.failing = {"sendMessage": "502"}
    for person in askers:
        person.say("/help")
    await asyncio.sleep(5)
    telegram.go_down()
    await asyncio.sleep(120)
    telegram.failing = {}
    telegram.come_back()
    assert not await harness.history() and not any(it.chat.from_bot for it in askers)
    await harness.group.until(lambda: harness.group.saying("Ann ran out of time"), within=90)


async def test_a_failing_chat_stops_only_its_own_timer_and_not_for_ever(harness):
    telegram, others = harness.telegram, [harness.telegram.person(it) for it in ("Ed", "Flo")]
    await harness.game(HANDS, timer=Timer.LIVE)
    telegram.failing_chats = {harness.bob.chat}
    await harness.ann.tap(harness.ann.chat.last, "2")
    await gather(others, second := telegram.group("Second", *others))
    await second.until(lambda: second.saying("ran out of time"), within=90)
    await asyncio.sleep(LONE_STALL / 2)
    assert len((await harness.table(harness.bob)).game.round.history) == 1
    await harness.group.until(lambda: harness.group.saying("Bob ran out of time"), within=LONE_STALL)


async def test_no_timer_runs_while_every_send_fails(harness):
    await harness.game(HANDS, timer=Timer.LIVE)
    harness.telegram.failing = dict.fromkeys(("sendMessage", "editMessageText"), "502")
    await harness.ann.tap(harness.ann.chat.last, "2")
    await asyncio.sleep(LONE_STALL + 120)
    assert len(await harness.history()) == 1
    harness.telegram.failing = {}
    await harness.group.until(lambda: harness.group.saying("Bob ran out of time"))


@pytest.mark.parametrize("result", ["true", "[]", "[5]", "{}"])
@pytest.mark.parametrize("method", COSMETIC.split())
async def test_an_odd_answer_to_a_cosmetic_call_does_not_end_the_bot(harness, method, result):
    harness.telegram.failing = {method: (200, f'{{"ok":true,"result":{result}}}')}
    await harness.restart()
    await asyncio.sleep(10)
    assert (await harness.say(harness.ann, "/play")).button("Grand")


async def test_a_panel_goes_to_the_topic_in_which_its_player_is(harness):
    ann = harness.ann
    first, second = ann.chat.new_topic(), ann.chat.new_topic()
    assert (await harness.say(ann, "/play", topic=first)).topic == first
    await harness.say(ann, "/hand", topic=second)
    assert [it.topic for it in panels(ann)] == [second]
    ann.say("/hand", topic=second)
    ann.chat.topics.remove(second)
    await harness.quiet()
    await harness.tap(ann, "No call")
    assert [it.topic for it in panels(ann)] == [None] and (await harness.table()).sitter(0).present


async def test_a_nights_list_is_pinned_once_however_slowly_people_sign_up(harness):
    group = harness.group
    group.bot_is_admin = True
    listed = await harness.say(harness.ann, "/night", group)
    for person in harness.people:
        await asyncio.sleep(400)
        await harness.tap(person, "Sign up", on=group.last)
    assert (len(group.pin_notices), group.pinned) == (1, {listed.id})
    assert "Di" in group.messages[listed.id].text


async def test_an_anonymous_admin_can_tap_and_anyone_refused_is_told_the_way_out(harness):
    harness.group.anonymous = {harness.ann}
    shown = await harness.say(harness.ann, "/club", harness.group, anonymous=True)
    assert "make me an admin" in await harness.tap(harness.bob, "Short", on=shown)
    await harness.tap(harness.ann, "Short", on=shown)
    assert harness.group.messages[shown.id].button("Short").text != shown.button("Short").text
