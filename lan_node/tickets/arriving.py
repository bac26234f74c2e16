"""A ticket that is handed in at a table which is already open: it gives a seat, or asks for one."""

import contextlib

from lan_node.server.identity import FRONT, identity, seat_to_ask, seated_as
from lan_node.tickets.opening import ticket_person
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, AskForDevice, GoFurther, Place, Sit
from tichu_core.table.names import clean_name
from tichu_core.table.state import OpenVote, Status, Table
from tichu_core.table.votes import voters
from tichu_core.tickets.belonging import is_checked, key_of
from tichu_core.tickets.collection import later_game
from tichu_core.tickets.ticket import Ticket


async def arrive(arbiter: Arbiter, ticket: Ticket, token: bytes) -> None:
    """Afterwards the device has a seat, or its `question` is open. Raises `Refusal`."""
    if later := later_game(arbiter.export(), ticket):
        with contextlib.suppress(Refusal):  # the seat is theirs all the same
            await arbiter.order(GoFurther(later))
    table = arbiter.export()
    if seated_as(table, token):
        return
    seat, name = ticket.clear.seat, clean_name(ticket.clear.names[ticket.clear.seat])
    owner = ticket_person(table.id, seat) if is_checked(table, ticket) else None
    if {owner, identity(table, token)} & set(table.barred):
        raise Refusal("barred")
    if owner and table.seat_of(owner) is not None:
        await arbiter.order(Admit(owner, token_hash(token), moved=True))
    elif owner and _is_late(table, ticket, owner):
        await arbiter.order(Place(owner, name, seat, FRONT))
        await arbiter.order(Admit(owner, token_hash(token)))
    elif named := [at for at, it in table.people.items() if it.name == name]:
        await arbiter.order(AskForDevice(seat if seat in named else named[0], token_hash(token)))
    elif table.status is Status.PLAYING and seat not in table.people:
        asked = Sit(name, seat_to_ask(table, token, seat), ask=True)
        await arbiter.submit(identity(table, token), asked, front=FRONT)
    else:
        raise Refusal("lan.refusal.ticket_spent")


def question(table: Table, token: bytes) -> OpenVote | None:
    """The vote on a seat for this device."""
    hashed, person = token_hash(token), identity(table, token)
    return next((it for it in table.votes if it.device == hashed or it.person == person), None)


def deciders(table: Table, vote: OpenVote) -> list[str]:
    """The names of those who are here to answer it."""
    asked = (table.sitter(seat) for seat in sorted(voters(table, vote)))
    return [it.name for it in asked if it.away_since is None]


def why_unused(table: Table, ticket: Ticket, token: bytes) -> str:
    """For a device with a seat, the key of a line on a ticket that did not do what its holder may expect."""
    key, owner = key_of(table), ticket_person(table.id, ticket.clear.seat)
    if is_checked(table, ticket):
        another = table.seat_of(owner) is not None and seated_as(table, token) != owner
        return "lan.refusal.two_seats" if another else ""
    return "lan.notice.kept" if key and ticket.clear.key > key.id else ""


def _is_late(table: Table, ticket: Ticket, owner: str) -> bool:
    """Whether the others dealt anew without this ticket, and a computer has kept its seat warm."""
    first_game = table.redealt is not None and table.games == 1 and table.status is Status.PLAYING
    return first_game and ticket.clear.seat not in table.people and owner not in dict(table.current.former)
