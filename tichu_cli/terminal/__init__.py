"""The full-screen terminal game, for a table in this process or on another node."""

import argparse
import os
import sys
from collections.abc import Callable

from tichu_cli.process.running import Failure
from tichu_cli.terminal.network_info import NetworkInfo
from tichu_core.host.client import TableClient
from tichu_core.host.host import Host
from tichu_core.table.commands import Pause
from tichu_core.table.state import Status
from tichu_core.text import Words

__all__ = ["NetworkInfo", "require_terminal", "show"]


def require_terminal(args: argparse.Namespace) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        advice = args.words.say("terminal.use_auto") if hasattr(args, "auto") else ""
        raise Failure(f"{args.words.say('terminal.no_terminal')} {advice}".strip())


async def show(
    client: TableClient,
    words: Words,
    *,
    name: str = "",
    network: NetworkInfo | None = None,
    greeting: str = "",
    drawn: Callable[[], None] | None = None,
) -> None:
    """Runs the screen until its user quits. Raises what the client's updates raise.

    A viewer with no seat is offered one if they have a `name`. With no `network`, nobody else can join.
    `drawn` is called once the first screen is up. A game waits while its player tries a round of it again.
    """
    from tichu_cli.terminal.app import application, run  # Textual takes a quarter of a second to load
    from tichu_cli.terminal.practice import show_practice

    while True:
        app = await application(client, words, name, network, greeting, drawn)
        await run(app)
        table, greeting = app.controller.state.table, ""
        if app.controller.retry is None or table.own is None:
            return
        running = table.status is Status.PLAYING and not table.paused
        if running:
            await client.send(Pause(True))
        async with Host.open(None, "practice") as host:
            await show_practice(host, words, table.own.name, app.controller.retry)
        if running:
            await client.send(Pause(False))
