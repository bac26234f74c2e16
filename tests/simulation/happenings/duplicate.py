"""A duplicate tournament, in which one table is through its deals while the other has hardly begun."""

import asyncio
import contextlib

from tests.simulation.happenings import opening
from tests.simulation.happenings.events import open_one, show
from tests.simulation.page import MiniApp, Spectator
from tests.simulation.person import Person
from tests.simulation.world import NAMES

_SETTINGS = ("Set it up", "Duplicate", "2", "Table options", "none", "2", "Back", "Done")
_IN_THE_GROUP = ("/tables", "/score", "/record", "/history", "/export", "/top", "/watch")
_IN_PRIVATE = ("/games", "/history", "/record", "/stats", "/score")
_STEP = 150  # seconds; a twin's table takes another time, so each step begins at a set one
_MOST_PAGES = 12


@opening(1)
async def duplicate(world):
    for name in NAMES[len(world.people) :]:
        world.people.append(person := Person(world, name, world.chance, False))
        world.group.members.add(person.user)
        person.user.say("/start")
        world.start(person.live())
    with contextlib.ExitStack() as waiting:
        for person in world.people:
            waiting.enter_context(person.occupied())
        name = await open_one(world, _SETTINGS, world.people[:8], before_the_start=lambda: world.mark_deal(2))
        drawn = await world.until(lambda: world.group.saying("Match 2"), 60)
        fast, slow = (
            [it for it in world.people if it.name in block.split()] for block in drawn.text.split("\n\n")[1:3]
        )
        begun = world.chance.random() < 0.5
        for person in (*fast, *(slow if begun else ())):
            await person.press("✅ Ready")
        await asyncio.sleep(20)
        world.blind = [*slow, world.people[8]]
        table = next(it.view for it in world.ledger.playing() if fast[0].name in it.views)
        game = lambda: world.ledger.kept.tables[table.id].view.game  # noqa: E731
        for far_enough in (
            lambda: game().sheet and game().history and not game().result,
            lambda: game().sheet[1:],
        ):
            end = world.now() + _STEP
            with _playing(fast):
                await world.until(far_enough, _STEP)
            await asyncio.sleep(end + 10 - world.now())
            await _pry(world, name, table.code, slow[0])
        world.blind, world.unseen_scores = [], [it.score for it in game().sheet]


@contextlib.contextmanager
def _playing(people):
    for person in people:
        person.busy -= 1
    try:
        yield
    finally:
        for person in people:
            person.busy += 1


async def _pry(world, name, code, player):
    """A player of the other table and a reserve try all that might tell of the table."""
    reserve, group = world.people[8], world.group
    for command in _IN_THE_GROUP:
        await reserve.ask(command, group)
    for command in (*_IN_PRIVATE, f"/watch {code}"):
        await player.ask(command, within=3)
    await show(world, name, reserve)
    for label in ("📊 Standings", "All rounds"):
        await reserve.press(label, group)
    pages = Spectator(reserve, world.bot, code), _Browser(reserve, "")
    await asyncio.sleep(40)
    for page in pages:
        page.close()


class _Browser(MiniApp):
    """Looks through the pages of the club at the home."""

    def __init__(self, person, table):
        super().__init__(person, table)
        self.found, self.visited = [], 0

    async def hear(self, frame):
        if frame["type"] == "home" and frame["page"]:
            self.world.counts["pages pried into"] += 1
            self.found = list(dict.fromkeys([*self.found, *_paths(frame["page"])]))
            if self.visited < min(len(self.found), _MOST_PAGES):
                await asyncio.sleep(1)
                await self.send("browse", id=f"page {self.visited}", page=self.found[self.visited])
                self.visited += 1


def _paths(part):
    if isinstance(part, dict):
        if str(part.get("page")).startswith(("club", "event")):
            yield part["page"]
        part = list(part.values())
    for each in part if isinstance(part, list) else ():
        yield from _paths(each)
