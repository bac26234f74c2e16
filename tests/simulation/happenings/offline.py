"""A table loses its signal, goes on at the laptop, and comes back. Tickets turn up at any time."""

import asyncio

from tests.simulation import inside
from tests.simulation.happenings import chore, happening, opening
from tests.simulation.happenings.games import group_game
from tests.simulation.page import LaptopPage


@opening(4)
async def game_on_a_train(world):
    await group_game(world)
    world.start(_later(world))


async def _later(world):
    await world.pause(5, 30, 60)
    await lose_the_signal(world)


@happening(2)
async def lose_the_signal(world):
    await world.moment()
    tables = [it for it in world.ledger.playing() if it.views]
    if not tables or world.calm.is_set() or not all(it.signal for it in world.people):
        return
    sight = max(tables, key=lambda it: (len(it.views), world.chance.random()))
    party = [world.named(it) for it in sight.views]
    if world.chance.random() < 0.3:
        await party[0].go_through(sight.view.id, "More", "We went offline", "We went offline")
    world.note(f"The signal goes for {', '.join(map(str, party))}")
    world.tell("cut_off", sight.view.id, party)
    try:
        for person in world.chance.sample(party, len(party)):
            person.signal = False
            await asyncio.sleep(world.chance.choice((0, 0, 2, 4)))  # so their panels lag by different amounts
        await _gather(world, party)
        await world.pause(10, 40, 100, 200)
    finally:
        for person in party:
            person.signal = True
    world.note("The signal is back")
    await world.pause(0, 5, 30)
    await hand_back(world)


@happening(2)
async def a_moment_of_signal(world):
    """New panels arrive, with new tickets, and some people tap those."""
    away = [it for it in world.people if not it.signal]
    for person in away:
        person.signal = True
        person.catch_up()
        person.signal = False
    if away:
        world.note("For a moment, new panels arrive")
        await _gather(world, world.chance.sample(away, world.chance.choice((1, len(away)))))


@happening(3)
async def any_ticket(world):
    """Of any age and key, from anyone who has ever had one, on their phone or on another device."""
    holders = [it for it in world.people if it.tickets and it.phone]
    if not (holders and world.laptop.running):
        return
    person, chance = world.chance.choice(holders), world.chance
    had = person.at_laptop
    page = _hand_in(
        person, chance.choice(person.tickets[-chance.choice((1, 10, 9999)) :]), chance.random() < 0.3
    )
    await world.pause(3, 10)
    if page.gathering and page.gathering["may_redeal"] and chance.random() < 0.3:
        await page.agree()
        await asyncio.sleep(3)
    if had and not page.table and person.at_laptop in (None, page):
        world.note(f"{person} goes back to the page that they had")
        LaptopPage(person, had.token, ticket=had.ticket, code=had.code, table=had.table)


@happening(0.5)
async def hand_back(world):
    if not (pages := world.seated_at_laptop()):
        return
    page = world.chance.choice(pages)
    if offer := page.offer("hand_back"):
        await page.take(offer)
        await asyncio.sleep(1)
    if page.update and page.update["game_file"] and page.person.online:
        world.note(f"{page.person} sends the game's file to the bot")
        world.tell("filed", page)
        page.person.user.send_file("game.tichu", page.update["game_file"])


@chore
async def leave_the_laptop(world):
    """A game that cannot go back by a file is ended there."""
    while True:
        playing = [
            it
            for it in world.seated_at_laptop()
            if it.view["status"] == "playing" and not it.view["handed_back"]
        ]
        for page in playing:
            if not page.offer("hand_back") and (offer := page.offer("end")):
                await page.take(offer)
        if playing:
            await hand_back(world)
        await asyncio.sleep(8)
        for page in () if playing else world.seated_at_laptop():
            page.close()


async def _gather(world, party):
    chance = world.chance
    async with world.at_the_laptop:
        if not world.laptop.running:
            world.note("The laptop starts")
            world.laptop.start()
    late = chance.choice(party) if chance.random() < 0.2 else None
    others = [it for it in world.people if it.tickets and it not in party and chance.random() < 0.3]
    for person in chance.sample(party + others, len(party + others)):
        await asyncio.sleep(chance.choice((0, 1, 3)))
        if person.tickets and person.phone and person is not late:
            _hand_in(person, person.tickets[-1])
            await _maybe_agree(person, 0.1)
    await asyncio.sleep(5)
    for person in party:
        await _maybe_agree(person, 0.9)
    if late and late.tickets:
        await asyncio.sleep(3)
        _hand_in(late, late.tickets[-1])


async def _maybe_agree(person, likelihood):
    if person.chance.random() < likelihood:
        await asyncio.sleep(0.5)
        if (page := person.at_laptop) and page.gathering and page.gathering["may_redeal"]:
            await page.agree()


def _hand_in(person, ticket, other_device=False):
    clear, age = inside.read_ticket(ticket), person.tickets[::-1].index(ticket)
    which = f"ticket of {age} panels ago" if age else "newest ticket"
    where = " on another device" * other_device
    person.world.note(f"{person} taps the {which}{where} (key {clear.key}, seq {clear.seq})")
    return LaptopPage(
        person, person.chance.randbytes(16) if other_device else person.devices[-1], ticket=ticket
    )
