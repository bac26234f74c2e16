"""A table with no screen: its events are printed, and a computer may play the seat."""

import argparse
import asyncio
import contextlib
import secrets
from typing import NoReturn

from tichu_cli.process.output import print_event
from tichu_cli.process.running import first_of
from tichu_core.host.client import TableClient, Update
from tichu_core.players.levels import decide
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Choose, Hinted, Request, Return
from tichu_core.table.events import Closed, Ended, Event, GameOver
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

_RETRY = 1.0  # seconds before a computer tries again after a refusal that brought no new view


async def follow(
    client: TableClient, args: argparse.Namespace, *, playing: bool, stay: bool = False, counted: bool = True
) -> int:
    """Prints each event until the game ends or, with `stay`, the table closes.

    With `playing`, a computer makes this seat's moves. Unless `counted`, they are marked as helped.
    """
    views: asyncio.Queue[TableView] = asyncio.Queue()
    return await first_of(
        _print_events(client, args, views if playing else None, stay), _play(client, views, counted)
    )


async def _print_events(
    client: TableClient, args: argparse.Namespace, views: asyncio.Queue[TableView] | None, stay: bool
) -> int:
    ended = False
    async for update in client.updates():
        table = update.view
        for event in (*update.events, *([] if ended else _missed_end(update))):
            _print(event, table, args)
        ended = table.status in (Status.OVER, Status.CLOSED)
        if table.closed or (ended and not stay):
            return 0 if stay or (table.game and table.game.winner is not None) else 1
        if views and update.connected:
            views.put_nowait(table)
    return 1


def _missed_end(update: Update) -> list[Event]:
    """The game's end, for one who was cut off when it came."""
    table, game = update.view, update.view.game
    if any(isinstance(event, GameOver | Ended | Closed) for event in update.events):
        return []
    if game and game.winner is not None:
        return [GameOver(game.totals, game.winner)]
    return [Closed(table.closed)] if table.closed else [Ended()] * table.ended


def _print(event: Event, table: TableView, args: argparse.Namespace) -> None:
    if args.json:
        print_event(event)
    else:
        print(args.words.event(event, args.words.names(table)), flush=True)


async def _play(client: TableClient, views: asyncio.Queue[TableView], counted: bool) -> NoReturn:
    table, marked = await views.get(), None
    while True:
        while not views.empty():
            table = views.get_nowait()
        try:
            if request := _request(table):
                if not counted and marked != (round_ := (table.games, table.game and len(table.game.sheet))):
                    await client.send(Hinted())
                    marked = round_
                await client.send(request)
        except Refusal:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_RETRY):
                    table = await views.get()
        else:
            table = await views.get()


def _request(table: TableView) -> Request | None:
    if table.game is None or table.seat is None or table.paused or table.ended:
        return None
    if table.stood_in:
        return Return()
    choice = decide("normal", table.game, secrets.randbits(63))
    return None if choice is None else Choose(table.decision, choice)
