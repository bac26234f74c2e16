"""What goes wrong with Telegram, with phones and with processes."""

import asyncio

from tests.simulation.happenings import happening
from tests.simulation.happenings.whims import chatter


@happening(1.5)
async def telegram_is_down(world):
    await _at_a_bad_time(world)
    if world.telegram.outage or world.calm.is_set():
        return
    how = world.chance.choice(("drop", "hang", "502"))
    world.note(f"Telegram goes down ({how})")
    with world.trouble():
        world.telegram.go_down(how)
        await world.pause(3, 20, 60, 130)
        world.telegram.come_back()
    world.note("Telegram is back")


@happening(1)
async def one_chat_fails(world):
    person = world.chance.choice(world.people)
    if world.telegram.failing_chats:
        return
    world.note(f"Sends to {person}'s chat begin to fail")
    with world.trouble(person.name):
        world.telegram.failing_chats.add(person.chat)
        person.say("/hand")
        await world.pause(20, 100, 300)
        world.telegram.failing_chats.clear()
    world.note(f"{person}'s chat works again")


@happening(1.5)
async def one_call_fails(world):
    method = world.chance.choice(
        ("sendMessage", "editMessageText", "getUpdates", "deleteMessage", "sendPhoto")
    )
    after_effect = world.chance.random() < 0.5
    world.note(f"The next {method} fails{', though it is carried out' * after_effect}")
    world.telegram.fail_next(method, world.chance.choice(("drop", "502")), after_effect=after_effect)


@happening(2)
async def dead_phone(world):
    await world.moment(10)
    person = world.chance.choice(world.people)
    if person.phone:
        world.note(f"{person}'s phone dies")
        person.phone = False
        await world.pause(5, 40, 150, 300)
        person.phone = True
        world.note(f"{person}'s phone is on again")


@happening(0.5)
async def block_the_bot(world):
    person = world.chance.choice(world.people)
    if person.online and not person.chat.closed:
        world.note(f"{person} blocks the bot")
        with person.occupied():
            person.user.block()
            await world.pause(5, 45)
            person.user.unblock()
        person.say("/start")


@happening(2)
async def restart_the_bot(world):
    await _at_a_bad_time(world)
    async with world.at_the_bot:
        with world.trouble():
            await _restart(world, world.bot)


@happening(1)
async def restart_the_laptop(world):
    await world.moment(15)
    async with world.at_the_laptop:
        if world.laptop.running:
            await _restart(world, world.laptop)


@happening(1)
async def become_a_supergroup(world):
    if world.group.type == "group":
        world.note("The group becomes a supergroup")
        old = world.group
        world.groups.append(old.migrate())
        world.group.bot_is_admin = old.bot_is_admin
        world.watch(world.group)


async def _at_a_bad_time(world):
    """Just after an event at a table, or just as the bot is answering people."""
    if world.chance.random() < 0.5:
        await world.moment(15)
    else:
        await chatter(world)
        await asyncio.sleep(world.telegram.latency * world.chance.uniform(0, 2))


async def _restart(world, machine):
    killed = world.chance.random() < 0.6
    world.note(f"The {machine.name} is {'killed' if killed else 'stopped'}")
    await (machine.kill() if killed else machine.stop())
    await asyncio.sleep(world.chance.choice((2, 2, 5, 20)))
    world.note(f"The {machine.name} starts")
    machine.start()
    await asyncio.sleep(world.chance.choice((0.1, 1, 3)))
