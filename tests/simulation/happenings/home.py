"""People browse the Mini App's home and talk on the page, and a stranger tries the club's addresses."""

import asyncio
from random import Random

from tests.simulation.happenings import happening
from tests.simulation.page import InTelegram
from tests.simulation.person import Person
from tests.telegram_front.home.harness import offers

# These need a worker process, or begin a long game.
_LEFT_ALONE = ("solo", "play", "puzzle", "lesson", "review", "retry", "with_computers")
_TABS = ("events", "season", "ratings", "games")


class AtHome(InTelegram):
    def __init__(self, person):
        super().__init__(person)
        self.page = None  # the last

    def first_frame(self):
        return {**super().first_frame(), "page": self.page["path"] if self.page else ""}

    async def hear(self, frame):
        await super().hear(frame)
        if frame["type"] == "home" and frame["page"]:
            self.page = frame["page"]

    async def follow(self, offer):
        self.world.note(f"{self.person} chooses [{offer['label']}] on the page “{self.page['title']}”")
        id = self.chance.randbytes(6).hex()
        if "action" in offer:
            self.world.ledger.answered(self.person.name, offer["label"])
            await self.send("act", id=id, action=offer["action"], typed=["35 65"])
        else:
            await self.send("browse", id=id, page=offer["page"])
        await asyncio.sleep(1.5)


@happening(2)
async def browse_the_home(world):
    page, chance = AtHome(world.chance.choice(world.people)), world.chance
    for _ in range(chance.randint(2, 10) if await world.until(lambda: page.page, 5) else 0):
        usable = [it for it in offers(page.page) if it.keys() & {"page", "action"}]
        usable = [it for it in usable if it["name"] not in _LEFT_ALONE]
        usable += 3 * [it for it in usable if it["name"] in ("club", "event", "game")]
        if not world.calm.is_set():
            await page.follow(
                chance.choice([*usable, {"label": "Back", "page": page.page.get("back") or ""}])
            )
    page.close()


@happening(0.5)
async def a_stranger_pries(world):
    page, stored = AtHome(Person(world, "Eve", Random(world.chance.random()), True)), world.stored()
    paths = [f"club/tg:{group.id}/{tab}" for group in world.groups for tab in _TABS]
    paths += [f"event/{it.id}" for it in (*stored.tournaments.values(), *stored.nights.values())]
    paths += [f"game/{table}-{number}" for table, number in world.ledger.kept.games]
    for path in world.chance.sample(paths, 4) if await world.until(lambda: page.page, 5) else ():
        await page.follow({"label": path, "page": path})
    page.close()


@happening(0.5)
async def talk_on_the_page(world):
    if pages := [it.mini_app for it in world.people if it.mini_app and it.mini_app.connected]:
        about = world.chance.choice(("say", "say", "mute", "unmute"))
        await world.chance.choice(pages).send(
            "ask", id=world.chance.randbytes(6).hex(), about=about, text="Nice!"
        )
