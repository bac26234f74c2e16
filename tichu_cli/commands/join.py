"""`tichu join`: sits down at a table nearby, or takes back a seat that this data directory has."""

import argparse
import contextlib
import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from lan_node.client.nearby import Found, ask_at
from lan_node.net.listener import usual_ports
from lan_node.net.sockets import Sockets
from lan_node.node.state import NODE_STATES, NodeState, node_states
from lan_node.protocol.limits import DEFAULT_PORT
from lan_node.server.identity import FRONT, new_token
from tichu_cli.lan.attending import play_or_watch
from tichu_cli.lan.game_file import add_hand_back
from tichu_cli.lan.laptop import Laptop
from tichu_cli.lan.listening import add_listening
from tichu_cli.lan.resuming import RECENT
from tichu_cli.lan.table_query import SHORT_SEARCH, TableQuery, TicketPasted, add_table
from tichu_cli.lan.tickets import ask_for_ticket, hand_in, is_holder, origin_of
from tichu_cli.process import flags
from tichu_cli.process.output import print_note
from tichu_cli.terminal import require_terminal
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.store.key_value import KeyValue
from tichu_core.store.sqlite import FILE_NAME
from tichu_core.store.store import Store
from tichu_core.table.names import plain_code, printable
from tichu_core.table.pace import LIFE
from tichu_core.table.state import Status
from tichu_core.tickets.ticket import Ticket, is_ticket, read_link

STANDBY_PORT = DEFAULT_PORT + 10
_SEAT_STORES = 8  # stores under one data directory, for those who join from it at once
_KEPT = 8  # unfinished seats in each store, however old
_LONGEST_LINK = 120  # characters; a longer word with no `ticket=` is the ticket alone
_TICKET_SEARCH = 30.0  # seconds, for someone may still be opening the laptop


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    parser.add_argument("--ticket", action="store_true", help="ask for a ticket from Telegram, to paste")
    parser.add_argument("--at", metavar="ADDR:PORT", help="where to hand a ticket in (default: look nearby)")
    add_hand_back(parser)
    add_listening(parser, usual=STANDBY_PORT)
    flags.add_seat(parser)
    flags.add_data(parser)
    parser.set_defaults(players=None, stay=False)


async def run(args: argparse.Namespace) -> int:
    if args.ticket and not args.where:
        args.where = ask_for_ticket(args.words)
    bare = len(args.where) > _LONGEST_LINK and "://" not in args.where
    query = read_link(args.where) if bare or args.ticket or is_ticket(args.where) else TableQuery(args)
    args.screen = not args.auto
    if args.screen:
        require_terminal(args)
    async with Sockets(args.bind, zeroconf=args.zeroconf) as network:
        held = await _seats_held(args)
        if not isinstance(query, TableQuery):
            return await _join_by_ticket(held, query, network, args)
        waiting = [it for it in held if it[0] != args.data and _worth_waiting_for(it[1], query)]
        # If their table is down, this node may be the very one that the others are waiting for.
        otherwise = partial(_take_seat, waiting, network, args, announce=True) if waiting else None
        try:
            return await query.enter(network, partial(_join, held, query, network, args), otherwise)
        except TicketPasted as pasted:
            args.where = pasted.text
            return await _join_by_ticket(held, read_link(pasted.text), network, args)


async def _join(
    held: list[tuple[Path, NodeState]],
    query: TableQuery,
    network: Sockets,
    args: argparse.Namespace,
    found: Found,
) -> int:
    token = query.address.token if query.address else b""
    own = [
        (store, replace(it, code=query.code or it.code, places=(found.endpoint, *it.places)))
        for store, it in held
        if token in (b"", it.token) and await _is_for(it, found, query, network)
    ]
    if (status := await _take_seat(own, network, args)) is None:
        code = "" if token else query.required_code()
        new = NodeState(
            found.table, code, token or new_token(), args.name, found.name, places=(found.endpoint,)
        )
        taken = {store for store, it in held if found.table and it.table == found.table}
        free = [(store, new) for store in _seat_stores(args) if store not in taken]
        status = await _take_seat(free, network, args, needed=True)
    if status is None:
        raise Refusal("table_full")
    return status


