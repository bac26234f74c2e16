"""`tichu restore`: adds to the store what it lacks of a backup."""

import argparse
from pathlib import Path

from tichu_cli.bot.stores import open_store
from tichu_cli.process import flags
from tichu_core.store.restore import restore
from tichu_core.store.tables import DAMAGED


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="from `tichu backup`, of either kind of store"
    )
    flags.add_data(parser, database=True)


async def run(args: argparse.Namespace) -> None:
    async with open_store(args, create=True) as store:
        restored = await restore(store, args.file)
    counts = restored.added
    print(args.words.say("cli.restore.done", tables=counts["tables"], games=counts["games"]))
    if counts[DAMAGED]:
        print(args.words.say("cli.restore.damaged", tables=counts[DAMAGED]))
    for key, people in (("bans_restored", restored.bans), ("bans_skipped", restored.lifted)):
        if people:
            numbers = ", ".join(sorted(person.rpartition(":")[2] for person in people))
            print(args.words.say(f"store.{key}", people=numbers))
