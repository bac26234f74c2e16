"""`tichu watch`: follows a table nearby as a spectator."""

import argparse
import contextlib
import sys

from lan_node.network.sockets import Sockets
from lan_node.ticket import FRONT, Ticket
from tichu_cli import flags
from tichu_cli.finding import LOOKING, Wanted, add_table
from tichu_cli.lan import add_bind, add_zeroconf, attend, running
from tichu_core.host import Host
from tichu_core.rules.refusal import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add_bind(parser)
    add_zeroconf(parser)
    flags.add_record(parser)
    flags.add_json(parser)
    parser.set_defaults(auto=False, players=None)


async def run(args: argparse.Namespace) -> int:
    """With --json, or with no terminal, it prints the events until the game ends."""
    wanted, refusal = Wanted(args), None
    screen = not args.json and all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    async with (
        Host.open(None, FRONT) as host,
        Sockets(args.bind, zeroconf=args.zeroconf) as network,
        contextlib.aclosing(wanted.tables(network, LOOKING)) as tables,
    ):
        async for found in tables:
            ticket = Ticket(found.table, wanted.ask_code(found), title=found.name, places=(found.place,))
            try:
                async with running(host, network, ticket, args, ports=()) as node:
                    return await attend(node, args, screen=screen)
            except Refusal as error:
                if error.code != "lan.refusal.wrong_code":
                    raise
                refusal = error  # the code may be that of another table nearby
    raise refusal or wanted.not_found()
