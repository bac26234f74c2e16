import asyncio
import itertools
import random
from dataclasses import replace

import pytest

from telegram_front.transport import Button, Content, Document, Place, Placement, Urgency
from tests.telegram_front.fake_telegram import HARSH
from tests.telegram_front.transport.harness import MemoryKeyValue, running, started
from tichu_core.store.database import StoreError

BUTTONS = ((Button("Pass", "p"),),)


def show(bot, chat, text, urgency=Urgency.WAITING, placement=Placement.IN_PLACE, topic=None, **options):
    content = text and Content(text, BUTTONS)
    bot.outbox.redraw(Place(chat.id, topic), "panel", lambda: content, urgency, placement, **options)


async def shown(bot, *arguments, **options):
    show(bot, *arguments, **options)
    assert await bot.outbox.drain(120)


def texts(chat):
    return [message.text for message in chat.from_bot]


def actions(chat):
    return [entry.action for entry in chat.log]


async def test_many_jobs_become_one_redraw_of_the_latest(bot, ann):
    await shown(bot, ann.chat, "0")
    for number in range(1, 50):
        show(bot, ann.chat, str(number))
    await bot.outbox.drain(9)
    assert texts(ann.chat) == ["49"]
    assert actions(ann.chat) == ["send", "edit"]


async def test_an_unchanged_message_costs_nothing(telegram, bot, ann):
    await shown(bot, ann.chat, "same")
    await shown(bot, ann.chat, "same")
    assert telegram.calls["editMessageText"] == 0


async def test_a_ring_replaces_the_panel_even_if_a_quiet_job_follows(bot, ann):
    await shown(bot, ann.chat, "waiting")
    show(bot, ann.chat, "turn", Urgency.TURN, Placement.RING)
    await shown(bot, ann.chat, "turn, and Bob has called")
    assert texts(ann.chat) == ["turn, and Bob has called"]
    assert [(entry.action, entry.message.silent) for entry in ann.chat.log[:2]] == [
        ("send", True),
        ("send", False),
    ]


async def test_a_panel_too_old_to_delete_loses_its_buttons(bot, ann):
    await shown(bot, ann.chat, "old")
    ann.chat.messages[1] = type(ann.chat.last)(
        ann.chat, 1, -49 * 3600, "old", keyboard=ann.chat.last.keyboard
    )
    await shown(bot, ann.chat, "new", Urgency.TURN, Placement.RING)
    assert [bool(message.keyboard) for message in ann.chat.from_bot] == [False, True]


async def test_drawing_nothing_removes_the_message_and_a_last_redraw_leaves_it(telegram, ann, bob):
    key_value = MemoryKeyValue()
    async with running(telegram, key_value) as bot:
        for chat in ann.chat, bob.chat:
            await shown(bot, chat, "playing")
        await shown(bot, ann.chat, None)
        await shown(bot, bob.chat, "over", last=True)
    assert (texts(ann.chat), texts(bob.chat), key_value.of("telegram.live")) == ([], ["over"], [])


async def test_a_live_message_is_edited_after_a_restart(telegram, ann):
    key_value = MemoryKeyValue()
    for text in "before", "before", "after":
        async with running(telegram, key_value) as bot:
            await shown(bot, ann.chat, text)
    assert actions(ann.chat) == ["send", "edit"]
    assert texts(ann.chat) == ["after"]


@pytest.mark.parametrize("last_sent", ["summary", "moved"])
async def test_a_crash_while_a_panel_moves_leaves_a_live_one_at_the_bottom(telegram, ann, last_sent):
    key_value, at_crash = MemoryKeyValue(), MemoryKeyValue()
    async with running(telegram, key_value) as bot:
        await shown(bot, ann.chat, "old")
        bot.outbox.send(Place(ann.id), Content("summary"))
        show(bot, ann.chat, "moved", Urgency.TURN, Placement.RING)
        await ann.chat.until(lambda: ann.chat.saying(last_sent))
        at_crash.values = dict(key_value.values)
        telegram.go_down()
    telegram.come_back()
    async with running(telegram, at_crash) as bot:
        await shown(bot, ann.chat, "caught up")
        await shown(bot, ann.chat, "live")
    assert texts(ann.chat) == [*dict.fromkeys(["summary", last_sent]), "live"]


