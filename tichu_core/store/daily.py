"""The daily deals: each day's cards, each person's one try, and what people and groups have asked for."""

import hashlib
from collections.abc import Mapping

from msgspec import Struct

from tichu_core.coach.daily import DEALS, Entry, PlayedDeal, Wishes
from tichu_core.coach.losses import Losses
from tichu_core.rules.round import Deal
from tichu_core.store import markers
from tichu_core.store.database import Sql, first, insert
from tichu_core.store.key_value import all_values, delete_value, get_value, put_value
from tichu_core.store.losses import AREAS
from tichu_core.store.orders import BANS

DAYS, SCORES, WISHES, EVENINGS = "daily.days", "daily.scores", "daily.wishes", "daily.evenings"
_LOST = " + ".join(Losses.__struct_fields__)


class Try(Struct, frozen=True):
    day: int
    person: str
    name: str
    table_id: str
    game_id: str
    deals: str  # their mark. A restore can bring tries at other deals of the same day.


class Evening(Struct, frozen=True):
    """A group's wish for the day's ranking."""

    home: str
    posted: int  # the last day on the club's calendar on which it was due, as an ordinal


def mark_of(deals: tuple[Deal, ...]) -> str:
    return hashlib.sha256(repr([(it.first, it.hands) for it in deals]).encode()).hexdigest()[:16]


def deals_of(sql: Sql, day: int) -> tuple[Deal, ...] | None:
    return get_value(sql, DAYS, str(day), tuple[Deal, ...])


def keep_deals(sql: Sql, day: int, drawn: tuple[Deal, ...]) -> tuple[Deal, ...]:
    """Returns the day's deals, which are those that were drawn first."""
    if (found := deals_of(sql, day)) is None:
        put_value(sql, DAYS, str(day), drawn)
    return found or drawn


def days(sql: Sql) -> list[int]:
    """Those that have deals."""
    keys = [int(key) for (key,) in sql("SELECT key FROM notes WHERE space = ?", DAYS)]
    return sorted(keys)


def try_of(sql: Sql, day: int, person: str) -> Try | None:
    return next(
        (Try(*it) for it in list(sql("SELECT * FROM tries WHERE day = ? AND person = ?", day, person))), None
    )


def has_tried(sql: Sql, day: int, person: str) -> bool:
    """Even if they have been forgotten since."""
    return try_of(sql, day, person) is not None or markers.has(sql, "try", f"{day} {person}")


def add_try(sql: Sql, it: Try) -> None:
    insert(sql, "tries", (it.day, it.person, it.name, it.table_id, it.game_id, it.deals))


def add_clubs(sql: Sql, day: int, person: str, clubs: Mapping[str, str]) -> None:
    """Ranks their try, if they have one, in these clubs too. `clubs` has each one's name."""
    for club, title in clubs.items() if try_of(sql, day, person) else ():
        insert(sql, "ranked_in", (day, club, person, title))


def clubs_of(sql: Sql, day: int, person: str) -> dict[str, str]:
    query = "SELECT club, title FROM ranked_in WHERE person = ? AND day = ? ORDER BY title, club"
    return {row[0]: row[1] for row in sql(query, person, day)}


def members(sql: Sql, day: int, club: str) -> set[str]:
    return {it for (it,) in sql("SELECT person FROM ranked_in WHERE day = ? AND club = ?", day, club)}


def played(sql: Sql, it: Try) -> tuple[PlayedDeal, ...]:
    query = f"SELECT score, coach, {AREAS} FROM losses WHERE game_id = ? AND day > 0 ORDER BY number"
    rows = sql(query, it.game_id)
    return tuple(PlayedDeal(score, Losses(*areas) if coach else None) for score, coach, *areas in rows)


def entries(sql: Sql, day: int, deals: str) -> list[Entry]:
    """Those who have finished these deals, the earliest first, as far as one coach has judged them all."""
    coach = first(
        sql("SELECT coach FROM losses WHERE day = ? AND coach != '' ORDER BY ended DESC LIMIT 1", day)
    )
    rows = sql(
        f"SELECT t.person, t.name, SUM({_LOST}), SUM(score) "
        "FROM tries t JOIN losses l ON l.game_id = t.game_id "
        "WHERE t.day = ? AND t.deals = ? AND l.day > 0 AND coach = ? "
        "AND NOT EXISTS (SELECT 1 FROM notes WHERE space = ? AND key = t.person) "
        "GROUP BY t.person, t.name HAVING COUNT(*) = ? ORDER BY MAX(ended), 1",
        *(day, deals, coach or "none", BANS, DEALS),
    )
    return [Entry(person, name, int(lost), int(score)) for person, name, lost, score in rows]


def finished_days(sql: Sql, person: str) -> set[int]:
    query = "SELECT day FROM losses WHERE person = ? AND day > 0 GROUP BY day HAVING COUNT(*) >= ?"
    return {day for (day,) in sql(query, person, DEALS)}


def wishes(sql: Sql, person: str) -> Wishes:
    return get_value(sql, WISHES, person, Wishes) or Wishes()


def listed(sql: Sql) -> set[str]:
    """Who has asked to be named in the whole bot's ranking."""
    return {person for person, it in all_values(sql, WISHES, Wishes).items() if it.listed}


def move(sql: Sql, old: str, new: str) -> None:
    """To a group's new id."""
    for day, _, person, title in list(sql("SELECT * FROM ranked_in WHERE club = ?", old)):
        insert(sql, "ranked_in", (day, new, person, title))
    sql("DELETE FROM ranked_in WHERE club = ?", old)
    if evening := get_value(sql, EVENINGS, old, Evening):
        put_value(sql, EVENINGS, new, Evening(new, evening.posted))
        delete_value(sql, EVENINGS, old)


def prune(sql: Sql, before: int) -> None:
    """Drops the days before this one. Streaks follow from the points lost, which stay."""
    for name in ("tries", "ranked_in"):
        sql(f"DELETE FROM {name} WHERE day < ?", before)
    for day in days(sql):
        if day < before:
            sql("DELETE FROM notes WHERE space IN (?, ?) AND key = ?", DAYS, SCORES, str(day))


def keep_used(sql: Sql, backup: Sql, person: str) -> None:
    """Of one who is forgotten. A try that only the backup knows of stays used, unless its day has passed."""
    last = _last_day(backup, person)
    if last and last >= max(days(sql), default=0) and not has_tried(sql, last, person):
        markers.leave(sql, "try", f"{last} {person}")


def forget(sql: Sql, person: str) -> None:
    """Only a keyed hash is left, which says that their last day's try is used."""
    if last := _last_day(sql, person):
        markers.leave(sql, "try", f"{last} {person}")
    for name in ("tries", "ranked_in"):
        sql(f"DELETE FROM {name} WHERE person = ?", person)
    sql("DELETE FROM notes WHERE space = ? AND key = ?", WISHES, person)


def _last_day(sql: Sql, person: str) -> int:
    return int(first(sql("SELECT MAX(day) FROM tries WHERE person = ?", person)) or 0)
