"""A club whose bot has a public address, and people at its home who speak frame by frame."""

import asyncio
import contextlib
import secrets

from lan_node.public import serve_public
from telegram_front.notify.settings import Settings
from tests.lan_node.harness import Clients
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import launch_data

URL = "https://bot.test/play"


def parts(page):
    for section in page["sections"]:
        yield section
        yield from section.get("columns", ())


def offers(page):
    """Every one on a page, wherever it stands."""
    found = list(page.get("tabs", ()))
    for section in parts(page):
        found += [row["offer"] for row in section.get("rows", ()) if "offer" in row]
        found += [offer for group in section.get("offers", ()) for offer in group]
        found += [section["form"]["offer"]] if "form" in section else []
    return found


class Visitor:
    def __init__(self, client):
        self.client = client

    @property
    def page(self):
        return next(it["page"] for it in reversed(self.client.frames) if it["type"] == "home" and it["page"])

    @property
    def sent_to(self):
        """The table to which it was last told to go."""
        return next(
            it["table"] for it in reversed(self.client.frames) if it["type"] == "home" and it["table"]
        )

    @property
    def names(self):
        return [it["name"] for it in offers(self.page)]

    def section(self, name):
        return next((it for it in self.page["sections"] if it["name"] == name), None)

    def offer(self, wanted):
        """By its name, or a part of its label."""
        found = [it for it in offers(self.page) if it["name"] == wanted]
        found += [it for it in offers(self.page) if wanted in it["label"]]
        assert found, f"no {wanted!r} among {self.names}"
        return found[0]

    async def ask(self, type, id=None, **fields):
        await self.client.send(type, id=(id := id or secrets.token_hex(4)), **fields)
        return await self.client.frame("answer", "refused", id=id)

    async def tap(self, *wanted, typed=()):
        """Takes each offer in turn, and gives the last answer."""
        for each in wanted:
            await asyncio.sleep(0.5)
            offer = self.offer(each)
            if "action" in offer:
                answer = await self.ask("act", action=offer["action"], typed=list(typed))
            elif "replay" in offer:
                answer = await self.ask("ask", about="replay", text=offer["replay"])
            else:
                answer = await self.ask("browse", page=offer["page"])
            assert answer["type"] == "answer" or each == wanted[-1], answer
        return answer


class AppHarness(ClubHarness):
    @classmethod
    @contextlib.asynccontextmanager
    async def serving(cls, telegram, place, **options):
        harness = cls(telegram, place)
        harness.group.bot_is_admin = True
        await harness.start(place, **options)
        try:
            yield harness
        finally:
            await harness.stop()

    async def start(self, place=None, settings=None, *, port=0, url=URL, **options):
        await super().start(place, settings or Settings(public_url=url), **options)
        public = serve_public(self.host, "127.0.0.1", port, url, self.bot.mini_app)
        self.clients = Clients((await self._running.enter_async_context(public)).port)
        self._running.push_async_callback(self.clients.close)

    async def connect(self, person=None, **fields):
        client = await self.clients.connect()
        signed = {"init_data": launch_data(self.telegram.token, person.id, person.name)} if person else {}
        await client.send("hello", **{"version": 1, "language": "en", **signed, **fields})
        await client.frame("update", "home", "bye")
        return client

    async def visit(self, person=None, page=""):
        return Visitor(await self.connect(person, page=page))

    async def tournament(self, count, *settings, name="Spring cup", start=True):
        people = await self.members(count)
        await self.defaults(target=1)
        await self.command(self.ann, f"/tournament {name}")
        await self.all_press(people, "Sign up")
        if settings:
            await self.press(self.ann, "Set it up", *settings, "Done")
        if start:
            await self.press(self.ann, "Start")
        return people
