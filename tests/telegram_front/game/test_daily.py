"""The daily deals and points lost, as people meet them in their chats."""

import asyncio
import re

import pytest

from telegram_front.buttons import actions
from telegram_front.buttons.links import PERSONAL_LIFE
from telegram_front.transport.places import person_of
from tests.quick_coach import quick_game_review, quick_losses
from tests.tables import move
from tests.telegram_front.game.harness import coloured, labels, rings
from tichu_core.host.thinking import Thinker
from tichu_core.table.pace import DAY, HOUR
from tichu_core.table.state import Status

NOON = 20_000 * DAY + 12 * HOUR  # 2024-10-04


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(Thinker, "game_review", quick_game_review)


def set_time(harness, wall=NOON):
    loop = asyncio.get_running_loop()
    ahead = wall - loop.time()
    harness.host.wall = lambda: loop.time() + ahead


async def pass_time(harness, *hours):
    """The bot looks at the date every ten minutes."""
    for each in hours:
        set_time(harness, harness.host.wall() + each * HOUR)
        await asyncio.sleep(610)


async def play(harness, person, rounds=4):
    """At once, so that few panels are drawn."""
    arbiter, pace = await harness.arbiter(person), harness.host.pace
    harness.host.pace = 0.001
    while arbiter.export().status is Status.PLAYING and len(arbiter.export().archive) < rounds:
        await move(arbiter)
    harness.host.pace = pace
    await harness.quiet()
    return arbiter


def said(chat, text):
    return [it for it in chat.from_bot if text in it.text]


async def test_a_day_at_the_daily_deals(harness):
    ann, bob, cy, _ = harness.people
    set_time(harness)
    assert "Nobody here has finished" in (await harness.say(ann, "/daily", harness.group)).text
    panel = await harness.follow(ann, harness.group.last.button("Play today’s deals").url)
    assert "4 daily deals" in panel.text and not panel.button("Hint") and "ticket" not in panel.html
    assert "wait for you until midnight" in (await harness.say(ann, "/end")).text
    assert (await harness.say(ann, "/begin")).text == "The game has already begun."
    await harness.say(ann, "/daily")
    assert len(await harness.host.tables()) == 1
    assert "yet to play these deals" in (await harness.say(ann, "/record")).text
    arbiter = await play(harness, ann, 1)
    [summary] = said(ann.chat, "Points lost")
    first = await quick_losses(None, arbiter.export().rounds()[0].round, 0, None)
    assert f"Points lost: {first.total} (" in summary.text and not (summary.buttons or summary.photo)
    assert "all four deals" in await harness.forge(ann, actions.Review(1, actions.WHOLE_GAME))
    await play(harness, ann)
    result = said(ann.chat, "New deals come")[-1]
    lost = sum([(await quick_losses(None, it.round, 0, None)).total for it in arbiter.export().rounds()])
    assert re.search(f"Tichu daily 2024-10-04 [🟩🟨🟧🟥]{{4}} {lost} lost$", result.text)
    assert f"Club · place 1 of 1\n🥇 Ann  {lost} (" in result.text
    await harness.tap(ann, "Compare with the coach", on=result)
    assert "Points lost: 28" in ann.chat.last.text and "By round: 7 · 7 · 7 · 7" in ann.chat.last.text
    assert "New deals come" in (await harness.say(ann, "/daily")).text
    assert "points lost a round, over 4 rounds" in (await harness.say(ann, "/stats")).text
    assert not (await harness.say(ann, "/history")).buttons

    await harness.say(bob, "/daily")
    await play(harness, bob)
    assert "All players · place 1 of 2" in bob.chat.last.text
    assert "Ann" not in bob.chat.last.text and "Club" not in bob.chat.last.text
    await harness.tap(ann, "Show my name to all")
    assert "🥇 Ann" in (await harness.say(bob, "/daily")).text
    board = await harness.say(bob, "/daily", harness.group)
    assert f"🥇 Ann  {lost}\n🥇 Bob  {lost}" in board.text
    assert "Club · place 1 of 2" in (await harness.say(bob, "/daily")).text
    bob.leave(harness.group)  # of which only this notice tells a bot that is no admin
    assert "Club" not in (await harness.say(bob, "/daily")).text
    await harness.tap(bob, "Yesterday")
    assert "You did not play" in bob.chat.last.text

    await harness.say(cy, "/daily")
    assert "one try a day" in (await harness.say(cy, "/leave")).text
    await harness.tap(cy, *coloured(cy.chat.last, "danger"))
    await harness.say(cy, "/forgetme")
    await harness.tap(cy, labels(cy.chat.last)[0][0])
    assert "try is over" in (await harness.say(cy, "/daily")).text
    assert not await harness.host.tables(person=person_of(cy.id))

    await pass_time(harness, 13)
    await harness.tap(ann, "Show my name only in my groups")
    assert f"Points lost: {lost}.\n" in ann.chat.showing("Today").text
    assert "1. Daily deals" in (await harness.say(ann, "/history")).text
    await harness.tap(ann, "1")
    assert ann.chat.last.document and ann.chat.last.button("Review the game")
    await harness.tap(ann, "Yesterday", on=await harness.say(ann, "/daily", harness.group))
    assert f"🥇 Ann  {lost} (" in harness.group.last.text


