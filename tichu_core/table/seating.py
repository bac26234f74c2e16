"""Who sits where: the lobby, leaving, and taking over a seat."""

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, Seat
from tichu_core.table.commands import Sit
from tichu_core.table.events import Closed, Event, Left, Outcome, Sat
from tichu_core.table.names import clean_name
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, initial
from tichu_core.table.state import Closing, Sitter, Status, Table

_REMEMBERED = 64  # people who were removed, or who left a game


def new_table(id: str, code: str, name: str, options: Options, opener: str | None, now: float) -> Table:
    name = name and clean_name(name)
    return Table(id, code, name, options.checked(), opener, hosted=opener is None, since=now, touched=now)


def resumed(table: Table, resume: Resume) -> Table:
    """A new table that goes on from a score sheet, with its computers where they were."""
    a, b, c, d = (None if letter else Sitter() for letter in resume.initials)
    return replace(
        table, options=resume.options, carried=resume.totals, expected=resume.initials, seats=(a, b, c, d)
    )


def sit(table: Table, person: str, command: Sit) -> Outcome:
    name, old = clean_name(command.name), table.seat_of(person)
    if person in table.barred:
        raise Refusal("barred")
    if old is not None and command.seat in (None, old):
        return table.changed(old, name=name), []
    if old is not None:
        require_lobby(table)
    # The opener may change places with anyone, or a full table could not pick its partners.
    free = list(SEATS) if old is not None and person == table.opener else _free_seats(table, person, name)
    if command.seat is not None and command.seat not in free:
        raise Refusal("seat_taken")
    if not free:
        raise Refusal("table_full" if table.status is Status.LOBBY else "already_begun")
    seat = free[0] if command.seat is None else command.seat
    if old is None:
        table = table.seated(seat, Sitter(person, name))
    else:
        table = table.seated(old, table.seats[seat]).seated(seat, replace(table.sitter(old), name=name))
    return replace(table, opener=table.opener or person, poll=None), [Sat(seat, name)]


def _free_seats(table: Table, person: str, name: str) -> list[Seat]:
    """The seats that this person may take, the most fitting first."""
    if table.status is Status.LOBBY:
        free = [seat for seat in SEATS if seat not in table.people]
        return sorted(free, key=lambda s: (table.seats[s] is not None, table.expected[s] != initial(name)))
    # Whoever has seen one hand of this game can have no other.
    known = dict(table.former).get(person)
    return [seat for seat in SEATS if (it := table.seats[seat]) and it.vacated and known in (None, seat)]


def leave(table: Table, seat: Seat, removed: bool = False) -> Outcome:
    sitter = table.sitter(seat)
    assert sitter.person is not None
    table = replace(table.seated(seat, None if table.game is None else Sitter(vacated=True)), poll=None)
    if table.status is Status.PLAYING:
        table = replace(table, rated=False, former=(*table.former, (sitter.person, seat))[-_REMEMBERED:])
    if removed:
        table = replace(table, barred=(*table.barred, sitter.person)[-_REMEMBERED:])
    events: list[Event] = [Left(seat, sitter.name, removed)]
    heir = next((other.person for other in table.people.values()), None)
    if heir is None and (table.game is not None or (table.opener == sitter.person and not table.hosted)):
        return replace(table, closed=Closing.DESERTED), [*events, Closed(Closing.DESERTED)]
    return replace(table, opener=heir if table.opener == sitter.person else table.opener), events


def add_computer(table: Table, seat: Seat | None) -> Table:
    require_lobby(table)
    empty = [each for each in SEATS if table.seats[each] is None and seat in (None, each)]
    if not empty:
        raise Refusal("table_full" if seat is None else "seat_taken")
    return table.seated(empty[0], Sitter())


def remove(table: Table, seat: Seat, by: str | None) -> Outcome:
    person = table.sitter(seat).person
    if person is None:
        return table.seated(seat, None if table.game is None else Sitter(vacated=True)), []
    if by is not None and table.status is Status.PLAYING:
        raise Refusal("needs_vote")
    return leave(table, seat, removed=person != by)


def shuffle(table: Table, order: PerSeat[Seat]) -> Table:
    require_lobby(table)
    if table.carried is not None:
        raise Refusal("teams_are_set")
    a, b, c, d = (table.seats[seat] for seat in order)
    return replace(table, seats=(a, b, c, d))


def configure(table: Table, options: Options) -> Table:
    if table.status is Status.PLAYING and options.rules != table.options.rules:
        raise Refusal("already_begun")
    return replace(table, options=options.checked())


def rematch(table: Table) -> Table:
    if table.status is not Status.OVER:
        raise Refusal("already_begun" if table.game else "not_begun")
    a, b, c, d = (None if it is None or it.vacated else it for it in table.seats)
    return replace(table, game=None, seats=(a, b, c, d), carried=None, expected=("", "", "", ""), former=())


def require_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal("already_begun" if table.status is Status.PLAYING else "game_over")
