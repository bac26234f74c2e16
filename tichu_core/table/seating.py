"""Who sits where: the lobby, leaving, and taking over a seat."""

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, Seat, team_of, with_seat
from tichu_core.table import events
from tichu_core.table.commands import Sit
from tichu_core.table.current import Current, Departure, How, Resumed
from tichu_core.table.events import Closed, Event, Left, Outcome, Sat
from tichu_core.table.fairness import helped
from tichu_core.table.names import clean_name
from tichu_core.table.options import Options
from tichu_core.table.permissions import may_manage
from tichu_core.table.resume import Resume, initial, name_hash
from tichu_core.table.source import Casual, Hosted
from tichu_core.table.state import Closing, Sitter, Status, Table, VoteKind

REMEMBERED = 64  # people who were removed, or who left a game
_NO_SEAT = {Status.LOBBY: "table_full", Status.PLAYING: "already_begun", Status.OVER: "game_over"}


def new_table(id: str, code: str, name: str, options: Options, opener: str | None, now: float) -> Table:
    name = name and clean_name(name)
    source = Hosted() if opener is None else Casual()
    return Table(id, code, name, options.checked(), opener, source, since=now, touched=now)


def resumed(table: Table, resume: Resume) -> Table:
    """A new table that goes on from a score sheet, with its computers where they were."""
    a, b, c, d = (None if letter else Sitter() for letter in resume.initials)
    current = Current(Resumed(resume.totals, resume.initials, resume.hashes))
    return replace(table, options=resume.options, seats=(a, b, c, d), current=current)


def sit(table: Table, person: str, command: Sit) -> Outcome:
    name, old = clean_name(command.name), table.seat_of(person)
    if old is not None and command.seat in (None, old):
        if table.status is Status.OVER:  # a result goes on naming those who played
            return table, []
        return table.changed(old, name=name, unsure=table.sitter(old).unsure and command.seat is None), []
    seat = seat_for(table, person, command)
    if old is not None:
        return swap(table.changed(old, name=name, unsure=False), old, seat, person)
    unsure = command.seat is None and _is_ambiguous(table, name)
    table, told = place(table, seat, person, name)
    return table.changed(seat, unsure=unsure), told


def seat_for(table: Table, person: str, command: Sit) -> Seat:
    """The seat that this request would get. Raises `Refusal`."""
    seated = table.seat_of(person) is not None
    if person in table.barred:
        raise Refusal("barred")
    if seated:
        require_lobby(table)
    if table.locked and not has_left(table, person):
        raise Refusal("table_locked")
    if command.seat in SEATS:
        table.require_mark(command.seat, command.mark)
    free = _moves(table, person) if seated else _free_seats(table, person, command)
    if command.seat is not None and command.seat not in free:
        raise Refusal("seat_taken")
    if not free:
        raise Refusal(_NO_SEAT[table.status])
    return free[0] if command.seat is None else command.seat


def has_left(table: Table, person: str) -> bool:
    """Whether this person gave a seat in this game up, and so may take it back unasked."""
    return [it.how for it in table.current.departures if it.person == person][-1:] == [How.LEFT]


def place(table: Table, seat: Seat, person: str, name: str, front: str = "") -> Outcome:
    """Seats a newcomer where there is no person. After a game, that is in the lobby for the next."""
    if table.status is Status.OVER:
        if table.locked:
            raise Refusal("game_over")
        table = rematch(table, person)
    sitter = Sitter(person, name, fronts=(front,) if front else (), number=table.seq + 1)
    table = table.with_help(seat) if table.status is Status.PLAYING else table
    table, told = _reseated(table.seated(seat, sitter))
    if table.open_hands:
        table, told = replace(table, open_hands=False), [*told, events.HandsShown(False)]
    filled = [events.Filled()] if table.status is Status.LOBBY and len(table.people) == 4 else []
    return replace(table, opener=None if table.locked else table.opener or person), [
        Sat(seat, name),
        *told,
        *filled,
    ]


def substitute(table: Table, seat: Seat, person: str, name: str, front: str) -> Outcome:
    """An organiser's choice for a seat. Whoever had it may come back, and has forfeited nothing."""
    name, old = clean_name(name), table.seat_of(person)
    if seat not in SEATS:
        raise Refusal("seat_taken")
    if old is not None:
        return (table, []) if old == seat else swap(table, old, seat)
    if table.status is Status.PLAYING and dict(table.current.former).get(person, seat) != seat:
        raise Refusal("knows_a_hand")
    told: list[Event] = []
    if (leaver := table.people.get(seat)) is not None:
        table, told = _vacated(table, seat, How.REPLACED), [Left(seat, leaver.name)]
        table = replace(table, opener=None if table.opener == leaver.person else table.opener)
    table = replace(table, barred=tuple(it for it in table.barred if it != person))
    table, sat = place(table, seat, person, name, front)
    return table, told + sat


def swap(table: Table, a: Seat, b: Seat, by: str | None = None) -> Outcome:
    if a not in SEATS or b not in SEATS:
        raise Refusal("seat_taken")
    return _rearranged(table, with_seat(with_seat((0, 1, 2, 3), a, b), b, a), by)


def leave(table: Table, seat: Seat, removed: bool = False, how: How = How.LEFT) -> Outcome:
    sitter = table.sitter(seat)
    if sitter.person is None:
        raise Refusal("empty_seat")
    table, lapsed = _reseated(_vacated(table, seat, how))
    if removed:
        table = replace(table, barred=(*table.barred, sitter.person)[-REMEMBERED:])
    told: list[Event] = [Left(seat, sitter.name, removed), *lapsed]
    heir = next((other.person for other in table.people.values()), None)
    if heir is None and (
        table.game is not None or (table.opener == sitter.person and isinstance(table.source, Casual))
    ):
        return replace(table, closed=Closing.DESERTED, votes=()), [*told, Closed(Closing.DESERTED)]
    return replace(table, opener=heir if table.opener == sitter.person else table.opener), told


