"""The real bot behind real Caddy, and a phone with its Mini App in a frame that stands in for Telegram."""

import contextlib
import json
import os
from pathlib import Path
from urllib.parse import quote, urlencode

from tests.lan_node.page.caddy import caddy, free_ports
from tests.lan_node.page.phone import Phone
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram, launch_data
from tests.telegram_front.home.harness import AppHarness

LIGHT = {"bg_color": "#ffffff", "text_color": "#000000"}
DARK = {"bg_color": "#17212b", "text_color": "#f5f5f5"}


class Framed(Phone):
    """`page` is the Mini App's frame, and `chat` the page around it."""

    @classmethod
    async def launch(cls, chrome, url, **more):
        phone = await cls.open(chrome, url, ignore_https_errors=True, **more)
        phone.chat = phone.page
        phone.page = await (await phone.chat.wait_for_selector("iframe")).content_frame()
        return phone

    async def tell(self, event, **data):
        await self.chat.evaluate("([event, data]) => tell(event, data)", [event, data])

    async def posted(self, event, **data):
        found = "([event, data]) => heard.some((it) => JSON.stringify(it) === JSON.stringify([event, data]))"
        await self.chat.wait_for_function(found, arg=[event, data])

    async def photograph(self, name):
        if directory := os.environ.get("PICTURES"):
            await self.chat.screenshot(path=Path(directory, f"{name}.png"))


def launched(url, token, person, theme=LIGHT):
    """The address with which Telegram opens a Mini App's `url`."""
    given = {
        "tgWebAppData": launch_data(token, person.id, person.name, person.language or "en"),
        "tgWebAppThemeParams": json.dumps(theme),
        "tgWebAppPlatform": "android",
    }
    return f"{url}#{urlencode(given)}"


def in_frame(port, url):
    return f"https://127.0.0.1:{port}/telegram_frame.html#{quote(url)}"


@contextlib.asynccontextmanager
async def behind_caddy(directory, **options):
    """Yields the harness, whose `frame` is the port of the page that stands in for Telegram Web."""
    ports = dict(zip(("bot", "frame", "upstream"), free_ports(3), strict=True))
    url = f"https://127.0.0.1:{ports['bot']}/play"
    async with (
        FakeTelegram(limits=UNLIMITED) as telegram,
        AppHarness.serving(telegram, None, port=ports["upstream"], url=url, **options) as app,
        caddy(directory, **ports),
    ):
        app.frame = ports["frame"]
        yield app
    assert not telegram.mistakes
