"""The stand-in's HTTP server, with the delays and faults of a real network."""

import asyncio
import inspect
import itertools
import math
from collections import Counter
from typing import NamedTuple
from urllib.parse import parse_qsl

from aiohttp import web

from . import methods
from .api import METHODS, Refused, arguments, bad
from .chats import Chat
from .limits import PUBLISHED, Window
from .people import Person
from .updates import Updates
from .wire import Wire

# What a correct bot can be told through no fault of its own.
_BLAMELESS = (
    "not modified",
    "not found",
    "too old",
    "upgraded",
    "can't be deleted",
    "ADMIN_REQUIRED",
    "rights",
    "no write access",
    "_FORBIDDEN",
    "TOPIC_CLOSED",
    "can't be edited",
)


class Refusal(NamedTuple):
    time: float
    method: str
    chat_id: int | None
    status: int
    description: str


class FakeTelegram:
    """`latency` is a round trip, in seconds. Without `history`, no logs are kept, as a soak needs."""

    token = "4242:stand-in_token-for-the-tests"
    username = "tichu_test_bot"

    def __init__(self, *, latency=0.0, limits=PUBLISHED, history=True, port=0):
        self.latency, self.limits, self.history, self.port = latency, limits, history, port
        self.people, self.chats = {}, {}
        self.menus, self.descriptions = {}, {}
        self.calls = Counter()
        self.refusals = []
        self.outage = None
        self.failing = {}
        """By method, how its every call fails: as in `go_down`, or with a (status, body) of a proxy's."""
        self.failing_chats = set()
        """Every call for one of these chats gets a bad gateway."""
        self.files = {}
        self.menu_button = {"type": "default"}
        self.second = Window(1)
        self._faults = []
        self._ids = itertools.count(1001)

    async def __aenter__(self):
        self.now = asyncio.get_running_loop().time
        self.wire, self.updates = Wire(self), Updates(self)
        self._back = asyncio.Event()
        server = web.Server(self._serve, handler_cancellation=True, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.updates.close()
        await self._runner.cleanup()

    def person(self, name, language="en"):
        person = Person(self, next(self._ids), name, language)
        self.people[person.id], self.chats[person.id] = person, person.chat
        return person

    def group(self, title, *members, type="supergroup", forum=False):
        """A group with the bot in it. The first member is its owner."""
        chat = Chat(self, -next(self._ids) - (0 if type == "group" else 10**12), type, title, forum)
        chat.members, chat.admins = set(members), set(members[:1])
        self.chats[chat.id] = chat
        return chat

    def channel(self, title, *members):
        return self.group(title, *members, type="channel")

    def go_down(self, how="drop"):
        """Until `come_back`: `drop` cuts each connection, `hang` never answers, `502` is a bad gateway."""
        self.outage = how
        self._back.clear()
        self.updates.wake()

    def come_back(self):
        self.outage = None
        self._back.set()
        self.updates.wake()

    def fail_next(self, method, how="502", *, after_effect=False):
        """Fails one call as in an outage; with `after_effect`, Telegram has acted on it all the same."""
        self._faults.append((method, after_effect, how))

    @property
    def too_fast(self):
        """Every 429, and every request that was held."""
        return [refusal for refusal in self.refusals if refusal.status == 429]

    @property
    def mistakes(self):
        """Every refusal that shows a bug in the bot: broken HTML, a size limit, an unknown field."""
        return [
            refusal
            for refusal in self.refusals
            if refusal.status in (400, 404) and not any(words in refusal.description for words in _BLAMELESS)
        ]

    async def _serve(self, request):
        if request.path.startswith(f"/file/bot{self.token}/"):
            return web.Response(body=self.files[request.path.rpartition("/")[2]])
        token, _, method = request.path.removeprefix("/bot").partition("/")
        form = await _form(request)
        await self._travel()
        if how := self._fault(method, after_effect=False):
            return await self._fail(request, how)
        if isinstance(form, dict) and form.get("chat_id") in {str(it.id) for it in self.failing_chats}:
            return await self._fail(request, "502")
        try:
            status, body = 200, {"ok": True, "result": await self._call(token, method, form)}
        except Refused as refused:
            status = refused.status
            body = {"ok": False, "error_code": status, "description": refused.description}
            body |= {"parameters": refused.parameters} if refused.parameters else {}
            chat_id = int(form["chat_id"]) if str(form.get("chat_id")).lstrip("-").isdigit() else None
            self.refusals.append(Refusal(self.now(), method, chat_id, status, refused.description))
        if how := self._fault(method, after_effect=True):
            return await self._fail(request, how)
        await self._travel()
        return web.json_response(body, status=status)

    async def _call(self, token, method, form):
        if token != self.token:
            raise Refused(401, "Unauthorized")
        if method not in METHODS:
            raise Refused(404, "Not Found")
        if not isinstance(form, dict):
            raise bad("can't parse the request")
        self.calls[method] += 1
        values, held = arguments(method, form), 0
        while True:
            try:
                result = getattr(methods, method)(self, **values)
                return await result if inspect.isawaitable(result) else result
            except Refused as refused:
                held += (wait := refused.parameters.get("retry_after", math.inf))
                if held > self.limits.longest_hold:
                    raise
                self.refusals.append(Refusal(self.now(), method, values.get("chat_id"), 429, "held"))
                await asyncio.sleep(wait)

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    def _fault(self, method, after_effect):
        for fault in self._faults:
            if fault[:2] == (method, after_effect):
                self._faults.remove(fault)
                return fault[2]
        return self.outage or self.failing.get(method)

    async def _fail(self, request, how):
        if isinstance(how, tuple):
            return web.Response(status=how[0], text=how[1], content_type="application/json")
        if how == "hang":
            await self._back.wait()
        if how != "502" and request.transport:
            request.transport.abort()
        return web.Response(status=502, text="<html>Bad Gateway</html>")


async def _form(request):
    """The request's fields. A file is (name, content)."""
    if request.content_type == "application/json":
        return await request.json()
    if request.content_type != "multipart/form-data":
        return dict(request.query) | dict(parse_qsl(await request.text(), keep_blank_values=True))
    return {
        part.name: (part.filename, bytes(await part.read())) if part.filename else await part.text()
        async for part in await request.multipart()
    }
