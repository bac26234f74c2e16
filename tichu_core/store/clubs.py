"""What the store keeps of clubs besides games and events: their defaults, their calendars and the queue."""

from collections import Counter

from msgspec.structs import replace

from tichu_core.club.calendar import Calendar
from tichu_core.club.queue import Queue
from tichu_core.store import daily, events, markers, sheets
from tichu_core.store.database import Sql
from tichu_core.store.key_value import delete_value, get_value, put_value
from tichu_core.table.options import Options, Timer

_QUEUE = "club.queue", "find"  # its space and key
_DEFAULTS, _CALENDARS = "club.defaults", "club.calendars"


def default_options(sql: Sql, club: str) -> Options:
    """Those of a club's new tables. Hints are off until the organiser says otherwise, so games are rated."""
    return get_value(sql, _DEFAULTS, club, Options) or Options(timer=Timer.LIVE, hints=False)


def set_default_options(sql: Sql, club: str, options: Options) -> None:
    put_value(sql, _DEFAULTS, club, options)


def calendars(sql: Sql) -> dict[str, Calendar]:
    clubs = [club for (club,) in sql("SELECT key FROM notes WHERE space = ?", _CALENDARS)]
    return {club: it for club in clubs if (it := get_value(sql, _CALENDARS, club, Calendar))}


def calendar(sql: Sql, club: str) -> Calendar:
    return get_value(sql, _CALENDARS, club, Calendar) or Calendar(club)


def change_calendar(sql: Sql, _: Calendar | None, it: Calendar | None) -> None:
    if it:
        put_value(sql, _CALENDARS, it.club, it)


def merge_calendars(sql: Sql, backup: Sql) -> None:
    """A calendar that came about by itself, with a club's first result, makes way for one that was set.

    Any other gains the places that are held for people who were forgotten.
    """
    old = calendars(backup)
    for club, own in calendars(sql).items():
        if (it := old.get(club)) is None:
            continue
        if own == Calendar(club, watched=own.watched):
            change_calendar(sql, None, replace(it, watched=own.watched))
        elif lacking := Counter(each for each in it.held if not each.person) - Counter(own.held):
            change_calendar(sql, None, replace(own, held=(*own.held, *lacking.elements())))


def queue(sql: Sql) -> Queue | None:
    return get_value(sql, *_QUEUE, Queue)


def set_queue(sql: Sql, it: Queue) -> None:
    put_value(sql, *_QUEUE, it)


def move(sql: Sql, old: str, new: str) -> None:
    """Moves all that a group has, but for its open tables, to its new id. It is safe to repeat."""
    if options := get_value(sql, _DEFAULTS, old, Options):
        put_value(sql, _DEFAULTS, new, options)
        delete_value(sql, _DEFAULTS, old)
    if calendar := get_value(sql, _CALENDARS, old, Calendar):
        change_calendar(sql, None, calendar.moved(new))
        delete_value(sql, _CALENDARS, old)
    sql("UPDATE games SET home = ? WHERE home = ?", new, old)
    sql("UPDATE results SET club = ? WHERE club = ?", new, old)
    sql(
        "UPDATE opening_ratings SET club = ? WHERE club = ? "
        "AND person NOT IN (SELECT person FROM opening_ratings WHERE club = ?)",
        *(new, old, new),
    )
    sheets.move(sql, old, new)
    for event in events.at(sql, old):
        events.save(sql, replace(event, home=new, club=new))
    daily.move(sql, old, new)
    markers.leave(sql, "moved", old, new)
