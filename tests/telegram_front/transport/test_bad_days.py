"""Answers that are not Telegram's, proxies, and a store that belongs to another bot."""

import asyncio
import contextlib

import pytest

from telegram_front.transport import Content, Place, Transport, Urgency
from telegram_front.transport.proxy import proxy_for
from tests.telegram_front.fake_telegram.api import METHODS
from tests.telegram_front.transport.harness import MemoryKeyValue, RecordingFront, running
from tests.telegram_front.transport.test_inbox import free_webhook
from tichu_core.rules.refusal import Refusal

ANSWERS = [
    (200, '{"status":"login required"}'),
    (200, '{"ok":true,"result":null}'),
    (200, '{"ok":true,"result":{}}'),
    (200, '{"ok":true,"result":true}'),
    (200, '{"ok":true,"result":[{"message":{}}, 5, {"update_id":"x"}]}'),
    (200, "{" + "[" * 5000),
    (404, '{"error":"no route"}'),
    (404, '{"ok":false,"error_code":404,"description":"Not Found"}'),
    (401, '{"message":"proxy login"}'),
    (403, '{"message":"blocked by policy"}'),
]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
async def test_a_running_bot_outlives_a_strange_answer(telegram, bot, ann, answer, caplog):
    telegram.failing = dict.fromkeys(METHODS, answer)
    bot.outbox.redraw(Place(ann.id), "panel", lambda: Content("panel"), Urgency.TURN)
    await asyncio.sleep(60)
    telegram.failing = {}
    ann.say("still there?")
    await asyncio.sleep(20)
    assert bot.front.handled == ["still there?"] and ann.chat.last.text == "panel"
    assert bot.front.told[-1] == ("reachable", True) and not bot.front.failing_chats
    assert not [record for record in caplog.records if record.exc_info]


async def test_a_webhook_that_telegram_cannot_reach_counts_as_an_outage(telegram, ann):
    webhook = free_webhook()
    async with running(telegram, webhook=webhook) as bot:
        telegram.updates.secret = "changed by a proxy"
        ann.say("hello")
        await asyncio.sleep(25)
        assert bot.front.told[-1] == ("reachable", False)
        telegram.updates.secret = webhook.secret
        await asyncio.sleep(25)
        assert bot.front.told[-1] == ("reachable", True) and bot.front.handled == ["hello"]


@pytest.mark.parametrize(
    ("variable", "value", "expected"),
    [
        ("HTTPS_PROXY", "proxy.example:3128", "http://proxy.example:3128"),
        ("ALL_PROXY", "http://u:p@proxy.example:3128/", "http://u:p@proxy.example:3128"),
        ("all_proxy", "socks5h://proxy.example", "socks5://proxy.example:1080"),
        ("https_proxy", " SOCKS4A://[::1]:9050 ", "socks4://[::1]:9050"),
        ("HTTP_PROXY", "proxy.example:3128", None),
    ],
)
def test_a_proxy_is_read_as_people_write_it(monkeypatch, variable, value, expected):
    monkeypatch.setenv(variable, value)
    assert proxy_for("https://api.telegram.org") == expected
    monkeypatch.setenv("NO_PROXY", "telegram.org")
    assert proxy_for("https://api.telegram.org") is None


@pytest.mark.parametrize("value", ["ftp://user:secret@x", "x:secret", "http://"])
async def test_a_bad_proxy_is_named_but_not_quoted(monkeypatch, telegram, value):
    monkeypatch.setenv("ALL_PROXY", value)
    with pytest.raises(Refusal, match="bad_proxy") as stop:
        Transport(telegram.token, MemoryKeyValue(), telegram.url)
    assert "secret" not in repr(stop.value)


async def test_the_bot_works_through_socks(monkeypatch, telegram, ann):
    asked, relays = [], []

    async def copy(reader, writer):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        asked.append(port := int.from_bytes((await reader.readexactly(10))[-2:]))
        upstream = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(copy(reader, upstream[1]), copy(upstream[0], writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5h://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        async with running(telegram) as bot:
            ann.say("hello")
            await asyncio.sleep(1)
        await asyncio.gather(*relays)
    assert bot.front.handled == ["hello"] and telegram.url.endswith(f":{asked[0]}")


async def test_a_store_serves_one_bot_until_it_is_moved(telegram, ann):
    key_value = MemoryKeyValue()
    async with running(telegram, key_value) as bot:
        bot.outbox.redraw(Place(ann.id), "panel", lambda: Content("panel"), Urgency.TURN)
        await bot.outbox.drain(9)
    before = dict(key_value.values)
    telegram.wire.bot |= {"id": 7, "username": "other_bot"}
    telegram.calls.clear()
    with pytest.raises(Refusal, match="other_bot"):
        await Transport(telegram.token, key_value, telegram.url).run(RecordingFront())
    assert key_value.values == before and set(telegram.calls) == {"getMe"}
    for options in {"move_store": True}, {}:
        async with running(telegram, key_value, **options) as bot:
            assert "connected" in bot.front.told
    assert list(key_value.values.values()) == [[7, "other_bot"]]
