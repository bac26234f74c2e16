"""The organiser changes a tournament's field and results, and often takes the change back."""

from tests.simulation import inside
from tests.simulation.happenings import happening
from tests.simulation.happenings.events import errand, running, show

_TOOLS = ("Late entry", "Substitute", "Withdraw someone", "Bring someone back")
_PATIENCE = 40  # seconds, as a board may have used up the group's messages for the minute
_NO_CHOICE = ("Back", "Done", "No", "Cancel", "Undo")


@happening(1.5)
@errand
async def direct(world):
    if not (cups := [it for it in running(world) if it.round]):
        return
    chance, organiser, group = world.chance, world.organiser, world.group
    await show(world, (cup := chance.choice(cups)).name)
    for person in (it for it in world.people if it.name not in inside.names_in(cup)):
        await person.press("Be a reserve", group, within=0)
    await organiser.press("Manage the tournament", group)
    menu = await world.until(lambda: group.showing("Withdraw someone"), _PATIENCE)
    useful = _TOOLS if len(world.people) > 2 * len(cup.entrants) else _TOOLS[2:]  # with reserves, or without
    if not (tools := [it for it in useful if menu and menu.button(it)]):
        return
    await _pick(world, menu, menu.button(chance.choice(tools)))


@happening(0.5)
@errand
async def remove_a_sign_up(world):
    if await world.organiser.press("Remove someone", world.group, within=0):
        menu = await world.until(lambda: world.group.saying("Whose sign-up"), _PATIENCE)
        if menu and menu.buttons[1:]:
            await _pick(world, menu, world.chance.choice(menu.buttons[:-1]))


@happening(0.7)
@errand
async def void_a_game(world):
    organiser, group = world.organiser, world.group
    if (games := await organiser.ask("/history", group, "Past games")) and organiser.online:
        await organiser.press_on(games, games.buttons[0])
        for label in ("Void this game", "Yes, void it", *world.chance.choice(((), ("Undo",)))):
            await organiser.press(label, group)


async def _pick(world, message, button):
    """Answers each question that follows by chance, until the change is made."""
    organiser = world.organiser
    while button and organiser.online and not world.calm.is_set():
        await organiser.press_on(message, button)
        now = lambda shown=message: shown.chat.messages.get(shown.id, shown)  # noqa: E731
        if not await world.until(lambda shown=message, now=now: now() is not shown, _PATIENCE):
            return
        message = now()
        choices = [it for it in message.buttons if not it.text.endswith(_NO_CHOICE)]
        button = world.chance.choice(choices) if choices else None
    if undo := message.button("Undo"):
        world.counts["director's changes"] += 1
        if organiser.online and world.chance.random() < 0.5:
            await organiser.press_on(message, undo)
