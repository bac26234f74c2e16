"""Waiting for a table's tickets, at its host or with one's own, on a screen or in lines of text."""

import argparse
import asyncio
import contextlib
import hashlib
import sys
from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from lan_node.discovery.addresses import EVERYWHERE, LOOPBACK
from lan_node.discovery.host_name import NAME
from lan_node.net.sockets import Sockets
from lan_node.protocol.frames import Carried, Gathering, HandIn
from lan_node.protocol.limits import DEFAULT_PORT
from lan_node.protocol.links import Endpoint, read_address
from lan_node.server.identity import new_token
from lan_node.tickets.receiver import TicketReceiver
from lan_node.tickets.sender import TicketSender
from tichu_cli.process.output import print_json, print_note
from tichu_cli.process.running import Quit, first_of, interruptible
from tichu_core.table.names import printable
from tichu_core.text import Words
from tichu_core.tickets.ticket import MAX_TEXT, Ticket


async def collect_on_screen(
    receiver: TicketReceiver, words: Words, url: Callable[[], str], warning: Callable[[], str]
) -> None:
    """Returns if the player quits."""
    from tichu_cli.terminal.app import run
    from tichu_cli.terminal.tickets import GatheringApp, TicketSource

    token = receiver.own_token or new_token()

    async def hand_in_own(text: str) -> None:
        await receiver.hand_in(text, token)

    source = TicketSource(
        lambda: receiver.status(words, token),
        lambda: receiver.agree(token),
        hand_in_own,
        url,
        warning,
    )
    await run(GatheringApp(words, source))


async def print_tickets(receiver: TicketReceiver, args: argparse.Namespace) -> None:
    """Says whose are in, each time that it changes."""
    last = None
    while True:
        changed, status = receiver.changed, receiver.status(args.words, b"")
        if status.table and status != last:
            _print(status, args)
        last = status
        await changed.wait()


def origin_of(ticket: Ticket) -> str:
    """Stands for a seat under one key and then for its player, in the state of the node that handed it in."""
    clear = ticket.clear
    parts = (clear.table, clear.key, clear.seat), (clear.table, clear.names[clear.seat], clear.seat)
    return " ".join(hashlib.sha256(repr(it).encode()).hexdigest()[:16] for it in parts)


def is_holder(origin: str, ticket: Ticket) -> bool:
    """Whether the node with this origin handed in a ticket of the same player, from any round."""
    return not set(origin.split()).isdisjoint(origin_of(ticket).split())


def ask_for_ticket(words: Words) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.read(MAX_TEXT + 1)
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (without it, macOS stops a line at 1,024 characters)
    try:
        with interruptible():
            return input(words.say("lan.join.ask_ticket"))
    except EOFError:
        raise Quit from None


async def hand_in(
    network: Sockets, args: argparse.Namespace, ticket: Ticket, token: bytes, seconds: float
) -> tuple[Endpoint, Carried] | None:
    """None if no host takes tickets in that time. Raises `Refusal`, and `Quit` if the player quits."""
    statuses: asyncio.Queue[Gathering] = asyncio.Queue()
    latest: list[Gathering] = []

    def show(status: Gathering | None) -> None:
        latest[:] = [status or replace(latest[0], text=args.words.text("lan.join.lost"), may_redeal=False)]
        statuses.put_nowait(latest[0])

    async def agree() -> None:
        handing.agree()

    async def follow() -> NoReturn:
        status, last = await statuses.get(), None
        if not args.auto:
            from tichu_cli.terminal.app import run
            from tichu_cli.terminal.tickets import GatheringApp, TicketSource

            await run(GatheringApp(args.words, TicketSource(lambda: latest[0], agree)))
            raise Quit
        while True:
            if status != last:
                _print(status, args)
            # A computer gives no round up by itself, but follows the people who do.
            if (
                status.may_redeal
                and status.seat not in status.agreed
                and (status.agreed or not ticket.sealed)
            ):
                handing.agree()
            status, last = await statuses.get(), status

    handing = TicketSender(network, HandIn(args.where, token, args.words.language), show)
    return await first_of(handing.run(_known_hosts(args), seconds), follow())


def _known_hosts(args: argparse.Namespace) -> list[Endpoint]:
    """Where to hand a ticket in without looking for a host."""
    if args.at:
        return [read_address(args.at).endpoint]
    link = args.where.strip(" \"'<>").partition("#")[0]
    if link.startswith("http://") and (endpoint := read_address(link).endpoint).address != NAME:
        return [endpoint]
    return (
        [] if args.zeroconf else [Endpoint(LOOPBACK if args.bind == EVERYWHERE else args.bind, DEFAULT_PORT)]
    )


def _print(status: Gathering, args: argparse.Namespace) -> None:
    if args.json:
        print_json(
            {"event": "tickets", "names": status.names, "missing": status.missing, "agreed": status.agreed}
        )
    else:
        print_note(printable(status.text))