async def _join_by_ticket(
    held: list[tuple[Path, NodeState]], ticket: Ticket, network: Sockets, args: argparse.Namespace
) -> int:
    origin = origin_of(ticket)
    # With the token of another round's ticket, it comes back to the seat that it has.
    own = [(store, it) for store, it in held if is_holder(it.origin, ticket)]
    same = bool(own) and own[0][1].origin.startswith(origin.partition(" ")[0])
    # If this node has taken the table over, it is the host that everyone is waiting for.
    if same and own[0][1].hosting and (status := await _take_seat(own[:1], network, args)) is not None:
        return status
    token = own[0][1].token if own else new_token()
    brief = same or (own and own[0][1].hosting)
    if found := await hand_in(network, args, ticket, token, 3 * SHORT_SEARCH if brief else _TICKET_SEARCH):
        endpoint, carried = found
        name = ticket.clear.names[ticket.clear.seat]
        new = NodeState(carried.table, carried.code, token, name, places=(endpoint,), origin=origin)
        own = [
            (store, replace(it, places=(endpoint, *it.places))) for store, it in own if it.table == new.table
        ]
        own = own or [(store, new) for store in _seat_stores(args)]
    if not own:
        raise Refusal("lan.refusal.no_collector")
    greeting = printable(found[1].text) if found else ""
    status = await _take_seat(own, network, args, announce=not found, needed=True, greeting=greeting)
    return status or 0


async def _is_for(state: NodeState, found: Found, query: TableQuery, network: Sockets) -> bool:
    """A host that serves many tables goes by the code, whichever of them it was found by."""
    if found.table and state.table == found.table:
        return True
    same_code = plain_code(query.code) == plain_code(state.code)
    return same_code and await ask_at(network, found.endpoint, state.table) is not None


async def _take_seat(
    choices: list[tuple[Path, NodeState]],
    network: Sockets,
    args: argparse.Namespace,
    *,
    announce: bool = False,
    needed: bool = False,
    greeting: str = "",
) -> int | None:
    """Plays from the first of these stores that no other node is using; None if there is none."""
    for store, state in choices:
        async with contextlib.AsyncExitStack() as stack:
            try:
                host = await stack.enter_async_context(Host.open(store, FRONT, start=False))
            except StoreError:
                if needed and store == choices[-1][0]:
                    raise
                continue
            # The date can be wrong, so age alone never ends a seat in a game.
            for place, old in enumerate(await node_states(host.key_value)):
                if host.wall() - old.at > LIFE[Status.PLAYING] and (old.over or place >= _KEPT):
                    await host.key_value.delete(NODE_STATES, old.table)
                    if arbiter := await host.table(old.table):
                        await host.discard(arbiter)
            if announce and not state.hosting:
                print_note(args.words.say("lan.join.waiting", name=state.title))
            laptop = Laptop(host, network, args)
            async with laptop.listen(state.port, usual_ports(STANDBY_PORT)), laptop.node(state) as node:
                if greeting and not args.screen:
                    print_note(greeting)
                return await play_or_watch(node, args, greeting=greeting)
    return None


def _seat_stores(args: argparse.Namespace) -> list[Path]:
    """Apart from the main store, which `tichu host` or `tichu play` may be using."""
    return [args.data / "seats" / str(number) for number in range(1, _SEAT_STORES + 1)]


async def _seats_held(args: argparse.Namespace) -> list[tuple[Path, NodeState]]:
    """Those under this name first. The main store has the seat of one who used to be the host."""
    held = []
    for place in (*_seat_stores(args), args.data):
        with contextlib.suppress(StoreError, OSError):
            if (place / FILE_NAME).exists():
                async with contextlib.AsyncExitStack() as stack:
                    store = await Store.open(place, claim=False)
                    stack.push_async_callback(store.close)
                    held += [(place, it) for it in await node_states(KeyValue(store)) if it.token]
    return sorted(held, key=lambda it: (it[1].name != args.name, -it[1].at))


def _worth_waiting_for(state: NodeState, query: TableQuery) -> bool:
    return (
        not state.over
        and (state.hosting or time.time() - state.at < RECENT)
        and query.fits(state.title, state.code)
        and (query.address is None or query.address.endpoint in state.places)
    )
