"""Takes every trace of a person out of a table."""

from msgspec.structs import replace

from tichu_core.records.packing import pack, unpack
from tichu_core.rules.refusal import Refusal
from tichu_core.table.played import UNNAMED, PlayedRound
from tichu_core.table.state import Sitter, Table, VoteKind


def mentioned(table: Table) -> set[str | None]:
    """Everyone of whom it has a trace."""
    found = {
        table.opener,
        table.home,
        *table.current.starters,
        *table.barred,
        *table.current.declined,
        *dict(table.current.former),
    }
    for each in (table.people.values(), table.current.departures, table.votes, table.devices):
        found.update(it.person for it in each)
    found.update(person for it in table.current.archive for person in unpack(it, PlayedRound).persons)
    return found | (mentioned(table.last) if table.last else set())


def forget(table: Table, person: str) -> Table:
    """Where the table is still open, the person must have left it."""
    if table.seat_of(person) is not None and not table.closed:
        raise Refusal("not_now")
    return _without(table, person)


def _without(table: Table, person: str) -> Table:
    seat = table.seat_of(person)
    for at, sitter in enumerate(table.seats):
        # One who left after the game is known by name alone, so every such name goes.
        if sitter and (at == seat or (sitter.vacated and sitter.name)):
            table = table.seated(at, Sitter(name=UNNAMED, vacated=True))
    a, b, c, d = (None if it == person else it for it in table.current.starters)
    return replace(
        table,
        opener=None if table.opener == person else table.opener,
        home="" if table.home == person else table.home,
        barred=tuple(it for it in table.barred if it != person),
        votes=tuple(it for it in table.votes if it.person != person and it.kind is not VoteKind.HAND_BACK),
        devices=tuple(it for it in table.devices if it.person != person),
        last=table.last and _without(table.last, person),
    ).with_current(
        declined=tuple(it for it in table.current.declined if it != person),
        former=tuple(it for it in table.current.former if it[0] != person),
        departures=tuple(it for it in table.current.departures if it.person != person),
        offered=None,
        starters=(a, b, c, d),
        archive=tuple(pack(unpack(it, PlayedRound).without(person)) for it in table.current.archive),
    )
