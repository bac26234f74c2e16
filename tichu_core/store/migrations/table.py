"""Reads a table of any format: from the store, the start of a log, a backup or a takeover's ballot."""

from typing import Any

import msgspec

from tichu_core.records.packing import FORMAT, pack, read, unpack
from tichu_core.table.names import COMPUTER_NAMES
from tichu_core.table.state import Table

_OF_A_GAME = (
    *("game", "archive", "ended", "paused", "paused_at", "starters", "departures", "former", "declined"),
    *("own_moves", "computer_moves", "missed", "offline", "offered", "accepted"),
)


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

    if last := table.get("last"):  # its rounds stayed with the lobby
        table["last"] = upgraded(last)
        table["last"]["current"]["archive"] = table.pop("archive")
    source, current = _source(table), _current(table)
    return table | {"source": source, "current": current, "from_tickets": table.get("carry")}


def _source(table: dict[str, Any]) -> dict[str, str]:
    """It was told by the first letter of the table's id."""
    letter, club = table["id"][0], table.get("club", "")
    if table.get("locked"):
        return {"kind": "night" if letter == "n" else "match", "club": club}
    if table.get("hosted") and not club:
        return {"kind": "queue" if letter == "q" else "hosted"}
    return {"kind": "casual", "club": club}


def _current(table: dict[str, Any]) -> dict[str, Any]:
    """A game's fields lay among the table's."""
    current = {name: table[name] for name in _OF_A_GAME if name in table}
    if totals := table.get("carried"):
        initials, hashes = table.get("expected", [""] * 4), table.get("expected_hashes")
        current["resumed"] = {"totals": totals, "initials": initials, "hashes": hashes}
    options = table["options"]
    reasons = {
        "resumed": totals,
        "computers": not table.get("rated") and not all(table.get("starters", [None])),
        "short": options.get("target", 1000) < 300 or 0 < options.get("rounds", 0) < 3,
        "hints": not table.get("rated") and options.get("hints", True),
        "helped": not table.get("rated"),
    }
    return current | {"unrated": next((why for why, holds in reasons.items() if holds), None)}


def with_persons(
    record: dict[str, Any], known: dict[tuple[int, Any], str | None], kept: dict[int, str | None]
) -> dict[str, Any]:
    """`known` has people by seat and name, and `kept` those whose seat never changed hands."""
    persons = [
        known.get((seat, name), None if name == COMPUTER_NAMES[seat] else kept.get(seat) or "")
        for seat, name in enumerate(record["names"])
    ]
    return record | {"persons": persons}
