"""Takes every trace of a person out of a table."""

from msgspec.structs import replace

from tichu_core.records.packing import pack
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, with_seat
from tichu_core.table.state import Sitter, Status, Table, VoteKind

UNNAMED = "?"


def forget(table: Table, person: str) -> Table:
    """Where the table is still open, the person must have left it."""
    if table.seat_of(person) is not None and not table.closed:
        raise Refusal("not_now")
    return _without(table, person)


def _without(table: Table, person: str) -> Table:
    seat = table.seat_of(person)
    seats = {at for who, at in table.former if who == person} | {seat}
    staying = {(at, it.name) for at, it in table.people.items() if at != seat}
    staying |= {(it.seat, it.name) for it in table.departures if it.person != person}
    for at, sitter in enumerate(table.seats):
        # One who left after the game is known by name alone, so every such name goes.
        if sitter and (at == seat or (sitter.vacated and sitter.name)):
            table, seats = table.seated(at, Sitter(name=UNNAMED, vacated=True)), seats | {at}
    rounds = table.rounds() if table.status is not Status.LOBBY else []
    for number, record in enumerate(rounds):
        for at in SEATS:
            if at in seats and (at, record.names[at]) not in staying:
                rounds[number] = replace(rounds[number], names=with_seat(rounds[number].names, at, UNNAMED))
    a, b, c, d = (None if it == person else it for it in table.starters)
    return replace(
        table,
        opener=None if table.opener == person else table.opener,
        home="" if table.home == person else table.home,
        barred=tuple(it for it in table.barred if it != person),
        declined=tuple(it for it in table.declined if it != person),
        former=tuple(it for it in table.former if it[0] != person),
        departures=tuple(it for it in table.departures if it.person != person),
        votes=tuple(it for it in table.votes if it.person != person and it.kind is not VoteKind.HAND_BACK),
        devices=tuple(it for it in table.devices if it.person != person),
        offered=None,
        starters=(a, b, c, d),
        archive=tuple(map(pack, rounds)),
        last=table.last and _without(table.last, person),
    )
