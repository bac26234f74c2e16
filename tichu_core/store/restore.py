"""Merges a backup into a store: it adds all that the store lacks, and changes nothing that it has decided.

The backup is first made a store of its own, in today's format. What the markers say has happened since is
done to that copy, and only then are its rows added.
"""

import asyncio
import contextlib
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.queue import leave
from tichu_core.records.packing import Damaged
from tichu_core.store import (
    backup,
    clubs,
    daily,
    events,
    history,
    markers,
    orders,
    results,
    secrets,
    sheets,
    tables,
)
from tichu_core.store.database import Sql, insert
from tichu_core.store.key_value import get_value, was_deleted
from tichu_core.store.markers import Since
from tichu_core.store.migrations import schema
from tichu_core.store.migrations.table import unpack_table
from tichu_core.store.sqlite import Sqlite
from tichu_core.store.statistics import opening_career
from tichu_core.store.store import Store
from tichu_core.table.attendance import rewind
from tichu_core.table.commands import Entry, Leave
from tichu_core.table.forgetting import forget, mentioned
from tichu_core.table.source import in_club
from tichu_core.table.state import Status, Table
from tichu_core.table.step import step

_Tables: TypeAlias = list[tuple[str, Table | None]]  # each with its role; None for a damaged one

_CLUBS_ROLE = "telegram"  # the host on whose clock events and the queue run


class Restored(Struct):
    added: Counter[str]  # rows by table, and under `tables.DAMAGED` the tables that could not be read
    bans: list[str] = []  # the people whom it has banned
    lifted: list[str] = []  # those whose ban it has left out, as that was lifted since


async def restore(store: Store, path: Path) -> Restored:
    """The store is written in one transaction, once the whole file has been read. Raises `StoreError`."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.closing(Sqlite(Path(scratch))) as copy:
        found = await asyncio.to_thread(_load, copy, path)
        return await store.write(lambda sql: copy.transact(lambda old: _merge(sql, old, found), writing=True))


def _load(copy: Sqlite, path: Path) -> _Tables:
    rows, found = backup.rows(path), _Tables()

    def fill(sql: Sql) -> None:
        for name, row in rows:
            if name != "tables":
                insert(sql, name, row)
                continue
            try:
                found.append((row[0], unpack_table(row[1])))
            except Damaged:
                found.append((row[0], None))

    schema.migrate(copy, to=next(rows)[1][0])
    copy.transact(fill, writing=True)
    schema.migrate(copy)
    return found


def _merge(sql: Sql, old: Sql, found: _Tables) -> Restored:
    since, restored = markers.since(sql, old), Restored(Counter())
    for purpose, secret in old("SELECT purpose, secret FROM secrets ORDER BY number"):
        secrets.keep(sql, purpose, secret)
    _add_rows(sql, old, "markers", "hash")
    _add_rows(sql, old, "clocks", "role")
    for person in _forgotten(_values(old, "tries.person"), since):
        daily.keep_used(sql, old, person)
    _catch_up(old, since)
    _shift(old, tables.clock(sql, _CLUBS_ROLE) - tables.clock(old, _CLUBS_ROLE))
    for role, table in found:
        if table is None:
            restored.added[tables.DAMAGED] += 1
        elif not since("table", table.id):
            restored.added["tables"] += _add_table(sql, role, _caught_up(table, since))
    _add_openings(sql, old)
    clubs.merge_calendars(sql, old)
    sheets.merge(sql, old, since)
    _add_notes(sql, old, since, restored)
    restored.added["games"] = _add_rows(sql, old, "games", "id")
    restored.added["results"] = _add_rows(sql, old, "results", "game_id", "number")
    _add_rows(sql, old, "losses", "game_id", "number", "seat")
    _add_rows(sql, old, "tries", "day", "person")
    _add_rows(sql, old, "ranked_in", "day", "club", "person")
    # An event that a chat has now stays in front of any that is restored.
    for home, opened in sql("SELECT home, MIN(opened) FROM events GROUP BY home"):
        old("UPDATE events SET opened = ? WHERE home = ? AND opened >= ?", opened - 1, home, opened)
    restored.added["events"] = _add_rows(sql, old, "events", "id")
    orders.ask_rescan(sql)
    old("ROLLBACK")  # as a write may be tried again
    return restored


def _add_rows(sql: Sql, old: Sql, name: str, *key: str) -> int:
    """`key` is the table's first columns. Rows that the store has cost it no statement."""
    kept = set(sql(f"SELECT {', '.join(key)} FROM {name}"))
    return sum(insert(sql, name, row) for row in old(f"SELECT * FROM {name}") if row[: len(key)] not in kept)


