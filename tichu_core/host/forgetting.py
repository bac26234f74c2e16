"""Takes a person out of everything that a host keeps: tables, their logs, events and the history."""

import contextlib

from tichu_core.host.host import Host
from tichu_core.host.practice import practice_table
from tichu_core.rules.refusal import Refusal
from tichu_core.store import events, history, results, sheets, solvers, tables
from tichu_core.table.commands import Forget, Leave
from tichu_core.table.state import Status


async def is_playing(host: Host, person: str) -> bool:
    """One who is in a game cannot be forgotten until they have left it."""
    practice = await practice_table(host, person)
    games = (it for it in await host.tables(person=person) if practice is None or it.id != practice.id)
    return any(it.status is Status.PLAYING for it in games)


async def forget(host: Host, person: str) -> None:
    """Raises `Refusal` or `StoreError`, and is then safe to repeat. A ban stays."""
    for id in await host.store.read(tables.mentioning, person):
        if (arbiter := await host.table(id)) is None:
            await host.store.write(tables.drop_if_damaged, id)
            continue
        if person in arbiter.people.values() and not arbiter.closed:
            with contextlib.suppress(Refusal):  # If they are still seated, the next order says so.
                await arbiter.submit(person, Leave())
        await arbiter.order(Forget(person))
    await host.store.write(solvers.forget, person)
    await host.audience.forget(person)
    for id in await host.store.long_read(events.naming, person):
        await host.store.write(events.forget, id, person)
    await host.store.write(sheets.forget, person)
    # The tables come first, so that a game which ends meanwhile cannot write them into the history again.
    games = await host.store.long_read(results.game_ids, person)
    for id in games:  # one at a time, so that moves are saved in between
        await host.store.write(history.forget_in_game, id, person)
    await host.store.write(history.forget, person, games)
