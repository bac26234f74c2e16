"""Tables in the store: each one's latest state, and the log that led to it."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from tichu_core.records.packing import Damaged, pack
from tichu_core.store import markers
from tichu_core.store.database import Sql, first
from tichu_core.store.migrations.table import unpack_table
from tichu_core.table.commands import Entry
from tichu_core.table.events import Event
from tichu_core.table.forgetting import mentioned
from tichu_core.table.names import plain_code
from tichu_core.table.options import Timer
from tichu_core.table.state import Status, Table

DAMAGED = "damaged"  # the status of a table that has been set aside
_OPEN = "status IN ('lobby', 'playing', 'over')"


class Listing(Struct, frozen=True):
    """What can be known of a table without loading it."""

    id: str
    code: str
    name: str
    home: str
    status: Status
    timer: Timer
    seq: int
    touched: float  # when a person last did anything, on the host's clock


class Logged(Struct, frozen=True):
    entry: Entry
    events: list[Event]


def put(sql: Sql, role: str, table: Table, due: float) -> None:
    """Saves a table whose log begins here."""
    sql("DELETE FROM log WHERE table_id = ?", table.id)
    _write(sql, role, table, due, pack(table))
    _move_home(sql, table)
    _index_seats(sql, table)
    _index_mentions(sql, table.id, mentioned(table))


def save(sql: Sql, role: str, before: Table, table: Table, due: float, logged: Logged) -> None:
    _write(sql, role, table, due, msgspec.msgpack.encode(logged))
    if before.home != table.home:
        _move_home(sql, table)
    if before.persons != table.persons:
        _index_seats(sql, table)
        _index_mentions(sql, table.id, table.persons.values())
    if logged.entry.person not in table.persons.values():
        _index_mentions(sql, table.id, {logged.entry.person})
    set_clock(sql, role, logged.entry.at)


def load(sql: Sql, role: str, id: str) -> Table | None:
    """Raises `Damaged`."""
    packed = first(
        sql("SELECT state FROM tables WHERE id = ? AND role = ? AND status != ?", id, role, DAMAGED)
    )
    return None if packed is None else unpack_table(packed)


def read_log(sql: Sql, id: str) -> tuple[Table, list[Logged]]:
    """The table as its log begins, and every entry since."""
    origin, *rest = (row[0] for row in sql("SELECT entry FROM log WHERE table_id = ? ORDER BY seq", id))
    return unpack_table(origin), [msgspec.msgpack.decode(packed, type=Logged) for packed in rest]


def set_aside(sql: Sql, id: str) -> str:
    """Marks a table as damaged, keeping its bytes, and returns its code."""
    sql("UPDATE tables SET status = ? WHERE id = ?", DAMAGED, id)
    return str(first(sql("SELECT code FROM tables WHERE id = ?", id)))


def examine(sql: Sql) -> tuple[int, list[str]]:
    """Reads every table. Returns how many are open and sound, and the codes of those that are damaged."""
    sound, damaged = 0, []
    for code, status, packed in sql("SELECT code, status, state FROM tables"):
        try:
            table = None if status == DAMAGED else unpack_table(packed)
        except Damaged:
            table = None
        if table is None:
            damaged.append(code)
        elif not table.closed:
            sound += 1
    return sound, damaged


def discard(sql: Sql, id: str) -> None:
    """For good: no restore brings it back."""
    drop(sql, id)
    markers.leave(sql, "table", id)


def drop(sql: Sql, id: str) -> None:
    sql("DELETE FROM tables WHERE id = ?", id)
    for name in ("seats", "mentions", "log"):
        sql(f"DELETE FROM {name} WHERE table_id = ?", id)


def drop_if_damaged(sql: Sql, id: str) -> None:
    if first(sql("SELECT status FROM tables WHERE id = ?", id)) == DAMAGED:
        drop(sql, id)


def mentioning(sql: Sql, person: str) -> list[str]:
    """The tables, open or not, whose state or log may name a person."""
    query = "SELECT table_id FROM mentions WHERE person = ? UNION SELECT id FROM tables WHERE home = ?"
    return [row[0] for row in sql(query, person, person)]


def listings(
    sql: Sql, role: str | None, person: str | None = None, home: str | None = None, code: str | None = None
) -> list[Listing]:
    """The open tables that fit, the most recently used first."""
    tests = {
        "role = ?": role,
        "id IN (SELECT table_id FROM seats WHERE person = ?)": person,
        "home = ?": home,
        "code = ?": code and plain_code(code),
    }
    asked = {test: value for test, value in tests.items() if value is not None}
    rows = sql(
        "SELECT id, code, name, home, status, timer, seq, touched FROM tables "
        f"WHERE {' AND '.join([_OPEN, *asked])} ORDER BY touched DESC, id",
        *asked.values(),
    )
    return [Listing(r[0], r[1], r[2], r[3], Status(r[4]), Timer(r[5]), r[6], r[7]) for r in rows]


def census(sql: Sql, role: str) -> dict[str, int]:
    """The number of tables of each status."""
    rows = sql("SELECT status, COUNT(*) FROM tables WHERE role = ? GROUP BY status", role)
    return dict.fromkeys([*Status, DAMAGED], 0) | {row[0]: row[1] for row in rows}


def dues(sql: Sql, role: str) -> dict[str, float]:
    rows = sql("SELECT id, due FROM tables WHERE role = ? AND status != ?", role, DAMAGED)
    return {row[0]: row[1] for row in rows}


def clock(sql: Sql, role: str) -> float:
    return float(first(sql("SELECT seconds FROM clocks WHERE role = ?", role)) or 0)


def set_clock(sql: Sql, role: str, now: float) -> None:
    sql(
        "INSERT INTO clocks VALUES (?, ?) ON CONFLICT (role) DO UPDATE SET seconds = excluded.seconds "
        "WHERE clocks.seconds < excluded.seconds",
        role,
        now,
    )


def _write(sql: Sql, role: str, table: Table, due: float, entry: bytes) -> None:
    state = pack(table, small=table.status is not Status.PLAYING)  # which the next move replaces
    sql(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "role = excluded.role, status = excluded.status, timer = excluded.timer, seq = excluded.seq, "
        "touched = excluded.touched, due = excluded.due, state = excluded.state",
        *(table.id, role, plain_code(table.code), table.name, table.home, table.status.value),
        *(table.options.timer.value, table.seq, table.touched, due, state),
    )
    if table.closed:
        markers.leave(sql, "table", table.id)
    sql(
        "INSERT INTO log VALUES (?, ?, ?) ON CONFLICT (table_id, seq) DO UPDATE SET entry = excluded.entry",
        *(table.id, table.seq, entry),
    )


def _move_home(sql: Sql, table: Table) -> None:
    """Apart, so that an ordinary move does not rewrite the index of homes."""
    sql("UPDATE tables SET home = ? WHERE id = ?", table.home, table.id)


def _index_mentions(sql: Sql, id: str, persons: Iterable[str | None]) -> None:
    for person in filter(None, persons):
        sql("INSERT INTO mentions VALUES (?, ?) ON CONFLICT DO NOTHING", id, person)


def _index_seats(sql: Sql, table: Table) -> None:
    sql("DELETE FROM seats WHERE table_id = ?", table.id)
    for person in table.persons.values():
        sql("INSERT INTO seats VALUES (?, ?)", table.id, person)
