"""`tichu host`: opens a table on the local network, or goes on with the one that it had."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from msgspec.structs import replace

from lan_node.net.listener import usual_ports
from lan_node.net.sockets import Sockets
from lan_node.node.node import host_state
from lan_node.node.state import NodeState
from lan_node.protocol.limits import DEFAULT_PORT
from lan_node.protocol.links import Endpoint, page_link, read_address
from lan_node.server.identity import FRONT
from lan_node.server.qr import qr_text
from lan_node.tickets.receiver import TicketReceiver, Willing
from lan_node.tickets.sender import COLLECTING
from tichu_cli.lan.attending import play_or_watch
from tichu_cli.lan.game_file import add_hand_back
from tichu_cli.lan.laptop import Laptop, TerminalNode
from tichu_cli.lan.listening import add_listening
from tichu_cli.lan.resuming import unfinished
from tichu_cli.lan.tickets import collect_on_screen, print_tickets
from tichu_cli.process import flags
from tichu_cli.process.output import print_json, print_note
from tichu_cli.process.running import first_of
from tichu_cli.terminal import require_terminal
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import MAX_CODE, clean_name, plain_code
from tichu_core.table.options import Options
from tichu_core.table.resume import read_code, write_code

_ADDRESS_CHECK = 2.0  # seconds


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--table", metavar="NAME", help="the table's name")
    parser.add_argument("--code", help="what lets people in (default: six random characters)")
    parser.add_argument(
        "--players",
        type=flags.whole_number(1, 4),
        metavar="N",
        help="begin once N people are seated; computers take the other seats",
    )
    parser.add_argument("--headless", action="store_true", help="take no seat, and show no screen")
    parser.add_argument("--stay", action="store_true", help="go on serving after a game, for rematches")
    parser.add_argument(
        "--carry", action="store_true", help="go on with a game from Telegram, by its tickets"
    )
    add_hand_back(parser)
    parser.add_argument("--resume", metavar="CODE", help="go on from a score sheet's resume code")
    parser.add_argument("--new", action="store_true", help="give up an unfinished game, and open a new table")
    add_listening(parser)
    flags.add_game(parser)
    flags.add_pace(parser)
    flags.add_seat(parser)
    flags.add_data(parser)


async def run(args: argparse.Namespace) -> int:
    args.screen = not (args.auto or args.headless or (args.carry and not sys.stdin.isatty()))
    if args.resume is not None and args.carry:
        args.error("--carry and --resume exclude each other")
    if args.resume is not None:
        args.resume = write_code(read_code(args.resume))  # without whatever was pasted around it
    if args.code is not None and not 0 < len(plain_code(args.code)) <= len(args.code) <= MAX_CODE:
        raise Refusal("bad_code", limit=MAX_CODE)
    if args.screen:
        require_terminal(args)
    args.title = clean_name(args.table or args.words.say("lan.host.title", name=args.name))
    async with (
        Host.open(args.data, FRONT, pace=args.pace, start=False) as host,
        Sockets(args.bind, zeroconf=args.zeroconf) as network,
    ):
        willing = Willing.YES if args.carry else Willing.IF_ASKED if args.screen else Willing.NO
        laptop = Laptop(host, network, args, TicketReceiver(host, willing, args.title, args.code))
        old = await unfinished(host, args)
        async with laptop.listen(old.port if old else 0, usual_ports()), BackgroundTasks() as tasks:
            if args.zeroconf and network.port == DEFAULT_PORT:
                tasks.start(laptop.name.run())
            if not args.screen:
                tasks.start(print_tickets(laptop.receiver, args))
            return await _serve(
                laptop, old or (None if args.carry else await _open(host, args)), old is not None
            )


async def _serve(laptop: Laptop, state: NodeState | None, resumed: bool) -> int:
    """Runs a table, or with none waits for tickets, until tickets open another in its place."""
    receiver = laptop.receiver

    async def consent() -> None:
        while receiver.consented.is_set():  # that was the yes which opened this very table
            await receiver.changed.wait()
        await receiver.consented.wait()

    while True:
        ends: list[Coroutine[Any, Any, NodeState | int | None]] = [receiver.opened.get()]
        ends += [_at_table(laptop, state, resumed), consent()] if state else [_await_tickets(laptop)]
        if isinstance(outcome := await first_of(*ends), int):
            return outcome
        state, resumed = outcome, False


async def _at_table(laptop: Laptop, state: NodeState, resumed: bool) -> int:
    args = laptop.args
    greeting = args.words.say("lan.host.resumed", name=state.title) if resumed else ""
    async with laptop.node(state) as node, BackgroundTasks() as tasks:
        if greeting and not (args.json or (args.screen and state.hosting)):
            print_note(greeting)  # one that must look for its table has no screen yet
        if (args.json or not args.screen) and node.urls:
            _print_invitation(node, args)
        if not args.screen:

            def link() -> str:
                return next(iter(node.urls), "")

            invite = partial(_print_invitation, node, args)
            tasks.start(_on_change(link, link(), invite))
            tasks.start(_on_change(laptop.warning, "", lambda: print_note(laptop.warning())))
        return await play_or_watch(node, args, greeting=greeting)


async def _await_tickets(laptop: Laptop) -> int:
    args, network = laptop.args, laptop.network

    def url() -> str:
        return page_link(Endpoint(network.addresses()[0], network.port)) + "#ticket="

    def invite() -> None:
        if args.json:
            print_json(
                {"event": "listening", "port": network.port, "code": laptop.receiver.code, "url": url()}
            )
        else:
            print(
                args.words.say("lan.carry.none"), args.words.say("lan.carry.paste_at", url=url()), flush=True
            )
            print(qr_text(url()) if sys.stdout.isatty() else "", flush=True)

    def warning() -> str:
        unnamed = not args.zeroconf or network.port != DEFAULT_PORT
        return laptop.warning() or (
            args.words.text("lan.carry.unnamed", port=DEFAULT_PORT) if unnamed else ""
        )

    network.announce({COLLECTING})
    await laptop.receiver.advance()
    if args.screen:
        await collect_on_screen(laptop.receiver, args.words, url, warning)
    else:
        await asyncio.gather(
            _on_change(url, "", invite), _on_change(warning, "", lambda: print_note(warning()))
        )
    return 0


async def _open(host: Host, args: argparse.Namespace) -> NodeState:
    resume = None if args.resume is None else read_code(args.resume)
    options = flags.game_options(args, resume.options if resume else Options())
    arbiter = await host.open_table(
        None,
        name=args.title,
        options=options,
        resume=resume and replace(resume, options=options),
        code=args.code,
    )
    state = await host_state(arbiter, None if args.headless else args.name)
    return replace(state, origin=plain_code(args.resume or ""))


async def _on_change(read: Callable[[], str], last: str, act: Callable[[], None]) -> None:
    """A hotspot is often joined after the table was opened, and another laptop may take it over."""
    while True:
        if (now := read()) and now != last:
            act()
        last = now or last
        await asyncio.sleep(_ADDRESS_CHECK)


def _print_invitation(node: TerminalNode, args: argparse.Namespace) -> None:
    state, url, say = node.store.state, node.urls[0], args.words.say
    if args.json:
        print_json({"event": "listening", "port": state.port, "code": state.code, "url": url})
    else:
        print(say("lan.host.open", name=state.title, code=state.code))
        print(say("lan.host.laptops", place=read_address(url).endpoint, code=state.code))
        print(say("lan.host.phones", url=url), flush=True)
        if sys.stdout.isatty():
            print(qr_text(url), flush=True)