def departed(table: Table, seat: Seat, how: How) -> Table:
    sitter, game = table.sitter(seat), table.live_game()
    departure = Departure(sitter.person or "", sitter.name, seat, how, game.totals, len(game.sheet))
    return table.with_current(departures=(*table.current.departures, departure)[-REMEMBERED:])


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
    return leave(table, seat, removed=person != by, how=How.PUT_OUT)


def shuffle(table: Table, order: PerSeat[Seat], by: str | None) -> Outcome:
    if table.current.resumed and table.status is Status.LOBBY:
        raise Refusal("teams_are_set")
    return _rearranged(table, order, by)


def configure(table: Table, options: Options) -> Outcome:
    if table.status is not Status.PLAYING:
        return replace(table, options=options.checked()), []
    if refusal := table.options.refusal_in_play(options, table.counts and bool(table.live_game().sheet)):
        raise refusal
    old, new = table.options.settings(), options.checked().settings()
    table = helped(table) if options.hints and not table.options.hints else table
    return replace(table, options=options), [
        events.Configured(name, setting) for name, setting in new.items() if setting != old[name]
    ]


def rematch(table: Table, by: str | None = None) -> Table:
    """Back to the lobby. Each other person keeps the result until they leave it, or the next game begins."""
    if table.status is not Status.OVER:
        raise Refusal("already_begun" if table.game else "not_begun")
    last = replace(table, from_tickets=None, recent=b"", votes=())
    a, b, c, d = (
        None
        if it is None or it.vacated
        else replace(it, at_result=by is not None and it.person not in (None, by))
        for it in table.seats
    )
    return replace(table, seats=(a, b, c, d), votes=(), current=Current(), last=last)


def require_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal("already_begun" if table.status is Status.PLAYING else "game_over")


def _rearranged(table: Table, order: PerSeat[Seat], by: str | None) -> Outcome:
    """`order` has, for each seat, the one that its sitter comes from."""
    require_lobby(table)
    a, b, c, d = (table.seats[seat] for seat in order)
    table, told = replace(table, seats=(a, b, c, d), votes=()), list[Event]()
    for seat, sitter in table.people.items():
        if order[seat] != seat:
            crossed = team_of(order[seat]) != team_of(seat)
            table = table.changed(seat, moved=sitter.person != by and (crossed or sitter.moved))
            told.append(Sat(seat, sitter.name))
    return table, told


def _moves(table: Table, person: str) -> list[Seat]:
    """The opener may change places with anyone, or a full table could not pick its partners."""
    people = table.people
    return [it for it in SEATS if it not in people or people[it].unsure or may_manage(table, person)]


def _free_seats(table: Table, person: str, command: Sit) -> list[Seat]:
    """The seats that this newcomer may take, the most fitting first."""
    if table.status is Status.LOBBY:
        free, fitting = (
            [it for it in SEATS if it not in table.people],
            _fitting(table, clean_name(command.name)),
        )
        return sorted(free, key=lambda seat: (table.seats[seat] is not None, seat not in fitting))
    # Whoever has seen one hand of this game can have no other.
    known = dict(table.current.former).get(person)
    asking = command.ask and table.status is Status.PLAYING
    free = [it for it in SEATS if it not in table.people and known in (None, it)]
    free.sort(key=lambda seat: not table.sitter(seat).vacated)
    return [seat for seat in free if table.sitter(seat).vacated or asking]


def _fitting(table: Table, name: str) -> list[Seat]:
    """The seats of a resumed game that may have been this name's, and that nobody has claimed."""
    people, known = table.people, table.current.resumed or Resumed((0, 0))
    hashes = known.hashes
    kept = [it for it in SEATS if known.initials[it] and (it not in people or people[it].unsure)]
    alike = [seat for seat in kept if known.initials[seat] == initial(name)]
    same = [seat for seat in alike if hashes and hashes.by_seat[seat] == name_hash(name, hashes.salt)]
    return same or alike or kept


def _is_ambiguous(table: Table, name: str) -> bool:
    return table.status is Status.LOBBY and len(set(map(team_of, _fitting(table, name)))) > 1


def _vacated(table: Table, seat: Seat, how: How) -> Table:
    sitter = table.sitter(seat)
    if table.status is Status.PLAYING:
        former = (*table.current.former, (sitter.person or "", seat))[-REMEMBERED:]
        return departed(table, seat, how).with_current(former=former).seated(seat, Sitter(vacated=True))
    # A result goes on naming those who played.
    return table.seated(seat, None if table.game is None else Sitter(name=sitter.name, vacated=True))


def _reseated(table: Table) -> Outcome:
    """A vote was put to other people, so only a newcomer's wait for a seat that is still free goes on."""
    askers = [it for it in table.votes if it.kind is VoteKind.TAKE_SEAT and table.seat_of(it.person) is None]
    waiting = tuple(it for it in askers if it.seat not in table.people)
    told: list[Event] = [events.SeatDeclined(it.name) for it in askers if it not in waiting]
    told += [events.VoteDropped(it.kind) for it in table.votes if it.kind is not VoteKind.TAKE_SEAT][:1]
    return replace(table, votes=waiting, reseatings=table.reseatings + 1), told
