"""`tichu tables`: lists the live tables nearby."""

import argparse

from lan_node.client.nearby import nearby
from lan_node.net.sockets import Sockets
from tichu_cli.lan.listening import add_bind
from tichu_cli.lan.table_query import SHORT_SEARCH
from tichu_cli.process import flags
from tichu_cli.process.output import print_json, print_note


def configure(parser: argparse.ArgumentParser) -> None:
    add_bind(parser)
    flags.add_json(parser)


async def run(args: argparse.Namespace) -> None:
    say, any_found = args.words.say, False
    async with Sockets(args.bind) as network:
        async for it in nearby(network, 2 * SHORT_SEARCH):
            any_found = True
            if args.json:
                print_json({"name": it.name, **it.endpoint._asdict(), "free_seats": it.free_seats})
            else:
                name = it.name or say("lan.tables.unnamed")
                print(say("lan.tables.line", name=name, place=it.endpoint, free=it.free_seats), flush=True)
    if not any_found and not args.json:
        print_note(say("lan.tables.none"))
