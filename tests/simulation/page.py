"""A person at the page, as far as its frames go: the Mini App at the bot, or a laptop's by a ticket."""

import asyncio
import contextlib

import aiohttp
import msgpack

from tests.telegram_front.fake_telegram import launch_data

_RETRY = 1.5  # seconds


class Page:
    def __init__(self, person, machine):
        self.person, self.world, self.machine, self.chance = person, person.world, machine, person.chance
        self.table = ""
        self.update = None  # the last
        self.connected = False  # to a table
        self.gathering = None  # the last, while it waits at the laptop for the others' tickets
        self.closed = False
        self._socket = None
        self._news = asyncio.Event()
        self._tasks = [self.world.start(self._connect()), self.world.start(self._play())]
        self.world.pages.append(self)

    @property
    def view(self):
        return self.update and self.update["view"]

    @property
    def reachable(self):
        return self.person.phone

    def offers(self):
        """All that the screen offers now and that is a request, with those for seats and votes."""
        screen = self.update["screen"] if self.connected else {}
        parts = (*screen.get("seats", ()), *screen.get("votes", ()))
        offers = (*screen.get("actions", ()), *(it for part in parts for it in part.get("offers", ())))
        return [it for it in offers if it.get("request")]

    def offer(self, name):
        return next((it for it in self.offers() if it["name"] == name), None)

    async def take(self, offer):
        self.world.note(f"{self.person} chooses [{offer['label']}] on the {self.machine.name}'s page")
        self.world.ledger.answered(self.person.name, offer["label"])
        await self._request(offer["request"])

    async def send(self, type, **fields):
        if self._socket and self.reachable:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_bytes(msgpack.packb({"type": type, **fields}))

    def drop(self):
        """Its connection breaks, and it hears nothing that was on its way."""
        socket, self._socket, self.connected = self._socket, None, False
        if socket:
            socket._response.close()  # with no closing handshake

    def close(self):
        if not self.closed:
            self.closed = True
            self.drop()
            self.world.pages.remove(self)
            for task in self._tasks:
                task.cancel()

    def first_frame(self):
        raise NotImplementedError

    async def hear(self, frame):
        """Any frame but a ping."""
        if frame["type"] == "update":
            self.update, self.table, self.connected = frame, frame["view"]["id"], True
            self._news.set()
        elif frame["type"] == "bye" and frame["final"]:
            self.world.note(f"    the {self.machine.name}'s page tells {self.person} “{frame['text']}”")
            self.close()

    async def _connect(self):
        while True:
            if self.reachable and self.machine.running:
                with contextlib.suppress(aiohttp.ClientError, ConnectionError):
                    await self._converse()
            await asyncio.sleep(_RETRY)

    async def _converse(self):
        socket = await self.world.client.ws_connect(f"ws://127.0.0.1:{self.machine.port}/ws", max_msg_size=0)
        self._socket = socket
        try:
            await self.send(**self.first_frame(), version=1, language="en")
            async for message in socket:
                if not (self._socket and self.reachable and message.type is aiohttp.WSMsgType.BINARY):
                    break
                frame = msgpack.unpackb(message.data)
                if frame["type"] == "ping":
                    await self.send("pong")
                    continue
                if frame["type"] == "backup" and frame["offer"]:
                    await self.send("kept", offer=frame["offer"])
                self.world.tell("sent", self, frame)
                await self.hear(frame)
        finally:
            self.drop()

    async def _request(self, request):
        await self.send("request", id=self.chance.randbytes(6).hex(), request=request)

    async def _play(self):
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(5):
                    await self._news.wait()
            self._news.clear()
            if self._wanted():
                await asyncio.sleep(self.chance.choice((0.5, 0.7, 1, 2)))
                self._news.clear()
                if (wanted := self._wanted()) == "move":
                    await self._request(
                        {"command": "choose", "decision": self.view["decision"], "choice": self._move()}
                    )
                elif wanted:
                    await self.take(self.chance.choice(wanted))

    def _wanted(self):
        """`move`, or the offers among which they choose, or nothing."""
        if self.person.busy or not (self.connected and self.reachable):
            return None
        calm = self.world.calm.is_set()
        for vote in self.update["screen"]["votes"]:
            if len(offers := vote.get("offers", ())) == 2:
                return self.answers(vote, *offers)
        unpause = self.offer("unpause") if calm or not self.view["offline"] else None
        if offer := self.offer("return") or unpause:
            return [offer]
        return "move" if self.update["screen"]["prompt"].get("asked") and self.view["game"] else None

    def answers(self, vote, yes, no):
        return [yes] if self.world.calm.is_set() or vote["kind"] == "hand_back" else [yes, yes, yes, no]

    def _move(self):
        game = self.view["game"]
        if game["stage"] == "exchange":
            return self.update["wording"]["gift"]
        choices = [it for it in game["choices"] if it["choice"] != "tichu" and not it.get("call")]
        passing = game["seat"] % 2 == self.world.weak_team
        usual = max(choices, key=lambda it: (passing and it["choice"] == "pass", it.get("size", 0)))
        return usual if self.chance.random() < 0.9 else self.chance.choice(choices)


