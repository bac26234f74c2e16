"""Reads a table of any format: from the store, the start of a log, a backup or a takeover's ballot."""

from typing import Any

import msgspec

from tichu_core.records.packing import FORMAT, pack, read, unpack
from tichu_core.table.names import COMPUTER_NAMES
from tichu_core.table.state import Table


def unpack_table(data: bytes) -> Table:
    """Raises `Damaged`."""
    return unpack(data, Table, upgraded)


def encode_table(table: Table) -> bytes:
    """Bare msgpack that names its format, for where a stranger's bytes must not be decompressed."""
    return msgspec.msgpack.encode(msgspec.to_builtins(table, builtin_types=[bytes]) | {"format": FORMAT})


def decode_table(data: bytes) -> Table:
    """Raises `Damaged`."""
    return read(data, Table, lambda plain: plain if "format" in plain else upgraded(plain))


def upgraded(table: dict[str, Any]) -> dict[str, Any]:
    """A table of format 1 or 2 in today's form. A field that had its default is absent."""
    seats = [it or {} for it in table.get("seats", [None] * 4)]
    former = table.get("former", [])

    # Format 1 had one vote at a time, and kept neither who began a game nor how they left it.
    if poll := table.pop("poll", None):
        table["votes"] = [{"id": table["seq"], "kind": "end" if poll["seat"] is None else "vote_out"} | poll]
    if table.get("games") and "starters" not in table:
        table["starters"] = [it.get("person") for it in seats]
    if former and "departures" not in table:
        barred = table.get("barred", [])
        table["departures"] = [
            {"person": person, "name": "", "seat": seat, "how": "put_out" if person in barred else "left"}
            for person, seat in former
        ]

    # Formats 1 and 2 knew a round's players by name alone.
    known = {(seat, it.get("name")): it.get("person") for seat, it in enumerate(seats) if "person" in it}
    known |= {(it["seat"], it["name"]): it["person"] for it in table.get("departures", [])}
    kept = {seat: it.get("person") for seat, it in enumerate(seats) if seat not in dict(former).values()}
    for holder in filter(None, [table, table.get("offered")]):
        records = (unpack(it, dict) for it in holder.get("archive", []))
        holder["archive"] = [pack(with_persons(it, known, kept)) for it in records]

    if table.get("last"):
        upgraded(table["last"])
    return table


def with_persons(
    record: dict[str, Any], known: dict[tuple[int, Any], str | None], kept: dict[int, str | None]
) -> dict[str, Any]:
    """`known` has people by seat and name, and `kept` those whose seat never changed hands."""
    persons = [
        known.get((seat, name), None if name == COMPUTER_NAMES[seat] else kept.get(seat) or "")
        for seat, name in enumerate(record["names"])
    ]
    return record | {"persons": persons}
