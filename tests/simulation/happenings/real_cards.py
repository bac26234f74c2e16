"""People play with real cards: at a kitchen table, and at the club's nights and tournaments."""

import asyncio

from tests.simulation import inside
from tests.simulation.happenings import chore, happening, opening
from tests.simulation.happenings.events import short_games, show, sign_up
from tests.simulation.person import Person

_TYPED = ("300 0", "0 300", "135 65", "100 0", "35 60", "1: 25 175")
_TAPPED = ("35", "70", "100", "🔶 Double victory", "🔷 Double victory")


@happening(1.5)
async def kitchen_table(world):
    """Kit is in no club and taps nothing, so the sheet holds just what Kit has typed."""
    ledger = world.ledger
    if ledger.scorer is None:
        ledger.scorer = Person(world, "Kit", world.chance, False)
        await ledger.scorer.ask("/sheet 10000")
    elif (cards := 5 * len(ledger.typed_rounds)) <= 100:
        score, disk = (cards, 100 - cards), ledger.disk
        ledger.typed_rounds[score] = None
        if await ledger.scorer.ask("/round {} {}".format(*score), words=".  {} : {}".format(*score)):
            ledger.typed_rounds[score] = disk


@opening(1)
async def evening_in_the_pub(world):
    organiser, group, cards = (
        world.organiser,
        world.group,
        world.chance.choice(("Real cards", "Championship")),
    )
    await short_games(world)
    if night := world.chance.random() < 0.4:
        await organiser.ask("/night", group)
    else:
        await organiser.ask("/tournament", group)
    for label in ("Real cards", cards) if night else ("Set it up", cards, "2", "Done"):
        await organiser.press(label, group)
    await sign_up(world)
    await organiser.ask("/guest Oma, Opa", group)
    await organiser.press("At random" if night else "▶️ Start", group)
    world.start(_keep_playing(world))


@happening(1)
async def write_on_a_sheet(world):
    """Sometimes two at a table do so at once."""
    due = [it for it in world.people if it.online and _sheet(it)]
    await asyncio.gather(*(_next_step(world, it) for it in world.chance.sample(due, min(2, len(due)))))


@chore
async def count_the_last_sheets(world):
    """A championship takes no typed total, so the organiser counts each sheet as it stands."""
    organiser = world.organiser
    while True:
        for it in filter(inside.waits_for_a_sheet, world.stored().tournaments.values()):
            await show(world, it.name)
            await organiser.press("📝 Table", world.group)
            await asyncio.sleep(8)
            for label in ("➕", "70", "Sheet options", "Count this result", "Count this result"):
                await organiser.press(label, world.group, within=8)
        await asyncio.sleep(20)


async def _keep_playing(world):
    while not world.calm.is_set():
        await write_on_a_sheet(world)
        if world.group.showing("Count this result") and world.chance.random() < 0.3:
            await world.organiser.press("Count this result", world.group)
        await world.pause(3, 8)


def _sheet(person):
    return next((it for it in person.recent(count=6) if it.text.startswith("📝 Table")), None)


async def _next_step(world, person):
    chance, message = world.chance, _sheet(person)
    answers = [it for label in ("Report", "Confirm", "Confirm", "Dispute") if (it := message.button(label))]
    with person.occupied():
        if answers:
            await person.press_on(message, chance.choice(answers))
        elif message.button("➕") and chance.random() < 0.5:
            await person.ask(f"/round {chance.choice(_TYPED)}", within=3)
        elif message.button("➕"):
            await person.press("➕", within=3)
            await person.press(chance.choice(_TAPPED), within=3)
