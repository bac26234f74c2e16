"""People try whatever their screens offer, or once offered."""

import asyncio

from tests.simulation.happenings import happening

_IN_PRIVATE = ("/help", "/hand", "/games", "/score", "/stats", "/history", "/record", "/start", "well played")
_IN_THE_GROUP = ("/tables", "/top", "/history", "/score", "/help")
# These need a worker process, have no table, or begin a long game.
_LEFT_ALONE = ("Review", "Replay", "as a page", "Learn", "Play now")


@happening(5)
async def wander(world):
    """A few taps at random, each on the message as the one before left it."""
    person, chance = world.chance.choice(world.people), world.chance
    chat = world.group if chance.random() < 0.3 else person.chat
    if not (messages := person.recent(chat, 3)):
        return
    id = chance.choice(messages).id
    with person.occupied():
        for _ in range(chance.randint(1, 4)):
            if (message := chat.messages.get(id)) and (buttons := _buttons(person, message)):
                plain = [it for it in buttons if not it.style]  # the moves get their turn anyway
                await person.press_on(
                    message, chance.choice(plain if plain and chance.random() < 0.7 else buttons)
                )


@happening(3)
async def wander_on_a_page(world):
    await world.moment(10)
    if pages := [it for it in world.pages if it.offers()]:
        page = world.chance.choice(pages)
        await page.take(world.chance.choice(page.offers()))


@happening(3)
async def old_button(world):
    """As on a phone that shows a message as it once was."""
    person, chance = world.chance.choice(world.people), world.chance
    chat = chance.choice(world.groups) if chance.random() < 0.3 else person.chat
    shown = [it.message for it in chat.log[-chance.choice((3, 20, 9999)) :] if _buttons(person, it.message)]
    if shown:
        message = chance.choice(shown)
        world.note(f"{person} looks at an old message")
        await person.press_on(message, chance.choice(_buttons(person, message)))


@happening(4)
async def chatter(world):
    for person in world.chance.sample(world.people, world.chance.randint(1, 3)):
        if world.chance.random() < 0.2:
            person.say(world.chance.choice(_IN_THE_GROUP), world.group)
        else:
            person.say(world.chance.choice(_IN_PRIVATE))
        await asyncio.sleep(world.chance.choice((0, 0, 1)))


@happening(1)
async def forget_me(world):
    played = {name for it in world.ledger.kept.games.values() for name in it.everyone}
    free = world.ledger.free()
    person = world.chance.choice([it for it in free if it.name in played] or world.people)
    with person.occupied():
        if await person.ask("/forgetme", words="Forget you?"):
            await person.press("Forget me")


def _buttons(person, message):
    usable = (it for it in message.buttons if it.data and not any(word in it.text for word in _LEFT_ALONE))
    return list(usable) if person.online else []
