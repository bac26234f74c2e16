"""Members look through the club's events and ask for its results, whatever else is going on."""

from tests.simulation.happenings import happening


@happening(0.3)
async def look_through_events(world):
    await world.organiser.ask("/top", world.group)
    for label in ("Season", "Events and winners", "1. "):
        await world.organiser.press(label, world.group, within=3)


@happening(0.2)
async def export(world):
    await world.organiser.ask("/export", world.group)
