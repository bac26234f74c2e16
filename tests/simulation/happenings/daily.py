"""People play the daily deals, and try for a second go at them or for an early look."""

from tests.simulation.happenings import happening
from tests.simulation.page import Spectator


@happening(0.5)
async def daily_deals(world):
    chance, free = world.chance, world.ledger.free()
    if not free or len(world.ledger.playing()) > 2:
        return
    (player := chance.choice(free)).say("/daily")
    for _ in range(4):
        await world.pause(5, 20, 40)
        tables = [it for it in world.ledger.kept.tables.values() if it.view.kind == "daily"]
        if world.calm.is_set() or not tables:
            return
        code, other = chance.choice(tables).view.code, chance.choice(world.people)
        world.counts["daily deals pried into"] += 1
        match chance.randrange(4):
            case 0:
                other.say(f"/watch {code}")
            case 1 if other.online:
                page = Spectator(other, world.bot, code)
                await world.pause(3)
                page.close()
            case 2:
                other.say("/daily", world.group)
            case _:
                await player.ask(chance.choice(("/record", "/history", "/daily", "/lan")))