def _catch_up(old: Sql, since: Since) -> None:
    """Does to the backup's copy what has been done to the store since."""
    for home in _values(
        old,
        "games.home",
        "results.club",
        "opening_ratings.club",
        "events.home",
        "notes.key",
        "ranked_in.club",
    ):
        if new := _moved(home, since):
            clubs.move(old, home, new)
    for id in _values(old, "results.game_id"):
        if voided := since("voided", id):
            results.set_voided(old, id, voided == "yes")
    with_people = ("results", "opening_careers", "opening_ratings", "losses", "tries")
    for person in _values(old, *(f"{it}.person" for it in with_people)):
        if since("person", person):
            history.forget(old, person)
    for event in events.kept(old):
        for person in _forgotten(events.persons(event), since):
            events.forget(old, event.id, person)
        if since("event", event.id):
            events.shelve(old, event.id)
    if queue := clubs.queue(old):
        clubs.set_queue(old, leave(queue, *_forgotten(queue.persons, since)))


def _caught_up(table: Table, since: Since) -> Table:
    if new := _moved(table.home, since):
        table = replace(table, home=new, source=in_club(table.source, table.club and new))
    for person in _forgotten(mentioned(table), since):
        if table.seat_of(person) is not None and not table.closed:
            table, _ = step(table, Entry(Leave(), table.touched, person))
        table = forget(table, person)
    return table


def _shift(old: Sql, ahead: float) -> None:
    """A store that began anew has a clock of its own, on which each wait goes on from where it was."""
    if not ahead:
        return
    for event in events.kept(old):
        events.save(old, _shifted(event, ahead))
    if queue := clubs.queue(old):
        parties = tuple(replace(it, since=it.since + ahead) for it in queue.parties)
        on_call = tuple(replace(it, since=it.since + ahead, called=None) for it in queue.on_call)
        clubs.set_queue(old, replace(queue, parties=parties, on_call=on_call))
    old("DELETE FROM notes WHERE space = 'outages'")


def _shifted(event: Event, ahead: float) -> Event:
    if isinstance(event, Night):
        at = event.computers_at
        return replace(event, touched=event.touched + ahead, computers_at=at and at + ahead)
    matches = (
        replace(
            it,
            deadline=it.deadline and it.deadline + ahead,
            came=tuple((person, at + ahead) for person, at in it.came),
        )
        for it in event.matches
    )
    return replace(event, matches=tuple(matches))


def _add_table(sql: Sql, role: str, table: Table) -> bool:
    """It replaces only a damaged one."""
    with contextlib.suppress(Damaged):
        if tables.load(sql, role, table.id):
            return False
    if table.closed or (table.status is Status.PLAYING and history.has_ended(sql, table)):
        return False
    now = tables.clock(sql, role)
    votes = tuple(replace(it, at=now) for it in table.votes)
    tables.put(sql, role, replace(rewind(table, now), votes=votes).with_current(paused_at=None), now)
    orders.ask_rewind(sql, table.id)
    return True


def _add_openings(sql: Sql, old: Sql) -> None:
    """Of two opening balances for one person, the one with more games holds."""
    for person, career in list(old("SELECT * FROM opening_careers")):
        if opening_career(old, person).games > opening_career(sql, person).games:
            sql("DELETE FROM opening_careers WHERE person = ?", person)
            insert(sql, "opening_careers", (person, career))
    for row in old("SELECT * FROM opening_ratings"):
        sql("DELETE FROM opening_ratings WHERE club = ? AND person = ? AND games < ?", *row[:2], row[5])
        insert(sql, "opening_ratings", row)


def _add_notes(sql: Sql, old: Sql, since: Since, restored: Restored) -> None:
    for space, key, value in old("SELECT * FROM notes"):
        if space == orders.BANS and not get_value(sql, space, key, bool) and was_deleted(since, space, key):
            restored.lifted.append(key)
        elif space == orders.BANS and not get_value(sql, space, key, bool):
            orders.set_banned(sql, key, True)
            restored.bans.append(key)
        elif not (was_deleted(since, space, key) or since("person", key)):
            restored.added["notes"] += insert(sql, "notes", (space, key, value))


def _values(sql: Sql, *columns: str) -> list[str]:
    return [
        it for (it,) in sql(" UNION ".join(f"SELECT DISTINCT {it} FROM {it.split('.')[0]}" for it in columns))
    ]


def _moved(home: str, since: Since) -> str | None:
    new = since("moved", home)
    return new and (_moved(new, since) or new)


def _forgotten(persons: Iterable[str | None], since: Since) -> list[str]:
    return sorted(it for it in persons if it and since("person", it))
