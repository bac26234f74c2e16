"""Turns the tickets that were handed in into a table of this laptop's store."""

from collections.abc import Mapping

from msgspec.structs import replace

from lan_node.node_state import FRONT, NODE_STATES, NodeState, node_states, person_of
from tichu_core.fallback.collection import Collection, replaces, seat_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, Begin, Place, Reach

BY_TICKETS = "tickets"  # the `origin` of such a table's state


async def open_carried(
    host: Host, tickets: Collection, tokens: Mapping[Seat, bytes], code: str, name: str
) -> NodeState:
    """The same trick, or the copy that these tickets have opened before. Raises `Refusal`."""
    opening = host.chance.randbytes(8)
    table = tickets.open({seat: _person(opening.hex(), seat) for seat in SEATS}, opening, code)
    first, kept = tickets.leading[0], await _kept(host)
    for state, arbiter in kept:
        if seat_of(arbiter.export(), first) is not None:
            for seat in tokens.keys() & arbiter.people.keys():
                await readmit(arbiter, seat, tokens[seat])
            return state
    arbiter = await host.adopt(replace(table, name=name))
    state = await _admitted(host, arbiter, tokens)
    for old, copy in kept:
        if replaces(copy.export(), first):
            await host.key_value.delete(NODE_STATES, old.table)
            await host.discard(copy)
    return state


async def open_redealt(
    host: Host, tickets: Collection, tokens: Mapping[Seat, bytes], code: str, name: str
) -> NodeState:
    """A new game from the tickets' score, with a computer for each person who handed none in."""
    resume = tickets.resume()
    arbiter = await host.open_table(None, name=name, options=resume.options, resume=resume, code=code)
    arbiter.hold(True)
    names = {it.clear.seat: it.clear.names[it.clear.seat] for it in tickets.tickets}
    for seat in sorted(names, key=tickets.leading[0].clear.order.index):
        await arbiter.order(Place(_person(arbiter.id, seat), names[seat], seat, FRONT))
    await arbiter.order(Begin())
    return await _admitted(host, arbiter, tokens)


async def readmit(arbiter: Arbiter, seat: Seat, token: bytes) -> None:
    """A ticket that is handed in again moves its seat to that device, and everyone is told."""
    person, holder = arbiter.people.get(seat), arbiter.holder_of(token)
    if person is None or person != _person(arbiter.id, seat):
        raise Refusal("lan.refusal.ticket_spent")
    if holder not in (None, person):
        raise Refusal("lan.refusal.two_seats")
    if holder is None:
        await arbiter.order(Admit(person, token_hash(token), moved=True))


def _person(table: str, seat: Seat) -> str:
    """Not made from a token, so that a ticket can tell whether its seat still has the same player."""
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


async def _kept(host: Host) -> list[tuple[NodeState, Arbiter]]:
    found = []
    for state in await node_states(host.key_value):
        if state.hosting and state.origin == BY_TICKETS and (arbiter := await host.table(state.table)):
            arbiter.hold(True)  # or, now that it is loaded, its timers would play it
            found.append((state, arbiter))
    return found
