"""`tichu play`: a game in the terminal with three computer players."""

import argparse
import asyncio
import sys
from functools import partial

from msgspec.structs import replace

from tichu_cli.process import flags
from tichu_cli.records.recording import RecordingClient
from tichu_cli.terminal import require_terminal, show
from tichu_cli.terminal.headless import follow
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.client import LocalClient
from tichu_core.host.host import Host
from tichu_core.table.commands import Begin, Configure, Pause, Sit
from tichu_core.table.options import Options
from tichu_core.table.state import Closing, Status

PERSON = "local:player"


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_game(parser)
    parser.add_argument("--new", action="store_true", help="give up an unfinished game, and start afresh")
    flags.add_pace(parser)
    flags.add_seat(parser)
    flags.add_data(parser)
    parser.set_defaults(login=parser.get_default("name"))


async def run(args: argparse.Namespace) -> int:
    if not args.auto:
        if args.json:
            args.error("--json needs --auto")
        require_terminal(args)
    async with Host.open(args.data, "play", pace=args.pace, start=False) as host:
        arbiter, greeting = await _unfinished(host, args), ""
        if arbiter:
            target = arbiter.view(None).options.target
            other = "" if args.target in (None, target) else "_other"
            greeting = args.words.say(f"terminal.resumed{other}", target=target)
        arbiter = arbiter or await _new_table(host, args.name, flags.game_options(args, Options()))
        if args.auto:
            if greeting:
                print(greeting, file=sys.stderr)
            client = RecordingClient(LocalClient(host, arbiter, PERSON), args.record)
            following = follow(client, args, playing=True, counted=False)
            return (await asyncio.gather(following, _start_or_resume(arbiter)))[0]
        host.spawn(host.judging.run())
        while True:
            # The computers wait for the screen, or their network would be loaded before any card shows.
            await _start_or_resume(arbiter, held=True)
            client = RecordingClient(LocalClient(host, arbiter, PERSON), args.record)
            await show(client, args.words, greeting=greeting, drawn=partial(arbiter.hold, False))
            table = arbiter.view(PERSON)
            if table.closed is not Closing.AGREED:  # which is how the menu gives a game up for a new one
                break
            arbiter, greeting = await _new_table(host, args.name, table.options), ""
    if table.status is Status.PLAYING:
        print(args.words.say("terminal.saved"))
    return 0


async def _unfinished(host: Host, args: argparse.Namespace) -> Arbiter | None:
    """The game to go on with. Any other table is cleared away; a finished game stays in the history."""
    found = None
    for listing in await host.tables():
        arbiter = await host.table(listing.id)
        if arbiter and listing.status is Status.PLAYING and not (found or args.new):
            found = arbiter
            found.hold(True)
        elif arbiter:
            await host.discard(arbiter)
    if found:
        options = found.view(None).options
        changed = replace(flags.game_options(args, options), target=options.target, rounds=options.rounds)
        await found.submit(PERSON, Configure(changed))
        if args.name != args.login:
            await found.submit(PERSON, Sit(args.name))
    return found


async def _new_table(host: Host, name: str, options: Options) -> Arbiter:
    arbiter = await host.open_table(PERSON, options=options)
    await arbiter.submit(PERSON, Sit(name))
    return arbiter


async def _start_or_resume(arbiter: Arbiter, *, held: bool = False) -> None:
    arbiter.hold(held)
    await arbiter.submit(PERSON, Begin() if arbiter.view(None).game is None else Pause(False))
