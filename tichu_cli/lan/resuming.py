"""Finds the table that `tichu host` goes on with, and clears away those that nobody will come back to."""

import argparse

from msgspec.structs import replace

from lan_node.node.state import NODE_STATES, NodeState, node_states
from lan_node.tickets.opening import BY_TICKETS
from tichu_core.host.host import Host
from tichu_core.table.names import clean_name, plain_code
from tichu_core.table.pace import LIFE
from tichu_core.table.state import Status
from tichu_core.tickets.belonging import is_kept

RECENT = 3 * 3600  # seconds after which nobody still waits at a table that has gone


async def unfinished(host: Host, args: argparse.Namespace) -> NodeState | None:
    found = None
    listed = {listing.id: listing.status for listing in await host.tables()}
    for state in await node_states(host.key_value):
        playing = state.hosting and listed.get(state.table) is Status.PLAYING
        # A carried game that is over has yet to go back, and its tickets open it again.
        kept = state.hosting and state.origin == BY_TICKETS
        # The date can be wrong, so it ends no game in play.
        old = not playing and host.wall() - state.at > (LIFE[Status.PLAYING] if kept else RECENT)
        done = state.over and not args.stay
        if done and kept and not old:
            done = not (args.new or (args.screen and await _has_file_on_offer(host, state)))
        gone = old or (done and not kept) or (state.hosting and state.table not in listed)
        fits = found is None and not (gone or done) and _fits(state, args)
        if fits and not args.new:
            found = await _resumable(host, state, args)
        if gone or (fits and found is None):
            await host.key_value.delete(NODE_STATES, state.table)
        else:
            listed.pop(state.table, None)
    for id in listed:
        if arbiter := await host.table(id):
            await host.discard(arbiter)
    return found


async def _has_file_on_offer(host: Host, state: NodeState) -> bool:
    """Until it is taken, and for a while after, in case it did not arrive."""
    if (arbiter := await host.table(state.table)) is None:
        return False
    arbiter.hold(True)
    table = arbiter.export()
    return is_kept(table) or (table.from_tickets is not None and host.wall() - state.at < RECENT)


def _fits(state: NodeState, args: argparse.Namespace) -> bool:
    return (
        (args.code is None or plain_code(args.code) == plain_code(state.code))
        and (not args.table or clean_name(args.table) == state.title)
        and (args.resume is None or plain_code(args.resume) == state.origin)
        and (not args.carry or state.origin == BY_TICKETS)
    )


async def _resumable(host: Host, state: NodeState, args: argparse.Namespace) -> NodeState | None:
    """None for a table that is damaged, or a lobby that no guest had come to."""
    if state.hosting:
        arbiter = await host.table(state.table)
        if arbiter is None:
            return None
        arbiter.hold(True)  # until it is known that no other host has been elected
        if not arbiter.view(None).games and set(arbiter.people.values()) <= {state.person}:
            return None
    return replace(state, person=None, token=b"") if args.headless else state
