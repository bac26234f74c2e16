"""Tickets in panels, the pause, and the way back. The laptop is a pure table here."""

import asyncio
import logging
import re

import pytest

from telegram_front.transport.places import person_of
from tests.tables import move
from tests.telegram_front.game.harness import panels, rings
from tests.telegram_front.tapping import play
from tests.tichu_core.tickets.test_tickets import laptop
from tests.tichu_core.tickets.test_tickets import play as play_offline
from tichu_core.rules.round import Stage
from tichu_core.rules.view import stage_of
from tichu_core.store import history
from tichu_core.table.commands import AutoPass
from tichu_core.table.options import Timer
from tichu_core.table.state import Status
from tichu_core.table.tickets import trick_of
from tichu_core.tickets.hand_back import FILE_NAME, MAX_FILE, write_file
from tichu_core.tickets.ticket import read_link


def ticket(person):
    return re.search(r'href="(http://tichu\.local[^"]+)"', panels(person)[-1].html)[1]


async def send(harness, person, content):
    person.send_file(FILE_NAME, content)
    await harness.quiet()
    return person.chat.last


@pytest.fixture
async def carried(harness):
    """The laptop's table, opened by the tickets of a game in mid-trick."""
    await harness.game(target=200)
    arbiter = await harness.arbiter()

    def mid_trick():
        return len(arbiter.view(None).game.history) > 5 and arbiter.view(None).game.top

    await asyncio.gather(*(play(it, until=mid_trick) for it in harness.people))
    await harness.quiet()
    bench = laptop([ticket(person) for person in harness.people])
    assert bench.table.game.round == arbiter.export().game.round
    return bench


async def test_a_game_goes_out_by_its_panels_and_comes_back_by_a_file(harness, carried, caplog):
    caplog.set_level(logging.DEBUG)
    ann, bob, cy, di = harness.people
    await harness.tap(ann, "More", "We went offline", "We went offline")
    assert "send me its file" in bob.chat.last.text
    file = write_file(play_offline(carried, 9).table)
    assert "Take the offline game" in (await send(harness, bob, file)).text
    assert not di.chat.last.silent and "already have" in (await send(harness, cy, file)).text
    assert all("has arrived" in panels(it)[-1].buttons[-1].text for it in harness.people)
    await harness.tap(ann, "Yes")
    await harness.tap(cy, "Yes")
    assert (await harness.table()).current.paused
    await harness.tap(di, "Yes")
    assert (await harness.table()).game == carried.table.game
    assert "from where you left it offline" in ann.chat.last.text and not bob.chat.saying("Take the offline")
    assert read_link(ticket(cy)).clear.key != carried.table.from_tickets.game.origin.key
    assert all("ticket=" not in it.message.html for it in harness.group.log) and "ticket=" not in caplog.text


async def test_a_game_that_ended_offline_ends_here_with_one_history_entry(harness, carried):
    await send(harness, harness.ann, write_file(play_offline(carried, 2000).table))
    for person in harness.people[:2]:
        await harness.tap(person, "Yes")
    assert (await harness.table()).status is Status.OVER
    assert all(
        "🏆" in chat.last.text and chat.from_bot[-2].photo for chat in (harness.group, harness.di.chat)
    )
    (game,) = await harness.host.store.read(history.games_of, person_of(harness.ann.id), 9)
    assert game.totals == carried.table.game.totals and not game.rated


async def test_a_bad_file_changes_nothing_and_is_told_why(harness, carried):
    file, before = write_file(play_offline(carried, 9).table), await harness.table()
    for person, content, reason in [
        (harness.ann, b"holiday photos", "not a game's file"),
        (harness.ann, file[:-1] + bytes([file[-1] ^ 1]), "damaged or has been altered"),
        (harness.telegram.person("Eve"), file, "Only a player"),
    ]:
        assert reason in (await send(harness, person, content)).text
    asked = harness.telegram.calls["getFile"]
    assert "at most 64 KB" in (await send(harness, harness.bob, bytes(MAX_FILE + 1))).text
    assert harness.telegram.calls["getFile"] == asked
    harness.telegram.fail_next("getFile")
    assert "send it again" in (await send(harness, harness.bob, file)).text
    assert "Show it to nobody" in (await harness.say(harness.cy, ticket(harness.cy))).text
    assert await harness.table() == before


async def test_a_table_whose_people_go_quiet_pauses_and_says_so_once(harness):
    await harness.game(timer=Timer.LIVE)
    await asyncio.sleep(200)
    start, before = harness.telegram.now(), await harness.table()
    assert before.current.paused and "missed their turns" in rings(harness.ann.chat)[-1].message.text
    await asyncio.sleep(3600)
    assert await harness.table() == before and not rings(harness.ann.chat, start)
    await harness.tap(harness.ann, "Go on playing")
    assert "only one of the two games" in harness.ann.chat.last.text
    await harness.tap(harness.ann, "Go on playing")
    assert not (await harness.table()).current.paused


async def test_a_new_ticket_costs_no_message_but_a_new_key_wakes_a_resting_panel(harness):
    ann, bob, cy, _ = harness.people
    await harness.game()
    assert "tichu host" not in (await harness.say(cy, "/help")).text
    await harness.tap(ann, "More")
    assert "tichu host" not in ann.chat.last.text
    await harness.tap(ann, "We went offline")
    assert "tichu host" in ann.chat.last.text
    await harness.tap(ann, "Back", "More")
    harness.bot.mini_app.set_in_view(person_of(bob.id), (await harness.table()).id, True)
    written, first = (len(ann.chat.log), len(bob.chat.log)), ticket(bob)
    await harness.tap(cy, "No call")
    assert (len(ann.chat.log), len(bob.chat.log)) == written
    await harness.say(cy, "/leave")
    await harness.tap(cy, "Leave")
    assert read_link(ticket(bob)).clear.key == read_link(ticket(ann)).clear.key != read_link(first).clear.key


async def on_pages(harness):
    await harness.game(timer=Timer.NONE)
    arbiter = await harness.arbiter()
    for person in arbiter.people.values():
        harness.bot.mini_app.set_in_view(person, arbiter.id, True)
    return arbiter


async def test_a_table_that_is_all_on_pages_renews_one_chats_ticket_each_trick(harness):
    arbiter, tricks = await on_pages(harness), set()
    while len(tricks) < 5:
        written, before = sum(len(it.chat.log) for it in harness.people), arbiter.export().game
        await (move(arbiter) if stage_of(before) is not Stage.CLOSING else asyncio.sleep(4))
        await asyncio.sleep(2)
        game = arbiter.export().game
        if trick_of(game):
            tricks.add(trick_of(game))
            assert sum(len(it.chat.log) for it in harness.people) - written == (
                trick_of(game) != trick_of(before)
            )
            assert trick_of(laptop([ticket(it) for it in harness.people]).table.game) == trick_of(game)


async def test_a_page_that_is_closed_leaves_a_current_ticket_though_its_panel_reads_the_same(harness):
    arbiter = await on_pages(harness)
    await arbiter.submit(person_of(harness.bob.id), AutoPass(True))
    harness.bot.mini_app.set_in_view(person_of(harness.ann.id), arbiter.id, False)
    await asyncio.sleep(2)
    assert read_link(ticket(harness.ann)).clear.seq == arbiter.seq
