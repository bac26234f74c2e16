"""`tichu backup`: copies the store to a file, while games run."""

import argparse
from pathlib import Path

from tichu_cli.bot.stores import open_store
from tichu_cli.process import flags
from tichu_cli.process.running import Failure
from tichu_core.store.backup import backup
from tichu_core.store.sqlite import FILE_NAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="it will hold the hands in play, so keep it private"
    )
    flags.add_data(parser, database=True)


async def run(args: argparse.Namespace) -> None:
    if args.file.name.startswith(FILE_NAME) and args.file.parent.resolve() == args.data.resolve():
        raise Failure(args.words.say("cli.backup.over_store", file=args.file))
    async with open_store(args, read_only=True) as store:
        counts = await store.read(backup, args.file)
    print(args.words.say("cli.backup.done", file=args.file, tables=counts["tables"], games=counts["games"]))
