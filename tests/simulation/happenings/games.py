"""People open tables, come, go, and end their games."""

import asyncio

from tests.simulation.happenings import chore, happening, opening
from tests.simulation.page import MiniApp

_TARGETS = (100, 300, 300, 300)
_MORE_ROUNDS = 1  # that a game goes on after the faults, before its players vote to end it


@opening(6)
@happening(2)
async def group_game(world):
    chance, free = world.chance, world.ledger.free()
    if len(free) < 2:
        return
    players = chance.sample(free, min(len(free), chance.choice((2, 3, 4, 4, 4, 4))))
    await players[0].ask(f"/newgame {chance.choice(_TARGETS)}", world.group)
    for person in players:
        await person.press("Join", world.group, within=8)
    await players[0].press("Begin")


@happening(0.5)
async def solo_game(world):
    if (free := world.ledger.free()) and len(world.ledger.playing()) < 2:
        world.chance.choice(free).say("/play 100")


@happening(1)
async def leave(world):
    """Often someone else takes the seat."""
    await world.moment()
    if not (seated := [name for it in world.ledger.playing() if len(it.views) > 1 for name in it.views]):
        return
    (leaver := world.named(world.chance.choice(seated))).say("/leave")
    await leaver.press("Leave the table", within=3)  # which a rated game asks about
    await world.pause(3, 10)
    await come_late(world)


@happening(1)
async def come_late(world):
    if free := world.ledger.free():
        person = world.chance.choice(free)
        for label in ("Take the free seat", "Ask for a computer's seat", "Take the seat"):
            if await person.press(label, world.group, within=0):
                return


@happening(1)
async def vote_to_end(world):
    await world.moment()
    if playing := [it for it in world.ledger.playing() if it.views]:
        await _ask_to_end(world, world.chance.choice(playing))


@happening(2)
async def rematch(world):
    if free := [it for it in world.ledger.free() if it.chat.showing("Rematch")]:
        person = world.chance.choice(free)
        await person.press("Rematch")
        await world.pause(1, 8)
        await person.press("Begin")


@happening(1)
async def change_screens(world):
    person = world.chance.choice(world.people)
    person.fond_of_pages = not person.fond_of_pages
    if person.mini_app:
        world.note(f"{person} closes the Mini App")
        person.mini_app.close()


@chore
async def end_long_games(world):
    rounds = {}
    while True:
        for sight in world.ledger.playing():
            view = sight.view
            played = len(view.game.sheet) - rounds.setdefault((view.id, view.games), len(view.game.sheet))
            if (
                played >= _MORE_ROUNDS + 2 * (view.rated and view.options.target <= 300)
                and sight.views
                and not view.votes
            ):
                await _ask_to_end(world, sight)
        await asyncio.sleep(10)


async def _ask_to_end(world, sight):
    person, table = world.named(world.chance.choice(list(sight.views))), sight.view.id
    if not person.mini_app and world.chance.random() < 0.5:
        await person.go_through(table, "More", "Back")  # a command is for the table that was used last
        person.say("/end")
        return
    if person.mini_app and person.mini_app.table != table:
        person.mini_app.close()
    page = person.mini_app or MiniApp(person, table)
    if offer := await world.until(lambda: page.offer("end"), 2):
        await page.take(offer)
