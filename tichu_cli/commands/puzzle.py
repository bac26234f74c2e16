"""`tichu puzzle`: positions with one clearly best move."""

import argparse

from tichu_cli.process import flags
from tichu_cli.terminal import require_terminal
from tichu_core import present
from tichu_core.host.host import Host
from tichu_core.records.position_notation import write_position
from tichu_core.table.exercise import Exercise, Theme


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("which", nargs="*", metavar="NUMBER or THEME", help=f"themes: {', '.join(Theme)}")
    parser.add_argument("--print", action="store_true", help="print the numbered puzzle's position, and exit")
    flags.add_pace(parser)
    flags.add_name(parser)
    flags.add_data(parser)


async def run(args: argparse.Namespace) -> None:
    wanted = present.puzzle_named(args.words, " ".join(args.which))
    if args.print:
        if not isinstance(wanted, Exercise):
            args.error("--print needs a puzzle's number")
            return
        print(write_position(wanted.start))
        return
    require_terminal(args)
    from tichu_cli.terminal.practice import show_practice  # loads Textual

    async with Host.open(args.data, "practice", pace=args.pace) as host:
        await show_practice(host, args.words, args.name, wanted)
