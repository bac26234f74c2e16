"""The score sheets that each home has opened for itself. An event's sheets are kept in the event."""

from collections.abc import Callable

from tichu_core.club.sheets import own, sheet
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.store.database import Sql
from tichu_core.store.key_value import delete_value, get_value, put_value, was_deleted
from tichu_core.store.markers import Since

_SPACE = "club.sheets"


def at(sql: Sql, home: str) -> tuple[Sheet, ...]:
    return get_value(sql, _SPACE, home, tuple[Sheet, ...]) or ()


def in_club(sql: Sql, club: str) -> list[tuple[str, Sheet]]:
    """Each with its home, which is the club or a part of it."""
    query = "SELECT key FROM notes WHERE space = ? AND (key = ? OR key LIKE ?)"
    return [(home, it) for (home,) in list(sql(query, _SPACE, club, f"{club}:%")) for it in at(sql, home)]


def save(sql: Sql, home: str, *sheets: Sheet) -> None:
    put_value(sql, _SPACE, home, own.kept({it.id: it for it in (*at(sql, home), *sheets)}.values()))


def move(sql: Sql, old: str, new: str) -> None:
    if sheets := at(sql, old):
        save(sql, new, *sheets)
        delete_value(sql, _SPACE, old)


def forget(sql: Sql, person: str) -> None:
    """Those of their private chat go. On the others, their seat loses its name."""
    if at(sql, person):
        delete_value(sql, _SPACE, person)
    _change_all(sql, lambda it: sheet.forget(it, person))


def prune(sql: Sql, before: float) -> None:
    _change_all(sql, lambda it: it if it.touched >= before else None)


def merge(sql: Sql, backup: Sql, since: Since) -> None:
    """Takes over the backup's sheets that the store lacks, and leaves it none."""
    for home in _homes(backup):
        known = {it.id for it in at(sql, home)}
        for it in (each for each in at(backup, home) if each.id not in known):
            for person in (each for each in (it.keeper, *it.persons) if since("person", each)):
                it = sheet.forget(it, person)
            if not (was_deleted(since, _SPACE, home) or since("person", home)):
                save(sql, home, it)
    backup("DELETE FROM notes WHERE space = ?", _SPACE)


def _homes(sql: Sql) -> list[str]:
    return [home for (home,) in sql("SELECT key FROM notes WHERE space = ?", _SPACE)]


def _change_all(sql: Sql, change: Callable[[Sheet], Sheet | None]) -> None:
    for home in _homes(sql):
        before = at(sql, home)
        if not (after := tuple(filter(None, map(change, before)))):
            sql("DELETE FROM notes WHERE space = ? AND key = ?", _SPACE, home)
        elif after != before:
            put_value(sql, _SPACE, home, after)
