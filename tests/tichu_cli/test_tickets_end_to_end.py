"""From the real bot to a laptop and back, in the same trick: processes, namespaces and browsers."""

import asyncio
import contextlib
import io
import re
import sqlite3
from pathlib import Path

import pytest

from tests.lan_node.namespaces import Hotspot
from tests.lan_node.page.phone import Phone, chromium
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.tichu_cli.bot_process import bot_process
from tests.tichu_cli.resolver import resolved
from tichu_core.records.replay import replay
from tichu_core.rules.view import view
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, write_code
from tichu_core.tickets.collection import Collection
from tichu_core.tickets.ticket import read_link

pytestmark = [pytest.mark.real_time, pytest.mark.timeout(600)]

# Two rounds, from a score that no two rounds can make a tie of.
TWO_ROUNDS = write_code(Resume(Options(rounds=2), (5, 0), ("A", "B", "C", "D")))


def last_ticket(person):
    links = (
        re.search(r'href="(http://tichu\.local[^"]+)"', it.html) for it in reversed(person.chat.from_bot)
    )
    return next((it[1] for it in links if it), "")


def in_their_tickets(people):
    """The public view of the game that the last panels hold, if they hold one."""
    tickets = Collection()
    for link in filter(None, map(last_ticket, people)):
        tickets.add(read_link(link))
    return (
        view(tickets.open(dict(enumerate("abcd")), bytes(8), "CODE").game, None) if tickets.complete else None
    )


async def test_four_friends_lose_the_signal_play_on_and_end_in_telegram(tmp_path):
    async with FakeTelegram() as telegram, bot_process(telegram, tmp_path / "bot", "--pace", "0") as bot:
        people = ann, bob, _, _ = [telegram.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
        group = telegram.group("Train", *people)
        ann.say(f"/resume {TWO_ROUNDS}", group)
        for person in people:
            await tapping.join(person, group)
        ann.say("/begin", group)

        def mid_trick():
            game = in_their_tickets(people)
            return game and game.top and len(game.history) >= 3

        await asyncio.gather(*(tapping.play(it, 0, until=mid_trick, patience=1) for it in people))
        telegram.go_down()
        links, left = [last_ticket(it) for it in people], in_their_tickets(people)

        file, offline = await play_offline(links, left, tmp_path)

        telegram.come_back()
        bob.send_file("game.tichu", file)
        for person in (ann, bob):
            await person.tap(await person.chat.until(lambda it=person: it.chat.showing("Yes")), "Yes")
        await asyncio.gather(*(tapping.play(it, 0) for it in people))
        ann.say("/record")
        sent = await ann.chat.until(lambda: next((it for it in ann.chat.from_bot if it.document), None))
    first, second = replay(io.StringIO(sent.document[1].decode()))
    assert [it.round.tally.score for it in (first, second)] == [first.recorded, second.recorded]
    assert first.round.tally == offline.sheet[0]
    assert len(second.round.history) > len(offline.history) > 0
    assert plays(second.round.history)[: len(plays(offline.history))] == plays(offline.history)
    with contextlib.closing(sqlite3.connect(tmp_path / "bot" / "tichu.db")) as store:
        assert store.execute("SELECT COUNT(*) FROM games").fetchall() == [(1,)]
    assert not any(link[-40:] in "".join(bot.log) for link in links)


def plays(history):
    return [(it.seat, it.choice.cards) for it in history if hasattr(it.choice, "cards")]


async def play_offline(links, left, data):
    """The rest of the round and half of the next. Returns the file for the bot, and its game."""
    with Hotspot() as hotspot:
        laptop, handsets, *others = (hotspot.machine() for _ in range(4))
        host = laptop.tichu("host", "--carry", "--headless", "--json", "--pace", 0, data=data / "host")
        listening = await asyncio.to_thread(host.wait_for, "listening")
        # Chromium here has no resolver for .local, so it is given the answer.
        address = await asyncio.to_thread(resolved, handsets)
        assert address == laptop.address
        async with chromium(
            f"--host-resolver-rules=MAP tichu.local {address}", namespace=handsets.name
        ) as browser:
            nodes = [
                machine.tichu("join", link, "--auto", "--json", data=data / machine.name)
                for machine, link in zip(others, links[2:], strict=True)
            ]
            tapped = await Phone.open(browser, links[0])
            await tapped.sees("still missing from: Bob.")
            pasted = await Phone.open(browser, listening["url"], language="ko")
            await pasted.control("ticket").fill(links[1])
            await pasted.tap("ticket.hand_in")
            phones = tapped, pasted
            for seat, phone in enumerate(phones):
                first = await phone.until()
                assert (first.seat, first.game.history[: len(left.history)]) == (seat, left.history)

            await asyncio.gather(*(it.play_until(lambda view: view.game.sheet) for it in phones))
            await tapped.until(lambda _: sum(getattr(it, "backup", False) for it in tapped.frames))
            await asyncio.to_thread(host.kill)
            halfway = lambda view: view.game.history and not view.game.result and sum(view.game.counts) <= 42  # noqa: E731
            await asyncio.gather(*(it.play_until(halfway, 90) for it in phones))
            assert sum("now hosts the game" in line for it in nodes for line in it.said) == 1

            await tapped.tap("menu.title", "hand_back", "sure.yes")
            stopped = await tapped.until(lambda view: view.handed_back)
            async with tapped.page.expect_download() as download:
                await tapped.tap("game_file")
            return await asyncio.to_thread(Path(await (await download.value).path()).read_bytes), stopped.game
