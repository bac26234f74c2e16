"""`tichu learn`: the game taught through a short guided deal."""

import argparse

from tichu_cli.process import flags
from tichu_cli.terminal import require_terminal
from tichu_core.coach.lesson import guided_deal
from tichu_core.host.host import Host
from tichu_core.table.state import Status


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_pace(parser)
    flags.add_name(parser)


async def run(args: argparse.Namespace) -> None:
    require_terminal(args)
    from tichu_cli.terminal.practice import show_practice  # loads Textual

    async with Host.open(None, "practice", pace=args.pace) as host:
        table = await show_practice(host, args.words, args.name, guided_deal())
    if table.status is Status.OVER:
        print(args.words.say("terminal.lesson.next"))
