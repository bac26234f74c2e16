"""The daily deals at a table on the page, each screen with the layout's check.

With PICTURES set to a directory, it leaves pictures there.
"""

import asyncio

import pytest

from telegram_front.transport.places import person_of
from tests.lan_node.page.faults import LANGUAGE
from tests.lan_node.page.mini_app import launched
from tests.lan_node.page.phone import PATIENCE, Phone, chromium
from tests.lan_node.page.small_phones import faults_on_small_phones
from tests.quick_coach import quick_game_review, quick_losses
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.home.harness import AppHarness
from tichu_core.host.dailies import Dailies
from tichu_core.host.thinking import Thinker
from tichu_core.players.levels import decide
from tichu_core.present.losses import lost_parts
from tichu_core.rules.view import awaited, view
from tichu_core.table.commands import Act, NextRound
from tichu_core.text import Words

pytestmark = pytest.mark.real_time


async def play_round(arbiter):
    """At once, for all four seats."""
    while waiting := awaited((table := arbiter.export()).game):
        choice = decide("easy", view(table.game, waiting[0]), 0)
        await arbiter.order(Act(waiting[0], table.decision, choice))


async def test_from_a_deals_points_lost_to_the_days_result(monkeypatch):
    faults, words = {}, Words(LANGUAGE)
    monkeypatch.setattr(Thinker, "game_review", quick_game_review)

    asked = asyncio.Event()

    async def never(*_):
        asked.set()
        await asyncio.Event().wait()

    async def look(screen):
        faults.update(await faults_on_small_phones(phone, screen))

    async with (
        chromium() as browser,
        FakeTelegram(limits=UNLIMITED) as telegram,
        AppHarness.serving(telegram, None, pace=100) as app,
    ):
        app.ann.language, ann = LANGUAGE, person_of(app.ann.id)
        arbiter = await Dailies(app.host).play(ann, "Ann")
        address = f"http://127.0.0.1:{app.clients.port}/?table={arbiter.id}"
        phone = await Phone.open(browser, launched(address, telegram.token, app.ann, {}), language=LANGUAGE)
        for number in range(4):
            await (arbiter.order(NextRound()) if number else phone.until(lambda it: it.game))
            with monkeypatch.context() as slow:
                if number == 1:  # The page goes home before the coach has answered.
                    slow.setattr(app.host.judging, "of", never)
                await play_round(arbiter)
                if number == 1:
                    await asyncio.wait_for(asked.wait(), PATIENCE)
                    slow.undo()
                    await phone.tap("home.title", "home.daily", "home.play")
            lost = await quick_losses(None, arbiter.export().game.round, 0, None)
            await phone.sees(lost_parts(words, lost)[0], ".points-lost")
            assert not await phone.page.locator("[name='replay.title'], [name=review]").count()
            if number in (0, 3):
                await look(f"deal-{number + 1}")
        await phone.tap("game_review")
        await phone.sees("7 · 7 · 7 · 7", ".lessons")
        await look("compared")
        await phone.tap("close", "daily_result")
        await phone.sees(words.text("daily.everyone"))
    assert not faults, faults