async def test_a_groups_ranking_is_shown_in_private_only_to_one_who_is_known_to_be_in_it(harness):
    bob = harness.bob
    set_time(harness)
    await harness.say(bob, "/daily", harness.group)
    await harness.say(bob, "/daily")
    await play(harness, bob)
    assert "Club · place 1 of 1" in (await harness.say(bob, "/daily")).text
    harness.group.members.remove(bob)  # with no notice, and the bot is no admin
    await asyncio.sleep(PERSONAL_LIFE)
    assert "Club" not in (await harness.say(bob, "/daily")).text


async def test_a_typed_move_reaches_the_daily_deals_only_while_they_are_in_front(harness):
    ann = harness.ann
    await harness.say(ann, "/daily")
    daily = await harness.arbiter(ann)
    await harness.say(ann, "/learn")
    await harness.say(ann, "no")
    assert ann.chat.saying("Lesson 2/13")
    await harness.say(ann, "no")
    assert daily.view(person_of(ann.id)).game.stage == "grand"
    await harness.say(ann, "/leave")
    await harness.say(ann, "no")
    assert daily.view(person_of(ann.id)).game.hand.bit_count() == 14


async def test_a_reminder_and_an_evenings_ranking_come_only_to_those_who_asked(harness):
    ann, bob, *_ = harness.people
    set_time(harness)
    board = await harness.say(ann, "/daily", harness.group)
    assert "admin" in await harness.tap(bob, "Post this each evening", on=board)
    await harness.tap(ann, "Post this each evening", on=harness.group.last)
    assert "21:00 (UTC)" in harness.group.last.text
    await harness.say(ann, "/daily")
    await play(harness, ann)
    await harness.tap(ann, "Remind me daily at this time")
    await harness.say(bob, "/daily")
    await pass_time(harness, 1)
    since, posts = harness.telegram.now(), len(harness.group.from_bot)
    await pass_time(harness, 9, 15, 9)
    assert [it.message.text for it in rings(ann.chat, since)] == ["📅 Today’s deals are waiting for you."]
    assert not rings(bob.chat, since)
    assert len(harness.group.from_bot) == posts + 1 and "🥇 Ann" in harness.group.last.text
    await harness.tap(ann, "Stop reminding me")
    await pass_time(harness, 15)
    assert len(rings(ann.chat, since)) == 1


async def test_a_summary_gives_points_lost_to_its_player_alone_however_late(harness, monkeypatch):
    async def slowly(*facts):
        await asyncio.sleep(20)
        return await quick_losses(*facts)

    monkeypatch.setattr(Thinker, "losses", slowly)
    ann, bob, *_ = harness.people
    await harness.game(people=[ann, bob])
    await harness.host.adopt((await harness.table()).with_help(1))
    arbiter = await play(harness, ann, 1)
    assert not said(ann.chat, "Points lost") and said(bob.chat, "No points lost are counted")
    await asyncio.sleep(25)
    own = await quick_losses(None, arbiter.rounds()[0].round, 0, None)
    [summary] = said(ann.chat, f"Points lost: {own.total} ")
    assert summary.photo and not said(harness.group, "oints lost") and not said(bob.chat, "Points lost")
