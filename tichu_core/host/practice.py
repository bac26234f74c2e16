"""Each person's one practice table, at which a puzzle, the lesson or a position is laid out."""

import asyncio

from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.table.commands import Pose
from tichu_core.table.exercise import Exercise, Theme
from tichu_core.table.options import Level, Options
from tichu_core.table.source import Practice

_OPTIONS = Options(level=Level.SKILLED, watchers=False)  # its computers keep the passing convention


async def practise(
    host: Host, person: str, name: str, wanted: Exercise | Theme | None, *, home: str = "", front: str = ""
) -> Arbiter:
    """Lays out this exercise, or else the person's next puzzle, of this theme or any. Raises `Refusal`.

    It takes the place of what they were practising. `front` is the one through which they can be reached.
    """
    host.refuse_banned(person)
    # A new table is not found as theirs until they are seated at it.
    async with host.practice_locks.setdefault(person, asyncio.Lock()):
        if (arbiter := await practice_table(host, person)) is None:
            host.admission.take_opening(person)
            arbiter = await host.open_table(None, options=_OPTIONS, home=home, source=Practice())
        if not isinstance(wanted, Exercise):
            wanted = await host.puzzles.next(person, wanted)
        await arbiter.order(Pose(person, name, wanted, front))
    return arbiter


async def practice_table(host: Host, person: str) -> Arbiter | None:
    for listing in await host.tables(person=person):
        if (arbiter := await host.table(listing.id)) and isinstance(arbiter.source, Practice):
            return arbiter
    return None
