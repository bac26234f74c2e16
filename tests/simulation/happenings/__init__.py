"""What people and the world do besides playing. Every module here is found by itself.

A happening is a coroutine function of the world. It looks at `world.ledger` to choose whom to strike, but
people act only on their screens. It returns at once if it does not fit, and ends soon after `world.calm`.
"""

import asyncio
import importlib
import pkgutil

OPENINGS = {}  # each with its weight
HAPPENINGS = {}
CHORES = []
_GAPS = (0.05, 0.3, 2, 5, 8, 12, 20)  # seconds; the short ones make two things coincide


def opening(weight):
    """A seed begins with one of these, which gives people something to play."""
    return lambda it: OPENINGS.setdefault(it, weight) and it


def happening(weight):
    return lambda it: HAPPENINGS.setdefault(it, weight) and it


def chore(it):
    """What somebody keeps doing once the faults have stopped, so that everything comes to an end."""
    CHORES.append(it)
    return it


async def strike(world, only=()):
    """Returns the tasks of all that it began.

    Each seed leaves half of the happenings out, so that the rest come often enough to meet each other.
    `only` names those to take instead, and the openings among them.
    """
    chance = world.chance
    chosen = {it: weight for it, weight in HAPPENINGS.items() if chance.random() < 0.5} or HAPPENINGS
    await _one_of(_named(OPENINGS, only) or OPENINGS, world)
    chosen = _named(HAPPENINGS, only) or chosen
    running, end = [], world.now() + chance.choice((120, 200, 300, 400))
    while world.now() < end:
        running.append(world.start(_one_of(chosen, world)))
        await asyncio.sleep(chance.choice(_GAPS))
    return running


def _named(weights, names):
    return {it: weight for it, weight in weights.items() if it.__name__ in names}


async def _one_of(weights, world):
    (it,) = world.chance.choices(list(weights), list(weights.values()))
    world.counts[it.__name__] += 1
    await it(world)


for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
