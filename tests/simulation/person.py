"""Someone who knows only what their screens show. By themselves they play, and answer what they are asked."""

import asyncio
import contextlib
import itertools
import re
from urllib.parse import parse_qs, urlsplit

from tests.simulation.page import MiniApp

_TICKET = re.compile(r'href="(http://tichu\.local[^"]+)"')
_PATIENCE = 6  # seconds before a tap that changed nothing is made again; doubled each time


class Person:
    def __init__(self, world, name, chance, fond_of_pages):
        self.world, self.name, self.chance, self.fond_of_pages = world, name, chance, fond_of_pages
        self.user = world.telegram.person(name)
        self.chat = self.user.chat
        self.signal = True  # their phone reaches the internet
        self.phone = True  # and has not died
        self.busy = 0  # with something of a happening's, so that they make no move meanwhile
        self.tickets = []  # that have reached their phone, the oldest first
        self.devices = [chance.randbytes(16)]  # their browsers' tokens, with the one in their hand last
        self.mini_app = self.at_laptop = None  # the pages that they have open
        self._unseen = []  # tickets that wait for a signal
        self._tried = {}  # (the message as it was, how often, when next) by id
        world.watch(self.chat)
        self.chat.listeners.append(self._written)

    def __repr__(self):
        return self.name

    @property
    def online(self):
        return self.signal and self.phone

    @contextlib.contextmanager
    def occupied(self):
        self.busy += 1
        try:
            yield
        finally:
            self.busy -= 1

    def say(self, text, chat=None):
        if self.online:
            self.world.note(f"{self} sends {text}{' to the group' if chat else ''}")
            self.user.say(text, chat)

    async def ask(self, text, chat=None, words="", within=20):
        """Sends it, and gives the bot's next message there that holds these words, if one comes."""
        log = (chat or self.chat).log
        seen = len(log)
        self.say(text, chat)
        new = lambda: (it.message for it in log[seen:] if it.action != "delete")  # noqa: E731
        return await self.world.until(lambda: next((it for it in new() if words in it.text), None), within)

    async def ask_for_standings(self, name):
        """Of a tournament that is over."""
        title = f"{name} · Final standings".removeprefix(" · ")
        return await self.ask(f"/tournament {name}".strip(), self.world.group, title, 120)

    def tap(self, message, button, *, told=True):
        if told:
            self.world.note(f"{self} taps [{button.text}] under “{message.text[:50].partition(chr(10))[0]}”")
        self.world.ledger.answered(self.name, button.text)
        return self.user.tap(message, button)

    async def press(self, label, chat=None, within=12):
        """Taps the newest such button once it is there, and follows a link that it answers with."""
        message = await self.world.until(lambda: (chat or self.chat).showing(label), within)
        if not (message and self.online and message.button(label).data):
            return False
        return await self.press_on(message, message.button(label))

    async def go_through(self, table, *labels):
        """Taps each in turn on their panel of that table, as far as it has them."""
        panel = self.panel(table)
        with self.occupied():
            for label in labels if panel else ():
                message = self.chat.messages.get(panel.id)
                if not (self.online and message and message.button(label)):
                    return
                await self.press_on(message, message.button(label))

    async def press_on(self, message, button):
        tap = self.tap(message, button)
        await self.world.until(tap.done.is_set, 5)
        if tap.text:
            self.world.note(f"    and is told “{tap.text}”")
        if tap.url and self.online:
            self.user.follow(tap.url)
        await asyncio.sleep(1.2)
        return tap.done.is_set()

    def recent(self, chat=None, count=25):
        """The bot's last messages that have buttons, the newest first."""
        messages = reversed((chat or self.chat).messages.values())
        return list(itertools.islice((it for it in messages if it.keyboard), count))

    def panel(self, table):
        return next((it for it in self.recent() if _table_of(it) == table), None)

    def catch_up(self):
        if self.online:
            self.tickets += self._unseen
            self._unseen.clear()

    async def live(self):
        while True:
            self.catch_up()
            if self._next_step():
                await asyncio.sleep(self.chance.choice((0.5, 0.7, 1, 2)))
                if step := self._next_step():
                    self._take(*step)
            else:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(4):
                        await self.chat.changed()

    def _written(self, entry):
        self.world.ledger.read(entry.message)
        if entry.action != "delete" and (link := _TICKET.search(entry.message.html)):
            self._unseen.append(link[1])
            self.catch_up()

    def _next_step(self):
        if self.busy or not self.online:
            return None
        for message in self.recent():
            as_it_was, _, again = self._tried.get(message.id, (None, 0, 0))
            if (as_it_was is not message or self.world.now() >= again) and (
                buttons := self._answers(message)
            ):
                return message, buttons
        return None

    def _answers(self, message):
        """The buttons among which they choose, if the message wants something of them."""
        labelled = lambda *labels: [it for it in message.buttons if it.text.endswith(labels)]  # noqa: E731
        if message.text.startswith(("🧩", "🎓")):  # practice has no end, so it is a happening's
            return []
        if "🗳" in message.text:
            agreeable = self.world.calm.is_set() or "offline game" in message.text
            return labelled("Yes") * 3 + ([] if agreeable else labelled("No"))
        if self.mini_app and self.mini_app.connected and self.mini_app.table == _table_of(message):
            return []
        if unpause := labelled("Go on playing"):
            on_a_train = any(not it.signal or it.at_laptop for it in self.world.people)
            return unpause if self.world.calm.is_set() or not on_a_train else []
        for_a_game = () if self.world.calm.is_set() else ("✅ Ready", "With computers", "Wait for a seat")
        if found := labelled("Take my seat back", *for_a_game):
            return found
        if labelled("‹ Back"):
            return labelled("‹ Back")
        if "👉" in message.text or any(it.style == "success" for it in message.buttons):
            return _moves(message)
        return []

    def _take(self, message, buttons):
        as_it_was, count, _ = self._tried.get(message.id, (None, 0, 0))
        count = count + 1 if as_it_was is message else 0
        self._tried[message.id] = message, count, self.world.now() + _PATIENCE * 2 ** min(count, 4)
        if self.fond_of_pages and not self.mini_app and not count and (table := _table_of(message)):
            MiniApp(self, table)
        elif buttons[0].style and "🗳" not in message.text and not buttons[0].text.startswith("Go on"):
            passing = f"{'🔶🔷'[self.world.weak_team]} {self.name} (you)" in message.text
            usual = max(buttons, key=lambda it: ((it.style == "success") == passing, len(it.text.split())))
            self.tap(
                message, usual if self.chance.random() < 0.9 else self.chance.choice(buttons), told=False
            )
        else:
            self.tap(message, self.chance.choice(buttons), told=not buttons[0].text.endswith("Back"))


def _moves(panel):
    """The buttons that make a move with one tap are the coloured ones."""
    return [it for it in panel.buttons if it.style and it.data and not it.text.startswith(("▸", "✓"))]


def _table_of(panel):
    link = next((it.web_app for it in panel.buttons if it.web_app), None)
    return link and parse_qs(urlsplit(link).query)["table"][0]
