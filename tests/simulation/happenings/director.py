"""The organiser changes a tournament's field and results, and often takes the change back."""

from tests.simulation.happenings import happening
from tests.simulation.happenings.events import running, show

_TOOLS = ("Late entry", "Substitute", "Withdraw someone", "Bring someone back")
_NO_CHOICE = ("Back", "Done", "No", "Cancel", "Undo")


@happening(1.5)
async def direct(world):
    if not (cups := [it for it in running(world) if it.round]):
        return
    chance, organiser, group = world.chance, world.organiser, world.group
    await show(world, chance.choice(cups).name)
    for person in world.people[4:]:
        await person.press("Be a reserve", group, within=0)
    await organiser.press("Manage the tournament", group)
    menu = await world.until(lambda: group.showing("Withdraw someone"), 12)
    if not (tools := [it for it in _TOOLS if menu and menu.button(it)]):
        return
    await _pick(world, menu, menu.button(chance.choice(tools)))


@happening(0.5)
async def remove_a_sign_up(world):
    if await world.organiser.press("Remove someone", world.group, within=0):
        menu = await world.until(lambda: world.group.saying("Whose sign-up"), 12)
        if menu and menu.buttons[1:]:
            await _pick(world, menu, world.chance.choice(menu.buttons[:-1]))


@happening(0.7)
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
        if not await world.until(lambda shown=message, now=now: now() is not shown, 12):
            return
        message = now()
        choices = [it for it in message.buttons if not it.text.endswith(_NO_CHOICE)]
        button = world.chance.choice(choices) if choices else None
    if undo := message.button("Undo"):
        world.counts["director's changes"] += 1
        if organiser.online and world.chance.random() < 0.5:
            await organiser.press_on(message, undo)
