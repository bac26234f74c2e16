"""Nights and tournaments, kept by id. One that can no longer change is shelved, and never dropped."""

import logging
import time
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from tichu_core.club import night, signups, tournament, tournament_results
from tichu_core.club.naming import game_at
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.tournament import Tournament
from tichu_core.records.packing import Damaged, pack, unpack
from tichu_core.store import markers, sheet_results
from tichu_core.store.database import Sql

E = TypeVar("E", Night, Tournament)

# A home is its club, or a part of it that is named after a colon.
IN_CLUB = "(home = ? OR home LIKE ?)"
_KINDS: dict[str, type[Event]] = {"night": Night, "tournament": Tournament}
_log = logging.getLogger(__name__)


def save(sql: Sql, event: Event) -> None:
    kind = next(name for name, it in _KINDS.items() if isinstance(event, it))
    sql(
        "INSERT INTO events VALUES (?, ?, ?, ?, 0, ?) "
        "ON CONFLICT (id) DO UPDATE SET home = excluded.home, state = excluded.state",
        *(event.id, kind, event.home, time.time(), pack(event)),
    )


def change(sql: Sql, before: Event | None, after: Event | None) -> None:
    """With nothing after it, an event is shelved as it was last."""
    if after:
        save(sql, after)
        sheet_results.follow(sql, after.club, before.sheets if before else (), after.sheets)
    elif before:
        save(sql, before)
        shelve(sql, before.id)


def shelve(sql: Sql, id: str) -> None:
    sql("UPDATE events SET shelved = 1 WHERE id = ?", id)
    markers.leave(sql, "event", id)


def current(sql: Sql, kind: type[E]) -> dict[str, E]:
    """The last opened of each home. A night that a restore has brought waits until that is shelved."""
    return {it.home: it for it in in_use(sql, kind).values()}


def in_use(sql: Sql, kind: type[E]) -> dict[str, E]:
    """By id, in the order in which they were opened."""
    return {it.id: it for it in _read(sql, "shelved = 0") if isinstance(it, kind)}


def find(sql: Sql, id: str) -> Event | None:
    return next(_read(sql, "id = ?", id), None)


def of_club(sql: Sql, club: str) -> list[Event]:
    """In the order in which they were opened. This is a long read."""
    return list(_read(sql, IN_CLUB, club, f"{club}:%"))


def kept(sql: Sql) -> list[Event]:
    """All of them, in the order in which they were opened. This is a long read."""
    return list(_read(sql, "1 = 1"))


def last_nights(sql: Sql, limit: int) -> list[Event]:
    """Of those that have ended."""
    latest = "SELECT id FROM events WHERE kind = 'night' AND shelved = 1 ORDER BY opened DESC LIMIT ?"
    return list(_read(sql, f"id IN ({latest})", limit))


def was_replayed(sql: Sql, club: str, game: str) -> bool:
    """Whether a game is an earlier try at a tournament's match. This is a long read."""
    return any(
        game_at(tournament.table_id(it, replace(match, attempt=attempt))) == game
        for it in of_club(sql, club)
        if isinstance(it, Tournament)
        for match in it.matches
        for attempt in range(1, match.attempt)
    )


def persons(event: Event) -> set[str]:
    teams = event.entrants if isinstance(event, Tournament) else [it.lineup for it in event.tables]
    formers = [it.member for it in event.formers] if isinstance(event, Tournament) else []
    named = {
        it.person
        for team in (
            signups.members((*event.signups, *event.struck)),
            formers,
            *teams,
            *(it.players for it in event.sheets),
        )
        for it in team
        if it
    }
    return (
        named.union(event.sat_out)
        if isinstance(event, Night)
        else named.union(*(it.seen for it in event.matches))
    )


def naming(sql: Sql, person: str) -> list[str]:
    """This is a long read."""
    return [it.id for it in kept(sql) if person in persons(it)]


def forget(sql: Sql, id: str, person: str) -> None:
    for it in list(_read(sql, "id = ?", id)):
        save(
            sql, night.forget(it, person) if isinstance(it, Night) else tournament_results.forget(it, person)
        )


def at(sql: Sql, home: str) -> list[Event]:
    return list(_read(sql, "home = ?", home))


def _read(sql: Sql, test: str, *values: object) -> Iterator[Event]:
    for kind, packed in sql(f"SELECT kind, state FROM events WHERE {test} ORDER BY opened, id", *values):
        try:
            yield unpack(packed, _KINDS[kind])
        except Damaged as error:
            _log.error("A stored %s is damaged: %s", kind, error)