async def test_a_full_disk_does_not_stop_panels(telegram, ann):
    key_value = MemoryKeyValue()
    async with running(telegram, key_value) as bot:
        key_value.broken = True
        await shown(bot, ann.chat, "one")
        key_value.broken = False
        await shown(bot, ann.chat, "two")
    assert texts(ann.chat) == ["two"]
    assert key_value.of("telegram.live") == [ann.chat.last.id]


async def test_a_deleted_panel_is_sent_anew(bot, ann):
    await shown(bot, ann.chat, "one")
    ann.chat.delete(ann.chat.last)
    await shown(bot, ann.chat, "two")
    assert texts(ann.chat) == ["two"]


async def test_new_messages_keep_their_order_whatever_their_urgency(bot, ann):
    await shown(bot, ann.chat, "old panel")
    show(bot, ann.chat, "last trick")
    bot.outbox.send(Place(ann.id), Content("summary"), Urgency.BOARD)
    bot.outbox.send(Place(ann.id), Content("record", document=Document("게임.tch", b"...")))
    await shown(bot, ann.chat, "new panel", Urgency.TURN, Placement.RING)
    assert texts(ann.chat) == ["summary", "record", "new panel"]
    assert ann.chat.from_bot[1].document == ("게임.tch", b"...")


async def test_no_load_draws_a_429(telegram, bot):
    chance = random.Random(1)
    chats = [started(telegram, "P").chat for _ in range(25)] + [telegram.group("G") for _ in range(10)]
    for step in range(1500):
        telegram.latency = chance.uniform(0.1, 0.2)
        show(
            bot, chance.choice(chats[::7] + chats), str(step), *map(chance.choice, ([*Urgency], [*Placement]))
        )
        await asyncio.sleep(chance.expovariate(22))
    for chat in chats:
        show(bot, chat, "end")
    assert await bot.outbox.drain(600)
    assert not telegram.refusals
    assert all(texts(chat) == ["end"] for chat in chats)


async def test_a_quick_restart_draws_no_429(telegram):
    group = telegram.group("Club")
    for _ in range(8):
        async with running(telegram) as bot:
            for _ in range(4):
                bot.outbox.send(Place(group.id), Content("news"))
            await bot.outbox.drain(30)
        await asyncio.sleep(2)
    assert len(group.log) == 32
    assert not telegram.too_fast


async def test_a_turn_arrives_at_once_in_a_busy_chat_of_a_busy_bot(telegram, bot, ann):
    watchers = [started(telegram, "W").chat for _ in range(60)]
    for step in range(20):
        for chat in watchers:
            show(bot, chat, str(step), Urgency.WATCHER)
        show(bot, ann.chat, str(step))
        await asyncio.sleep(0.3)
    asked = telegram.now()
    show(bot, ann.chat, "turn", Urgency.TURN)
    await ann.chat.until(lambda: ann.chat.saying("turn"))
    assert telegram.now() - asked < 0.3


async def test_under_load_watchers_lag_first_but_are_not_starved(telegram, bot):
    players, watchers = ([started(telegram, "P").chat for _ in range(40)] for _ in range(2))
    for step in range(100):
        for chats, urgency in (players, Urgency.WAITING), (watchers, Urgency.WATCHER):
            for chat in chats:
                show(bot, chat, str(step), urgency)
        await asyncio.sleep(0.3)
    redraws = [min(len(chat.log) for chat in players), *sorted(len(chat.log) for chat in watchers)]
    assert redraws[1] >= 2
    assert redraws[0] > 4 * redraws[-1]


async def test_a_flood_of_replies_is_bounded_and_does_not_freeze_the_board(telegram, bot):
    group = telegram.group("Club")
    await shown(bot, group, "first")
    for step in range(200):
        bot.outbox.send(Place(group.id), Content("help"))
        show(bot, group, str(step), Urgency.BOARD)
        await asyncio.sleep(0.3)
    assert bot.outbox.waiting <= 31
    assert actions(group).count("edit") >= 5


