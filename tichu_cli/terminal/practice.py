"""Shows a practice table that runs in this process."""

from functools import partial

from tichu_cli.terminal.app import application, run
from tichu_core.host.client import LocalClient
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.table.exercise import Exercise, Theme
from tichu_core.table.view import TableView
from tichu_core.text import Words

PERSON = "local:player"  # as in `tichu play`, so that its mistakes come back as this person's puzzles


async def show_practice(host: Host, words: Words, name: str, wanted: Exercise | Theme | None) -> TableView:
    """Returns the table as its player left it."""
    arbiter = await practise(host, PERSON, name, wanted)
    arbiter.hold(True)
    client = LocalClient(host, arbiter, PERSON)
    await run(await application(client, words, "", None, "", partial(arbiter.hold, False)))
    return arbiter.view(PERSON)
