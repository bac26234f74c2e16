"""The organiser runs club nights and tournaments."""

import asyncio
import functools

from tests.simulation import inside
from tests.simulation.happenings import chore, happening, opening

_AT_ONCE = 3  # tournaments
_SCORES = ("300 100", "45 355", "410 190")


def errand(it):
    """The organiser goes through one menu at a time, or the group's few messages would not get them far."""

    @functools.wraps(it)
    async def alone(world):
        if not world.in_a_menu.locked():
            async with world.in_a_menu:
                await it(world)

    return alone


@opening(2)
@happening(0.3)
async def night(world):
    await short_games(world)
    await world.organiser.ask("/night", world.group)
    await sign_up(world)
    await world.organiser.press(world.chance.choice(("By rating", "At random", "New partners")), world.group)


@opening(3)
@happening(0.6)
@errand
async def tournament(world):
    """Beside any that are on."""
    if len(running(world)) < _AT_ONCE:
        await short_games(world)
        format = world.chance.choice(
            ("", "Round robin", "Knock-out", "Changing partners", "Changing partners")
        )
        settings = (*filter(None, (format, world.chance.choice(("", "Over weeks")))),)
        people = world.people[: world.chance.choice((4, 9, 9))]
        await open_one(world, settings and ("Set it up", *settings, "Done"), people)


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
    if cups := list(world.stored().tournaments.values()):
        it = world.chance.choice(cups)
        if numbers := [number for number, round_, *_ in inside.matches(it) if number and round_ == it.round]:
            await _enter(world, it, world.chance.choice(numbers))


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
        if world.stored().nights:
            await end_the_night(world)
        for it in running(world):
            tables = {inside.table_name(it, number) for number, *_ in inside.matches(it)}
            if inside.waits_for_a_sheet(it) or any(
                sight.view.name in tables for sight in world.ledger.playing()
            ):
                continue
            waiting = [number for number, _, _, how, *_ in inside.matches(it) if how is None]
            if waiting and not inside.is_duplicate(it):
                await _enter(world, it, waiting[0])
                continue
            await show(world, it.name)
            if not it.round and inside.is_duplicate(it):
                labels = "Set it up", "End the tournament", "End the tournament"
            elif waiting:
                labels = "Manage the tournament", f"#{waiting[0]}", "No-show"
            elif it.round:
                labels = ("Next round",)
            else:
                await sign_up(world)
                labels = ("▶️ Start",)
            for label in labels:
                await organiser.press(label, world.group)
        await asyncio.sleep(20)


def running(world):
    return [it for it in world.stored().tournaments.values() if not it.over]


async def show(world, name, person=None):
    """Brings a tournament's message down. One with no name may have to be picked from a list."""
    person = person or world.organiser
    answer = await person.ask(f"/tournament {name}".strip(), world.group, name or "Tournament:")
    if answer and answer.button(". Tournament:") and person.online:
        await person.press_on(answer, answer.button(". Tournament:"))


async def open_one(world, settings, people, before_the_start=lambda: None):
    """Returns its name."""
    world.counts["tournaments opened"] += 1
    world.counts["tournaments beside another"] += bool(running(world))
    await show(world, name := f"Cup {'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[world.counts['tournaments opened'] % 26]}")
    await sign_up(world, people)
    for label in settings:
        await world.organiser.press(label, world.group)
    before_the_start()
    await world.organiser.press("▶️ Start", world.group)
    return name


async def short_games(world):
    if not world.counts["defaults set"]:
        world.counts["defaults set"] = 1
        await world.organiser.ask("/club", world.group)
        for label in ("All options", "300", "Done"):
            await world.organiser.press(label, world.group)


async def sign_up(world, people=()):
    await asyncio.gather(
        *(it.press("Sign up", world.group) for it in people or world.people if it.user in world.group.members)
    )


async def _enter(world, it, number):
    kept, typed = world.ledger.kept, f"{it.name} {number} {world.chance.choice(_SCORES)}".strip()
    for (table, _), game in kept.games.items():
        if table in kept.tables and kept.tables[table].view.name.endswith(f"Match {number}"):
            game.plain = False  # The correction may turn it round.
    answer = await world.organiser.ask(f"/result {typed}", world.group, "Match")
    for label in ("Yes, save it", "Tournament:"):
        if answer and answer.button(label):
            await world.organiser.press(label, world.group)
