"""`tichu watch`: follows a table nearby as a spectator."""

import argparse
import sys

from lan_node.client.nearby import Found
from lan_node.net.sockets import Sockets
from lan_node.node.state import NodeState
from lan_node.server.identity import FRONT
from tichu_cli.lan.attending import play_or_watch
from tichu_cli.lan.laptop import Laptop
from tichu_cli.lan.listening import add_bind, add_zeroconf
from tichu_cli.lan.table_query import TableQuery, add_table
from tichu_cli.process import flags
from tichu_core.host.host import Host


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add_bind(parser)
    add_zeroconf(parser)
    flags.add_name(parser)
    flags.add_record(parser)
    flags.add_json(parser)
    parser.set_defaults(auto=False, players=None, stay=False, hand_back=None, data=None)


async def run(args: argparse.Namespace) -> int:
    """With --json, or with no terminal, it prints the events until the game ends."""
    query = TableQuery(args)
    args.screen = not args.json and all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))

    async def watch(found: Found) -> int:
        state = NodeState(
            found.table, query.required_code(), name=args.name, title=found.name, places=(found.endpoint,)
        )
        async with Laptop(host, network, args).node(state) as node:
            return await play_or_watch(node, args)

    async with Host.open(None, FRONT) as host, Sockets(args.bind, zeroconf=args.zeroconf) as network:
        return await query.enter(network, watch)
