"""`tichu doctor`: checks the engine, the store, the bot and the network, and changes nothing."""

import argparse
import os
import shutil
from pathlib import Path

from tichu_cli.bot.access import add_bot_access, check_bot, check_chat
from tichu_cli.bot.stores import open_store
from tichu_cli.lan.listening import add_listening, check_lan, lan_advice
from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_core.rules.engine import engine
from tichu_core.store import tables
from tichu_core.store.database import StoreError
from tichu_core.store.migrations import schema
from tichu_core.store.sqlite import FILE_NAME
from tichu_core.table.names import printable

LITTLE_ROOM = 50  # megabytes


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_data(parser, database=True)
    add_bot_access(parser)
    parser.add_argument("--chat", type=int, metavar="ID", help="try the bot's messages in this chat")
    add_listening(parser)
    flags.add_json(parser)


async def run(args: argparse.Namespace) -> int:
    sound = True
    checks = {"engine": _check_engine, "store": _check_store, "telegram": check_bot, "lan": check_lan}
    if args.chat is not None:
        checks["chat"] = check_chat
    for name, check in checks.items():
        for ok, line in await check(args):
            sound &= ok
            if args.json:
                print_json({"check": name, "ok": ok, "text": line})
            else:
                print("✓" if ok else "✗", printable(line), flush=True)
    if not args.json:
        print("", args.words.say("cli.doctor.advice"), *(f"- {line}" for line in lan_advice(args)), sep="\n")
    return 0 if sound else 1


async def _check_engine(args: argparse.Namespace) -> list[tuple[bool, str]]:
    return [(True, args.words.say(f"cli.doctor.engine_{engine()}"))]


async def _check_store(args: argparse.Namespace) -> list[tuple[bool, str]]:
    say, place = args.words.say, flags.store_place(args)
    found = _check_directory(place, args) if isinstance(place, Path) else []
    if isinstance(place, Path) and not os.access(place / FILE_NAME, os.F_OK):
        return found or [(True, say("cli.doctor.store_new", place=place))]
    try:
        async with open_store(args, read_only=True) as store:
            await store.check()
            version = await store.read(schema.stored_version, store.database)
            sound, damaged = await store.read(tables.examine) if version else (0, [])
            name = store.database.name
    except StoreError as error:
        return [*found, (False, str(error))]
    found.append((True, say("cli.doctor.store", name=name, version=version, tables=sound)))
    if 0 < version < len(schema.MIGRATIONS):
        found.append((True, say("store.doctor_older", version=len(schema.MIGRATIONS))))
    if damaged:
        found.append((False, say("cli.doctor.store_damaged", codes=", ".join(damaged))))
    return found


def _check_directory(place: Path, args: argparse.Namespace) -> list[tuple[bool, str]]:
    """Its faults. One that is still to be made is judged by the nearest directory above it."""
    nearest = next(path for path in (place, *place.absolute().parents) if os.access(path, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return [(False, args.words.say("cli.doctor.store_unwritable", place=place))]
    megabytes = shutil.disk_usage(nearest).free >> 20
    if megabytes < LITTLE_ROOM:
        return [(False, args.words.say("cli.doctor.store_full", place=place, megabytes=megabytes))]
    return []