async def test_a_429_slows_that_chat_alone_and_a_lasting_limit_is_seldom_tried(telegram, bot, ann, bob):
    telegram.limits = replace(HARSH, longest_hold=0)
    for step in range(600):
        show(bot, ann.chat, str(step))
        if step % 10 == 0:
            asked = telegram.now()
            show(bot, bob.chat, str(step))
        await asyncio.sleep(0.5)
        assert bob.chat.log[-1].time - asked < 0.2
    await bot.outbox.drain(9)
    assert {refusal.chat_id for refusal in telegram.too_fast} == {ann.id}
    assert len(telegram.too_fast) <= 3 and texts(ann.chat) == ["599"]


async def test_a_chat_whose_requests_are_held_slows_down_as_after_a_429(telegram, bot, ann):
    telegram.limits = HARSH
    for step in range(600):
        show(bot, ann.chat, str(step))
        await asyncio.sleep(0.5)
    await bot.outbox.drain(9)
    assert len(telegram.too_fast) <= 8 and texts(ann.chat) == ["599"]


async def test_a_chat_gets_its_pace_back_after_one_429(telegram, bot, ann):
    body = '{"ok":false,"error_code":429,"description":"Too Many Requests","parameters":{"retry_after":10}}'
    telegram.fail_next("sendMessage", (429, body))
    for step in range(300):
        show(bot, ann.chat, str(step))
        await asyncio.sleep(0.5)
    gaps = [later.time - earlier.time for earlier, later in itertools.pairwise(ann.chat.log)]
    assert gaps[1] > 3 and max(gaps[-20:]) < 1.3


async def test_a_message_is_pinned_where_the_bot_may_pin_until_its_last_redraw(telegram, bot):
    trusting, strict = telegram.group("Trusting"), telegram.group("Strict")
    trusting.bot_is_admin = True
    for text in "one", "two":
        for group in trusting, strict:
            await shown(bot, group, text, pin=True)
    assert [bot.outbox.is_pinned(Place(it.id), "panel") for it in (trusting, strict)] == [True, False]
    assert trusting.pinned == {trusting.last.id} and telegram.calls["pinChatMessage"] == 2
    await shown(bot, trusting, "over", pin=True, last=True)
    assert not trusting.pinned and texts(strict) == ["two"]


async def test_a_group_is_shown_commands_with_the_bots_name(telegram, bot):
    group = telegram.group("Club")
    await shown(bot, group, '/help, <code>/watch AB</code> (/end) 1/2 <a href="https://t.me/x">a/b</a>')
    assert texts(group) == ["/help@B, /watch@B AB (/end@B) 1/2 a/b".replace("@B", f"@{telegram.username}")]


async def test_closed_chats_are_told_once_and_forgotten(telegram, ann):
    key_value, stranger, group = (
        MemoryKeyValue(),
        telegram.person("Never started"),
        telegram.group("Club", ann),
    )
    async with running(telegram, key_value) as bot:
        await shown(bot, ann.chat, "one")
        ann.chat.closed = group.closed = True
        for chat in ann.chat, stranger.chat, group:
            show(bot, chat, "two")
            bot.outbox.send(Place(chat.id), Content("and this"))
        bot.outbox.send(Place(5), Content("to no such chat"))
        await bot.outbox.drain(9)
    closed = [told[1].chat for told in bot.front.told if told[0] == "closed"]
    assert sorted(closed) == [group.id, 5, ann.id, stranger.id]
    assert not key_value.of("telegram.live")


async def test_a_group_that_allows_only_text_gets_the_caption_and_stays_open(telegram, bot):
    group = telegram.group("Strict")
    group.text_only = True
    bot.outbox.send(Place(group.id), Content("Round 1", document=Document("a.tch", b"...")))
    await shown(bot, group, "board")
    assert texts(group) == ["Round 1", "board"]
    assert bot.front.told == [("reachable", True), "connected"]


async def test_a_deleted_topic_closes_alone(telegram, bot):
    forum = telegram.group("Forum", forum=True)
    topic = forum.new_topic()
    show(bot, forum, "lost", topic=99)
    await shown(bot, forum, "kept", topic=topic)
    assert ("topic closed", Place(forum.id, 99)) in bot.front.told
    assert [(message.text, message.topic) for message in forum.from_bot] == [("kept", topic)]


