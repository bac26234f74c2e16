"""People solve puzzles and take the lesson, in the midst of their games."""

from tests.simulation.happenings import happening

_COMMANDS = ("/puzzle", "/puzzle", "/puzzle endgame", "/puzzle 7", "/learn")


@happening(1)
async def practise(world):
    """A dozen taps at most, mostly on what is coloured. Then they leave the table as it is."""
    person, chance = world.chance.choice(world.people), world.chance
    command = chance.choice(_COMMANDS)
    panel = await person.ask(command, words="🎓" if command == "/learn" else "🧩")
    for _ in range(chance.randint(1, 12) if panel else 0):
        message = person.chat.messages.get(panel.id)
        buttons = [it for it in message.buttons if it.data] if message and person.online else []
        if not buttons or world.calm.is_set() or message.button("Play now"):
            return
        onward = [it for it in buttons if it.style or it.text.endswith(("Play it out", "Take back"))]
        await person.press_on(message, chance.choice(onward if onward and chance.random() < 0.8 else buttons))
