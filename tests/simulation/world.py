"""Everything in one run: the people, the machines, what has happened so far, and the laws that watch it."""

import asyncio
import contextlib
import math
from collections import Counter, defaultdict
from random import Random

from tests.simulation import inside
from tests.simulation.ledger import Ledger
from tests.simulation.machines import Machine
from tests.simulation.person import Person

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hana", "Ivo")
MIDNIGHT = 300  # seconds into a run, in Los Angeles
PUBLIC_URL = "https://tichu.example"
_MOMENTS = ("dealt", "exchanged", "played", "trick_won", "went_out", "round_over", "game_over", "left", "sat")


class World:
    def __init__(self, chance, telegram, folder, client, twin=False):
        self.chance, self.telegram, self.folder, self.client = chance, telegram, folder, client
        self.now = telegram.now
        self.story = []  # the steps so far, in words
        self.counts = Counter()
        self.laws = []
        self.broken = {}  # what was seen, by law and by the promise that was not kept
        self.calm = asyncio.Event()  # the faults have stopped, and everyone is finishing
        self.weak_team = chance.randrange(2)  # has poor cards and mostly passes, which keeps games short
        self.deals = []  # each as four sets of cards
        self.twin = twin  # it is the same run again, but for the deal that is marked
        self.marked = None  # the number of that deal
        self.blind = []  # the people who have yet to play it, while others do
        self.reached = set()  # all that they were sent meanwhile
        self.unseen_scores = None  # what the others made of it, once that is over
        self.pages = []  # that are open
        self.backups = []
        self.ledger = Ledger(self)
        self.tasks = []
        self._news = defaultdict(asyncio.Event)
        self._troubles, self._troubled = Counter(), defaultdict(float)
        self.at_the_bot = asyncio.Lock()  # held by whoever stops or starts it
        self.at_the_laptop = asyncio.Lock()
        self.in_a_menu = asyncio.Lock()  # held by the organiser

        fond_of_pages = chance.choice((0, 0.3, 0.5, 1))
        self.people = [
            Person(self, name, Random(chance.random()), chance.random() < fond_of_pages)
            for name in NAMES[: chance.choice((4, 5, 5, 6, 6, 8, 9))]
        ]
        self.organiser = self.people[0]
        self.groups = [telegram.group("Club", *(it.user for it in self.people), type="group")]
        self.group.bot_is_admin = chance.random() < 0.5
        self.watch(self.group)

        (token := folder / "token").write_text(telegram.token)
        bot = ("telegram", "--token-file", token, "--api-url", telegram.url, "--metrics", "off")
        self.bot = Machine(
            self, "bot", lambda port: (*bot, "--public-url", PUBLIC_URL, "--webhook-port", port)
        )
        laptop = ("host", "--carry", "--headless", "--stay", "--bind", "127.0.0.1", "--no-zeroconf")
        self.laptop = Machine(self, "laptop", lambda port: (*laptop, "--port", port))

    @property
    def group(self):
        """Its id changes when it becomes a supergroup."""
        return self.groups[-1]

    def named(self, name):
        return next((it for it in self.people if it.name == name), None)

    def seated_at_laptop(self):
        pages = (it.at_laptop for it in self.people)
        return [it for it in pages if it and it.connected and it.view["seat"] is not None]

    def machine_at(self, place):
        return next(it for it in (self.bot, self.laptop) if it.data == place)

    def mark_deal(self, ahead):
        self.marked = len(self.deals) + ahead

    def start(self, work):
        self.tasks.append(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    def note(self, step):
        minutes, seconds = divmod(round(self.now(), 1), 60)
        self.story.append(f"{minutes:3.0f}:{seconds:04.1f}  {step}")

    def tell(self, hook, *facts):
        """See `Law` for the hooks."""
        for law in self.laws:
            getattr(law, hook)(*facts)

    def watch(self, chat):
        chat.listeners.append(lambda it: it.action == "delete" or self.tell("written", it.message))

    def see(self, sight):
        before = self.ledger.add(sight)
        self.tell("changed", before, sight)
        for event in sight.events:
            if news := self._news.pop(event, None):
                news.set()

    def stored(self, machine=None, *, mentions=False):
        return inside.stored(machine or self.bot, self.people, self.groups, mentions)

    def look(self, machine):
        """Reads its store, which can hold what nobody was told of, or lack what they were."""
        stored = self.stored(machine)
        for sight in stored.tables.values():
            self.see(sight)
        self.tell("looked", machine, stored)
        return stored

    async def moment(self, within=40):
        """Faults hide at the edges, so this waits for some kind of event at any table, and a hair more."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._news[self.chance.choice(_MOMENTS)].wait(), within)
            await asyncio.sleep(self.chance.choice((0, 0.05, 0.5, 2)))

    async def pause(self, *seconds):
        """About one of these lengths, or until the calm."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(
                self.calm.wait(), self.chance.choice(seconds) * self.chance.uniform(0.7, 1.3)
            )

    async def until(self, holds, within):
        deadline = self.now() + within
        while not (found := holds()) and self.now() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
        return found

    @contextlib.contextmanager
    def trouble(self, name=None):
        """A time in which the bot cannot reach this person or, with no name, anybody."""
        self._troubles[name] += 1
        try:
            yield
        finally:
            self._troubles[name] -= 1
            self._troubled[name] = self.now()

    def untroubled_for(self, names=()):
        if any(self._troubles[it] for it in (None, *names)):
            return -math.inf
        return self.now() - max(self._troubled[it] for it in (None, *names))

    def _ended(self, task):
        self.tasks.remove(task)
        if not task.cancelled() and (error := task.exception()):
            task.get_loop().call_exception_handler({"message": "a person's step failed", "exception": error})
