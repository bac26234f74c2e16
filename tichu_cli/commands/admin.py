"""`tichu admin`: lists tables and events, ends tables, bans users and salvages the store."""

import argparse
import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from msgspec.structs import asdict

from tichu_cli.bot.stores import existing_place, open_store
from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_cli.process.running import Failure
from tichu_core.host import upkeep
from tichu_core.present.club.events import name_of
from tichu_core.records.packing import Damaged
from tichu_core.store import events, orders, outcomes, tables
from tichu_core.store.backup import backup
from tichu_core.store.key_value import KeyValue
from tichu_core.store.migrations import schema
from tichu_core.store.orders import BANS
from tichu_core.store.restore import restore
from tichu_core.store.salvage import salvage
from tichu_core.store.store import Store
from tichu_core.table.source import Hosted
from tichu_core.table.state import Table

_ROLE = "telegram"
_USER = "tg:"
_PATIENCE = 3 * upkeep.POLL


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = ("tables", "events", "end", "ban", "unban", "bans", "salvage")
    parser.add_argument("verb", type=flags.one_of(*verbs), metavar="|".join(verbs))
    parser.add_argument(
        "subject", nargs="?", metavar="CODE|USER", help="a table's code, or a Telegram user's number"
    )
    flags.add_data(parser, database=True)
    flags.add_json(parser)


async def run(args: argparse.Namespace) -> None:
    if (args.subject is None) != (args.verb in ("tables", "events", "bans", "salvage")):
        args.error(
            f"{args.verb} needs a code or a user" if args.subject is None else f"{args.verb} takes no more"
        )
    user = (args.subject or "").strip().removeprefix(_USER)
    if args.verb in ("ban", "unban") and not (user.isascii() and user.isdecimal()):
        args.error(f"{args.subject!r} is not a Telegram user's number")
    if args.verb == "salvage":
        await _salvage(args)
        return
    async with open_store(args, read_only=True) as store:
        empty = not await store.read(schema.stored_version, store.database)
    # A list does not upgrade the store, on which an older bot may still be running.
    async with open_store(args, read_only=args.subject is None and not empty) as store:
        match args.verb:
            case "tables":
                await _list_tables(store, args)
            case "events":
                await _list_events(store, args)
            case "bans":
                for person in sorted(await KeyValue(store).all(BANS, bool)):
                    _show(args, {"person": person}, person.removeprefix(_USER))
            case "end":
                found = await store.read(tables.listings, _ROLE, code=args.subject)
                if not found:
                    raise Failure(args.words.say("cli.admin.no_table", code=args.subject))
                await store.write(orders.ask_end, found[0].id)
                await _report(store, args)
            case verb:
                await store.write(orders.set_banned, f"{_USER}{int(user)}", verb == "ban")
                await _report(store, args)


async def _salvage(args: argparse.Namespace) -> None:
    say, place = args.words.say, existing_place(args)
    if not isinstance(place, Path):
        raise Failure(say("store.salvage.postgres"))
    saved = await asyncio.to_thread(salvage, place, _role_of)
    lines = [
        say("store.salvage.done", tables=saved.tables, games=saved.games),
        *([say("store.salvage.replayed", tables=saved.replayed)] if saved.replayed else []),
        *([say("store.salvage.lost", tables=saved.lost)] if saved.lost else []),
        say("store.salvage.after", original=saved.original),
    ]
    _show(args, asdict(saved) | {"original": str(saved.original)}, "\n".join(lines))


def _role_of(table: Table) -> str:
    """The command that ran a table: the bot keeps each in a chat, and a LAN host opens its own."""
    if any(it.startswith(_USER) for it in (table.home, table.opener or "")):
        return _ROLE
    return "lan" if isinstance(table.source, Hosted) else "play"


async def _list_tables(store: Store, args: argparse.Namespace) -> None:
    listings = await store.read(tables.listings, _ROLE)
    for listing in listings:
        try:
            table = await store.read(tables.load, _ROLE, listing.id)
        except Damaged:
            _show(args, {"code": listing.code, "status": tables.DAMAGED}, f"{listing.code}  {tables.DAMAGED}")
            continue
        if table is not None:
            _show_table(table, args)
    if not listings and not args.json:
        print(args.words.say("cli.admin.no_tables"))


async def _list_events(store: Store, args: argparse.Namespace) -> None:
    async with _in_todays_format(store) as readable:
        found = await readable.long_read(lambda sql: [outcomes.of(sql, it) for it in events.kept(sql)])
    for it in found:
        name, winners = name_of(args.words, it.event), [one.name for team in it.winners for one in team]
        standings = [
            {"place": row.place, "names": [one.name for one in row.team]}
            | {key: getattr(row, key) for key in ("wins", "losses", "draws", "forfeits", "difference")}
            for row in it.standings
        ]
        fields = {"id": it.event.id, "name": name, "status": it.status, "winners": winners}
        line = f"{it.event.id}  {it.status:8} {name}" + (f": {', '.join(winners)}" if winners else "")
        _show(args, fields | {"standings": standings}, line)
    if not found and not args.json:
        print(args.words.say("cli.admin.no_events"))


@contextlib.asynccontextmanager
async def _in_todays_format(store: Store) -> AsyncIterator[Store]:
    """An older bot's store is read through a copy, so that it stays as it is."""
    if await store.read(schema.stored_version, store.database) == len(schema.MIGRATIONS):
        yield store
        return
    with tempfile.TemporaryDirectory() as scratch:
        await store.long_read(backup, path := Path(scratch, "backup"))
        copy = await Store.open(Path(scratch, "store"))
        try:
            await restore(copy, path)
            yield copy
        finally:
            await copy.close()


def _show_table(table: Table, args: argparse.Namespace) -> None:
    people = [{"seat": seat, "person": it.person, "name": it.name} for seat, it in table.people.items()]
    names = ", ".join(f"{it.name} ({str(it.person).removeprefix(_USER)})" for it in table.people.values())
    a, b = table.game.totals if table.game else (0, 0)
    fields = {
        "code": table.code,
        "status": table.status,
        "home": table.home,
        "score": [a, b],
        "people": people,
    }
    _show(args, fields, f"{table.code}  {table.status:8}{a:>5} : {b:<5} {names}")


async def _report(store: Store, args: argparse.Namespace) -> None:
    """Says whether a running bot has taken the order up."""
    for _ in range(_PATIENCE * 5):
        if not await KeyValue(store).all(orders.ORDERS, bool):
            return _show(args, {"done": True}, args.words.say("cli.admin.done"))
        await asyncio.sleep(0.2)
    return _show(args, {"done": False}, args.words.say("cli.admin.later"))


def _show(args: argparse.Namespace, fields: object, line: str) -> None:
    if args.json:
        print_json(fields)
    else:
        print(line)
