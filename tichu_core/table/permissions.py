"""Who may arrange a table, begin its game, and give a seat to another device. None is the host itself."""

from tichu_core.rules.seats import Seat, partner_of
from tichu_core.table.state import Status, Table


def acting_opener(table: Table) -> str | None:
    """The opener or, while a seated opener is away, the first person who is here."""
    if table.terms.fixed:
        return None
    seat = table.seat_of(table.opener)
    if seat is None or table.sitter(seat).present:
        return table.opener
    return next((it.person for it in table.people.values() if it.present), table.opener)


def may_manage(table: Table, person: str | None) -> bool:
    arranged = table.locked or table.terms.fixed
    return person is None or (not arranged and person in (table.opener, acting_opener(table)))


def may_begin(table: Table, person: str | None) -> bool:
    """Any player may begin a rematch, or a game for which all four people are there."""
    seated = table.seat_of(person) is not None and not table.locked
    return may_manage(table, person) or (seated and (table.games > 0 or len(table.people) == 4))


def may_ask_to_move(table: Table, person: str | None, seat: Seat) -> bool:
    sitter = table.people.get(seat)
    partner = table.status is Status.PLAYING and table.seat_of(person) == partner_of(seat)
    return sitter is not None and sitter.away_since is not None and (partner or may_manage(table, person))


def may_move_seat(table: Table, person: str | None, seat: Seat) -> bool:
    """One's own seat, always. Another's shows its hand, so in a game a partner who is here must agree."""
    if person is not None and table.seat_of(person) == seat:
        return True
    if not may_ask_to_move(table, person, seat):
        return False
    partner = table.people.get(partner_of(seat))
    agreed = partner is None or not partner.present or partner.person == person or table.sitter(seat).released
    return agreed or table.status is not Status.PLAYING
