"""A night is set ahead, a match gets a time or more time, and the season ends at midnight."""

import time

from tests.simulation.happenings import happening
from tests.simulation.happenings.events import errand, running, show
from tests.simulation.world import MIDNIGHT


@happening(0.5)
@errand
async def set_a_night(world):
    if await _in_los_angeles(world):
        at = time.strftime("%H:%M", time.gmtime(world.now() - MIDNIGHT + 100))
        if await world.organiser.ask(f"/night {at}", world.group, "Set a club night"):
            await world.organiser.press(world.chance.choice(("1: once", "1: every week")), world.group)


@happening(1)
async def end_the_season_tonight(world):
    if world.now() < MIDNIGHT - 60 and not world.counts["seasons set"] and await _in_los_angeles(world):
        world.counts["seasons set"] += 1
        if await world.organiser.ask("/season today", world.group, "season's dates"):
            await world.organiser.press("January 14", world.group)


@happening(1)
async def agree_on_a_time(world):
    if not (people := [it for it in world.people if it.online and it.chat.showing("Propose a time")]):
        return
    person = world.chance.choice(people)
    with person.occupied():
        for label in ("Propose a time", "Jan 16", "20:00"):
            await person.press(label, within=3)
    for other in people:
        await other.press("That suits me", within=0)


@happening(0.5)
@errand
async def put_a_deadline_off(world):
    if cups := [it for it in running(world) if it.round]:
        await show(world, world.chance.choice(cups).name)
        for label in ("Manage the tournament", "#", " more"):
            await world.organiser.press(label, world.group, within=8)


async def _in_los_angeles(world):
    return await world.organiser.ask("/timezone Los Angeles", world.group, "(Los Angeles)")