async def test_a_board_follows_its_group_into_a_supergroup(telegram, bot, ann):
    group = telegram.group("Club", ann, type="group")
    await shown(bot, group, "one")
    supergroup = group.migrate(tell=False)
    await shown(bot, group, "two")
    await shown(bot, supergroup, "three")
    assert ("migrated", group.id, supergroup.id) in bot.front.told
    assert texts(supergroup) == ["three"]


@pytest.mark.parametrize("how", ["502", "drop"])
async def test_an_edit_that_may_have_arrived_is_not_taken_for_lost(telegram, bot, ann, how):
    await shown(bot, ann.chat, "one")
    telegram.fail_next("editMessageText", how, after_effect=True)
    show(bot, ann.chat, "two")
    await ann.chat.changed()
    await shown(bot, ann.chat, "one")
    assert texts(ann.chat) == ["one"]
    assert ("reachable", False) not in bot.front.told


@pytest.mark.parametrize("how", ["502", "drop", "hang"])
async def test_after_an_outage_a_chat_catches_up_with_one_redraw(telegram, bot, ann, how):
    await shown(bot, ann.chat, "before")
    telegram.go_down(how)
    for step in range(20):
        show(bot, ann.chat, str(step))
        bot.outbox.send(Place(ann.id), Content("chatter"))
        bot.outbox.send(Place(ann.id), Content(f"summary {step}"), keep=True, key="summary")
        await asyncio.sleep(5)
    await asyncio.sleep(100)
    assert bot.front.told[-1] == ("reachable", False)
    telegram.come_back()
    assert await bot.outbox.drain(15)
    assert bot.front.told[-1] == ("reachable", True)
    assert texts(ann.chat) == ["19", "summary 19"]
    assert len(ann.chat.log) == 3


async def test_a_panel_is_drawn_once_the_store_and_its_chat_work_again(telegram, bot, ann):
    def draw():
        if telegram.now() < 30:
            raise StoreError("the database is restarting")
        return Content("panel")

    for _ in range(20):
        telegram.fail_next("sendMessage")
    bot.outbox.redraw(Place(ann.id), "panel", draw, Urgency.TURN)
    assert await bot.outbox.drain(1500)
    assert texts(ann.chat) == ["panel"]


async def test_a_broken_message_or_drawing_hurts_nothing_else(bot, ann, caplog):
    bot.outbox.send(Place(ann.id), Content("<b>unclosed"))
    bot.outbox.send(Place(ann.id), lambda: 1 / 0)
    await shown(bot, ann.chat, "fine")
    assert texts(ann.chat) == ["fine"]
    assert "parse entities" in caplog.text
    assert "ZeroDivisionError" in caplog.text


async def test_a_tap_is_answered_past_a_spent_budget_and_cut_to_fit(telegram, bot, ann, caplog):
    await shown(bot, ann.chat, "panel")
    for _ in range(9):
        bot.outbox.send(Place(ann.id), Content("queued"))
    tap = ann.tap(ann.chat.last, "Pass")
    bot.outbox.answer(tap.id, "🐉" * 150)
    bot.outbox.answer("too old")
    assert (await tap).text == "🐉" * 99 + "…"
    assert tap.answered - tap.time < 0.1
    await bot.outbox.drain(20)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_an_idle_chat_is_let_go_but_its_panel_is_not(bot, ann):
    await shown(bot, ann.chat, "one")
    await asyncio.sleep(400)
    assert not bot.outbox._chats
    await shown(bot, ann.chat, "two")
    assert actions(ann.chat) == ["send", "edit"]


async def test_a_spare_redraw_waits_for_as_long_as_anything_else_does(telegram, bot, ann):
    watchers = [started(telegram, "W").chat for _ in range(90)]
    for step in range(50):
        for chat in watchers:
            show(bot, chat, str(step), Urgency.WATCHER)
        show(bot, ann.chat, "spare", Urgency.SPARE)
        await asyncio.sleep(0.3)
    assert not ann.chat.saying("spare")
    await ann.chat.until(lambda: ann.chat.saying("spare"))
