"""`tichu stats`: the points lost in `tichu play` and `tichu daily` on this computer."""

import argparse

from rich.cells import set_cell_size

from tichu_cli.commands.play import PERSON
from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_cli.process.progress import progress_bar
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.present.losses import ProgressInfo, figure, progress_info
from tichu_core.store import losses

_BAR = 40  # cells


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_json(parser)
    flags.add_data(parser)


async def run(args: argparse.Namespace) -> None:
    async with Host.open(args.data, "daily", start=False) as host:
        waiting = sum((await host.store.read(losses.backlog)).values())
        with progress_bar(args.words.say("losses.title"), waiting) as advance:
            host.judging.listeners.append(lambda *_: advance(1))
            await host.judging.catch_up()
        progress = await Dailies(host, ranked=False).progress(PERSON)
    if args.json:
        print_json(progress)
    elif progress:
        print(_drawn(progress_info(args.words, progress)))
    else:
        print(args.words.say("losses.none"))


def _drawn(it: ProgressInfo) -> str:
    lines = [it.text, it.meaning, "", it.areas_line]
    if it.trend:
        lines += ["", it.trend_title]
    most, first = max([1, *(each.mean for each in it.trend)]), 1
    for each in it.trend:
        bar, rounds = "█" * max(0, round(_BAR * each.mean / most)), f"{first}–{first + each.rounds - 1}"
        lines.append(f"{rounds:>8}  {set_cell_size(bar, _BAR)} {figure(each.mean):>4} ± {figure(each.error)}")
        first += each.rounds
    return "\n".join(lines)
