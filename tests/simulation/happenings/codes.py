"""People come to a table by its code, or to a seat by a seat code."""

from tests.simulation.happenings import happening
from tests.simulation.page import LaptopPage, Spectator


@happening(2)
async def watch(world):
    """On a page, or in their chat."""
    chance, person = world.chance, world.chance.choice(world.people)
    tables = [*world.ledger.playing(), *filter(None, [world.ledger.at_laptop.get(world.ledger.served)])]
    if not tables:
        return
    sight = chance.choice(tables)
    if sight.machine == "bot" and chance.random() < 0.5:
        person.say(f"/watch {sight.view.code}")
        return
    world.note(f"{person} watches {sight.view.code} on a page")
    page = Spectator(person, getattr(world, sight.machine), sight.view.code)
    await world.pause(10, 40)
    page.close()


@happening(2)
async def new_device(world):
    if not (pages := world.seated_at_laptop()):
        return
    page = world.chance.choice(pages)
    page.answer = None
    await page.send("ask", id="invite", about="invite", seat=page.view["seat"])
    if await world.until(lambda: page.answer and page.answer["id"] == "invite", 2):
        world.note(f"{page.person} moves to a new device by a seat code")
        LaptopPage(page.person, world.chance.randbytes(16), code=page.answer["text"])


@happening(2)
async def join_by_the_code(world):
    """Anyone who has no seat at the laptop, on any device that they have had."""
    sight = world.ledger.at_laptop.get(world.ledger.served)
    if sight and (people := [it for it in world.people if it.name not in sight.views]):
        person = world.chance.choice(people)
        world.note(f"{person} opens the laptop's page with the table's code")
        LaptopPage(person, world.chance.choice(person.devices), code=sight.view.code)
