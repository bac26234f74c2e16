"""Turns the tickets that were handed in into a table of this laptop's store."""

from collections.abc import Mapping

from msgspec.structs import replace

from lan_node.node.state import NODE_STATES, NodeState, node_states
from lan_node.server.identity import FRONT, person_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, Begin, Place, Reach
from tichu_core.table.seating import new_table, resumed
from tichu_core.table.ticket_state import TicketKey
from tichu_core.tickets.belonging import belongs, is_kept, key_of
from tichu_core.tickets.collection import Collection
from tichu_core.tickets.ticket import Ticket

BY_TICKETS = "tickets"  # the `origin` of such a table's state


async def open_in_the_same_trick(
    host: Host, tickets: Collection, tokens: Mapping[Seat, bytes], code: str, name: str
) -> NodeState:
    """The same trick. Raises `Refusal`."""
    opening = host.chance.randbytes(8)
    table = tickets.open({seat: ticket_person(opening.hex(), seat) for seat in SEATS}, opening, code)
    return await _admitted(host, await host.adopt(replace(table, name=name)), tokens)


async def open_redealt(
    host: Host, tickets: Collection, tokens: Mapping[Seat, bytes], code: str, name: str
) -> NodeState:
    """A new game from the tickets' score, with a computer for each person whose share is not in."""
    resume, clear = tickets.resume(), tickets.leading[0].clear
    table = new_table(host.chance.randbytes(8).hex(), code, name, resume.options, None, host.now())
    key = TicketKey(clear.table, clear.key, clear.share_hashes)
    arbiter = await host.adopt(replace(resumed(table, resume), redealt=key))
    arbiter.hold(True)
    for seat in sorted(tokens, key=clear.order.index):
        await arbiter.order(Place(ticket_person(arbiter.id, seat), clear.names[seat], seat, FRONT))
    await arbiter.order(Begin())
    return await _admitted(host, arbiter, tokens)


async def stored_table(host: Host, ticket: Ticket, running: str) -> NodeState | None:
    """The table that this ticket leads to, if the store has one besides the one that is `running`."""
    found = await _stored(host, running)
    return next((state for state, arbiter in found if belongs(arbiter.export(), ticket)), None)


async def discard_returned(host: Host, arbiter: Arbiter) -> None:
    """Clears away the earlier outings of this table's game that were handed back."""
    key = key_of(arbiter.export())
    for state, earlier in await _stored(host, arbiter.id):
        from_tickets = None if is_kept(earlier.export()) else earlier.export().from_tickets
        if key and from_tickets and from_tickets.handed_back and from_tickets.game.origin.table == key.table:
            await host.key_value.delete(NODE_STATES, state.table)
            await host.discard(earlier)


def ticket_person(table: str, seat: Seat) -> str:
    """Not made from a token, so that a ticket can tell whether its player is still at the table."""
    return person_of(f"{table} {seat}".encode())


async def _admitted(host: Host, arbiter: Arbiter, tokens: Mapping[Seat, bytes]) -> NodeState:
    arbiter.hold(True)  # until it has a room
    for seat, person in arbiter.people.items():
        await arbiter.order(Reach(person, FRONT))  # so that one who does not come is soon away
        if seat in tokens:
            await arbiter.order(Admit(person, token_hash(tokens[seat])))
    state = NodeState(
        arbiter.id, arbiter.code, title=arbiter.view(None).name, hosting=True, origin=BY_TICKETS
    )
    # Saved before anyone is told, or a restart would forget the game and open the same tickets again.
    await host.key_value.put(NODE_STATES, arbiter.id, replace(state, at=host.wall()))
    return state


async def _stored(host: Host, besides: str) -> list[tuple[NodeState, Arbiter]]:
    """The latest first."""
    found = []
    for state in await node_states(host.key_value):
        wanted = state.hosting and state.origin == BY_TICKETS and state.table != besides
        if wanted and (arbiter := await host.table(state.table)):
            arbiter.hold(True)  # or, now that it is loaded, its timers would play it
            found.append((state, arbiter))
    return found
