"""What an organiser is offered at a club's tables."""

import zlib
from collections.abc import Sequence

from tichu_core.club import commands as do
from tichu_core.club.signups import Member
from tichu_core.present.club.offers import Names, Offer, Offers, offer
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.commands import Configure
from tichu_core.table.options import Options
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import Words

MOST_TABLES, MOST_CANDIDATES = 72, 24  # that a menu offers


def label(table: TableView) -> str:
    """A night and a tournament number their tables; any other has its group's name."""
    return table.name if table.locked else table.code


def free_seats(table: TableView) -> list[Seat]:
    """Those that are empty in a lobby, or have been given up in a game."""
    if table.status not in (Status.LOBBY, Status.PLAYING):
        return []
    return [seat for seat, it in enumerate(table.seats) if it is None or it.vacated]


def mark_of(table: TableView, seat: Seat) -> int:
    """Stands for whoever has a seat in this game, so that a tap cannot fall on the next to sit there."""
    it = table.seats[seat]
    return zlib.crc32(repr((table.games, it and (it.name, it.mark))).encode())


def option_key(request: Configure) -> int:
    names = request.only or Options.__struct_fields__
    return zlib.crc32(repr([(name, str(getattr(request.options, name))) for name in names]).encode())


def to_manage(words: Words, tables: Sequence[TableView]) -> Offers:
    choices = [Offer("table", label(it), do.Manage(it.id)) for it in tables[:MOST_TABLES]]
    return [choices, [offer(words, "done")]]


def to_close(words: Words, tables: Sequence[TableView]) -> Offers:
    choices = [Offer("table", label(it), do.Close(it.id, it.games)) for it in tables[:MOST_TABLES]]
    return [choices, [offer(words, "cancel")]]


def at_table(words: Words, it: TableView, labels: Sequence[str], one_of_many: bool) -> Offers:
    """`labels` are the seats'."""
    seats = [Offer("seat", labels[seat], do.ManageSeat(it.id, seat)) for seat in SEATS]
    begin = Offer("begin", words.text("present.offer.begin"), do.Begin(it.id, it.games))
    options = [] if it.locked else [offer(words, "options", do.ShowOptions("table", it.id))]
    back = [offer(words, "back", do.Manage())] if one_of_many else []
    return [
        seats[0::2],
        seats[1::2],
        [begin] if it.status is Status.LOBBY else [],
        [*options, offer(words, "close", do.Close(it.id, it.games))],
        [*back, offer(words, "done")],
    ]


def at_seat(words: Words, table: TableView, seat: Seat, candidates: Sequence[Member], names: Names) -> Offers:
    mark, sitter, lobby = mark_of(table, seat), table.seats[seat], table.status is Status.LOBBY
    emptied = offer(words, "empty_seat" if lobby else "to_computer", do.Put(table.id, seat, mark, ""))
    return [
        [Offer("candidate", names[it.person], do.Put(table.id, seat, mark, it.person)) for it in candidates],
        [offer(words, "ask_group", do.AskForSubstitute(table.id, seat))],
        [emptied] if sitter and (lobby or not sitter.computer) else [],
        [offer(words, "back", do.Manage(table.id))],
    ]


def to_volunteer(words: Words, table: TableView, seat: Seat) -> Offers:
    take = offer(words, "take_seat", do.Volunteer(table.id, seat, mark_of(table, seat)), urged=True)
    return [[take], [offer(words, "cancel")]]


def to_fill(words: Words, table: TableView, night: str) -> Offer:
    """For a free seat that nobody can simply join. `night` is the one that is on, if the table is its."""
    if night:
        return offer(words, "take_seat", do.SignUp(night), urged=True)
    return offer(words, "find_substitute", do.Manage(table.id, anew=True))


def out_of_options(words: Words, scope: do.Scope, id: str) -> Offer:
    if scope == "club":
        return offer(words, "done")
    return offer(words, "back", do.Manage(id) if scope == "table" else do.Organise(id))
