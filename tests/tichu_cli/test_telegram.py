"""`tichu telegram` as a real process, against the stand-in."""

import asyncio
import io
import os
import re
import socket
import sys
from urllib.parse import quote

import pytest

from tests.lan_node.page.phone import Phone, chromium
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram, launch_data
from tests.tichu_cli.bot_process import all_sent, bot_process, logged, stored_logs, typed
from tests.tichu_cli.crowd import Crowd
from tichu_core.records.replay import replay
from tichu_core.table.commands import Choose
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, write_code

pytestmark = pytest.mark.real_time

FAST = ("--pace", "0")
LAN = ("--lan", "--bind", "127.0.0.1", "--port", "0", "--no-zeroconf")


@pytest.fixture
async def telegram():
    async with FakeTelegram() as telegram:
        yield telegram


@pytest.mark.parametrize(
    ("token", "flags", "status", "lines", "words"),
    [
        ("", (), 1, 3, "/newbot"),
        ("1:wrong-secret", (), 1, 1, "does not know this token"),
        (None, ("--groups", "my club"), 2, 1, "--groups"),
        ("1:wrong-secret", ("--groups", "-1001,-1002"), 1, 1, "does not know this token"),
        (None, ("--public-url", "http://example.org"), 2, 1, "only HTTPS"),
    ],
)
async def test_a_bad_start_says_what_to_change(telegram, tmp_path, token, flags, status, lines, words):
    async with bot_process(telegram, tmp_path, *flags, token=token) as bot:
        assert await bot.wait() == status
    assert len(bot.log) == lines
    assert words in "".join(bot.log)
    assert "secret" not in "".join(bot.log)


async def test_the_doctor_tries_a_chat_and_cleans_up(telegram, tmp_path):
    (ann := telegram.person("Ann")).say("/start")
    flags = ("--chat", str(ann.id), "--api-url", telegram.url, "--data", str(tmp_path), "--lang", "en")
    doctor = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tichu_cli", "doctor", *flags),
        env=os.environ | {"TICHU_TELEGRAM_TOKEN": telegram.token},
        stdout=asyncio.subprocess.PIPE,
    )
    assert "✓ Deleting a file worked." in (await doctor.communicate())[0].decode()
    assert len(ann.chat.log) == 8 and not ann.chat.from_bot


