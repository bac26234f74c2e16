"""The organiser runs club nights and tournaments."""

import asyncio

from tests.simulation import inside
from tests.simulation.happenings import chore, happening, opening

_SCORES = ("300 100", "45 355", "410 190")


@opening(2)
@happening(0.3)
async def night(world):
    await short_games(world)
    await world.organiser.ask("/night", world.group)
    await sign_up(world)
    await world.organiser.press(world.chance.choice(("By rating", "At random", "New partners")), world.group)


@opening(3)
@happening(0.3)
async def tournament(world):
    await short_games(world)
    await world.organiser.ask("/tournament", world.group)
    if any(it.over for it in world.stored().tournaments.values()):
        await world.organiser.press("Open a new one", world.group)
    await sign_up(world)
    format = world.chance.choice(("", "Round robin", "Knock-out", "Changing partners", "Changing partners"))
    for label in (*(("Set it up", format, "Done") if format else ()), "▶️ Start"):
        await world.organiser.press(label, world.group)


@happening(4)
async def organise(world):
    """The next step of whatever is on."""
    for message in world.organiser.recent(world.group, 8):
        for label in ("Yes, save it", "Next round", "At random"):
            if world.organiser.online and (button := message.button(label)):
                await world.organiser.press_on(message, button)
                return


@happening(1.5)
async def enter_a_result(world):
    for it in world.stored().tournaments.values():
        if numbers := [number for number, round_, *_ in inside.matches(it) if number and round_ == it.round]:
            await _enter(world, world.chance.choice(numbers))


@happening(1)
async def end_the_night(world):
    if world.stored().nights:
        await world.organiser.ask("/night", world.group)
        for _ in range(2):
            await world.organiser.press("End the night", world.group)


@happening(0.5)
async def close_a_table(world):
    if tables := [it.view for it in world.ledger.playing() if it.view.club]:
        await world.organiser.ask(f"/end {world.chance.choice(tables).code}", world.group)
        await world.organiser.press("Yes, close it", world.group, within=3)


@chore
async def wind_up_events(world):
    """Games in play are played out. The rounds after them are played with real cards."""
    organiser = world.organiser
    while True:
        stored = world.stored()
        if stored.nights:
            await end_the_night(world)
        for it in stored.tournaments.values():
            in_play = any(sight.view.name.startswith("Match") for sight in world.ledger.playing())
            if it.over or in_play or inside.waits_for_a_sheet(it):
                continue
            if waiting := [number for number, _, _, how, *_ in inside.matches(it) if how is None]:
                await _enter(world, waiting[0])
            else:
                await organiser.ask("/tournament", world.group)
                if it.round:
                    await organiser.press("Next round", world.group)
                else:
                    await sign_up(world)
                    await organiser.press("▶️ Start", world.group)
        await asyncio.sleep(20)


async def short_games(world):
    if not world.counts["defaults set"]:
        world.counts["defaults set"] = 1
        await world.organiser.ask("/club", world.group)
        for label in ("All options", "300", "Done"):
            await world.organiser.press(label, world.group)


async def sign_up(world):
    await asyncio.gather(
        *(it.press("Sign up", world.group) for it in world.people if it.user in world.group.members)
    )


async def _enter(world, number):
    kept = world.ledger.kept
    for (table, _), game in kept.games.items():
        if table in kept.tables and kept.tables[table].view.name == f"Match {number}":
            game.plain = False  # The correction may turn it round.
    answer = await world.organiser.ask(
        f"/result {number} {world.chance.choice(_SCORES)}", world.group, "Match"
    )
    if answer and answer.button("Yes, save it"):
        await world.organiser.press("Yes, save it", world.group)
