"""Puts a screen, or a computer player, in front of a node."""

import argparse
import contextlib

from lan_node.node.hosting import Hosting
from lan_node.node.node import Node
from tichu_cli.lan.laptop import TerminalNode
from tichu_cli.process.output import print_note
from tichu_cli.records.recording import RecordingClient
from tichu_cli.terminal import show
from tichu_cli.terminal.headless import follow
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Begin
from tichu_core.table.state import Status


async def play_or_watch(node: TerminalNode, args: argparse.Namespace, *, greeting: str = "") -> int:
    """Plays or watches until the screen is closed or, with no screen, until the game ends."""
    client, seated = RecordingClient(node, args.record), bool(node.store.state.token)
    async with BackgroundTasks() as tasks:
        tasks.start(_begin_when_ready(node, args))
        if args.screen:
            async with contextlib.aclosing(node.updates()) as updates:
                await anext(updates)  # so that being turned away takes one line, and no screen
            await show(client, args.words, name=args.name if seated else "", network=node, greeting=greeting)
            status = 0
        else:
            tasks.start(_print_notices(node, args))
            status = await follow(client, args, playing=seated and args.auto, stay=args.stay)
            if isinstance(node.role, Hosting):
                await node.role.linger()
        if node.file.path:
            print_note(args.words.say("cli.game_file.saved", path=node.file.path))
            if isinstance(node.role, Hosting) and not (args.screen or args.hand_back):
                await node.role.serve_pages()
        return status


async def _print_notices(node: Node, args: argparse.Namespace) -> None:
    """What a screen would say of the host, once for each time that it changes."""
    told = ""
    with contextlib.suppress(Refusal):
        async for update in node.updates():
            notice = update.notice or ("" if update.connected else "lan.join.lost")
            if notice not in ("", told) and (update.connected or update.view.resume_code):
                print_note(args.words.say(notice))
                if not update.connected:
                    print_note(args.words.say("lan.join.resume", code=update.view.resume_code))
            told = notice


async def _begin_when_ready(node: Node, args: argparse.Namespace) -> None:
    """Begins the first game once `--players` are seated or, with `--auto`, once all seats are taken."""
    with contextlib.suppress(Refusal):  # whoever else follows the node reports it
        async for update in node.updates():
            table, role = update.view, node.role
            if table.games:
                return
            people = sum(1 for it in table.seats if it and not it.computer)
            present = role.room.present if isinstance(role, Hosting) else people * table.may_begin
            wanted = args.players or (people if args.auto and all(table.seats) else None)
            if table.status is Status.LOBBY and wanted and present >= wanted:
                with contextlib.suppress(Refusal):
                    await node.send(Begin())