class InTelegram(Page):
    """A page at the bot's public address, for which Telegram signs."""

    def __init__(self, person):
        super().__init__(person, person.world.bot)

    @property
    def reachable(self):
        return self.person.online

    def first_frame(self):
        user = self.person.user
        data = launch_data(self.world.telegram.token, user.id, user.name)
        return {"type": "hello", "init_data": data}


class MiniApp(InTelegram):
    def __init__(self, person, table):
        super().__init__(person)
        person.mini_app, self.table = self, table
        self.world.note(f"{person} opens the Mini App")

    def first_frame(self):
        return {**super().first_frame(), "table": self.table}

    async def hear(self, frame):
        await super().hear(frame)
        if frame["type"] == "update" and frame["view"]["status"] != "playing":
            self.close()

    def close(self):
        super().close()
        if self.person.mini_app is self:
            self.person.mini_app = None


class Spectator(Page):
    def __init__(self, person, machine, code):
        super().__init__(person, machine)
        self.code = code

    def first_frame(self):
        return {"type": "hello", "code": self.code}


class LaptopPage(Page):
    """Opened by a ticket or a code, in place of the laptop's page that this person had open."""

    def __init__(self, person, token, *, ticket="", code="", table=""):
        if person.at_laptop:
            person.at_laptop.close()
        super().__init__(person, person.world.laptop)
        person.at_laptop = self
        self.token, self.ticket, self.code, self.table = token, ticket, code, table
        self.answer = None  # the last

    def first_frame(self):
        if self.ticket and not self.table:
            return {"type": "ticket", "ticket": self.ticket, "token": self.token}
        return {
            "type": "hello",
            "table": self.table,
            "token": self.token,
            "code": self.code,
            "name": self.person.name,
        }

    async def hear(self, frame):
        await super().hear(frame)
        if frame["type"] == "gathering":
            self.gathering = frame
        elif frame["type"] == "answer":
            self.answer = frame
        elif frame["type"] == "carried":
            self.table, self.gathering = frame["table"], None
        elif frame["type"] == "update" and frame["view"]["seat"] is not None:
            self.code = ""
            self.person.devices[:] = [*(it for it in self.person.devices if it != self.token), self.token]
        elif frame["type"] == "bye" and frame["code"] == "lan.refusal.elsewhere" and self.ticket:
            self.table, self.update = (
                "",
                None,
            )  # the laptop has another table now, so the ticket is tried again

    def answers(self, vote, yes, no):
        """They sit together, so they know whether the device that asks for a seat is its owner's."""
        asked = next(it for it in self.view["votes"] if it["id"] == vote["id"])
        if vote["kind"] == "move_seat" and asked["name"] not in (
            "",
            self.view["seats"][asked["seat"]]["name"],
        ):
            return [no]
        return super().answers(vote, yes, no)

    async def agree(self):
        self.world.note(f"{self.person} agrees to a new deal")
        self.world.tell("agreed", self)
        await self.send("redeal")

    def close(self):
        super().close()
        if self.person.at_laptop is self:
            self.person.at_laptop = None