async def test_a_game_outlasts_a_clean_stop_a_kill_and_a_change_from_webhook_to_polling(telegram, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    webhook = ("--webhook", f"http://127.0.0.1:{port}/tichu", "--webhook-port", port)
    crowd = Crowd(telegram, alone=2, groups=0)
    async with crowd.playing():
        async with bot_process(telegram, tmp_path, *FAST, *webhook) as bot:
            await crowd.everyone_moves()
            bot.terminate()
            assert await bot.wait() == 0
        assert not telegram.calls["getUpdates"]
        assert all(" INFO " in line or "too busy for the search" in line for line in bot.log), bot.log
        assert telegram.token not in "".join(bot.log)
        for flags in ("--drop-webhook",), ():
            async with bot_process(telegram, tmp_path, *FAST, *flags):
                await crowd.everyone_moves()
    assert (await crowd.audit(tmp_path))["acknowledged"] >= 12


async def test_the_page_and_the_webhook_share_one_listener(telegram, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    root, ann = f"http://127.0.0.1:{port}", telegram.person("Ann")
    flags = ("--webhook", f"{root}/hook", "--webhook-port", port, "--public-url", "https://tichu.example/")
    async with bot_process(telegram, tmp_path, *FAST, *LAN, *flags), chromium() as browser:
        ann.say("/play")
        panel = await ann.chat.until(lambda: tapping.turn(ann))
        url = panel.buttons[0].web_app.replace("https://tichu.example", root)
        data = quote(launch_data(telegram.token, ann.id, "Ann"), safe="")
        phone = await Phone.open(
            browser, f"{url}#tgWebAppData={data}&tgWebAppVersion=8.0&tgWebAppPlatform=android"
        )
        view = await phone.play_until(lambda view: view.game and len(view.game.history) > 6)
        assert view.seat == 0 and ann.chat.last.button("No call"), "the panel rests"
        await browser.close()
        await ann.chat.until(lambda: not ann.chat.last.button("No call"), 30)
    assert not telegram.calls["getUpdates"] and not telegram.mistakes


async def test_a_standby_takes_over_and_a_database_restart_loses_nothing(telegram, postgres):
    database, crowd = postgres.new_database(), Crowd(telegram, alone=2, groups=0)
    async with crowd.playing(), bot_process(telegram, database, *FAST) as active:
        await logged(active, "Connected")
        async with bot_process(telegram, database, *FAST) as standby:
            await logged(standby, "standing by")
            await crowd.everyone_moves()
            assert len(standby.log) == 1
            active.kill()
            await logged(standby, "Connected")
            await crowd.everyone_moves()
            await asyncio.to_thread(postgres.stop)
            await logged(standby, "was refused")
            await asyncio.to_thread(postgres.start)
            await crowd.everyone_moves()
            assert standby.returncode is None
    assert (await crowd.audit(database))["acknowledged"] >= 12


async def test_a_game_loses_telegram_in_mid_trick_goes_on_from_browsers_and_ends_in_telegram(
    telegram, tmp_path, unused_tcp_port
):
    ann, bob = people = telegram.person("Ann"), telegram.person("Bob")
    group = telegram.group("Club", *people)
    flags = *FAST, *LAN, "--metrics", f"127.0.0.1:{unused_tcp_port}"
    async with bot_process(telegram, tmp_path, *flags, console=True) as bot, chromium() as browser:

        def following():
            return any(
                panel.button("Pass") and panel.button("Pass").style
                for panel in map(tapping.turn, people)
                if panel
            )

        await logged(bot, "Connected")
        await tapping.gather(people, group, 1)
        ann.say("/lan")
        sent = await ann.chat.until(
            lambda: next((it for it in ann.chat.from_bot if "seat=" in it.html), None)
        )
        await asyncio.gather(*(tapping.play(it, 0.1, until=following, patience=1) for it in people))

        telegram.go_down()
        await logged(bot, "unreachable")
        code = await typed(bot, "", r"^(\w{6})  Ann, Bob")
        links = (
            re.search(r"http://\S+seat=\w+", sent.text)[0],
            await typed(bot, f"{code.lower()} 2", r"Bob  (\S+)"),
        )
        phones = [await Phone.open(browser, link) for link in links]
        cut = [await phone.until() for phone in phones]
        assert [view.seat for view in cut] == [0, 1]
        assert cut[0].game.top is not None
        await asyncio.gather(
            *(it.play_until(lambda view: view.decision > cut[0].decision + 8) for it in phones)
        )
        await browser.close()

        before = [len(chat.log) for chat in (ann.chat, bob.chat, group)]
        telegram.come_back()
        await asyncio.gather(ann.chat.changed(), bob.chat.changed(), group.changed())
        await all_sent(unused_tcp_port)
        for chat, count in zip((ann.chat, bob.chat, group), before, strict=True):
            assert (
                sum(entry.action != "delete" for entry in chat.log[count:]) <= 2
            )  # one redraw, and maybe a ring
        await asyncio.gather(*(tapping.play(it, 0.1) for it in people))
        ann.say("/record")
        record = await ann.chat.until(lambda: ann.chat.last.document)
    rounds = list(replay(io.StringIO(record[1].decode())))
    assert rounds
    assert all(each.round.tally.score == each.recorded for each in rounds)
    ((_, log),) = await stored_logs(tmp_path)
    fronts = "".join(line.entry.front[0] for line in log if isinstance(line.entry.command, Choose))
    assert re.fullmatch("t+l+t+", fronts)
    assert not telegram.mistakes


async def test_a_bot_with_no_internet_opens_a_table_that_a_chat_later_watches(telegram, tmp_path):
    telegram.go_down()
    fan, sheet = telegram.person("Fan"), write_code(Resume(Options(500), (135, 65), ("M", "", "", "")))
    async with bot_process(telegram, tmp_path, *FAST, *LAN, console=True) as bot, chromium() as browser:
        await typed(bot, f"new {sheet[:-1]}", r"(letters and digits .* but this has 23)")
        url, _, code = (await typed(bot, f" New {sheet.lower()}", r"go to (\S+)")).partition("#code=")
        phone = await Phone.open(browser, f"{url}#code={code}")
        await phone.sit("Mina")
        await phone.tap("begin")
        assert (await phone.play_until(lambda view: view.game and view.game.top)).game.totals == (135, 65)

        telegram.come_back()
        fan.say(f"/watch {code}")
        board = await fan.chat.until(lambda: fan.chat.saying("Mina"))
    assert "135 : 65" in board.text
    assert not telegram.mistakes
