"""Puzzles, the lesson and trying again on the page, each screen with the layout's check.

With PICTURES set to a directory, it leaves pictures there.
"""

import asyncio
from unittest import mock

import pytest

from telegram_front.transport.places import person_of
from tests.lan_node.page.faults import LANGUAGE, NAMES
from tests.lan_node.page.mini_app import launched
from tests.lan_node.page.phone import Phone, chromium
from tests.lan_node.page.scene import quick_notes, quick_review
from tests.lan_node.page.small_phones import faults_on_small_phones
from tests.tables import seated
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.home.harness import AppHarness
from tichu_core.coach.lesson import guided_deal
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.host.practice import practice_table, practise
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import WorkerPool
from tichu_core.players.levels import decide
from tichu_core.rules.view import awaited, view
from tichu_core.table.commands import Act
from tichu_core.table.exercise import Theme
from tichu_core.text import Words

pytestmark = pytest.mark.real_time


async def play_on(arbiter, moves=999):
    """At once, for all four seats."""
    while (waiting := awaited((table := arbiter.export()).game)) and (moves := moves - 1) >= 0:
        scripted = table.current.attempt and table.current.attempt.scripted
        seat, choice = scripted or (waiting[0], decide("easy", view(table.game, waiting[0]), 0))
        await arbiter.order(Act(seat, table.decision, choice))


async def test_from_a_review_to_a_practice_table_its_puzzles_and_the_lesson():
    faults = {}

    async def look(screen):
        await phone.until(lambda it: it.id == arbiter.id and it.seq >= arbiter.seq)
        faults.update(await faults_on_small_phones(phone, screen))

    async with (
        chromium() as browser,
        FakeTelegram(limits=UNLIMITED) as telegram,
        AppHarness.serving(telegram, None, pace=100) as app,
    ):
        app.ann.language, ann = LANGUAGE, person_of(app.ann.id)
        arbiter = game = await seated(app.host, ann)
        await play_on(game)
        address = f"http://127.0.0.1:{app.clients.port}/?table={game.id}"
        phone = await Phone.open(browser, launched(address, telegram.token, app.ann, {}), language=LANGUAGE)
        with (
            mock.patch.object(Thinker, "notes", quick_notes),
            mock.patch.object(WorkerPool, "run", lambda _, job: asyncio.to_thread(job)),
        ):
            await phone.tap("replay.title")
            await phone.page.frame_locator("iframe").locator("#slider").fill("7")
        await look("replay")
        await phone.tap("replay.from_here")
        assert len((await phone.until(lambda it: it.practice)).game.history) == 5
        await phone.page.evaluate("id => import('./session.js').then(({ enter }) => enter(id))", game.id)
        with mock.patch.object(Thinker, "review", quick_review):
            await phone.tap("review")
            await phone.control("retry.0").wait_for()
        await look("review")
        await phone.tap("retry.1")
        await phone.until(lambda it: it.practice)
        arbiter = await practice_table(app.host, ann)
        start = arbiter.export().game
        assert start.round.history == game.rounds()[0].round.history[: len(start.round.history)] != ()
        await phone.move(phone.view.game.plays[0])
        await look("again")
        await phone.tap("take_back")
        await phone.until(lambda it: it.game.history == start.round.history)
        await play_on(arbiter)
        await look("compared")

        fullest = max(
            map(shipped, numbers(theme=Theme.BOMB)[:20]), key=lambda it: sum(view(it.start, 0).counts)
        )
        await practise(app.host, ann, NAMES[1], fullest)
        await look("puzzle")
        await phone.move(fullest.puzzle.answers[-1].choice)
        await phone.sees(str(fullest.puzzle.answers[-1].behind), ".answer")
        await look("answer")
        await phone.tap("next_puzzle")
        await phone.until(lambda it: it.practice.puzzle.number != fullest.puzzle.number)
        await phone.tap("show_answer", "play_on")
        await phone.until(lambda it: it.practice.phase == "playing")

        await practise(app.host, ann, NAMES[1], guided_deal())
        await phone.sees(Words(LANGUAGE).text("coach.lesson.grand"), "dialog")
        await look("step")
        await phone.tap("close")
        await look("grand")
        for name, moves in (("exchange", 4), ("wish", 6)):
            await play_on(arbiter, moves)
            await phone.tap("close")
            await look(name)
        await phone.move(phone.view.practice.wanted)
        await play_on(arbiter)
        await look("taught")
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
