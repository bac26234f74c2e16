"""The flags that say where a command listens, and the checks of the network that follow them."""

import argparse
from ipaddress import ip_address

from lan_node.discovery.addresses import EVERYWHERE, LOOPBACK
from lan_node.net.checks import Finding, check_network, things_to_try
from lan_node.protocol.limits import DEFAULT_PORT
from tichu_cli.process import flags


def add_bind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bind",
        type=_address,
        default=EVERYWHERE,
        metavar="ADDR",
        help="use only this address of this machine",
    )


def add_listening(parser: argparse.ArgumentParser, *, usual: int = DEFAULT_PORT) -> None:
    """`args.port` is None where it is not given."""
    add_bind(parser)
    parser.add_argument(
        "--port",
        type=flags.whole_number(0, 65535),
        metavar="N",
        help=f"default: {usual}, or the next that is free",
    )
    add_zeroconf(parser)


def add_zeroconf(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-zeroconf", dest="zeroconf", action="store_false", help="send no multicast: use addresses only"
    )


async def check_lan(args: argparse.Namespace) -> list[Finding]:
    """For `tichu doctor`, with the flags of `add_listening`."""
    return await check_network(args.words, args.bind, args.port or DEFAULT_PORT)


def lan_advice(args: argparse.Namespace) -> list[str]:
    return things_to_try(args.words, args.port or DEFAULT_PORT)


def _address(text: str) -> str:
    try:
        return str(ip_address(LOOPBACK if text == "localhost" else text.strip("[]")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an IP address") from None
