"""Puzzles, the lesson and trying again, in a private chat."""

import asyncio

from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.buttons.links import Links
from telegram_front.handlers.drafts import choice_of
from telegram_front.render.panel import panel
from telegram_front.render.room import fits
from telegram_front.render.words import words_for
from telegram_front.transport.places import person_of
from tests.positions import position
from tests.practising import practising
from tests.tables import move
from tests.telegram_front.game.harness import rings
from tests.telegram_front.game.test_render import LINKS
from tests.telegram_front.tapping import play
from tests.tichu_core.host.test_set_deals import begun
from tichu_core.coach.lesson import STEPS
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.rules.choices import Pass, Tichu
from tichu_core.rules.objection import checked
from tichu_core.table import pace
from tichu_core.text import Words

TO_PASS = next(it for it in numbers() if shipped(it).puzzle.answers[0].choice == Pass())


async def test_a_puzzle_is_answered_played_out_and_followed_by_the_next_in_one_message(harness):
    ann = harness.ann
    panel = await harness.say(ann, f"/puzzle {TO_PASS}")
    assert panel.text.startswith(f"🧩 Puzzle {TO_PASS} · ") and not panel.button("Hint")
    await harness.tap(ann, "Pass")
    assert "That is the best move!\n✅ Pass: " in ann.chat.last.text
    await harness.tap(ann, "Play it out", "Pass", "Take back")
    assert (await harness.table(ann)).game == shipped(TO_PASS).start
    await harness.tap(ann, "More", "Next puzzle")
    assert ann.chat.last.button("Show the answer") and f"Puzzle {TO_PASS} " not in ann.chat.last.text
    assert len(ann.chat.from_bot) == 1


async def test_a_double_tap_neither_skips_the_answer_nor_answers_the_next_puzzle(harness):
    ann = harness.ann
    await harness.say(ann, f"/puzzle {TO_PASS}")
    await ann.tap(ann.chat.last, "Pass")
    table = await harness.table(ann)
    onward = await ann.chat.until(lambda: ann.chat.showing("Next puzzle"))
    assert (await ann.tap(onward, "Next puzzle")).text
    assert await harness.table(ann) == table


async def test_a_puzzle_that_is_left_never_rings_and_is_not_in_the_way_of_a_game(harness, monkeypatch):
    monkeypatch.setattr(pace, "PRACTICE_LIFE", 600)
    ann = harness.ann
    await harness.say(ann, "/puzzle bomb")
    since = ann.chat.log[-1].time
    assert "/play" in (await harness.say(ann, "/help")).text
    assert "1. Puzzle " in (await harness.say(ann, "/games")).text
    await asyncio.sleep(700)
    assert ann.chat.saying("The practice table is closed.") and not rings(ann.chat, since + 60)
    await harness.say(ann, "/puzzle")
    await harness.game(position(south="9 9 K", east="3", north="2", west="4"))
    await harness.say(ann, "99")
    assert len(await harness.history()) == 1


async def test_a_puzzle_needs_a_private_chat_and_a_name_that_means_one(harness):
    assert "private" in (await harness.say(harness.ann, "/puzzle", harness.group)).text
    assert "Name a puzzle from 1 to" in (await harness.say(harness.ann, "/puzzle <b>chess")).text
    assert not await harness.host.tables()


async def test_the_lesson_is_played_to_its_end_by_the_buttons_in_sight(harness):
    ann, ann.language = harness.ann, "ko"
    await harness.say(ann, "/learn")
    arbiter = await harness.arbiter(ann)
    for name in STEPS[:-1]:
        table = arbiter.view(arbiter.people[0])
        assert Words("ko").text(f"coach.lesson.{name}") in ann.chat.last.text
        offered = {actions.read_press(it.data).action: it for it in ann.chat.last.buttons}
        if table.practice.wanted == Tichu():
            await harness.tap(ann, offered[actions.Calling(False)], on=ann.chat.last)
            offered = {actions.read_press(it.data).action: it for it in ann.chat.last.buttons}
        moves = {
            checked(table.game, choice_of(it)): offered[it] for it in offered if isinstance(it, actions.Move)
        }
        for wrong in [button for choice, button in moves.items() if choice != table.practice.wanted][:1]:
            assert await harness.tap(ann, wrong, on=ann.chat.last)
        assert await harness.tap(ann, moves[table.practice.wanted], on=ann.chat.last) == ""
        await asyncio.sleep(30)
    (end,) = ann.chat.from_bot
    assert "300" in end.text and end.button("퍼즐")


async def test_a_replay_is_played_on_from_the_trick_that_it_shows(harness):
    ann = harness.ann
    ann.say("/play")
    await play(ann, until=lambda: ann.chat.showing("Replay"))
    (record,) = (await harness.arbiter(ann)).rounds()
    await harness.say(ann, "/end")
    await harness.tap(ann, "Replay", "▶️", "▶️", "Play on from here")
    start = (await harness.table(ann)).current.attempt.exercise.start.round
    assert (start.deal, start.top, sum(map(bool, start.taken))) == (record.round.deal, None, 1)
    assert start.history == record.round.history[: len(start.history)]
    await play(ann, until=lambda: ann.chat.saying("In the game it was"))
    assert "In the game it was {} : {}.".format(*record.round.tally.score) in ann.chat.last.text
    assert ann.chat.last.button("Take back") and ann.chat.last.button("Play the deal again")


async def test_a_hidden_deal_cannot_be_tried_again_until_it_is_public(harness):
    ann = harness.ann
    await harness.say(ann, "/start")
    arbiter = await begun(harness.host, person_of(ann.id))
    while not arbiter.export().game.sheet:
        await move(arbiter)
    await (links := Links(harness.host, str)).load()
    retry = actions.Retry(1, 1, links.replay(arbiter.id, 1).proof, 0)
    assert await harness.forge(ann, retry, table=arbiter.id)
    assert len(await harness.host.tables()) == 1
    await harness.host.reveal("the day")
    await asyncio.sleep(3)
    await harness.forge(ann, retry, table=arbiter.id)
    assert ann.chat.saying("🎓 Practice")


def test_a_hint_takes_the_room_of_the_pages_button_and_the_prompt():
    links, note = replace(LINKS, page="https://tichu.test"), "💡 " + "A long reason. " * 6
    tables = (practising(replace(shipped(number), puzzle=None)).view("ann") for number in range(1, 11))
    for table in tables:
        assert fits(panel(words_for("en"), table, actions.Main(), [], links, note))
