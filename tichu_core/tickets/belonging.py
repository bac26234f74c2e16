"""What a ticket is to a table that a laptop already has."""

from tichu_core.table.state import Status, Table
from tichu_core.table.ticket_state import TicketKey
from tichu_core.tickets.keys import share_hash
from tichu_core.tickets.ticket import Ticket


def key_of(table: Table) -> TicketKey | None:
    """Of the tickets that opened this table, with their round or with a new deal."""
    if table.from_tickets is None:
        return table.redealt
    origin = table.from_tickets.game.origin
    return TicketKey(origin.table, origin.key, table.from_tickets.share_hashes)


def is_kept(table: Table) -> bool:
    """Whether it has a game that was neither handed back nor dropped by its players."""
    handed_back = table.from_tickets is not None and table.from_tickets.handed_back
    if table.status is Status.PLAYING:
        return not (handed_back and table.at_tickets_game)
    return table.from_tickets is not None and not (handed_back or table.closed or _is_dropped(table))


def belongs(table: Table, ticket: Ticket) -> bool:
    """Whether the ticket leads to this table, rather than to a new one in its place.

    A bot deals on while its people are away, so a newer key alone does not mean that their game went back.
    """
    key = key_of(table)
    if key is None or key.table != ticket.clear.table or table.closed:
        return False
    if table.redealt and _is_dropped(table):
        return False  # the missing ticket may have turned up after all
    return is_kept(table) or ticket.clear.key <= key.id


def is_checked(table: Table, ticket: Ticket) -> bool:
    """Whether it holds the share of its seat. Anyone can make up any other ticket."""
    key = key_of(table)
    return key is not None and share_hash(ticket.share) == key.share_hashes[ticket.clear.seat]


def _is_dropped(table: Table) -> bool:
    return table.current.ended and table.games == 1
